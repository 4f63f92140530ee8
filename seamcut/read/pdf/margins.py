"""Find the lines in a page's margins, and the page's own number among them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice, pairwise

from seamcut.read.pdf.lines import strips_of
from seamcut.read.pdf.model import Item, Run, Sheet, Table
from seamcut.recover.pages.numbers import SEPARATORS, is_cited, printed_numbers

_STRIPS = 4  # How many lines a margin may have.
_MARGIN = 0.16  # Of the page's height.
_GAP = 0.75  # In sizes of the body's type. A wrapped line has half of this above it.
_SIDE = 0.27  # The same, for a line that stands beside the text.
_PROSE = 50  # A line of so many characters shows where the text stands.
_MAX_ROWS = 4  # A running header may be a small table.
_NEAR = 4  # Pages, among which a page's number finds its neighbours.


@dataclass(slots=True, eq=False)
class Edge:
    """An item in a margin."""

    item: Item
    sheet: Sheet
    is_top: bool
    words: str  # Its text, less the page's number once that is known.
    is_outer: bool  # It is near the paper's edge, and not only the last of a short page.
    is_inner: bool = False  # Another line stands between it and the edge.
    is_numbered: bool = False

    @property
    def place(self) -> tuple[str, int]:
        return self.words, round(self.item.top / 4)


def is_artifact(item: Item) -> bool:
    return isinstance(item, Run) and item.is_artifact


def text_of_item(item: Item) -> str:
    return item.text if isinstance(item, Run) else " ".join(dict.fromkeys(chain(*item.rows)))


def is_at_top(item: Item, sheet: Sheet) -> bool:
    return item.top < sheet.box.top + _MARGIN * (sheet.box.bottom - sheet.box.top)


def _gap(strip: list[Item], other: list[Item]) -> float:
    above, below = (strip, other) if strip[0].top < other[0].top else (other, strip)
    return below[0].top - max(item.bottom for item in above)


def _is_row(strip: list[Item], inner: list[list[Item]], is_top: bool) -> bool:
    """Say whether a line may be a table's: it has cells, as the `inner` ones do, and is their
    header or stands no further from them than they do from each other."""
    if len(inner) < 2 or min(len(strip), len(inner[0])) < 2 or is_artifact(strip[0]):
        return False
    is_header = is_top and min(len(strip), len(inner[0]), len(inner[1])) > 2
    return is_header or _gap(strip, inner[0]) < 1.6 * _gap(*inner)


def _top_and_bottom(sheet: Sheet, size: float) -> Iterator[Edge]:
    """Yield the outermost line if it is one run, and the lines that a gap parts from the rest."""
    strips, (_, top, _, bottom) = [*strips_of(sheet.items)], sheet.box
    reach = _MARGIN * (bottom - top)
    for is_top, outer in ((True, strips), (False, strips[::-1])):
        waiting: list[Edge] = []
        for at, strip in enumerate(outer[:_STRIPS]):
            if any(isinstance(item, Table) and len(item.rows) > _MAX_ROWS for item in strip):
                break
            is_outer = is_at_top(strip[0], sheet) if is_top else strip[0].bottom > bottom - reach
            if not is_outer and (is_top or at):
                break
            waiting += (Edge(i, sheet, is_top, text_of_item(i), is_outer, at > 0) for i in strip)
            inner = outer[at + 1 : at + 3]
            is_apart = not inner or _gap(strip, inner[0]) >= _GAP * size
            is_lone = len(strip) == 1 and not at and isinstance(strip[0], Run)
            if (
                is_lone
                or all(map(is_artifact, strip))
                or (is_apart and not _is_row(strip, inner, is_top))
            ):
                yield from waiting
                waiting = []


def top_lines(sheet: Sheet, size: float) -> list[Run]:
    """Return the lines of one run each that stand in the top margin, down to the first gap."""
    lines: list[Run] = []
    for strip, below in islice(pairwise(strips_of(sheet.items)), _STRIPS):
        run = strip[0]
        if len(strip) > 1 or not isinstance(run, Run) or not is_at_top(run, sheet):
            break
        lines.append(run)
        if _gap(strip, below) >= _GAP * size:
            return lines
    return []


def _side_edges(sheet: Sheet) -> Iterator[Edge]:
    """Yield the runs that stand beside the text, near the top or the bottom of the page."""
    runs = [item for item in sheet.items if isinstance(item, Run)]
    if len(prose := [run for run in runs if len(run.text) > _PROSE]) < 10:
        return
    left, right = min([run.left for run in prose]), max([run.right for run in prose])
    _, top, _, bottom = sheet.box
    for run in runs:
        share = (run.base - top) / ((bottom - top) or 1)
        if (run.right < left or run.left > right) and not _SIDE < share < 1 - _SIDE:
            yield Edge(run, sheet, share < 0.5, run.text, True)


def edges_of(sheet: Sheet, size: float) -> list[Edge]:
    """Return the items in a page's margins. `size` is that of the body's type."""
    found = {edge.item: edge for edge in (*_side_edges(sheet), *_top_and_bottom(sheet, size))}
    return [*found.values()]


def take_numbers(edges: list[Edge], pages: int) -> None:
    """Take out of one line of each page the number that goes on from its neighbours' numbers."""
    found: list[tuple[tuple[bool, int], int, Edge, str]] = []
    beside = Counter((edge.sheet, edge.is_top, round(edge.item.top / 4)) for edge in edges)
    for edge in edges:
        for match, value, is_called in printed_numbers(edge.words):
            words = f"{edge.words[: match.start()]} {edge.words[match.end() :]}"
            words = " ".join(words.split()).strip(SEPARATORS)
            is_in_row = beside[edge.sheet, edge.is_top, round(edge.item.top / 4)] > 3
            is_own = is_artifact(edge.item) or (
                value == edge.sheet.number and match.end() == len(edge.words)
            )
            if is_called and words and is_cited(match) and not is_own:
                continue
            if is_called or (not is_in_row and (edge.is_outer or not words)):
                series = match[match.lastindex or 0].isdecimal(), value - edge.sheet.number
                found.append((series, 2 if is_called else not words, edge, words))
    having = {(series, edge.sheet.number) for series, _, edge, _ in found}
    best: dict[Sheet, tuple[tuple[int, int], Edge, str]] = {}
    for series, form, edge, words in found:
        near = range(edge.sheet.number - _NEAR, edge.sheet.number + _NEAR + 1)
        support = sum((series, number) in having for number in near)
        needed = 1 if form == 2 or (form and not series[1]) else min(3, max(pages, 2))
        if support >= needed and (form, support) > best.get(edge.sheet, ((0, 0),))[0]:
            best[edge.sheet] = (form, support), edge, words
    for _, edge, words in best.values():
        edge.words, edge.is_numbered = words, True
