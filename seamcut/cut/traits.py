"""What a line is, as far as a bond cares. Traits are bits, since a line may have several."""

from __future__ import annotations

import re

from seamcut.scan import labels, outline
from seamcut.scan.captions import IMAGE as _IMAGE
from seamcut.scan.dialects import ADMONITION, COMPONENT
from seamcut.scan.pages import PAGE_MARK
from seamcut.scan.syntax import LIST_MARKER

(
    HEADING,
    CAPTION_ABOVE,
    CAPTION_BELOW,
    TABLE,
    IMAGE,
    NOTE,
    OPENER,
    CLOSER,
    PAGE,
    COMMENT,
    QUESTION,
    ANSWER,
    TITLE,
    LEAD_IN,
    UNFINISHED,
    LOWER_CASE,
    SHORT,
    ITEM,
    INDENTED,
    DEEP,
    QUOTED,
    SOME,
) = (1 << bit for bit in range(22))
ANY = -1

OF_BLOCK = {
    outline.HEADING: HEADING,
    outline.CAPTION_ABOVE: CAPTION_ABOVE,
    outline.CAPTION_BELOW: CAPTION_BELOW | TABLE,
    outline.TABLE: TABLE,
    outline.HTML_TABLE: TABLE,
}

MAX_TITLE = 80
MAX_LEAD_IN = 200
ITEM_MARK = (
    rf"(?:{LIST_MARKER}[ \t]|[•●▪]|[a-zа-я]\) |[(（](?:\d{{1,2}}|[a-z])[)）]|\d{{1,2}}[、）])"
)
_ITEM_INITIALS = "-*+0123456789•●▪(（abcdefghijklабвгдежзик"

# The characters that a line may begin with, its pattern, and its traits. The first row decides.
_LINE_STARTS = (
    ("-*+", r". (?=[a-z`\[])", ITEM),  # The commonest item, spared the rows below.
    ("-*+", rf". {labels.QUESTION}", ITEM | QUESTION),
    ("-*+", rf". {labels.ANSWER}", ITEM | ANSWER),
    ("<{-[\f", rf"(?:{PAGE_MARK})[ \t]*$", PAGE),
    ("<-123456789", r"<!-- Page(?:Number|Header|Footer)=|- \d{1,4} -$|\d{1,4}\n+\f", PAGE),
    ("(", r"\(\d{1,3}(?:\.\d{1,3})?\)$", CLOSER),  # An equation's number.
    (_ITEM_INITIALS, ITEM_MARK, ITEM),
    ("<![", _IMAGE, IMAGE),
    ("<", "<!--", COMMENT),
    ("!?=", ADMONITION, OPENER),
    (":/", r"(?::{3,}|/{3,}) *[^\s:/]", OPENER),
    ("<", rf"<(?:details|summary|figure|div[^<>\n]*>$|{COMPONENT}(?![^\n]*(?:/>|</)))", OPENER),
    (":/", r"(?::{3,}|/{3,})[ \t]*$", CLOSER),
    ("<", rf"</(?:details|div|figure|{COMPONENT})>", CLOSER),
    ("{", r"\{(?:% *end|\{[<%] */)", CLOSER),
    ("-*", r"(?:---+|\*\*\*+)$", CLOSER),
    (">", r"> ?\[![\w-]+\]", OPENER | QUOTED),
    (">", ">", QUOTED),
    (" \t", rf"(?: {{2,}}|\t+){ADMONITION}", OPENER | INDENTED),
    (" \t", r" {5}|\t[\t ]", INDENTED | DEEP),
    (" \t", r"  |\t", INDENTED),
    (labels.QUESTION_INITIALS, labels.QUESTION, QUESTION),
    (labels.ANSWER_INITIALS, labels.ANSWER, ANSWER),
    (labels.DIVISION_INITIALS, rf"{labels.DIVISION}[^\n。]{{0,{MAX_TITLE}}}$", TITLE),
    (
        "*_NSПИ注资数",
        r"[*_]*(?:Notes?|Sources?|Примечание|Источник|注|(?:资料|数据)来源)[*_]*[.:：]",
        NOTE,
    ),
    ("<|{:[", r"[<|{:]|\[[^\]\n]*\]:", SOME),  # Markup, which is no title however short.
)


def _by_initial() -> dict[str, list[tuple[re.Pattern[str], int]]]:
    rows: dict[str, list[tuple[re.Pattern[str], int]]] = {}
    for initials, pattern, traits in _LINE_STARTS:
        row = re.compile(pattern, re.M), traits
        for initial in initials:
            rows.setdefault(initial, []).append(row)
    return rows


STARTS = _by_initial()
_FINISHERS = ".!。！…।۔;；"
_WRAPPERS = "*_\"'”’»」』)）"
_QUESTION_MARKS = "?？؟"


def start_traits(text: str, start: int) -> int:
    for pattern, traits in STARTS.get(text[start], ()):
        if pattern.match(text, start):
            return traits
    return 0


def _is_lone_number(text: str, start: int) -> bool:
    """Is this numbered line a paragraph of its own that follows no list, like "2. Feeding"?"""
    if not text[start].isdigit() or text[start - 2 : start] not in ("\n\n", ""):
        return False
    above = text.rfind("\n", 0, max(start - 2, 0)) + 1
    return start < 2 or not start_traits(text, above) & (ITEM | INDENTED)


def line_traits(text: str, start: int, end: int) -> int:
    """The traits of a line that is in no block. `end` follows its last visible character."""
    traits = start_traits(text, start) if text[start] in STARTS else 0
    last = text[end - 1]
    if last in _WRAPPERS:
        last = text[max(start, end - 6) : end].rstrip(_WRAPPERS)[-1:] or last
    if last in _FINISHERS:
        return traits or (SHORT if end - start <= MAX_LEAD_IN else 0)
    if last in ":：":
        return traits | LEAD_IN
    size = end - start
    if size > labels.MAX_QUESTION:
        return traits or (0 if last in _QUESTION_MARKS else UNFINISHED)
    if traits and not (traits == ITEM and _is_lone_number(text, start)):
        return traits
    above = text[max(start - 3, 0) : start].rstrip(" \n")[-1:]
    stands_alone = start < 2 or text[start - 2] == "\n" or above in _FINISHERS
    if last in _QUESTION_MARKS:
        return traits | QUESTION if stands_alone else traits
    is_title = stands_alone and size <= MAX_TITLE and last not in ",，"
    return traits | UNFINISHED | TITLE if is_title else traits or UNFINISHED
