"""The page marks that PDF converters write."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple

from seamcut.scan.outline import CODE_KINDS, HORIZON, Outline, PageMark


class MarkKind(NamedTuple):
    needle: str  # Without it, a document has none. Empty for marks that fill a line.
    pattern: re.Pattern[str]  # Group 1, if it takes part, is a number.
    shift: int = 0  # From that number to the page that follows, counted from 1.


MARK_KINDS = (
    # Docling's placeholder, MarkItDown's slides, and the numbered comments of many scripts.
    # Azure's PageNumber is the number printed on the page, and marks no break.
    MarkKind(
        "<!--",
        re.compile(
            r"<!-- ?(?i:(?:page|slide|страница|стр\.|第)(?:[ _-](?:number|no\.?))?[ :=_-]{0,3}"
            r"([0-9]{1,6})(?: ?[页頁]| ?(?:of|/) ?[0-9]+)?|page[ _-]?break) ?-->"
        ),
    ),
    MarkKind("", re.compile(r"--- Page ([0-9]{1,6}) ---")),
    MarkKind("", re.compile(r"(?m:^\[Page ([0-9]{1,6})\]$)")),
    # Marker, with and without pagination, and PyMuPDF4LLM. They count from 0.
    MarkKind("", re.compile(r"\{([0-9]{1,6})\}-{8,}"), 1),
    MarkKind('<span id="page-', re.compile(r'<span id="page-([0-9]{1,6})-[0-9]+"></span>'), 1),
    MarkKind("", re.compile(r"--- end of page=([0-9]{1,6}) ---"), 2),
    # MarkItDown and pdftotext.
    MarkKind("\f", re.compile(r"\f()")),
)
PAGE_MARK = "|".join(kind.pattern.pattern for kind in MARK_KINDS)
PAGE_AHEAD = r"(?=--- (?:Page |end of page)|\[Page |\{[0-9]{1,6}\}-)"  # For the scanner.
PAGE_INITIALS = r"\-\[{"


def _matches(kind: MarkKind, text: str, start: int, lines: list[int]) -> Iterable[re.Match[str]]:
    if not kind.needle:
        return filter(None, (kind.pattern.match(text, at) for at in lines if at >= start))
    return kind.pattern.finditer(text, start) if kind.needle in text else ()


def _is_code(outline: Outline, at: int) -> bool:
    if (block := outline.block_holding(at)) and block.kind in CODE_KINDS:
        return outline.text[at] != "\f"
    return outline.text[at - 1 : at] == "`"


def attach_pages(outline: Outline, candidates: list[int]) -> None:
    """`candidates` holds the start of every line that may be a mark."""
    text, origin = outline.text, outline.origin
    lines = [at for at in candidates if text[at : at + 1] in ("-", "[", "{")]
    found = [
        (match.start(), match.end(), int(match[1]) + kind.shift if match[1] else None)
        for kind in MARK_KINDS
        if kind.needle or lines
        for match in _matches(kind, text, origin.offset, lines)
        if not _is_code(outline, match.start())
    ]
    if not found:
        return
    page = origin.page or 1
    for start, end, number in sorted(found):
        page = page + 1 if number is None else max(number, 1)
        outline.pages.append(PageMark(start, end, page))

    # A mark just above a heading is the start of that heading's section.
    for section in outline.sections:
        index = bisect_right(outline.pages, section.start, key=lambda mark: mark.end) - 1
        if index >= 0 and section.start - (mark := outline.pages[index]).end < 8:
            is_alone = text[mark.start - 1 : mark.start] in ("", "\n") and text[mark.start] != "\f"
            if is_alone and text[mark.end : section.start].isspace():
                section.start = mark.start


def first_page(marks: list[PageMark]) -> int | None:
    """The page of the text above the first mark."""
    return max(marks[0].page - 1, 1) if marks and marks[0].start < HORIZON else None
