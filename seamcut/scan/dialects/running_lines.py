"""Page furniture: running headers, footers and page numbers."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from string import digits

from seamcut.scan.bare.loose_lines import loose_lines
from seamcut.scan.bare.numbers import is_label_word
from seamcut.scan.bare.sheets import LONGEST_PAGE, MIN_BODY, REACH, EdgeLine, Sheet, sheets_of
from seamcut.scan.bare.signs import read_signs
from seamcut.scan.dialect import Dialect
from seamcut.scan.outline import HORIZON, Outline, PageMark, Section
from seamcut.scan.titles import title_key
from seamcut.text import Range, skip_whitespace, trim_end

_GAP = re.compile("\n\n")
_SHORTENED = re.compile(r"…|\.\.\.")
_MIN_NAME = 8  # Fewer letters than this name a section only if they are all of its title.
_MAX_HEADINGS = 12  # Of those on one page, a header may name so many.


def _with_line_end(text: str, start: int, end: int) -> Range:
    after = end + len(text[end : end + 40]) - len(text[end : end + 40].lstrip(" \t"))
    return start, after + text.startswith("\n", after)


def _furniture(sheets: list[Sheet]) -> list[Range]:
    lines = (line for sheet in sheets for line in (*sheet.top, *sheet.bottom))
    return sorted({(line.start, line.end) for line in lines if line.is_furniture})


def _survey(outline: Outline, _: list[int]) -> list[Range]:
    read_signs(outline)
    text, origin = outline.text, outline.origin
    if origin.gaps_are_pages:
        outline.page_edges = [gap.span() for gap in _GAP.finditer(text)]
    if not (origin.is_bare or origin.page):
        return []
    # A page's number may be known from pages whose own is known from others.
    outline.reach = max(outline.reach, 2 * REACH + LONGEST_PAGE)
    has_edges = origin.gaps_are_pages or origin.page
    sheets = outline.memo[Sheet] = sheets_of(outline, outline.page_edges) if has_edges else []
    loose = outline.memo[loose_lines] = loose_lines(outline) if origin.is_bare else []
    return [_with_line_end(text, *span) for span in (*_furniture(sheets), *loose)]


def _names(outline: Outline, sheet: Sheet, line: EdgeLine, starts: list[int]) -> Iterator[Section]:
    """The sections that a running line may name: those open at it, and those below on its page."""
    first = bisect_left(starts, line.start)
    last = bisect_right(starts, min(sheet.end, line.start + LONGEST_PAGE))
    yield from outline.sections[first : min(last, first + _MAX_HEADINGS)]
    section = outline.sections[first - 1] if first else outline.origin.section
    while section:
        yield section
        section = section.parent


def _is_named(line: EdgeLine, sections: list[Section]) -> bool:
    """Does the line give a section's title, or its number and the start of its title?"""
    head, *rest = _SHORTENED.split(line.text)
    word, _, more = head.partition(" ")
    name, unworded = title_key(head), title_key(more) if is_label_word(word) else ""
    for section in sections:
        title = title_key(section.title)
        if len(title) < 3:
            continue
        if unworded == title or (head[-1:].isdecimal() and name.rstrip(digits) == title):
            return True
        if name in (title, title_key(section.title.partition(" ")[2])) and line.is_top:
            return len(name) > 2 and not line.text.endswith((".", "。", ":"))
        # "Chapter 2: Pumps" under "2 Pumps", and "CHAPTER 2. PUMPS 2.1. SEALS".
        is_start = bool(rest) and len(name) >= _MIN_NAME and title.startswith(name)
        is_in = len(title) >= _MIN_NAME and (name.startswith(title) or name.endswith(title))
        if section.number and (is_start or (is_in and len(name) <= 3 * len(title) + 30)):
            return line.is_top or name == title
    return False


def _running_titles(outline: Outline, sheets: list[Sheet]) -> list[Range]:
    """A line at a page's edge that names a section, and is not its heading."""
    starts, found = [section.start for section in outline.sections], []
    for sheet in sheets:
        has_body = sheet.end > max(sheet.start + MIN_BODY, outline.origin.offset)
        for edge in (sheet.top, sheet.bottom) if has_body else ():
            line = next((line for line in edge if not line.is_furniture), None)
            if not line or _is_in_heading(outline, line):
                continue
            if _is_named(line, [*_names(outline, sheet, line, starts)]):
                line.is_furniture = True
                found.append(_with_line_end(outline.text, line.start, line.end))
    return found


def _is_in_heading(outline: Outline, line: EdgeLine) -> bool:
    index = bisect_right(outline.headings, line.end, key=lambda heading: heading[0]) - 1
    return index >= 0 and outline.headings[index][1] > line.start


def _breaks(text: str, furniture: list[Range], edges: list[Range], every_edge: bool) -> list[int]:
    """Runs of furniture, page marks and whitespace, each from a body's end to the next's line."""
    runs: list[tuple[int, int, bool]] = []
    for start, end, counts in sorted(
        [(*span, True) for span in furniture] + [(*span, every_edge) for span in edges]
    ):
        if runs and start <= runs[-1][1]:
            first, last, counted = runs.pop()
            runs.append((first, skip_whitespace(text, max(end, last)), counts or counted))
        else:
            runs.append((trim_end(text, 0, start), skip_whitespace(text, end), counts))
    lines = ((s, text.rfind("\n", s, e) + 1, e) for s, e, counts in runs if counts)
    return [at for s, line, e in lines for at in (s, line if text[line:e].isspace() else e)]


def _number_pages(outline: Outline, sheets: list[Sheet]) -> None:
    """A page's mark takes in its header, which brings none of the page's text into a chunk."""
    origin = outline.origin
    if outline.is_start:
        is_numbered = any(sheet.number and sheet.start < HORIZON for sheet in sheets)
        origin.page = sheets[0].number if is_numbered else None
    if origin.page is None:
        return
    outline.pages = []
    for (start, end), sheet in zip(outline.page_edges, sheets[1:], strict=True):
        if start >= origin.offset:
            gap = outline.break_around(start)
            outline.pages.append(PageMark(start, gap[1] if gap else end, sheet.number))


def _finish(outline: Outline, _: list[int]) -> list[Range]:
    if Sheet not in outline.memo:
        return []
    sheets, has_gaps = outline.memo.pop(Sheet), outline.origin.gaps_are_pages
    hidden = _running_titles(outline, sheets)
    furniture = _furniture(sheets) + outline.memo.pop(loose_lines)
    outline.breaks = _breaks(outline.text, furniture, outline.page_edges, has_gaps)
    if has_gaps:
        _number_pages(outline, sheets)
    return hidden


_BODY = "The gauge is read at dawn and the level is written in the log, where the keeper"
DIALECT = Dialect(
    example="\n\n".join(f"Harbour rules - page {n} of 2\n\n{_BODY} signs." for n in (1, 2)),
    nests=False,
    survey=_survey,
    finish=_finish,
)
