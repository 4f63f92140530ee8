"""Find the head of a block that is too large, and the ends of its rows or lines."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Protocol

from seamcut.tables.cells import SAMPLE, Row
from seamcut.text import Range, lazy_pattern


class Extent(Protocol):
    """Says where a block stands in its text."""

    start: int
    end: int
    head_end: int
    closed: bool


Score = tuple[int, int]  # Of a cut at a row's end. Lower is better.
CLEAN: Score = (0, 0)  # As between definitions. It is worth even a small chunk.
POOR: Score = (3, 1)  # As inside a definition. From here on, a seam outside the block is better.
HELD: Score = (4, 0)  # As after a comment or a decorator, or inside a string.
RowEnd = tuple[Score, int]


class Rows:
    """Reads a block as plain lines. A kind that has more structure overrides what differs."""

    boundary = lazy_pattern(r"\n(?:[ \t]*\n)*")  # What ends a row.
    inline_break: re.Pattern[str] | None = None  # What no inline code or comment runs across.
    merges_cells = False  # A cell may span columns, so that the nth is not in the nth column.
    is_delimited = False  # Its cells are parted by a character that a reader does not see.
    reach = 6000  # Of the rows after the first that the header rule reads. A stream keeps them.

    def head(self, text: str, block: Extent) -> Range:
        """Return the opener or header that the block's later pieces repeat. It may be empty."""
        return block.start, block.head_end or block.start

    def body_end(self, text: str, block: Extent) -> int:
        """Return where the last row ends, before any closing line."""
        return block.end

    def ends(self, text: str, block: Extent, low: int, high: int) -> list[RowEnd]:
        """Return the row ends after `low`, up to `high` at least. One at a blank line is better."""
        found = self.boundary.finditer(text, low + 1, high + 2)
        return [((0, len(end[0]) == 1), end.start()) for end in found]

    def row_ranges(self, text: str, block: Extent) -> Iterable[Range]:
        """Return a table's rows, the header first."""
        return []

    def cell_ranges(self, text: str, start: int, end: int) -> list[Range]:
        """Return where the text of each cell of one row stands."""
        return []

    def read(self, text: str, block: Extent, rows: Iterable[Range]) -> Iterator[Row]:
        """Yield these rows of a table as the header rule takes them."""
        for row in rows:
            yield Row([text[start:end] for start, end in self.cell_ranges(text, *row)])

    def may_be_bands(self, text: str, rows: list[Range]) -> list[Range]:
        """Return at least the rows that have one cell filled, without reading each."""
        return rows

    def group_end(self, text: str, start: int, end: int) -> int:
        """Return where the first group of rows after `start` ends, or else `end`."""
        return end

    def later_heads(self, text: str, block: Extent, rows: list[Range]) -> list[Range]:
        """Return the head of each further table in the block, from the end of the one before."""
        return []

    def sample(self, text: str, block: Extent) -> list[Range]:
        """Return the first rows, which decide the header and whether bands need a mark."""
        found: list[Range] = []
        size = 0
        for start, end in islice(self.row_ranges(text, block), SAMPLE):
            size += (end - start) * bool(found)
            if size > self.reach:
                break
            found.append((start, end))
        return found

    def header_end(self, text: str, block: Extent) -> int:
        """Return where a table's header ends, or 0 if it has none."""
        from seamcut.tables.header import has_simple_header, layout

        rows = [*islice(self.row_ranges(text, block), 2)]
        if has_simple_header(self.read(text, block, rows)):
            return rows[0][1]
        rows = self.sample(text, block)
        header = layout(self.read(text, block, rows)).header
        return rows[header[-1]][1] if header else 0

    def shape(self, text: str, block: Extent) -> tuple[int, int]:
        """Return how many columns a table has, and how many rows below its header."""
        return 0, 0
