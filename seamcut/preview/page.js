// The keys and the buttons, and the start of the page.

function switchTheme() {
  const root = document.documentElement.dataset;
  const dark = root.theme ? root.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.theme = dark ? "light" : "dark";
}

const STEPS = { ArrowDown: 1, j: 1, ArrowUp: -1, k: -1, Home: -Infinity, End: Infinity };
const ACTIONS = {
  ArrowLeft: () => switchTo(sides[0]),
  ArrowRight: () => switchTo(sides.at(-1)),
  "/": () => {
    byId("query").focus();
    byId("query").select();
  },
  w: () => selectNext(sides, firstPieces((chunk) => chunk.warning)),
  d: () => selectNext(sides, (side) => side.drops),
  o: () => fold("outline"),
  s: () => fold("sizes"),
  i: () => fold("details"),
  t: switchTheme,
};

// A key that types no Latin letter, as on a Russian layout, counts by its place on the keyboard.
function keyOf({ key, code }) {
  if (/^[a-z]$/i.test(key)) return key.toLowerCase();
  if (code === "Slash") return "/";
  return /^Key/.test(code) && /[^ -~]/.test(key) ? code.slice(3).toLowerCase() : key;
}

document.addEventListener("keydown", (event) => {
  const { target } = event;
  const key = keyOf(event);
  const scrolls = target.matches("#details, .error") && key.length > 1;
  if (event.ctrlKey || event.metaKey || event.altKey || scrolls || target === byId("query")) return;
  const heading = headingButtons.indexOf(target);
  if (key in STEPS && heading >= 0) {
    const next = clamp(heading + STEPS[key], outline);
    headingButtons[next].focus();
    selectHeading(next);
  } else if (key in STEPS) step(STEPS[key]);
  else if (key in ACTIONS) ACTIONS[key]();
  else return;
  event.preventDefault();
});

byId("source").addEventListener("click", (event) => {
  const piece = event.target.closest("p");
  if (piece) select(sides.find((side) => side.pieces.includes(piece)), piece, { scroll: null });
});

function foldToFit() {
  for (const panel of ["outline", "sizes", "details"]) fold(panel, narrow.matches);
  if (!outline.length) fold("outline", true);
}

sides.forEach(labelPieces);
sides.forEach(showSummary);
showOutline();
foldToFit();
narrow.addEventListener("change", foldToFit);
for (const button of document.querySelectorAll("[data-key]")) button.onclick = ACTIONS[button.dataset.key];
byId("next-warning").hidden = !sides.some((side) => side.warned.length);
byId("next-dropped").hidden = !sides.some((side) => side.dropped);
byId("side-keys").hidden = sides.length < 2;
const opening = sides.find((side) => side.chunks.length);
if (opening) select(opening, opening.chunks[0].pieces[0], { scroll: null });
byId("source").focus();
