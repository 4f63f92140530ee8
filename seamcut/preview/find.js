// Find a phrase in the document. Positions here count UTF-16 units of the text on the page, which
// is the same on both sides.

const GAP = /[\s␋]/; // A line or page break, or padding.
const TWO_SIGNS = /^(?:(?=[!-~])[\p{P}\p{S}]){2}$/u; // In code, "||" is not "| |".
// A line may break between any two letters of a script that has no spaces, and beside a sign.
const NEEDS_NO_SPACE = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}\p{P}\p{S}ー]/u;
const foldedCharacters = new Array(0x110000); // By code point.
let haystacks = null;

// Without case, accents or ligatures, with a space for a gap, and one form of each quotation mark.
function folded(character) {
  const code = character.codePointAt(0);
  foldedCharacters[code] ??= character
    .normalize("NFKD")
    .replace(/^.\u0338$/u, character) // "≠" is no "=" with an accent.
    .toLowerCase()
    .toUpperCase()
    .toLowerCase()
    .replace(/[\u0300-\u036f\p{Cf}]/gu, "")
    .replace(GAP, " ")
    .replace(/[‘’]/, "'")
    .replace(/[“”„«»]/, '"');
  return foldedCharacters[code];
}

// A side's text nodes, each with its position.
function textsOf(side) {
  if (side.texts) return side.texts;
  side.texts = [];
  let start = 0;
  for (const piece of side.pieces) {
    const walker = document.createTreeWalker(piece, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      side.texts.push({ node: walker.currentNode, piece, start });
      start += walker.currentNode.length;
    }
  }
  return side.texts;
}

// The folded text, with each run of gaps as one space, and where each unit of it starts and ends.
// If `asSeen`, what is left out of the embedding text is passed over, or read as its stand-in,
// and the marks of a quotation are gaps.
function haystackOf(side, asSeen) {
  const [blocks, starts, ends] = [[], [], []];
  let [previous, isInMargin] = ["", true];
  // If `standsFor` is given, all of `text` stands for that many units of the page.
  const put = (text, start, standsFor) => {
    const parts = [];
    for (const character of text) {
      const part = asSeen && isInMargin && character === ">" ? " " : folded(character);
      isInMargin = character === "\n" || (isInMargin && part === " ");
      const end = start + (standsFor ?? character.length);
      if (part && (part !== " " || previous !== " ")) {
        parts.push((previous = part));
        for (let unit = 0; unit < part.length; unit++) {
          starts.push(start);
          ends.push(end);
        }
      }
      if (!standsFor) start = end;
    }
    blocks.push(parts.join(""));
  };
  let lastStruck;
  for (const { node, start } of textsOf(side)) {
    const struck = asSeen && node.parentNode.closest("s");
    if (!struck) put(node.data, start);
    else if (struck !== lastStruck) put(struck.dataset.as ?? "", start, struck.textContent.length);
    lastStruck = struck;
  }
  return { text: blocks.join(""), starts: new Uint32Array(starts), ends: new Uint32Array(ends) };
}

const mayBreak = (pair) => NEEDS_NO_SPACE.test(pair) && !TWO_SIGNS.test(pair);

function patternOf(phrase) {
  const letters = [...[...phrase].map(folded).join("").replace(/ +/g, " ").trim()];
  const parts = letters.map((letter, index) => {
    const [before = "", after = ""] = [letters[index - 1], letters[index + 1]];
    if (letter === " ") {
      const gap = (before + after).includes("|") ? " " : "(?:(?: ?\\|(?!\\|))+ ?| )"; // Or a table's bars.
      return mayBreak(before + after) ? `${gap}?` : gap;
    }
    const isOpen = after && after !== " " && mayBreak(letter + after);
    return `\\u{${letter.codePointAt(0).toString(16)}}${isOpen ? " ?" : ""}`;
  });
  return parts.length ? new RegExp(parts.join(""), "gu") : null;
}

// The [start, end] of each match in the source or in what a reader sees of it, in order.
function find(phrase) {
  const pattern = patternOf(phrase);
  if (!pattern) return [];
  if (!haystacks) {
    const struck = sides.find((side) => side.chunks.some((chunk) => chunk.leftOut));
    haystacks = [haystackOf(sides[0], false), haystackOf(struck ?? sides[0], true)];
  }
  const found = haystacks.flatMap(({ text, starts, ends }) =>
    Array.from(text.matchAll(pattern), ({ index, 0: { length } }) => [starts[index], ends[index + length - 1]]),
  );
  const apart = [];
  for (const match of found.sort((a, b) => a[0] - b[0])) {
    if (!apart.length || match[0] >= apart.at(-1)[1]) apart.push(match);
  }
  return apart;
}
