"""Find the rows and cells of a table at an offset."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

from seamcut.tables.rows import Extent, Rows
from seamcut.text import Range, skip_whitespace


class TableRow(NamedTuple):
    start: int
    end: int
    cells: list[Range]

    def cells_in(self, start: int, end: int) -> range:
        """Return the indexes of the cells that have a character in `start..end`."""
        first = bisect_right(self.cells, start, key=itemgetter(1))
        return range(first, bisect_left(self.cells, (end,), first))


class Table:
    """Indexes the rows and bands of a table. It is made only for one that needs it."""

    def __init__(self, text: str, block: Extent, reader: Rows) -> None:
        self.text = text
        self.block = block
        self._reader = reader
        self.rows = [*reader.row_ranges(text, block)]
        self._latest = TableRow(0, 0, [])  # Each piece of a long row asks for it.

    def rows_in(self, start: int, end: int) -> Iterator[TableRow]:
        """Yield the whole rows that have a character in `start..end`."""
        first = bisect_right(self.rows, start, key=itemgetter(1))
        for index in range(first, bisect_left(self.rows, (end,), first)):
            row = self.rows[index]
            if row != self._latest[:2]:
                self._latest = TableRow(*row, self._reader.cell_ranges(self.text, *row))
            yield self._latest

    def row_split_by(self, cut: int) -> Range | None:
        index = bisect_left(self.rows, (cut,)) - 1
        if index < 0 or self.rows[index][1] <= cut:
            return None
        return self.rows[index] if skip_whitespace(self.text, self.rows[index][0]) < cut else None

    def row_above(self, at: int, count: int) -> int:
        """Return the start of the row that is `count` rows above the one at `at`."""
        return self.rows[max(bisect_left(self.rows, (at + 1,)) - 1 - count, 0)][0]

    def band_above(self, at: int) -> tuple[Range, str]:
        """Return the last band that starts before `at`, and its label, which may be empty."""
        index = bisect_left(self._bands, ((at,),))
        return self._bands[index - 1] if index else ((0, 0), "")

    def opens_band(self, at: int) -> bool:
        """Say whether the first row that ends after `at` is a band."""
        row = next(self.rows_in(at, self.block.end), None)
        return row is not None and self.band_above(row.end)[0] == row[:2]

    @cached_property
    def later_heads(self) -> list[Range]:
        return self._reader.later_heads(self.text, self.block, self.rows)

    @cached_property
    def _bands(self) -> list[tuple[Range, str]]:
        text, block, reader = self.text, self.block, self._reader
        if not (rows := reader.may_be_bands(text, self.rows)):
            return []
        from seamcut.tables import header

        layout = header.layout(reader.read(text, block, reader.sample(text, block)))
        body = self.rows[layout.header.stop - 1][1] if layout.header else 0
        labels = zip(rows, layout.bands(reader.read(text, block, rows)), strict=True)
        bands = [(row, label) for row, label in labels if label is not None and row[0] >= body]
        ends = [start for start, _ in self.later_heads]
        for (_, end), (limit, _) in pairwise([*(row for row, _ in bands), (block.end, 0)]):
            # A band may be a group of its own, so the search begins in the row after it.
            after = next(self.rows_in(end, limit), None)
            if after and (edge := reader.group_end(text, after.start, limit)) < limit:
                ends.append(min(edge, self.rows[bisect_left(self.rows, (edge,)) - 1][1]))
        return sorted(bands + [((end - 1, end), "") for end in ends])
