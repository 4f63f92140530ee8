// Which chunk is selected, what stands beside it on the other side, and the moves between chunks.

let current = null; // { side, piece, chunk }. Dropped text has no chunk.
let marks = []; // Each node that the selection has marked, with the attribute.

const pieceAt = (side, offset) => side.pieces[lastAtOrBefore(side.pieces, offset, offsetOf)];

// All the pieces of this piece's chunk, or of its stretch of dropped text.
function wholeOf(side, piece) {
  if (chunkOf(side, piece)) return chunkOf(side, piece).pieces;
  let first = side.pieces.indexOf(piece);
  let last = first + 1;
  while (!side.pieces[first].hasAttribute("data-cut")) first--;
  while (side.pieces[last]?.hasAttribute("data-cut") === false) last++;
  return side.pieces.slice(first, last);
}

// The pieces of whatever holds any of the same text on the other side.
function counterparts(side, pieces, other) {
  const found = new Set();
  for (const piece of pieces) {
    const next = side.pieces[side.pieces.indexOf(piece) + 1];
    const first = lastAtOrBefore(other.pieces, offsetOf(piece), offsetOf);
    const last = lastAtOrBefore(other.pieces, next ? offsetOf(next) - 1 : Infinity, offsetOf);
    for (const beside of other.pieces.slice(first, Math.max(first, last) + 1)) {
      if (!found.has(beside)) wholeOf(other, beside).forEach((part) => found.add(part));
    }
  }
  return [...found];
}

function mark(nodes, attribute) {
  for (const node of nodes.filter(Boolean)) {
    node.setAttribute(attribute, "true");
    marks.push([node, attribute]);
  }
}

// `at` is the place in the text that a change of sides keeps to.
function select(side, piece, { scroll = "nearest", heading, at } = {}) {
  if (!piece || piece.dataset.chunk === "-1") return; // -1 is the text of a side with no chunks.
  const chunk = chunkOf(side, piece);
  const pieces = wholeOf(side, piece);
  const other = sides.find((each) => each !== side && !each.error);
  const beside = other ? counterparts(side, pieces, other) : [];
  current = { side, piece, chunk, at: at ?? offsetOf(piece) };
  document.body.dataset.side = sides.indexOf(side);
  const start = chunk?.seenAt ?? offsetOf(pieces[0]);
  const button = headingButtons[heading ?? lastAtOrBefore(outline, start, (item) => item.at)];
  const bar = chunk && side.histogram.find((bin) => bin.holds(chunk)).bar;
  for (const [node, attribute] of marks) node.removeAttribute(attribute);
  marks = [];
  mark([...pieces, button, bar, other && side.summary], "aria-current");
  mark(beside, "data-counterpart");
  if (button) {
    // The outline is one stop for the Tab key, however long it is.
    byId("outline").querySelector("[tabindex='0']").tabIndex = -1;
    button.tabIndex = 0;
    button.scrollIntoView({ block: "nearest" });
  }
  showDetails(side, chunk, pieces, other && nameOf(other, beside));
  if (scroll === "nearest") pieces.at(-1).scrollIntoView({ block: "nearest" });
  if (scroll) piece.scrollIntoView({ block: piece.offsetHeight > byId("source").clientHeight ? "start" : scroll });
}

function selectHeading(heading) {
  const side = current?.side ?? sides[0];
  const { at } = outline[heading];
  select(side, pieceAt(side, at), { scroll: "start", heading, at });
}

// The first of some nodes that reaches below the top of the view.
function atTop(nodes) {
  const { top } = byId("source").getBoundingClientRect();
  return [...nodes].find((node) => node.getBoundingClientRect().bottom > top) ?? nodes[nodes.length - 1];
}

function isInView(node) {
  const [box, view] = [node, byId("source")].map((each) => each.getBoundingClientRect());
  return box.bottom > view.top && box.top < view.bottom;
}

// The text stays where it is on the screen. A selection that was scrolled away gives way to what is
// in view, and a change back returns to the very chunk that was left.
function switchTo(side) {
  if (!current || side === current.side || side.error) return;
  const source = byId("source");
  const band = atTop(atTop(source.children).children);
  const above = () => source.getBoundingClientRect().top - band.getBoundingClientRect().top;
  const share = above() / band.offsetHeight;
  const first = atTop(band.children[sides.indexOf(current.side)].children);
  const { piece, at, left } = isInView(current.piece) ? current : { piece: first, at: offsetOf(first) };
  select(side, left ?? pieceAt(side, at), { at, scroll: null });
  current.left = piece;
  source.scrollTop += share * band.offsetHeight - above();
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
  const { side, piece, chunk } = current;
  if (chunk) return select(side, side.chunks[clamp(chunk.index + by, side.chunks)].pieces[0]);
  if (!Number.isFinite(by)) return select(side, side.chunks[clamp(by, side.chunks)]?.pieces[0]);
  const pieces = by > 0 ? side.pieces : [...side.pieces].reverse();
  select(side, pieces.slice(pieces.indexOf(piece)).find((other) => other.dataset.chunk));
}
