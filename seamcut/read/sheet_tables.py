"""Part a sheet, which anydoc gives as one pipe table, into its tables and their titles."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import compress, pairwise
from typing import NamedTuple

from seamcut.tables.cells import SAMPLE, Row
from seamcut.tables.evidence import kind_of
from seamcut.tables.header import MAX_LABEL, Layout, layout, stacked
from seamcut.text import lazy_pattern

Merges = dict[tuple[int, int], tuple[int, int]]  # From a covered cell to the one with its value.

_OPENS_BLOCK = lazy_pattern(r"^(?=[#>~=+-])")


class _Row(NamedTuple):
    cells: list[str]  # A merged cell has its value in each of its rows, in its first column.
    spread: list[str]  # The same, with that value in its other columns too.

    @property
    def values(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def as_row(self) -> Row:
        is_across = len(self.values) == 1 < sum(map(bool, self.spread))
        return Row(self.cells, True) if is_across else Row(self.spread)


def _rows(table: str, merges: Merges) -> list[_Row]:
    header, _, *body = (line[2:-2].split(" | ") for line in table.strip().split("\n"))
    grid = [header, *body] if any(header) else body
    rows = [_Row(cells, cells[:] if merges else cells) for cells in grid]
    # An empty row under a merged cell only makes that cell taller, and stays empty.
    filled = {index for index, cells in enumerate(grid) if any(cells)}
    for (row, column), (top, left) in merges.items():
        if row in filled and column < len(header):
            rows[row].spread[column] = grid[top][left]
            if column == left:
                rows[row].cells[column] = grid[top][left]
    return rows


def _stands_alone(rows: list[_Row], columns: range) -> bool:
    """Say whether these columns could be a table: the first names the others' rows."""
    keys = [row.cells[columns[0]] for row in rows if any(row.cells[columns[1] : columns.stop])]
    return len(keys) > 1 and 2 * sum(bool(k) and kind_of(k) != "number" for k in keys) > len(keys)


def _side_by_side(rows: list[_Row]) -> Iterator[list[_Row]]:
    """Yield the tables that an empty column parts. It may also be a gap within one table."""
    used = [False, *map(any, zip(*(row.cells for row in rows), strict=True)), False]
    edges = [at for at, (left, right) in enumerate(pairwise(used)) if left != right]
    runs = [*map(range, edges[::2], edges[1::2])]
    is_wide = [len(run) > 1 for run in runs]
    starts = [
        run.start
        for at, run in enumerate(runs)
        if is_wide[at] and any(is_wide[:at]) and _stands_alone(rows, run)
    ]
    for start, end in pairwise([0, *starts, len(used)]):
        yield (
            [_Row(row.cells[start:end], row.spread[start:end]) for row in rows] if starts else rows
        )


def _one_above_another(rows: list[_Row]) -> Iterator[tuple[list[_Row], range]]:
    """Yield the rows of each table that are not empty, and which of them are its header."""
    numbers = [number for number, row in enumerate(rows) if any(row.cells)]
    gaps = [at for at, (above, row) in enumerate(pairwise(numbers), 1) if row > above + 1]
    rows = [rows[number] for number in numbers]

    def read(first: int, last: int) -> list[Row]:
        return [row.as_row() for row in rows[first:last]]

    lone = {at for at, row in enumerate(rows) if len(row.values) == 1 < len(row.cells)}
    tables = [*stacked(read, [*gaps, len(rows)], lone, layout(read(0, SAMPLE)).header)]
    for (start, header), (end, _) in pairwise([*tables, (len(rows), range(0))]):
        yield rows[start:end], range(header.start - start, header.stop - start)


def _written(header: list[_Row], body: list[_Row], width: int) -> Iterator[str]:
    """Yield a pipe table. A row that is merged across it is bold, which marks a band."""
    columns = zip([""] * width, *(row.spread for row in header), strict=True)
    grid = [[" / ".join(dict.fromkeys(filter(None, names))) for names in columns]]
    for row in body:
        is_band = row.cells is not row.spread and Layout(range(0)).band(row.as_row())
        grid.append([cell and f"**{is_band}**" for cell in row.cells] if is_band else row.cells)
    used = [*map(any, zip(*(row.cells for row in header + body), strict=True))]
    grid.insert(1, ["---"] * width)
    yield from (f"| {' | '.join(compress(cells, used))} |\n" for cells in grid)
    yield "\n"


def laid_out(table: str, merges: Merges) -> Iterator[str]:
    """Yield a sheet's tables, each under what stands above its header."""
    sides = _side_by_side(_rows(table, merges))
    tables = [found for side in sides for found in _one_above_another(side) if found[0]]
    above = [[" ".join(row.values) for row in rows[: header.start]] for rows, header in tables]
    # A table with no title would fall under that of the one before it.
    are_titled = all(lines and len(lines[0]) <= MAX_LABEL for lines in above)
    for (rows, header), lines in zip(tables, above, strict=True):
        for number, line in enumerate(lines):
            is_title = are_titled and not number
            yield f"### {line}\n\n" if is_title else _OPENS_BLOCK.sub(r"\\", line) + "\n\n"
        yield from _written(
            rows[header.start : header.stop], rows[header.stop :], len(rows[0].cells)
        )
