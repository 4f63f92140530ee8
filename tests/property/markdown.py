"""Turn bytes into Markdown, so that Hypothesis and the fuzzer share one grammar.

A zero byte, like running out of bytes, always takes the plainest choice.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")


class Dice:
    def __init__(self, data: bytes) -> None:
        self._bytes = iter(data)

    def roll(self, sides: int) -> int:
        return next(self._bytes, 0) % sides

    def one_in(self, odds: int) -> bool:
        return self.roll(odds) == odds - 1

    def pick(self, *options: T) -> T:
        return options[self.roll(len(options))]

    def run(self, options: Sequence[str], *counts: int) -> list[str]:
        """Many options for the price of three bytes."""
        count, first, step = self.pick(*counts), self.roll(256), self.roll(7) + 1
        return [options[(first + step * n + n * n // 5) % len(options)] for n in range(count)]


LATIN = "the seam of a chunk, holds e.g. 3.14 Dr. retrieval naïve well-known it's ends. Next"
SCRIPTS = (  # Words, what goes between them, and what ends a sentence.
    (LATIN.split(), " ", "."),
    (LATIN.split(), " ", ":"),
    (["текст", "раздел,", "ёж", "т.е.", "таблица.", "Шов"], " ", "?"),
    (["文档", "切分", "，", "表格。", "検索する", "「節」", "𠮷"], "", "。"),
    (["نص", "فصل،", "جَدْوَل", "שָׁלוֹם", "لماذا؟"], " ", "."),
    (["क्षत्रिय", "पाठ।", "น้ำ", "ภาษาไทย", "한국어", "\u1112\u1161\u11ab"], " ", "।"),
    (["👩\u200d👩\u200d👧", "🇩🇪🇫🇷", "e\u0301\u0323", "👍🏽", "a\u00a0b", "\u3000x"], " ", "!"),
    (
        [
            *(
                "word",
                "`a b`",
                "**so bold**",
                "[a link](http://a.test/b)",
                "$x + y$",
                "![a](b.png)",
            ),
            *("x <b>tag</b>", "x <!-- note -->", "[[wiki page]]", "&amp;", "a/b", "[^1]"),
        ],
        " ",
        ".",
    ),
)
CODE = (
    *("def cut(text):", "    return text", "", "@cached", "class Seam:", "# no heading", "}"),
    *("function f() {", "\tx = 1;", "| a | b |", "|---|---|", "- no item", "$$", "</div>", "x ^id"),
)
FORMULA = ("x = y + 1", r"\frac{a}{b} \\", "- z", r"+ \sum_i a_i", "|x| = |y|", "=", "a &= b")


def sentence(dice: Dice, *counts: int) -> str:
    words, space, stop = dice.pick(*SCRIPTS)
    return space.join(dice.run(words, *counts or (3, 1, 8, 14, 30, 90))) + stop


def paragraph(dice: Dice) -> str:
    sentences = [sentence(dice) for _ in range(dice.pick(1, 1, 2, 4))]
    return dice.pick(" ", "\n", "  \n").join(sentences) + dice.pick("", "", "", " ^block-1")


def heading(dice: Dice) -> str:
    title = dice.pick("", "", "", "1. ", "1.2 ", "a/b ", "/") + sentence(dice, 1, 2, 5, 20)[:-1]
    if dice.one_in(6):
        return f"A {title}\n{dice.pick('===', '---', '=')}"
    return f"{'#' * dice.pick(1, 2, 2, 3, 3, 4, 5, 6)} {dice.pick(title, title, f'{title} ##', '')}"


def fence(dice: Dice) -> str:
    mark, length = dice.pick("`", "~"), dice.pick(3, 3, 4, 6)
    body = dice.run(CODE, 2, 0, 5, 12, 40)
    for inner in range(3, length):
        body = [f"{mark * inner}md", *body, mark * inner]
    if dice.one_in(4):
        body.append("~~~" if mark == "`" else "```")
    return "\n".join(
        [mark * length + dice.pick("", "python", "js", "output"), *body, mark * length]
    )


def table(dice: Dice) -> str:
    columns, edge = dice.pick(2, 3, 5), dice.pick("|", "|", "")
    cells = ["cell", "42", r"a \| b", "表格", "`x`", "two words.", "padded" + " " * 12]
    rows = [dice.run(cells, columns), [dice.pick("---", ":-:", "--:")] * columns]
    rows += [[cell] * columns for cell in dice.run(cells, 2, 0, 5, 20)]
    return "\n".join(f"{edge} {' | '.join(row)} {edge}".strip() for row in rows)


def formula(dice: Dice) -> str:
    body = dice.run(FORMULA, 1, 3, 12)
    name = dice.pick("", "", "equation", "align*", "gather")
    opener, closer = (rf"\begin{{{name}}}", rf"\end{{{name}}}") if name else ("$$", "$$")
    return "\n".join([opener, *body, closer])


def html(dice: Dice) -> str:
    form = dice.pick(
        *(
            "<div>\n{}\n</div>",
            "<!-- {}\n\n# hidden\n-->",
            "<pre>\n{}\n\n```\n</pre>",
            "<?php {} ?>",
        ),
        *("<details>\n<summary>s</summary>\n\n{}\n\n</details>", "<x-tag a='b'>\n{}"),
    )
    return form.format(sentence(dice))


def indented_code(dice: Dice) -> str:
    return "\n".join(f"    {line}" for line in ["code", *dice.run(CODE, 0, 3, 10)]).rstrip()


def dialect(dice: Dice) -> str:
    rows = "<tr><td>cell</td><td>42</td></tr>\n" * dice.pick(1, 3, 12)
    form = dice.pick(
        *(f"<table>\n{rows}</table>", "!!! note\n\n    {}", ":::tip\n{}\n:::", "<!-- page 2 -->"),
        *("<Tabs>\n\n{}\n\n</Tabs>", "Table 1: {}", "![plot](a.png)\n\nFigure 2. {}", "\f{}"),
        *("Q: Why?\n\nA: {}", "Before:", "Output:", "^alone", "[ref]: http://a.test"),
        f"![](data:image/png;base64,{'iVBORw0K' * dice.pick(2, 40)})",
        "x" * dice.pick(30, 300),
    )
    return form.format(sentence(dice, 3, 10))


def _prefixed(text: str, first: str, rest: str) -> str:
    return first + text.replace("\n", f"\n{rest}")


def quote(dice: Dice, inner: Callable[[], str]) -> str:
    return _prefixed("\n\n".join(inner() for _ in range(dice.pick(1, 2))), "> ", "> ")


def items(dice: Dice, inner: Callable[[], str]) -> str:
    marker, found = dice.pick("- ", "* ", "1. ", "10) ", "-   "), []
    for _ in range(dice.pick(1, 2, 3, 6)):
        body = dice.pick("", "", "[x] ") + sentence(dice, 2, 5, 12)
        if dice.one_in(3):
            body += f"\n\n{inner()}"
        found.append(_prefixed(body, marker, " " * len(marker)))
    return dice.pick("\n", "\n\n").join(found)


COMMONMARK = (paragraph, heading, fence, table, paragraph, heading, html, indented_code)
EVERYTHING = (*COMMONMARK, paragraph, formula, dialect, dialect)


def block(dice: Dice, leaves: Sequence[Callable[[Dice], str]] = EVERYTHING, depth: int = 0) -> str:
    """A well-formed block: it closes whatever it opens."""
    if depth < 3 and dice.one_in(4):
        return dice.pick(items, items, quote)(dice, lambda: block(dice, leaves, depth + 1))
    return dice.pick(*leaves)(dice)


FRONT_MATTER = ("---\ntitle: A guide\ntags: [a]\n---\n", '+++\ntitle = "指南"\n+++\n\n')
COMMONMARK_PIECES = (
    *("a", " ", "\n", "\n", "\n", "\n\n", "\n\n", "  ", "   ", "    ", "\t", "word ", "It ends. "),
    *("# ", "\n## ", "\n### T\n", "#", "===", "---", "***", "-", "- ", "\n- ", "* ", "1. ", "2) "),
    *(">", "> ", "\n> ", "```", "\n```\n", "````", "~~~", "`", "|", "a | b", "\n-|-\n", "\\"),
    *("| a | b |\n", "|---|---|\n", "<div>", "</div>", "<!--", "-->", "<pre>", "</pre>", "<a>"),
)
PIECES = (
    *COMMONMARK_PIECES,
    *("$$", "\n$$\n", "$", "\\[", "\\]", "\\begin{align}", "\\end{align}", "<table>", "</table>"),
    *("<tr><td>", "</td></tr>", "<details>", "</details>", ":::", ":::tip", "!!! note", "<Tab>"),
    *("</Tab>", ":   ", "Table 1: ", "Figure 2. ", "![a](b)", "[a](", ")", "[", "]", "[a]: b", ":"),
    *("<!-- page 3 -->", "\f", " ^id", "/", "?", ",", "title: x", "+++", "data:a/b;base64,", "Q: "),
    *("A: ", "\n--- Page 2 ---\n", "<code>", "</code>", '<a id="a"></a>', "\x06", "**", "-" * 20),
    *("def f():\n", "import os\n", "```python\n", "Output:", "\r", "\r\n", "\ufeff", "\0", "\x85"),
    *("\u2028", "\u00a0", "\u3000", "\u200d", "\u0301", "🇩🇪", "👍", "文", "。", "я", "\x1c"),
    *("x" * 50, " " * 70, "\n" * 20, "several short words " * 6, "A sentence of its own. " * 9),
)


def scraps(data: bytes, pieces: Sequence[str] = PIECES) -> str:
    """Syntax in any order, a piece for each byte."""
    return "".join(pieces[byte % len(pieces)] for byte in data)


def document(data: bytes) -> str:
    """Scraps and whole blocks. A change to one byte changes one place, which suits a fuzzer."""
    parts, at = [], 0
    while at < len(data):
        byte, at = data[at], at + 1
        if byte < 2 * len(PIECES):
            parts.append(PIECES[byte % len(PIECES)])
        else:
            parts.append(f"\n\n{block(Dice(data[at : at + 16]))}\n\n")
            at += 16
    return "".join(parts)
