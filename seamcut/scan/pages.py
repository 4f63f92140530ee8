"""The page marks that PDF converters write."""

from __future__ import annotations

import re
from bisect import bisect_right
from typing import NamedTuple

from seamcut.scan.outline import CODE_KINDS, HORIZON, Outline, PageMark


class MarkKind(NamedTuple):
    needle: str  # A quick way to tell that a document has none.
    pattern: re.Pattern[str]  # Group 1, if it takes part, is a number.
    shift: int = 0  # From that number to the page that follows, counted from 1.


MARK_KINDS = (
    # Docling's placeholder, MarkItDown's slides, and the numbered comments of many scripts.
    MarkKind(
        "<!--",
        re.compile(
            r"<!-- ?(?:(?:page|slide|страница|стр\.|第)[ _-]?(?:number|no\.?)?[ :=\"]{0,3}"
            r"([0-9]{1,6})\"?(?: ?[页頁]| ?(?:of|/) ?[0-9]+)?|page[ _-]?break) ?-->",
            re.I,
        ),
    ),
    # Marker, with and without pagination, and PyMuPDF4LLM. They count from 0.
    MarkKind("}--------", re.compile(r"\{([0-9]{1,6})\}-{8,}"), 1),
    MarkKind('<span id="page-', re.compile(r'<span id="page-([0-9]{1,6})-[0-9]+"></span>'), 1),
    MarkKind("--- end of page=", re.compile(r"--- end of page=([0-9]{1,6}) ---"), 2),
    # MarkItDown and pdftotext.
    MarkKind("\f", re.compile(r"\f()")),
)
PAGE_MARK = "|".join(f"(?i:{kind.pattern.pattern})" for kind in MARK_KINDS)


def _is_code(outline: Outline, at: int) -> bool:
    index = bisect_right(outline.blocks, at, key=lambda block: block.start) - 1
    if index >= 0 and outline.blocks[index].end > at and outline.blocks[index].kind in CODE_KINDS:
        return outline.text[at] != "\f"
    return outline.text[at - 1 : at] == "`"


def find_pages(outline: Outline) -> list[PageMark]:
    text, origin = outline.text, outline.origin
    found = [
        (match.start(), match.end(), int(match[1]) + kind.shift if match[1] else None)
        for kind in MARK_KINDS
        if kind.needle in text
        for match in kind.pattern.finditer(text, origin.offset)
        if not _is_code(outline, match.start())
    ]
    marks = []
    page = origin.page or 1
    for start, end, number in sorted(found):
        page = page + 1 if number is None else max(number, 1)
        marks.append(PageMark(start, end, page))
    return marks


def first_page(marks: list[PageMark]) -> int | None:
    """The page of the text above the first mark."""
    return max(marks[0].page - 1, 1) if marks and marks[0].start < HORIZON else None
