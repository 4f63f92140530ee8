"use strict";
// A document's text reaches the page through textContent alone. Offsets are Python's: they are
// compared with each other and never used to index a string.

const byId = (id) => document.getElementById(id);
const { sides, outline } = JSON.parse(byId("data").textContent);
const number = (value) => value.toLocaleString("en");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const offsetOf = (piece) => Number(piece.dataset.at);
const headingButtons = [];
let current = null; // The selected piece's { side, piece, index }; dropped text has no index.
let marked = [];

function add(parent, tag, text = "", className = "") {
  const node = parent.appendChild(document.createElement(tag));
  node.textContent = text;
  if (className) node.className = className;
  return node;
}

function lastAtOrBefore(items, offset, key) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (key(items[middle]) <= offset) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

function labelPieces(side, position) {
  side.pieces = [...document.querySelectorAll(`.cell:nth-child(${position + 1}) > p`)];
  side.drops = side.pieces.filter((piece) => piece.matches(".dropped[data-cut]"));
  for (const chunk of side.chunks) chunk.pieces = [];
  for (const piece of side.pieces) {
    const index = Number(piece.dataset.chunk);
    const chunk = side.chunks[index];
    if (!chunk) continue;
    chunk.pieces.push(piece);
    piece.dataset.label = `${chunk.warnings.length ? "! " : ""}${index}`;
    piece.dataset.tint = index % 3;
    piece.classList.toggle("warned", chunk.warnings.length > 0);
  }
}

function showSummary(side) {
  const summary = add(byId("summaries"), "section", "", "summary");
  const words = add(summary, "div");
  add(words, "h2", side.label).title = side.label;
  const sizes = side.chunks.map((chunk) => chunk.size).sort((a, b) => a - b);
  const median = sizes.length ? ` · median ${number(sizes[(sizes.length - 1) >> 1])}` : "";
  add(words, "p", `${counted(sizes.length, "chunk")}${median} · limit ${number(side.limit)} ${side.unit}`);
  const warned = side.chunks.filter((chunk) => chunk.warnings.length).length;
  const health = add(words, "p");
  add(health, "span", warned ? `${number(warned)} with warnings` : "no warnings", warned ? "warned" : "");
  health.append(" · ");
  const loss = side.dropped ? `${counted(side.dropped, "character")} dropped` : "no text dropped";
  add(health, "span", loss, side.dropped ? "lost" : "");
  showHistogram(side, add(summary, "div"));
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
  const top = outline.reduce((least, heading) => Math.min(least, heading.level), 6);
  let group;
  outline.forEach((heading, position) => {
    if (position % 100 === 0) group = add(byId("outline"), "div");
    const button = add(group, "button", heading.title || "(no title)");
    button.title = heading.title;
    button.tabIndex = position ? -1 : 0;
    button.style.setProperty("--depth", heading.level - top);
    button.onclick = () => selectAt(current?.side ?? sides[0], heading.at, position);
    headingButtons.push(button);
  });
}

function showDetails({ side, index, piece }) {
  const chunk = side.chunks[index];
  const facts = [];
  if (sides.length > 1) facts.push(["Side", side.label]);
  if (chunk) {
    facts.push(["Size", `${number(chunk.size)} of ${number(side.limit)} ${side.unit}`]);
    facts.push(["Lines", [...new Set(chunk.lines)].map(number).join(" to ")], ["Content", chunk.type]);
    if (chunk.shared) facts.push(["Repeats", `${counted(chunk.shared, "character")} of other chunks`]);
  }
  byId("chunk-title").textContent = chunk ? `Chunk ${index}` : "Dropped text";
  byId("chunk-path").textContent = chunk ? chunk.path.join(" › ") || "No heading" : piece.textContent.trim().slice(0, 80);
  byId("chunk-embedded").textContent = chunk?.embedded ?? "";
  byId("chunk-warnings").replaceChildren();
  for (const warning of chunk?.warnings ?? ["No chunk holds this text, so no search can find it."]) {
    add(byId("chunk-warnings"), "li", warning);
  }
  byId("chunk-facts").replaceChildren();
  for (const [term, value] of facts) {
    add(byId("chunk-facts"), "dt", term);
    add(byId("chunk-facts"), "dd", value);
  }
  byId("details").scrollTop = 0;
}

