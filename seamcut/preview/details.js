// The panel that describes the selected chunk, or the selected stretch of dropped text.

const DROPPED = "No chunk holds this text, so no search can find it. The native engine keeps it.";

// `beside` names what holds the same text on the other side, if there is one.
function showDetails(side, chunk, pieces, beside) {
  for (const id of ["chunk-path", "chunk-warning", "chunk-facts", "legend", "chunk-embedded"]) {
    byId(id).replaceChildren();
  }
  if (sides.length > 1) addFact("Side", side.label);
  if (beside) addFact("Other side", beside);
  if (chunk) {
    showChunk(side, chunk);
    showEmbedding(chunk);
  } else {
    byId("chunk-title").textContent = `Dropped text ${placeIn(side.drops, pieces[0])}`;
    byId("chunk-path").textContent = pieces[0].textContent.trim().match(/^.{0,80}/u)[0];
    byId("chunk-warning").textContent = DROPPED;
  }
  byId("details").scrollTop = 0;
}

function addFact(term, value) {
  add(byId("chunk-facts"), "dt", term);
  add(byId("chunk-facts"), "dd", value);
}

function addRange(noun, ends) {
  const distinct = [...new Set(ends)];
  if (ends.length) addFact(distinct.length > 1 ? `${noun}s` : noun, distinct.map(number).join(" to "));
}

function addWithSigns(parent, text) {
  for (const part of text.split(new RegExp(`([${Object.keys(signNames).join("")}])`))) {
    if (Object.hasOwn(signNames, part)) add(parent, "b", part, "sign").dataset.name = signNames[part];
    else parent.append(part);
  }
}

function showChunk(side, chunk) {
  byId("chunk-title").textContent = `Chunk ${chunk.index}`;
  const path = byId("chunk-path");
  if (!chunk.path.length) path.append("No heading");
  chunk.path.forEach(([title, isInferred], depth) => {
    if (depth) path.append(" › ");
    add(path, "span", title, isInferred ? "inferred" : "");
  });
  if (chunk.warning) {
    add(byId("chunk-warning"), "b", `Warning ${placeIn(side.warned, chunk)}`);
    byId("chunk-warning").append(chunk.warning);
  }
  if (chunk.withMarkup) addFact("Size", `${counted(chunk.withMarkup, "character")}; the limit counts only those that are seen`);
  else addFact("Size", `${number(chunk.size)} of ${number(side.limit)} ${side.unit}`);
  addRange("Page", chunk.pages.filter(Boolean));
  addRange("Line", chunk.lines);
  const origins = chunk.path.map(([, , origin]) => origin).filter(Boolean);
  const isOneOrigin = new Set(origins).size === 1;
  if (origins.length) addFact(origins.length > 1 ? "Headings" : "Heading", isOneOrigin ? origins[0] : origins.join(" › "));
  if (side.title) addFact("Title", side.title);
  addFact("Content", chunk.type);
  if (chunk.shared) addFact("Repeats", `${counted(chunk.shared, "character")} of other chunks`);
}

function showEmbedding(chunk) {
  const legend = byId("legend");
  legend.append(counted(chunk.length, "character"));
  for (const [tag, count, what] of [["ins", chunk.added, "added"], ["s", chunk.leftOut, "left out"]]) {
    if (!count) continue;
    legend.append(` · ${number(count)}\u00a0`);
    add(legend, tag, what);
  }
  if (chunk.isRewritten) legend.append(" · the table's rows are rewritten");
  chunk.runs.forEach((run, position) => {
    if (run) addWithSigns(add(byId("chunk-embedded"), position % 2 ? "span" : "ins"), run);
  });
}
