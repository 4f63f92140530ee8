"""Find the rows and cells of a table that is written with bars."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import islice

from seamcut.tables.cells import Row, filled, is_from_pandas, is_lone, laid_end_to_end
from seamcut.tables.rows import Extent, Rows
from seamcut.text import Range, lazy_pattern

_CELL_BORDER = lazy_pattern(r"(?<!\\)\|")
_ROW = lazy_pattern(r"[ \t>]*([^\n]+)")
_ONE_CELL = lazy_pattern(
    r"[ \t>|]*(?:[^|\n]*(?:(?<=\\)\|[^|\n]*)*)(?:\| *(?:Na[NT] *)?)*\f?$", re.M
)


def row_cells(row: str) -> list[str]:
    """Return the cells of a row, which may begin and end with a border, or not."""
    row = row.strip(" \t\f")
    cells = _CELL_BORDER.split(row) if "\\" in row else row.split("|")
    return cells[not cells[0] : len(cells) - (not cells[-1])]


def cell_ranges(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """Return where the cells of the row in `start..end` stand. It must begin with no space."""
    return laid_end_to_end(row_cells(text[start:end]), start + text.startswith("|", start))


class PipeRows(Rows):
    inline_break = lazy_pattern(r"\n|\|(?<!\\\|)")

    def head(self, text: str, block: Extent) -> Range:
        if not block.head_end:
            return block.start, block.start
        if end := self.header_end(text, block):
            return block.start, end
        from seamcut.tables.header import layout

        first = next(self.read(text, block, [(block.start, block.head_end)]))
        rows = self.read(text, block, self.sample(text, block))
        is_band = sum(map(bool, filled(first.cells))) == 1 and layout(rows).band(first) is not None
        return block.start, block.start if is_band else block.head_end

    def row_ranges(self, text: str, block: Extent) -> Iterator[Range]:
        """Yield the rows. The row of dashes counts as a part of the header's."""
        if block.head_end:
            yield block.start, block.head_end
        lines = _ROW.finditer(text, block.start, block.end)
        yield from (line.span() for line in islice(lines, 2 * bool(block.head_end), None))

    def read(self, text: str, block: Extent, rows: Iterable[Range]) -> Iterator[Row]:
        """Yield the rows. Dashes mark a header, but a converter puts them under any first row,
        though it be empty, a title, or the first of a sheet."""
        for start, end in rows:
            line = _ROW.match(text, start, end)
            cells = [cell.strip() for cell in row_cells(line[1])] if line else []
            is_header = end == block.head_end and any(cells) and not is_from_pandas(cells)
            yield Row(cells, (is_header and not (is_lone(cells) and cells[0])) or None)

    def may_be_bands(self, text: str, rows: list[Range]) -> list[Range]:
        return [row for row in rows if _ONE_CELL.match(text, *row)]

    def cell_ranges(self, text: str, start: int, end: int) -> list[Range]:
        line = _ROW.match(text, start, end)
        return cell_ranges(text, *line.span(1)) if line else []

    def shape(self, text: str, block: Extent) -> tuple[int, int]:
        end = self.head(text, block)[1]
        return len(self.cell_ranges(text, block.start, block.end)), text.count("\n", end, block.end)
