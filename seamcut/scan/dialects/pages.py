"""The page marks that PDF converters write."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from seamcut.scan.dialect import Dialect, Mark
from seamcut.scan.inline import outside_code
from seamcut.scan.outline import HORIZON, Outline, PageMark
from seamcut.scan.roles import PAGE, Start
from seamcut.text import Range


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
_FILLS_A_LINE = r"--- (?:Page |end of page)|\[Page |\{[0-9]{1,6}\}-"
_LINE_IN_BLOCK = re.compile(rf"\n(?={_FILLS_A_LINE})")
_FURNITURE = r"<!-- Page(?:Number|Header|Footer)=|- \d{1,4} -$|\d{1,4}\n+\f"


def _lines(outline: Outline, marked: list[int]) -> list[int]:
    """The starts of lines that may be marks. One right under a table is a row of it."""
    text = outline.text
    starts = {at for at in marked if text[at : at + 1] in ("-", "[", "{")}
    for block in outline.blocks:
        if block.kind.content_type == "table":
            starts.update(m.end() for m in _LINE_IN_BLOCK.finditer(text, block.start, block.end))
    return sorted(starts)


def _marks(outline: Outline, marked: list[int]) -> Iterator[tuple[int, int, int | None]]:
    """Each mark's range, and the page after it if the mark has a number."""
    text, lines = outline.text, _lines(outline, marked)
    for needle, pattern, shift in MARK_KINDS:
        matches: list[re.Match[str]] = []
        if not needle:
            matches = [match for at in lines if (match := pattern.match(text, at))]
        elif needle[0] in text and needle in text:  # One character is far quicker to rule out.
            matches = [*pattern.finditer(text)]
        if matches and needle != "\f":  # A listing may run over a page break.
            matches = [match for match, _ in outside_code(outline, matches)]
        for match in matches:
            yield *match.span(), int(match[1]) + shift if match[1] else None


def _move_sections_up(outline: Outline) -> None:
    """A mark just above a heading is the start of that heading's section."""
    text = outline.text
    for section in outline.sections:
        index = bisect_right(outline.pages, section.start, key=lambda mark: mark.end) - 1
        if index >= 0 and section.start - (mark := outline.pages[index]).end < 8:
            is_alone = text[mark.start - 1 : mark.start] in ("", "\n") and text[mark.start] != "\f"
            if is_alone and text[mark.end : section.start].isspace():
                section.start = mark.start


def _number_pages(outline: Outline, marked: list[int]) -> list[Range]:
    origin, marks = outline.origin, sorted(_marks(outline, marked))
    page = origin.page or 1
    for start, end, number in marks:
        if start >= origin.offset:
            page = page + 1 if number is None else max(number, 1)
            outline.pages.append(PageMark(start, end, page))
    if outline.pages:
        _move_sections_up(outline)
        if outline.is_start and (first := outline.pages[0]).start < HORIZON:
            origin.page = max(first.page - 1, 1)
    in_blocks = ((outline.block_holding(start), start, end) for start, end, _ in marks)
    return [(start, end) for block, start, end in in_blocks if not (block and block.kind.verbatim)]


DIALECT = Dialect(
    example="The ferry runs.\n\n<!-- page 2 -->\n\nIt stops in ice.",
    marks=(Mark("-[{", _FILLS_A_LINE),),
    finish=_number_pages,
    starts=(
        Start("<{-[\f", rf"(?:{PAGE_MARK})[ \t]*$", PAGE),
        Start("<-123456789", _FURNITURE, PAGE),
    ),
)
