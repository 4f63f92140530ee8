"""Find the rows and cells of a table at an offset."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from operator import itemgetter
from typing import NamedTuple

from seamcut.scan.outline import Block, Outline
from seamcut.text import Range, skip_whitespace


class TableRow(NamedTuple):
    start: int
    end: int
    cells: list[Range]

    def cells_in(self, start: int, end: int) -> range:
        """The indexes of the cells that have a character in `start..end`."""
        first = bisect_right(self.cells, start, key=itemgetter(1))
        return range(first, bisect_left(self.cells, (end,), first))


class Table:
    """Made only for a table that is cut or continued. `table_of` keeps it with the outline."""

    def __init__(self, text: str, block: Block) -> None:
        self.text = text
        self.block = block
        self._rows = block.kind.rows.row_ranges(text, block)
        self._latest = TableRow(0, 0, [])  # Each piece of a long row asks for it.

    def rows_in(self, start: int, end: int) -> Iterator[TableRow]:
        """The whole rows that have a character in `start..end`."""
        first = bisect_right(self._rows, start, key=itemgetter(1))
        for index in range(first, bisect_left(self._rows, (end,), first)):
            row = self._rows[index]
            if row != self._latest[:2]:
                self._latest = TableRow(*row, self.block.kind.rows.cell_ranges(self.text, *row))
            yield self._latest

    def row_split_by(self, cut: int) -> Range | None:
        index = bisect_left(self._rows, (cut,)) - 1
        if index < 0 or self._rows[index][1] <= cut:
            return None
        return self._rows[index] if skip_whitespace(self.text, self._rows[index][0]) < cut else None

    def row_above(self, at: int, count: int) -> int:
        """The start of the row that is `count` rows above the one at `at`."""
        return self._rows[max(bisect_left(self._rows, (at + 1,)) - 1 - count, 0)][0]

    def texts(self, row: TableRow) -> list[str]:
        """The row's cells as they are written."""
        return [self.text[start:end] for start, end in row.cells]


def table_of(outline: Outline, block: Block) -> Table:
    key = Table, block
    if key not in outline.memo:
        outline.memo[key] = Table(outline.text, block)
    table: Table = outline.memo[key]
    return table
