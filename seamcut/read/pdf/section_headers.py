"""Take out a header that runs through one section only.

A batch of letters or forms begins each page alike too, and there the lines are content. So lines
count as a header only where a sentence is seen to go on beneath them from the page before.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import groupby

from seamcut.read.pdf.margins import is_at_top, top_lines
from seamcut.read.pdf.model import Run, Sheet, Style
from seamcut.recover.wording import is_cut_off

_MIN_PAGES = 3


def _breaks_sentence(before: Sheet, sheet: Sheet, lines: list[Run]) -> bool:
    last = max(before.items, key=lambda item: item.bottom, default=None)
    rest = (item for item in sheet.items if item not in lines)
    first = min(rest, key=lambda item: item.top, default=None)
    if not (isinstance(last, Run) and isinstance(first, Run)):
        return False
    return is_cut_off(last.text) and first.text[:1].islower()


def _remove(sheet: Sheet, lines: list[Run]) -> None:
    sheet.items = [item for item in sheet.items if item not in lines]
    sheet.asides = [run for run in sheet.asides if run not in lines]


def _take(sheets: list[Sheet], lines_of: Callable[[Sheet], list[Run]]) -> None:
    tops = [*map(lines_of, sheets)]

    def breaks(at: int) -> bool:
        return at > 0 and _breaks_sentence(sheets[at - 1], sheets[at], tops[at])

    for header, alike in groupby(range(len(sheets)), key=lambda at: [r.text for r in tops[at]]):
        first, *later = alike
        if not header or len(later) + 1 < _MIN_PAGES or not any(map(breaks, later)):
            continue
        if breaks(first):
            _remove(sheets[first], tops[first])
            sheets[first].asides += tops[first]
        for at in later:
            _remove(sheets[at], tops[at])


def take_section_headers(sheets: list[Sheet], body: Style) -> None:
    """Keep the first copy of each such header, outside the flow if it would break a sentence."""
    _take(sheets, lambda s: [run for run in s.asides if is_at_top(run, s) and not run.is_slanted])
    _take(sheets, lambda sheet: top_lines(sheet, body.size))
