// The summary and histogram of each side, the outline, and the buttons that fold panels away.

const headingButtons = [];

function showSummary(side) {
  side.summary = add(byId("summaries"), "section", "", "summary");
  const words = add(side.summary, "div");
  const title = add(add(words, "h2"), sides.length > 1 && !side.error ? "button" : "span", side.label);
  title.title = side.label;
  title.onclick = () => switchTo(side);
  if (side.error) {
    add(words, "p", "It fails on this document, and makes no chunks.", "lost");
    add(words, "p", side.error, "error").tabIndex = 0;
    return;
  }
  const sizes = side.chunks.map((chunk) => chunk.size).sort((a, b) => a - b);
  const count = add(words, "p", counted(sizes.length, "chunk"));
  const median = sizes.length ? ` · median ${number(sizes[(sizes.length - 1) >> 1])}` : "";
  add(count, "span", `${median} · limit ${number(side.limit)} ${side.unit}`, "sizes");
  const health = add(words, "p");
  const warned = `${number(side.warned.length)} of ${number(sizes.length)} with warnings`;
  add(health, "span", side.warned.length ? warned : "no warnings", side.warned.length ? "warned" : "");
  const loss = add(health, "span", " · ", side.dropped ? "" : "sizes");
  if (side.dropped) add(loss, "span", `${counted(side.dropped, "character")} dropped`, "lost");
  else loss.append("no text dropped");
  showHistogram(side, add(side.summary, "div", "", "sizes"));
}

function showHistogram(side, parent) {
  const bars = add(parent, "div", "", "histogram");
  bars.role = "group";
  bars.ariaLabel = "Histogram of chunk sizes";
  const tallest = Math.max(...side.histogram.map((bin) => bin.count));
  for (const bin of side.histogram) {
    const bar = add(bars, "button", "", bin.from > side.limit ? "over" : "");
    const range = `${number(bin.from)} to ${number(bin.to)} ${side.unit}`;
    bar.title = bar.ariaLabel = `${range}: ${counted(bin.count, "chunk")}`;
    bar.disabled = !bin.count;
    bar.style.setProperty("--height", bin.count ? `${Math.max(5, (100 * bin.count) / tallest)}%` : "0");
    bin.holds = (chunk) => bin.from <= chunk.size && chunk.size <= bin.to;
    bin.bar = bar;
    bar.onclick = () => selectNext([side], firstPieces(bin.holds));
  }
  const axis = add(parent, "p", "", "axis");
  const over = side.histogram.at(-1).from > side.limit ? ", then oversize" : "";
  for (const label of ["0", "chunk sizes", number(side.limit) + over]) add(axis, "span", label);
}

function showOutline() {
  const top = outline.reduce((least, heading) => Math.min(least, heading.depth), Infinity);
  let group;
  outline.forEach((heading, position) => {
    if (position % 100 === 0) group = add(byId("outline"), "div");
    const button = add(group, "button", heading.title, heading.isInferred ? "guessed" : "");
    button.title = `${heading.title} (${heading.origin})`;
    button.tabIndex = position ? -1 : 0;
    button.style.setProperty("--depth", heading.depth - top);
    button.onclick = () => {
      selectHeading(position);
      if (narrow.matches) fold("outline", true); // There it covers the text.
    };
    headingButtons.push(button);
  });
  byId("outline-note").hidden = !outline.some((heading) => heading.isInferred);
}

function fold(panel, isFolded = !document.body.classList.contains(`without-${panel}`)) {
  document.body.classList.toggle(`without-${panel}`, isFolded);
  byId(`fold-${panel}`).ariaExpanded = String(!isFolded);
}
