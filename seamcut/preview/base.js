"use strict";
// The data, and what every other script needs. A document's text reaches the page through
// textContent alone. An `at` is Python's offset, in code points, and never indexes a string.

const byId = (id) => document.getElementById(id);
const { sides, outline, signNames } = JSON.parse(byId("data").textContent);
const narrow = matchMedia("(max-width: 860px)");
const number = (value) => value.toLocaleString("en");
const counted = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
const placeIn = (items, item) => `${number(items.indexOf(item) + 1)} of ${number(items.length)}`;
const clamp = (index, items) => Math.min(Math.max(index, 0), items.length - 1);
const offsetOf = (piece) => Number(piece.dataset.at);
const chunkOf = (side, piece) => side.chunks[piece.dataset.chunk];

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

// A piece is a paragraph of the page: a chunk or dropped text, or as much of it as one row holds.
function labelPieces(side, position) {
  side.pieces = [...document.querySelectorAll(`.cell:nth-child(${position + 1}) > p`)];
  side.drops = side.pieces.filter((piece) => piece.matches(".dropped[data-cut]"));
  side.warned = side.chunks.filter((chunk) => chunk.warning);
  side.chunks.forEach((chunk, index) => Object.assign(chunk, { index, pieces: [] }));
  for (const piece of side.pieces) {
    const chunk = chunkOf(side, piece);
    if (!chunk) continue;
    chunk.pieces.push(piece);
    piece.dataset.label = `${chunk.warning ? "! " : ""}${chunk.index}`;
    piece.dataset.tint = chunk.index % 3;
    piece.classList.toggle("warned", Boolean(chunk.warning));
  }
}

// Such as "chunks 3 to 5 and dropped text".
function nameOf(side, pieces) {
  const indexes = pieces.flatMap((piece) => chunkOf(side, piece)?.index ?? []).sort((a, b) => a - b);
  const [first, last] = [indexes[0], indexes.at(-1)];
  const chunks = first === last ? `chunk ${first}` : `chunks ${first} ${last - first > 1 ? "to" : "and"} ${last}`;
  const isDropped = pieces.some((piece) => piece.matches(".dropped"));
  return [indexes.length && chunks, isDropped && "dropped text"].filter(Boolean).join(" and ");
}
