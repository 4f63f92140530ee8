"""Find the titles and headers in a sheet, which anydoc gives as one pipe table."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import compress
from typing import NamedTuple

Merges = dict[tuple[int, int], tuple[int, int]]  # From a covered cell to the one with its value.

_SAMPLE = 20  # A header is looked for among this many rows.
_MAX_TITLE = 120
_NUMBER = re.compile(r"\W{0,3}\d[\d.,\s]*\W{0,2}")
_YEAR = re.compile(r"(?:19|20)\d\d")
_DATE = re.compile(r"\d{4}-\d\d-\d\d.*")
_OPENS_BLOCK = re.compile(r"^(?=[#>~=+-])")


class _Row(NamedTuple):
    cells: list[str]  # A merged cell has its value in each of its rows, in its first column.
    spread: list[str]  # The same, with that value in its other columns too.

    @property
    def values(self) -> list[str]:
        return [cell for cell in self.cells if cell]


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


def _is_figure(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell) or _DATE.fullmatch(cell))


def _is_data(row: _Row) -> bool:
    """Whether a row is no header: it starts with a figure, or has a number other than a year."""
    first, *rest = row.values
    return _is_figure(first) or any(_NUMBER.fullmatch(c) and not _YEAR.fullmatch(c) for c in rest)


def _header_at(rows: list[_Row]) -> int:
    """The first row that fills over half as many columns as any near it. Above it are titles."""
    most = max(len(row.values) for row in rows[:_SAMPLE])
    for index, row in enumerate(rows[:_SAMPLE]):
        is_last = index + 1 == len(rows) or not rows[index + 1].values
        filled = len(row.values) if is_last else sum(map(bool, row.spread))
        if len(row.values) >= min(most, 2) and 2 * filled > most:
            return index
    return 0


def _tables(rows: list[_Row]) -> Iterator[list[_Row]]:
    """After an empty row, a row of labels under a column of figures starts another table."""
    start, gap, above = 0, None, None
    for index, row in enumerate(rows):
        if not (count := len(row.values)):
            gap = index
        elif count > 1:
            if gap and above and not _is_data(row):
                pairs = zip(above.cells, row.cells, strict=True)
                is_relabelled = any(
                    _is_figure(old) and new[:1].isalpha() and len(new) > 1 for old, new in pairs
                )
                if is_relabelled and index - 1 > start + _header_at(rows[start : index + 1]):
                    yield rows[start:gap]
                    start = gap
            gap, above = None, row
    yield rows[start:]


def _header(rows: list[_Row]) -> tuple[list[str], list[_Row]]:
    """The names of the columns, and the rows below. A name merged over several takes theirs."""
    top, *body = rows
    if not top.values or _is_data(top):
        return [""] * len(top.cells), rows
    below = body[0] if body else top
    under = zip(top.cells, top.spread, below.cells, strict=True)
    if not any(wide and not own and low for own, wide, low in under):
        return top.cells, body
    if _is_data(below):
        return top.spread, body
    names = zip(top.spread, below.spread, strict=True)
    return [" / ".join(dict.fromkeys(filter(None, pair))) for pair in names], body[1:]


def laid_out(table: str, merges: Merges) -> Iterator[str]:
    """A sheet's tables, each under what stands above its header, less empty rows and columns."""
    tables = [(rows, _header_at(rows)) for rows in _tables(_rows(table, merges))]
    above = [[" ".join(row.values) for row in rows[:at] if row.values] for rows, at in tables]
    # A table with no title would fall under that of the one before it.
    are_titled = all(lines and len(lines[0]) <= _MAX_TITLE for lines in above)
    for (rows, at), lines in zip(tables, above, strict=True):
        for number, line in enumerate(lines):
            is_title = are_titled and not number
            yield f"### {line}\n\n" if is_title else _OPENS_BLOCK.sub(r"\\", line) + "\n\n"
        header, body = _header(rows[at:])
        grid = [header, *(row.cells for row in body if any(row.cells))]
        used = [*map(any, zip(*grid, strict=True))]
        grid.insert(1, ["---"] * len(header))
        yield from (f"| {' | '.join(compress(cells, used))} |\n" for cells in grid)
        yield "\n"
