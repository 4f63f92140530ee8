"""What a reader sees in one table's cells, written as rows or as `column: value` pairs."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from functools import cached_property

from seamcut.describe.visible import shown
from seamcut.scan import Block, Outline
from seamcut.scan.columns import column_names, filled, is_title
from seamcut.scan.formats.delimited_rows import unquoted
from seamcut.scan.markup.placeholders import has_missing_values
from seamcut.scan.table import Table, TableRow, table_of
from seamcut.scan.titles import MAX_TITLE
from seamcut.text import Range, head_of, skip_whitespace, trim_end

_LONG_LABEL = 300  # Of a first cell that each piece of its row repeats.
_LABEL_REACH = 3000  # The same, with its markup.


def _between_bars(cells: list[str]) -> str:
    return f"| {' | '.join(cells)} |".replace("|  ", "| ")


class SeenTable:
    """Nothing is worked out before it is asked for: most tables need only `head`.

    The name of a column is shortened until it `is_brief`.
    """

    def __init__(self, outline: Outline, is_brief: Callable[[str], bool], block: Block) -> None:
        self._is_brief = is_brief
        self._outline = outline
        self._block = block
        self._lent = outline.continued.get(block)  # Any names from the page before.
        self._head = (block.start, block.start) if self._lent else outline.head_of(block)
        self.body_start = self._head[1]
        self._latest: tuple[TableRow | None, list[int]] = None, []

    @cached_property
    def table(self) -> Table:
        return table_of(self._outline, self._block)

    @cached_property
    def head(self) -> str:
        """The header as a later piece repeats it. One of empty cells is not repeated."""
        if self._lent:
            return _between_bars([*self._lent])
        head = self.as_rows(*self._head).rstrip()
        return head if head.strip("| \n") else ""

    @cached_property
    def names(self) -> list[str]:
        return [*map(self._shortened, self._lent or column_names(self._header))]

    @cached_property
    def titles(self) -> list[str]:
        """From the rows above the names."""
        return ["".join(row) for row in self._header[:-1] if is_title(row) and any(row)]

    def as_rows(self, start: int, end: int) -> str:
        """A CSV file's cells stand between bars too, whatever its delimiter and its quotes."""
        if not self._block.kind.rows.is_delimited:
            return shown(self._outline, start, end)
        rows = (self._values(row, start, end)[1] for row in self.table.rows_in(start, end))
        return "\n".join([_between_bars(cells) for cells in rows if any(cells)])

    def as_pairs(self, start: int, end: int) -> str:
        """Each row is a paragraph. What the stretch holds of the header stays as it is."""
        body = max(start, self.body_start)
        records = [self.as_rows(start, min(body, end))] if start < body else []
        if body < end:
            rows = self.table.rows_in(body, end)
            records += ("\n".join(self._pairs(row, body, end)) for row in rows)
        return "\n\n".join(filter(None, records))

    def is_regular(self, start: int, end: int) -> bool:
        """Is every word of the stretch's rows in a cell? In HTML, one may stand anywhere."""
        if not self._block.kind.rows.merges_cells:
            return True
        start, end = max(start, self.body_start), min(end, self._block.end)
        rows = self.table.rows_in(start, end)
        cells = (edge for row in rows for i in row.cells_in(start, end) for edge in row.cells[i])
        edges = [start, *cells, end]
        gaps = zip(edges[::2], edges[1::2], strict=True)
        return not any(shown(self._outline, a, b).strip("| \n\t") for a, b in gaps if a < b)

    def first_pair(self, cut: int) -> str:
        """What says which row is cut at `cut`: its first cell, if that is short and before it."""
        if cut <= self.body_start or not self.table.row_split_by(cut):
            return ""
        row = next(self.table.rows_in(cut, cut + 1))
        passed = [end for _, end in row.cells[:3] if end <= min(cut, row.start + _LABEL_REACH)]
        first = next(self._pairs(row, row.start, passed[-1]), "") if passed else ""
        return first if len(first) <= _LONG_LABEL else ""

    def _shortened(self, name: str) -> str:
        while name and not self._is_brief(name):
            name = head_of(name, min(len(name) * 3 // 4, MAX_TITLE), 1)
        return name

    @cached_property
    def _header(self) -> list[list[str]]:
        rows = []
        for row in self.table.rows_in(*self._head):
            columns = self._columns(row)
            cells = [""] * (max(columns, default=-1) + 1)
            for column, value in zip(columns, self._values(row, *row[:2])[1], strict=True):
                cells[column] = " ".join(value.split())
            rows.append(filled(cells))
        return rows

    @cached_property
    def _has_missing_values(self) -> bool:
        return has_missing_values(self._outline, self._block)

    def _columns(self, row: TableRow) -> list[int]:
        """The column of each cell. Where cells are merged, a reader sees a bar for each column."""
        if self._latest[0] is not row:
            columns = [*range(len(row.cells))]
            if self._block.kind.rows.merges_cells:
                at, column = row.start, -1
                for index, (start, end) in enumerate(row.cells):
                    column += max(shown(self._outline, at, start).count("|"), 1)
                    columns[index], at = column, end
            self._latest = row, columns
        return self._latest[1]

    def _pairs(self, row: TableRow, start: int, end: int) -> Iterator[str]:
        names, columns = self.names, self._columns(row)
        first, values = self._values(row, start, end)
        for column, value in zip(columns[first : first + len(values)], values, strict=True):
            if value:
                yield (
                    f"{names[column]}: {value}" if column < len(names) and names[column] else value
                )

    def _values(self, row: TableRow, start: int, end: int) -> tuple[int, list[str]]:
        """The index of the row's first cell in `start..end`, and what is seen of each there."""
        outline, text, hidden = self._outline, self._outline.text, self._outline.hidden
        is_whole = (start <= row.start and row.end <= end) or (
            # A chunk drops the tabs of a row's first and last cells, if these are empty.
            start <= skip_whitespace(text, row.start) and trim_end(text, *row[:2]) <= end
        )
        near = range(len(row.cells)) if is_whole else row.cells_in(start, end)
        cells, edge = row.cells[near.start : near.stop], bisect_right(hidden, row.start)
        if is_whole and not edge % 2 and edge == bisect_left(hidden, row.end):
            values = [text[first:last].strip() for first, last in cells]
        else:
            values = [shown(outline, max(a, start), min(b, end)).strip() for a, b in cells]
        is_delimited = self._block.kind.rows.is_delimited
        return near.start, self._as_meant(cells, values) if is_delimited else values

    def _as_meant(self, cells: list[Range], values: list[str]) -> list[str]:
        """No markup is hidden in a CSV file, so its doubled quotes and placeholders go here."""
        joined, text = "".join(values), self._outline.text
        if '""' in joined:
            values = [unquoted(text, a, value) for (a, _), value in zip(cells, values, strict=True)]
        may_have_placeholder = "NaN" in joined or "NaT" in joined or "Unnamed: " in joined
        return filled(values) if may_have_placeholder and self._has_missing_values else values
