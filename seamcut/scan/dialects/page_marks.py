"""Divide a text into pages at the marks that PDF converters write."""

from __future__ import annotations

import re
from dataclasses import replace

from seamcut.document import Document, Page
from seamcut.scan.blocks import HTML
from seamcut.scan.dialect import Dialect, Mark
from seamcut.scan.dialects.controls import GARBLE
from seamcut.scan.facts import HORIZON
from seamcut.scan.inline import outside_code
from seamcut.scan.outline import Outline
from seamcut.scan.roles import PAGE, Start
from seamcut.text import Range, lazy_pattern

# Each mark's pattern, in which a group is a number, and the step from that number to the page that
# follows, counted from 1. Marker and PyMuPDF4LLM count from 0.
_MARKS = {
    # Docling's placeholder, MarkItDown's slides, and the numbered comments of many scripts.
    # Azure's PageNumber is the number printed on the page, and marks no break.
    r"<!-- ?(?i:(?:page|slide|страница|стр\.|第)(?:[ _-](?:number|no\.?))?[ :=_-]{0,3}"
    r"([0-9]{1,6})(?: ?[页頁]| ?(?:of|/) ?[0-9]+)?|page[ _-]?break) ?-->": 0,
    r"--- Page ([0-9]{1,6}) ---(?=[ \t]*$)": 0,
    r"^\[Page ([0-9]{1,6})\]$": 0,
    r"\{([0-9]{1,6})\}-{8,}(?=[ \t]*$)": 1,
    r'<span id="page-([0-9]{1,6})-[0-9]+"></span>': 1,
    r"--- end of page=([0-9]{1,6}) ---(?=[ \t]*$)": 2,
}
PAGE_MARK = "|".join([*_MARKS, r"\f"])  # MarkItDown and pdftotext write a form feed.
_MARK, _STEPS = lazy_pattern(PAGE_MARK, re.M), [*_MARKS.values()]
_FILLS_A_LINE = r"--- (?:Page |end of page)|\[Page |\{[0-9]{1,6}\}-"
_INITIALS = ("-", "[", "{")
_LINE_IN_BLOCK = lazy_pattern(rf"\n(?={_FILLS_A_LINE})")
_NEAR = 40  # A form feed this near to a broken font's characters is one of them.
_FURNITURE = r"<!-- Page(?:Number|Header|Footer)=|- \d{1,4} -$|\d{1,4}\n+\f"


def _breaks_page(outline: Outline, at: int) -> bool:
    """Say whether the form feed at `at` breaks a page. In a broken font it is a letter."""
    text = outline.text
    before = text[max(at - _NEAR, 0) : at].rpartition("\n")[2].strip("\f")
    after = text[at : at + _NEAR].partition("\n")[0]
    if before:
        return not (outline.facts.is_garbled or GARBLE.search(before + after))
    return len(GARBLE.findall(after)) < 2  # One may be a bullet.


def _marks(outline: Outline, marked: list[int]) -> list[re.Match[str]]:
    """Return the page marks: whole lines, hidden comments and anchors, and form feeds."""
    text, starts = outline.text, [*marked]
    # A line right under a table or a tag is read as a part of it.
    blocks = outline.blocks if "|" in text or "<" in text else ()
    for block in [b for b in blocks if b.kind.content_type == "table" or b.kind is HTML]:
        starts += [m.end() for m in _LINE_IN_BLOCK.finditer(text, block.start, block.end)]
    lines = [
        m
        for at in sorted(starts)
        if text.startswith(_INITIALS, at) and (m := _MARK.match(text, at))
    ]
    found = {match.start(): match for match, _ in outside_code(outline, lines)} if lines else {}
    starts = [at for at in outline.hidden[::2] if text[at] == "<"]
    if "\f" in text:  # Even in a listing, which may run over a page break.
        starts += (m.start() for m in re.finditer("\f", text) if _breaks_page(outline, m.start()))
    found |= {at: match for at in starts if (match := _MARK.match(text, at))}
    return [found[at] for at in sorted(found)]


def given_pages(document: Document) -> list[Page]:
    """Return copies of the pages that a reader knows, stretched to the two ends of the text."""
    pages = [*map(replace, document.pages)]
    pages[0].start, pages[-1].end = 0, len(document.text)
    return pages


def _read_pages(outline: Outline, marked: list[int]) -> list[Range]:
    """Make pages of what lies between the marks, unless the reader knew them."""
    resume, size = outline.resume, len(outline.text)
    if outline.pages or not ((marks := _marks(outline, marked)) or resume.page):
        return []
    pages = outline.pages = [Page(0, size, resume.page)]
    for mark in marks:
        group, number = mark.lastindex, pages[-1].number
        if mark.start() >= resume.offset:
            number = max(int(mark[group]) + _STEPS[group - 1], 1) if group else (number or 1) + 1
        pages[-1].end = mark.start()
        pages.append(Page(mark.end(), size, number))
    if outline.is_start and pages[0].end < HORIZON:
        pages[0].number = max(pages[1].number - 1, 1)
    return [mark.span() for mark in marks if mark[0] != "\f"]  # That is a control character.


DIALECT = Dialect(
    example="The ferry runs.\n\n<!-- page 2 -->\n\nIt stops in ice.",
    marks=(Mark("".join(_INITIALS), _FILLS_A_LINE),),
    survey=_read_pages,
    starts=(
        Start("<{-[\f", rf"(?:{PAGE_MARK})[ \t]*$", PAGE),
        Start("<-123456789", _FURNITURE, PAGE),
    ),
)