function select(side, piece, { scroll = "nearest", heading } = {}) {
  if (!piece || piece.dataset.chunk === "-1") return;
  const index = piece.dataset.chunk && Number(piece.dataset.chunk);
  const chunk = side.chunks[index];
  current = { side, piece, index };
  const start = offsetOf(chunk?.pieces[0] ?? piece);
  const button = headingButtons[heading ?? lastAtOrBefore(outline, start, (item) => item.at)];
  const bar = chunk && side.histogram.find((bin) => bin.holds(chunk)).bar;
  for (const node of marked) node.removeAttribute("aria-current");
  marked = [...(chunk?.pieces ?? [piece]), button, bar].filter(Boolean);
  for (const node of marked) node.ariaCurrent = "true";
  if (button) {
    // The outline is one stop for the Tab key, however long it is.
    byId("outline").querySelector("[tabindex='0']").tabIndex = -1;
    button.tabIndex = 0;
    button.scrollIntoView({ block: "nearest" });
  }
  showDetails(current);
  if (scroll === "nearest") chunk?.pieces.at(-1).scrollIntoView({ block: "nearest" });
  if (scroll) piece.scrollIntoView({ block: piece.offsetHeight > byId("source").clientHeight ? "start" : scroll });
}

function selectAt(side, offset, heading) {
  const piece = side.pieces[lastAtOrBefore(side.pieces, offset, offsetOf)];
  select(side, piece, { scroll: heading === undefined ? "nearest" : "start", heading });
}

const firstPieces = (wanted) => (side) => side.chunks.filter(wanted).map((chunk) => chunk.pieces[0]);

// Goes down one side and then the other, and starts again after the last.
function selectNext(among, piecesOf) {
  const stops = among.flatMap((side) => piecesOf(side).map((piece) => ({ side, piece })));
  const isAhead = ({ side, piece }) =>
    side === current?.side
      ? current.piece.compareDocumentPosition(piece) & Node.DOCUMENT_POSITION_FOLLOWING
      : sides.indexOf(side) > sides.indexOf(current?.side);
  const stop = stops.find(isAhead) ?? stops[0];
  if (stop) select(stop.side, stop.piece, { scroll: "center" });
}

function step(by) {
  if (!current) return;
  const { side, piece, index } = current;
  if (index !== undefined) {
    const next = Math.min(Math.max(index + by, 0), side.chunks.length - 1);
    return select(side, side.chunks[next].pieces[0]);
  }
  const pieces = by > 0 ? side.pieces : [...side.pieces].reverse();
  select(side, pieces.slice(pieces.indexOf(piece)).find((other) => other.dataset.chunk));
}

function switchTheme() {
  const root = document.documentElement.dataset;
  const dark = root.theme ? root.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.theme = dark ? "light" : "dark";
}

const switchSide = (side) => () => current && selectAt(side, offsetOf(current.piece));
const STEPS = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1, Home: -Infinity, End: Infinity };
const ACTIONS = {
  ArrowLeft: switchSide(sides[0]),
  ArrowRight: switchSide(sides.at(-1)),
  w: () => selectNext(sides, firstPieces((chunk) => chunk.warnings.length)),
  d: () => selectNext(sides, (side) => side.drops),
  t: switchTheme,
};

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const scrollsDetails = target === byId("details") && key.length > 1;
  if (event.ctrlKey || event.metaKey || event.altKey || scrollsDetails) return;
  const heading = headingButtons.indexOf(target);
  if (key in STEPS && heading >= 0) {
    const next = headingButtons[Math.min(Math.max(heading + STEPS[key], 0), outline.length - 1)];
    next.focus();
    next.click();
  } else if (key in STEPS) step(STEPS[key]);
  else if (key in ACTIONS) ACTIONS[key]();
  else return;
  event.preventDefault();
});

byId("source").addEventListener("click", (event) => {
  const piece = event.target.closest("p");
  if (piece) select(sides.find((side) => side.pieces.includes(piece)), piece, { scroll: null });
});

sides.forEach(labelPieces);
sides.forEach(showSummary);
showOutline();
byId("next-warning").onclick = ACTIONS.w;
byId("next-dropped").onclick = ACTIONS.d;
byId("theme").onclick = ACTIONS.t;
byId("next-warning").hidden = !sides.some((side) => side.chunks.some((chunk) => chunk.warnings.length));
byId("next-dropped").hidden = !sides.some((side) => side.dropped);
byId("side-keys").hidden = sides.length < 2;
select(sides[0], sides[0].chunks[0]?.pieces[0], { scroll: null });
byId("source").focus();
