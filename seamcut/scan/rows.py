"""How a block that is too large comes apart: its head, and the ends of its rows or lines."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from seamcut.text import Range

if TYPE_CHECKING:
    from seamcut.scan.outline import Block

Score = tuple[int, int]  # Of a cut at a row's end. Lower is better.
CLEAN: Score = (0, 0)  # As between definitions. It is worth even a small chunk.
POOR: Score = (3, 1)  # As inside a definition. From here on, a seam outside the block is better.
HELD: Score = (4, 0)  # As after a comment or a decorator, or inside a string.
RowEnd = tuple[Score, int]
Row = tuple[int, int, list[str]]  # A table row's start, end and cells.


class Rows:
    """Plain lines. A kind of block that has more structure overrides what differs."""

    boundary = re.compile(r"\n(?:[ \t]*\n)*")  # What ends a row.
    inline_break: re.Pattern[str] | None = None  # What no inline code or comment runs across.
    merges_cells = False  # A cell may span columns, so that the nth is not in the nth column.
    is_delimited = False  # Its cells are parted by a character that a reader does not see.

    def head(self, text: str, block: Block) -> Range:
        """The opener or header that the block's later pieces repeat. It may be empty."""
        return block.start, block.head_end or block.start

    def body_end(self, text: str, block: Block) -> int:
        """Where the last row ends, and any closing line follows."""
        return block.end

    def ends(self, text: str, block: Block, low: int, high: int) -> list[RowEnd]:
        """The row ends after `low`, up to `high` at least. One at a blank line is better."""
        found = self.boundary.finditer(text, low + 1, high + 2)
        return [((0, len(end[0]) == 1), end.start()) for end in found]

    def row_ranges(self, text: str, block: Block) -> list[Range]:
        """A table's rows, the header first."""
        return []

    def cell_ranges(self, text: str, start: int, end: int) -> list[Range]:
        """What is written in each cell of one row."""
        return []

    def cells(self, text: str, block: Block) -> list[Row]:
        """A table's rows with their cells, the header first."""
        return [
            (*row, [text[start:end] for start, end in self.cell_ranges(text, *row)])
            for row in self.row_ranges(text, block)
        ]

    def shape(self, text: str, block: Block) -> tuple[int, int]:
        """How many columns a table has, and how many rows below its header."""
        return 0, 0
