"""Bonds: what stands on the two sides of a line end can make it a worse place to cut."""

from __future__ import annotations

import re
from typing import NamedTuple

from seamcut.cut import ranks
from seamcut.scan import outline
from seamcut.scan.dialects import ADMONITION, COMPONENT
from seamcut.scan.pages import PAGE_MARK
from seamcut.scan.syntax import LIST_MARKER

# The traits of a line or a block, as bits.
(
    HEADING,
    CAPTION_ABOVE,
    CAPTION_BELOW,
    OPENER,
    CLOSER,
    PAGE,
    QUESTION,
    ANSWER,
    TITLE,
    LEAD_IN,
    UNFINISHED,
    ITEM,
    INDENTED,
    DEEP,
    QUOTED,
    SOME,
) = (1 << bit for bit in range(16))
ANY = -1

BLOCK_TRAITS = {
    outline.HEADING: HEADING,
    outline.CAPTION_ABOVE: CAPTION_ABOVE,
    outline.CAPTION_BELOW: CAPTION_BELOW,
}

QUESTION_LABEL = (
    r"(?:\*\*|__)?(?:Q[0-9]{0,3}|Question|Вопрос|В|问题?|問|質問) ?[0-9]{0,3}(?:\*\*)?[:：]"
)
_ANSWER_LABEL = r"(?:\*\*|__)?(?:A[0-9]{0,3}|Answer|Ответ|О|答案?|回答)(?:\*\*)?[:：]"
ARTICLE_LABEL = r"(?:Article|Chapter|Section|ARTICLE|CHAPTER|Статья|Глава|Раздел|§) ?[0-9IVX]"
MAX_TITLE = 80
MAX_QUESTION = 200

_INDENT = r"(?: {2,}|\t+)"
_LINE_STARTS = (
    (rf"{LIST_MARKER}[ \t]|[•●▪]", ITEM),
    (rf"{ADMONITION}|:{{3,}} *[^\s:]|<(?:details|summary)|<{COMPONENT}(?![^\n]*(?:/>|</))", OPENER),
    (rf":{{3,}}[ \t]*$|</(?:details|div|{COMPONENT})>|(?:---+|\*\*\*+)$", CLOSER),
    (r"> ?\[![\w-]+\]", OPENER | QUOTED),
    (">", QUOTED),
    (rf"{_INDENT}{ADMONITION}", OPENER | INDENTED),
    (r" {5}|\t[\t ]", INDENTED | DEEP),
    (_INDENT, INDENTED),
    (QUESTION_LABEL, QUESTION),
    (_ANSWER_LABEL, ANSWER),
    (rf"{ARTICLE_LABEL}[^\n]{{0,{MAX_TITLE}}}$", TITLE),
    (rf"(?:{PAGE_MARK})[ \t]*$", PAGE),
    (r"[<|{:]|!\[|\[[^\]\n]*\]:", SOME),  # Markup, which is no title however short.
)
_LINE_START = re.compile(
    "|".join(f"(?P<t{row}>{pattern})" for row, (pattern, _) in enumerate(_LINE_STARTS)), re.M
)
_START_TRAITS: dict[str | None, int] = {f"t{n}": row[1] for n, row in enumerate(_LINE_STARTS)}
_FINISHERS = ".!。！…।۔;；"
_WRAPPERS = "*_\"'”’»」』)）"


def start_traits(text: str, start: int) -> int:
    match = _LINE_START.match(text, start)
    return _START_TRAITS[match.lastgroup] if match else 0


def line_traits(text: str, start: int, end: int) -> int:
    """The traits of a line that is in no block. `end` follows its last visible character."""
    traits = start_traits(text, start)
    last = text[end - 1]
    if last in _WRAPPERS:
        last = text[max(start, end - 6) : end].rstrip(_WRAPPERS)[-1:] or last
    if last in ":：":
        return traits | LEAD_IN
    if traits or last in _FINISHERS:
        return traits
    size = end - start
    above = text[max(start - 3, 0) : start].rstrip(" \n")[-1:]
    stands_alone = start < 2 or text[start - 2] == "\n" or above in _FINISHERS
    if last in "?？؟":
        return QUESTION if stands_alone and size <= MAX_QUESTION else 0
    is_title = stands_alone and size <= MAX_TITLE and last not in ",，"
    return TITLE | UNFINISHED if is_title else UNFINISHED


class Bond(NamedTuple):
    family: str  # A strategy takes some families and not others.
    before: int
    after: int
    rank: int


# The first row that fits decides.
BONDS = (
    Bond("heading", HEADING, ANY, ranks.STRONG_BOND),
    Bond("heading", ANY, HEADING, ranks.BLOCK),
    Bond("label", CAPTION_ABOVE | OPENER, ANY, ranks.STRONG_BOND),
    Bond("label", ANY, CAPTION_BELOW | CLOSER | ANSWER, ranks.STRONG_BOND),
    Bond("page", PAGE, ANY, ranks.STRONG_BOND),
    Bond("page", UNFINISHED, PAGE, ranks.WORD),
    Bond("label", TITLE, TITLE | QUESTION, ranks.ITEM),
    Bond("label", QUESTION, QUESTION, ranks.ITEM),
    Bond("label", TITLE | QUESTION, ANY, ranks.STRONG_BOND),
    Bond("nesting", ITEM | INDENTED, ITEM, ranks.ITEM),
    Bond("list", LEAD_IN, ITEM, ranks.STRONG_BOND),
    Bond("lead-in", LEAD_IN, ANY, ranks.SOFT_BOND),
    Bond("list", ITEM, INDENTED, ranks.SOFT_BOND),
    Bond("nesting", ANY, DEEP, ranks.DEEP),
    Bond("nesting", ANY, INDENTED, ranks.NESTED),
    Bond("nesting", QUOTED, QUOTED, ranks.NESTED),
)


class BondRanks(dict[tuple[int, int], int]):
    """The rank for the traits on both sides, under some families of bonds."""

    def __init__(self, *families: str) -> None:
        self.bonds = [bond for bond in BONDS if bond.family in families]

    def __missing__(self, sides: tuple[int, int]) -> int:
        before, after = sides[0] | SOME, sides[1] | SOME
        fitting = (b.rank for b in self.bonds if b.before & before and b.after & after)
        rank = self[sides] = next(fitting, ranks.SECTION)
        return rank
