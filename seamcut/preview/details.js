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
  addFact("Lines", [...new Set(chunk.lines)].map(number).join(" to "));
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
    if (run) add(byId("chunk-embedded"), position % 2 ? "span" : "ins", run);
  });
}
