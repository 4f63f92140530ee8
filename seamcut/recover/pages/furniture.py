"""Leave page furniture out of the embedding text: page numbers, and later copies of a line.

A line is furniture if it says nothing new. The first copy of a running line stays, so no word is
lost. A text with no pages has no furniture, and neither has a deck of slides.
"""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import pairwise

from seamcut.document import Page
from seamcut.recover.pages.continuity import is_continuous
from seamcut.recover.pages.margins import (
    LONGEST_PAGE,
    REACH,
    EdgedPage,
    EdgeLine,
    edged_pages,
)
from seamcut.recover.pages.numbers import (
    CALLED_A_PAGE,
    counting_headers,
    mark_numbers,
    page_numbers,
)
from seamcut.recover.pages.repeats import (
    are_records,
    echoes,
    heads_rows,
    repeats_titles,
    running_lines,
)
from seamcut.scan.facts import HORIZON
from seamcut.scan.outline import Outline
from seamcut.text import Range, lazy_pattern, skip_whitespace, trim_end

_GAP = lazy_pattern("\n\n")
_MAX_HEADINGS = 12  # Of those on one page, a header may name so many.


def _with_line_end(text: str, line: EdgeLine) -> Range:
    end = line.end
    after = end + len(text[end : end + 40]) - len(text[end : end + 40].lstrip(" \t"))
    return line.start, after + text.startswith("\n", after)


def no_titles(outline: Outline, pages: list[EdgedPage]) -> Iterator[EdgeLine]:
    """Yield the edge lines that cannot be titles. A header's first copy may be one."""
    if outline.facts.is_continuous:
        yield from echoes(pages)
    else:
        yield from counting_headers(pages)
    for page in pages:
        for is_top, edge in page.edges:
            for line in edge:
                first = outline.facts.running.get((is_top, line.words))
                is_running = first is not None and (line.number or not is_top or first < page.index)
                is_number = line.number and (not line.words or line.number.form == CALLED_A_PAGE)
                if is_running or is_number:
                    yield line


def read_edges(outline: Outline) -> list[EdgedPage]:
    """Return the pages with their outer lines and numbers. The first pages decide the facts."""
    text, facts = outline.text, outline.facts
    if facts.gaps_are_pages:
        edges = [0, *(at for gap in _GAP.finditer(text) for at in gap.span()), len(text)]
        outline.pages = [Page(*span, 0) for span in zip(edges[::2], edges[1::2], strict=True)]
    # A page's number may be known from pages whose own is known from others.
    outline.reach = max(outline.reach, 2 * REACH + LONGEST_PAGE)
    pages = edged_pages(outline)
    opening = [page for page in pages if page.end <= HORIZON]
    if outline.is_start:
        facts.is_continuous = bool(facts.contents) or is_continuous(opening)
    mark_numbers(outline, pages)
    if outline.is_start:
        facts.pages_are_records = not facts.is_continuous and are_records(opening)
        facts.running = running_lines(outline, opening)
    return pages


def _titles(outline: Outline, page: EdgedPage, line: EdgeLine) -> Iterator[str]:
    """Yield the titles that a line may repeat: those on its page, and those open above."""
    starts = outline.section_starts
    first = bisect_left(starts, max(page.start, line.start - LONGEST_PAGE))
    last = bisect_right(starts, min(page.end, line.start + LONGEST_PAGE))
    yield from (each.title for each in outline.sections[first : min(last, first + _MAX_HEADINGS)])
    above = outline.sections[first - 1] if first else outline.resume.section
    yield from above.titles if above else ()


def _is_in_heading(outline: Outline, line: EdgeLine) -> bool:
    index = bisect_right(outline.headings, line.end, key=lambda heading: heading[0]) - 1
    return index >= 0 and outline.headings[index][1] > line.start


def _furniture(outline: Outline, page: EdgedPage) -> Iterator[tuple[EdgeLine, bool]]:
    """Yield a page's furniture from each edge inwards, and whether a line is a first copy."""
    for is_top, edge in page.edges:
        is_outer = True
        for line in edge:
            first = outline.facts.running.get((is_top, line.words))
            if _is_in_heading(outline, line):
                is_outer = False
            elif line.number and not line.words:
                if is_outer or line.number.form == CALLED_A_PAGE:
                    yield line, False
            elif is_outer and repeats_titles(line.words, is_top, _titles(outline, page, line)):
                yield line, False
            elif is_outer and first is not None and not (is_top and heads_rows(outline.text, line)):
                yield line, page.index <= first
            else:
                is_outer = False


def _margins(text: str, furniture: list[Range], edges: list[Range], every_edge: bool) -> list[int]:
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


def _number_pages(outline: Outline, numbers: Iterable[int]) -> None:
    """Give the pages their printed numbers. Each starts below its header, which brings none of the
    page's text into a chunk."""
    pages, resume = outline.pages, outline.resume
    for page, number in zip(pages, numbers, strict=True):
        page.number = number
    if not outline.is_start:
        pages[outline.page_index(resume.offset)].number = resume.page
    for before, page in pairwise(pages):
        if margin := outline.margin_around(before.end):
            page.start = margin[1]


def hide(outline: Outline, pages: list[EdgedPage]) -> None:
    """Hide the furniture, and record the margins, in which a cut is no better than around them."""
    text, has_gaps = outline.text, outline.facts.gaps_are_pages
    found = [(page, *each) for page in pages for each in _furniture(outline, page)]
    first_copies = {line for _, line, is_first in found if is_first}
    hidden = [_with_line_end(text, line) for _, line, _ in found if line not in first_copies]
    hidden += [(line.number.start, line.number.end) for line in first_copies if line.number]
    outline.hide(hidden)
    outline.furniture = [(start, trim_end(text, start, end)) for start, end in hidden]
    marks = [(page.end, later.start) for page, later in pairwise(pages)]
    outline.margins = _margins(
        text, [(line.start, line.end) for _, line, _ in found], marks, has_gaps
    )
    if has_gaps:
        printed = {page: line.number for page, line, _ in found if line.number}
        _number_pages(outline, page_numbers(pages, printed))
