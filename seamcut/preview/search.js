// The search box: it counts the matches, colours them, and selects the chunk of each in turn.

const COLOURED = 200; // How many matches are coloured before and after the current one.
let matches = [];
let matchIndex = 0;

const textIndex = (side, position) => lastAtOrBefore(textsOf(side), position, (text) => text.start);

function boundsOf(side, [start, end]) {
  const [first, last] = [start, end - 1].map((position) => textsOf(side)[textIndex(side, position)]);
  return {
    startContainer: first.node,
    startOffset: start - first.start,
    endContainer: last.node,
    endOffset: end - last.start,
  };
}

function colour(name, some, priority) {
  if (!CSS.highlights) return; // An older browser still selects the chunk, and scrolls to the match.
  const ranges = sides.flatMap((side) => some.map((match) => new StaticRange(boundsOf(side, match))));
  CSS.highlights.set(name, Object.assign(new Highlight(...ranges), { priority }));
}

// A chunk may be taller than the screen, so it is the match that is brought into view.
function scrollToMatch(side, match) {
  const { startContainer, startOffset } = boundsOf(side, match);
  const range = new Range();
  range.setStart(startContainer, startOffset);
  range.setEnd(startContainer, startOffset + 1);
  const [found, view] = [range.getBoundingClientRect(), byId("source").getBoundingClientRect()];
  if (found.top < view.top || found.bottom > view.bottom - view.height / 5) {
    byId("source").scrollTop += found.top - view.top - view.height / 3;
  }
}

function showMatch(index) {
  matchIndex = matches.length ? (index + matches.length) % matches.length : 0;
  const match = matches[matchIndex];
  colour("matches", matches.slice(Math.max(matchIndex - COLOURED, 0), matchIndex + COLOURED), 0);
  colour("match", match ? [match] : [], 1);
  byId("search").classList.toggle("has-matches", Boolean(match));
  if (!match) {
    byId("found").textContent = byId("query").value.trim() ? "No matches" : "";
    return;
  }
  const side = current?.side ?? sides[0];
  const texts = textsOf(side).slice(textIndex(side, match[0]), textIndex(side, match[1] - 1) + 1);
  const pieces = texts.map((text) => text.piece);
  const isCut = pieces.some((piece) => piece.dataset.chunk !== pieces[0].dataset.chunk);
  byId("found").textContent = placeIn(matches, match) + (isCut ? `, in ${nameOf(side, pieces)}` : "");
  select(side, pieces[0]);
  scrollToMatch(side, match);
}

byId("query").addEventListener("input", () => {
  matches = find(byId("query").value);
  showMatch(0);
});
byId("query").addEventListener("keydown", (event) => {
  if (event.isComposing) return;
  if (event.key === "Enter") showMatch(matchIndex + (event.shiftKey ? -1 : 1));
  else if (event.key === "Escape") byId("source").focus();
  else return;
  event.preventDefault();
});
byId("previous-match").onclick = () => showMatch(matchIndex - 1);
byId("next-match").onclick = () => showMatch(matchIndex + 1);
