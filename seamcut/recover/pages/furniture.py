"""Leave page furniture out of the embedding text: page numbers, and later copies of a line.

A line is furniture if it says nothing new. The first copy of a running line stays, so no word is
lost. A text with no pages has no furniture, and neither has a deck of slides.
"""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from seamcut.recover.pages.margins import LONGEST_PAGE, REACH, EdgeLine, Printed, Sheet, sheets_of
from seamcut.recover.pages.numbers import CALLED_A_PAGE, mark_numbers, page_numbers
from seamcut.recover.pages.repeats import (
    are_records,
    echoes,
    heads_rows,
    repeats_titles,
    running_lines,
)
from seamcut.recover.signs import is_continuous, read_signs
from seamcut.scan.dialect import Dialect
from seamcut.scan.outline import HORIZON, Outline, PageMark
from seamcut.text import Range, skip_whitespace, trim_end

_GAP = re.compile("\n\n")
_SLIDE = re.compile("<!-- ?slide", re.I)
_MAX_HEADINGS = 12  # Of those on one page, a header may name so many.


def _with_line_end(text: str, line: EdgeLine) -> Range:
    end = line.end
    after = end + len(text[end : end + 40]) - len(text[end : end + 40].lstrip(" \t"))
    return line.start, after + text.startswith("\n", after)


def _no_headings(outline: Outline, sheets: list[Sheet]) -> Iterator[EdgeLine]:
    """Yield the edge lines that cannot be titles. A header's first copy may be one."""
    if outline.origin.is_continuous:
        yield from echoes(sheets)
    for sheet in sheets:
        for is_top, edge in sheet.edges:
            for line in edge:
                first = outline.origin.running.get((is_top, line.words))
                is_running = first is not None and (
                    line.number or not is_top or first < sheet.index
                )
                is_number = line.number and (not line.words or line.number.form == CALLED_A_PAGE)
                if is_running or is_number:
                    yield line


def _survey(outline: Outline, _: list[int]) -> None:
    read_signs(outline)
    text, origin = outline.text, outline.origin
    if origin.gaps_are_pages:
        outline.page_edges = [gap.span() for gap in _GAP.finditer(text)]
    elif not origin.page or _SLIDE.search(origin.opening):
        return
    # A page's number may be known from pages whose own is known from others.
    outline.reach = max(outline.reach, 2 * REACH + LONGEST_PAGE)
    sheets = outline.memo[Sheet] = sheets_of(outline)
    opening = [sheet for sheet in sheets if sheet.end <= HORIZON]
    if outline.is_start:
        origin.is_continuous = is_continuous(opening, origin.opening)
    mark_numbers(outline, sheets)
    if outline.is_start:
        origin.running = running_lines(outline, opening)
        origin.pages_are_records = not origin.is_continuous and are_records(opening)
    outline.margins = [(line.start, line.end) for line in _no_headings(outline, sheets)]


def _titles(outline: Outline, sheet: Sheet, line: EdgeLine) -> Iterator[str]:
    """Yield the titles that a line may repeat: those on its page, and those open above."""
    starts = outline.section_starts
    first = bisect_left(starts, max(sheet.start, line.start - LONGEST_PAGE))
    last = bisect_right(starts, min(sheet.end, line.start + LONGEST_PAGE))
    yield from (each.title for each in outline.sections[first : min(last, first + _MAX_HEADINGS)])
    above = outline.sections[first - 1] if first else outline.origin.section
    yield from above.titles if above else ()


def _is_in_heading(outline: Outline, line: EdgeLine) -> bool:
    index = bisect_right(outline.headings, line.end, key=lambda heading: heading[0]) - 1
    return index >= 0 and outline.headings[index][1] > line.start


def _furniture(outline: Outline, sheet: Sheet) -> Iterator[tuple[EdgeLine, bool]]:
    """Yield a page's furniture from each edge inwards, and whether a line is a first copy."""
    for is_top, edge in sheet.edges:
        is_outer = True
        for line in edge:
            first = outline.origin.running.get((is_top, line.words))
            if _is_in_heading(outline, line):
                is_outer = False
            elif line.number and not line.words:
                if is_outer or line.number.form == CALLED_A_PAGE:
                    yield line, False
            elif is_outer and repeats_titles(line.words, is_top, _titles(outline, sheet, line)):
                yield line, False
            elif is_outer and first is not None and not (is_top and heads_rows(outline.text, line)):
                yield line, sheet.index <= first
            else:
                is_outer = False


def _breaks(text: str, furniture: list[Range], edges: list[Range], every_edge: bool) -> list[int]:
    """Return the runs of furniture, marks and whitespace between two pages' bodies, as edges."""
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


def _number_pages(outline: Outline, sheets: list[Sheet], printed: dict[Sheet, Printed]) -> None:
    """Mark pages by their printed numbers. A mark takes in its page's header, which brings none of
    the page's text into a chunk."""
    origin, numbers = outline.origin, [*page_numbers(sheets, printed)]
    if outline.is_start:
        near = (n for n, sheet in zip(numbers, sheets, strict=True) if sheet.start < HORIZON)
        origin.page = numbers[0] if any(near) else None
    if origin.page is None:
        return
    outline.pages = []
    for (start, end), number in zip(outline.page_edges, numbers[1:], strict=True):
        if start >= origin.offset:
            gap = outline.break_around(start)
            outline.pages.append(PageMark(start, gap[1] if gap else end, number))


def _finish(outline: Outline, _: list[int]) -> list[Range]:
    if Sheet not in outline.memo:
        return []
    text, sheets = outline.text, outline.memo.pop(Sheet)
    outline.section_starts = [section.start for section in outline.sections]
    found = [(sheet, *each) for sheet in sheets for each in _furniture(outline, sheet)]
    first_copies = {line for _, line, is_first in found if is_first}
    hidden = [_with_line_end(text, line) for _, line, _ in found if line not in first_copies]
    hidden += [(line.number.start, line.number.end) for line in first_copies if line.number]
    lines, has_gaps = (
        [(line.start, line.end) for _, line, _ in found],
        outline.origin.gaps_are_pages,
    )
    outline.breaks = _breaks(text, lines, outline.page_edges, has_gaps)
    if has_gaps:
        _number_pages(outline, sheets, {s: line.number for s, line, _ in found if line.number})
    return hidden


_BODY = "The gauge is read at dawn and the level is written in the log, where the keeper signs."
DIALECT = Dialect(
    example="".join(f"{_BODY}\n\nPage {n} of 2\n\f" for n in (1, 2)),
    survey=_survey,
    finish=_finish,
)
