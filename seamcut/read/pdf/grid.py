"""Make a table of text whose place on the page gives its rows and columns."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import chain, compress

from seamcut.read.pdf.lines import Line, Span, by_order, lines_of, merged, unwrapped
from seamcut.read.pdf.model import Run, Table
from seamcut.tables.cells import Row
from seamcut.tables.header import layout
from seamcut.text import lazy_pattern

Cells = list[list[Run]]  # One row's, by column.

_FIGURE = lazy_pattern(r"[^\w]{0,4}(?:\d[\d\s.,/:–-]*(?:[^\w]{0,3}\w{0,2}[^\w]{0,2})|[-–—]+)")
_MAX_REPEATED = 200  # A merged cell's text is repeated only if it is no longer than this.
MAX_CELL = 2500  # A table with more characters in a cell only lays the page out.


def is_figure(text: str) -> bool:
    return bool(_FIGURE.fullmatch(text))


def text_of(runs: list[Run]) -> str:
    if len(runs) < 2:
        return runs[0].text if runs else ""
    return unwrapped(merged(line).text for line in lines_of(runs))


def repeated(text: str) -> str:
    """Return what stands in the further places that a merged cell covers."""
    return text if len(text) <= _MAX_REPEATED else ""


class Columns:
    """The columns that some lines have in common. The fullest lines lay them down."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.lefts: list[float] = []
        self.rights: list[float] = []
        for line in sorted(lines, key=len, reverse=True):
            for run in line:
                self._add(run)
        used: list[set[int]] = [set() for _ in self.lefts]
        for number, line in enumerate(lines):
            for run in line:
                used[self.under(run.left, run.right)[0]].add(number)
        # A name that is set left may have no x in common with its figures, which are set right.
        for at in reversed(range(1, len(used))):
            before, after = used[at - 1], used[at]
            is_name = max(before, default=0) < min(after, default=0) and len(before) == 1 and at > 1
            is_stray = len(after) == 1 and (not before & after) and 0 in after and len(lines) > 2
            gap = self.lefts[at] - self.rights[at - 1]
            if not before & after and (is_name or is_stray or gap < 6) and gap < 40:
                before |= used.pop(at)
                del self.lefts[at], self.rights[at - 1]

    def __len__(self) -> int:
        return len(self.lefts)

    def _touched(self, left: float, right: float) -> range:
        return range(bisect_right(self.rights, left), bisect_left(self.lefts, right))

    def _add(self, run: Run) -> None:
        touched = self._touched(run.left, run.right)
        if not touched:
            self.lefts.insert(touched.start, run.left)
            self.rights.insert(touched.start, run.right)
        elif len(touched) == 1:
            at = touched.start
            self.lefts[at] = min(self.lefts[at], run.left)
            self.rights[at] = max(self.rights[at], run.right)

    def under(self, left: float, right: float) -> range:
        """Return the columns that a stretch of x touches, or else the nearest."""
        if touched := self._touched(left, right):
            return touched
        at = touched.start
        is_before = at == len(self) or (at and left - self.rights[at - 1] < self.lefts[at] - right)
        return range(at - 1, at) if is_before else range(at, at + 1)

    def cells(self, runs: Iterable[Run]) -> Cells:
        cells: Cells = [[] for _ in self.lefts]
        for run in runs:
            cells[self.under(run.left, run.right)[0]].append(run)
        return cells

    @property
    def spans(self) -> list[Span]:
        return [*zip(self.lefts, self.rights, strict=True)]


def _wraps(row: Cells, line: Cells) -> bool:
    """Say whether a line goes on with the cells of the row above it."""
    above, below = [*chain(*row)], [*chain(*line)]
    size = below[0].style.size
    gap = min(run.top for run in below) - max(run.bottom for run in above)
    if gap > (0.75 if line[0] else 1.0) * size:
        return False
    both = [(a[-1].text, b[0].text) for a, b in zip(row, line, strict=True) if a and b]
    if any(is_figure(a) and is_figure(b) for a, b in both):
        return False
    if not (row[0] and line[0]):
        return not line[0] or not both
    label, more = row[0][-1], line[0][0]
    if label.text.endswith(":") or label.style.is_bold != more.style.is_bold:
        return False
    is_alone = not any(row[1:]) or not any(line[1:])
    goes_on = more.text.lstrip("(")[:1].islower() and not row[0][0].text[0].islower()
    return goes_on and (is_alone or not any(map(is_figure, (run.text for run in below))))


def _drawn_together(lines: list[Cells]) -> list[bool]:
    """Say for each line whether some of it was drawn before some of the line above. Where a table
    is drawn cell by cell, that marks the later lines of a row."""
    found, latest = [], -1
    for line in lines:
        orders = [*map(by_order, chain(*line))]
        found.append(min(orders) < latest)
        latest = max(latest, *orders)
    return found if found.count(False) > 2 else [False] * len(lines)


def rows_of(lines: list[Cells], floors: Sequence[float] = ()) -> list[Cells]:
    """Join the lines of wrapped cells. `floors` are the rules across the table, from the top."""
    slots = [bisect_left(floors, next(chain(*line)).base) for line in lines]
    full = [slot for slot, line in zip(slots, lines, strict=True) if line[0] and any(line[1:])]
    is_ruled = len(set(full)) > max(2, 0.8 * len(full))
    rows: list[Cells] = []
    together = _drawn_together(lines)
    for at, (line, is_together) in enumerate(zip(lines, together, strict=True)):
        is_first = not is_together and together[at + 1 : at + 2] == [True]
        if rows and slots[at] == slots[at - 1] and not is_first:
            pairs = zip(rows[-1], line, strict=True)
            has_own = any(
                a and b and is_figure(a[-1].text) and is_figure(b[0].text) for a, b in pairs
            )
            is_band = not any(rows[-1][1:]) and not is_together
            if ((is_together or is_ruled) and not (has_own or is_band)) or _wraps(rows[-1], line):
                for cell, more in zip(rows[-1], line, strict=True):
                    cell += more
                continue
        rows.append(line)
    return rows


def has_header(table: Table) -> bool:
    return table.is_headed or bool(layout(map(Row, table.rows)).header)


def table_of(rows: list[list[str]], runs: list[Run], spans: list[Span]) -> Table:
    """Return a table of the texts of `runs`, less its empty rows and columns."""
    used = [*map(any, zip(*rows, strict=True))]
    top = min(run.base for run in runs) + 3
    first = {(*run.style[:2], run.style.colour) for run in runs if run.base < top}
    below = [(*run.style[:2], run.style.colour) in first for run in runs if run.base >= top]
    return Table(
        [[*compress(row, used)] for row in rows if any(row)],
        min(run.left for run in runs),
        min(run.top for run in runs),
        max(run.right for run in runs),
        max(run.bottom for run in runs),
        min(map(by_order, runs)),
        [*compress(spans, used)],
        runs[len(runs) // 2].style._replace(is_bold=False),
        2 * sum(below) < len(below) and len(first) < 3,
    )
