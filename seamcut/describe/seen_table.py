"""Write a table's cells as a reader sees them, in rows or as `column: value` pairs."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from functools import cached_property

from seamcut.describe.visible import shown
from seamcut.scan import Block, Outline
from seamcut.scan.blocks import TABLE
from seamcut.scan.markup.placeholders import has_placeholders
from seamcut.tables.cells import between_bars, column_names, filled, is_lone
from seamcut.tables.delimited import unquoted
from seamcut.tables.gfm import MARGIN
from seamcut.tables.html import slots
from seamcut.tables.index import Table, TableRow
from seamcut.text import MAX_TITLE, Range, head_of, lazy_pattern, skip_whitespace, trim_end

_LONG_LABEL = 300  # Of a first cell that each piece of its row repeats.
_LABEL_REACH = 3000  # The same, with its markup.
_SHORT_LABEL = 40  # A longer cell that is merged downwards is said once in a piece.
_MAX_NAMES = 500
_BARE_TAGS = lazy_pattern(r'(?:[ \n]|</?t[rdh](?: (?:row|col)span="?[0-9]{1,4}"?)?>)*')
_GROUP_TAG = lazy_pattern(r"</?t(?:able|head|body|foot)\b", re.I)
_MERGE_OR_BAR = lazy_pattern(r"rowspan|\||&(?:#124|#x7c|vert|verbar);", re.I)


def may_be_misstated(text: str, block: Block) -> bool:
    """Say whether the bars that stand in for an HTML table's tags may misstate its cells."""
    if not block.kind.rows.merges_cells or not _MERGE_OR_BAR.search(text, block.start, block.end):
        return False
    return text[block.start : block.end].lower().count("</table") < 2


class SeenTable:
    """Reads one table's header, bands and cells, each when it is first asked for.

    The name of a column is shortened until it `is_brief`.
    """

    def __init__(
        self, outline: Outline, is_brief: Callable[[str], bool], block: Block, head: Range
    ) -> None:
        self._is_brief = is_brief
        self._outline = outline
        self._block = block
        self.lent = outline.continued.get(block, ())  # Any names from the page before.
        self.head_range = (block.start, block.start) if self.lent else head
        self._may_be_misstated = may_be_misstated(outline.text, block)
        self.body_start = self.head_range[1]
        self._latest: tuple[TableRow | None, list[int]] = None, []

    @cached_property
    def table(self) -> Table:
        return self._outline.table(self._block)

    @cached_property
    def head(self) -> str:
        """Return the header as a later piece repeats it, less any row of empty cells."""
        if self.lent:
            return between_bars(self.lent)
        lines = self.as_rows(*self.head_range).rstrip().split("\n")
        return "\n".join(line for line in lines if line.strip("| "))

    @cached_property
    def names(self) -> list[str]:
        return [*map(self._shortened, self.lent or column_names(self._header))]

    @cached_property
    def names_in_a_line(self) -> str:
        """Return the names of the columns. If some stand above several, list each word once, with
        no bars to suggest which value it goes with."""
        names = [*filter(None, self.names)]
        steps = [*dict.fromkeys(step for name in names for step in name.split(" / "))]
        is_flat = len(steps) == len(names) and not any(" / " in name for name in names)
        return head_of((" | " if is_flat else ", ").join(steps), _MAX_NAMES)

    @cached_property
    def titles(self) -> list[str]:
        """Return the titles in the rows above the names."""
        if "\n" not in self.head:
            return []
        return ["".join(row) for row in self._header[:-1] if is_lone(row) and any(row)]

    def band(self, cut: int) -> list[str]:
        """Return the label of the band that holds for the row at `cut`, if it is above the cut."""
        (start, end), label = self.table.band_above(cut)
        if not label or end > cut or self.table.opens_band(cut):
            return []
        values = self._values(next(self.table.rows_in(start, end)), start, end)[1]
        return [*filter(None, values)]

    def is_title_replaced(self, cut: int) -> bool:
        """Say whether the band at `cut` has the header under it again, as the title has."""
        row = next(self.table.rows_in(cut, self._block.end), None) if self.titles else None
        end = self.table.band_above(row.end)[0][1] if row else 0
        after = next(self.table.rows_in(end, self._block.end), None) if end else None
        return after is not None and self._values(after, *after[:2])[1] == self._header[-1]

    def as_rows(self, start: int, end: int) -> str:
        """Return rows between bars. Those of CSV are written anew, and so are those of HTML that
        have a bar in a cell or a cell merged down from above."""
        outline, rows = self._outline, self._block.kind.rows
        if rows.is_delimited:
            seen = (self._values(row, start, end)[1] for row in self.table.rows_in(start, end))
            return "\n".join([between_bars(cells) for cells in seen if any(cells)])
        if not self.is_misstated(start, end):
            return shown(outline, start, end)
        lines: list[str] = []
        at = start
        said: set[Range] = set()
        for row in self.table.rows_in(start, end):
            first, last = max(row.start, start), min(row.end, end)
            cells = self.by_column(row, first, last, said)
            if self.is_misstated(first, last) and any(cells) and self._has_only_cells(first, last):
                lines += shown(outline, at, first) if at < first else "", between_bars(cells)
                at = last
        lines.append(shown(outline, at, end) if at < end else "")
        return "\n".join(line.strip() for line in lines if line.strip("| \n"))

    def is_misstated(self, start: int, end: int) -> bool:
        """Say whether a row of HTML here has a bar in a cell, or a cell merged from above."""
        return self._may_be_misstated and any(
            row.start in self._merged or "|" in "".join(self._values(row, start, end)[1])
            for row in self.table.rows_in(start, end)
        )

    def as_pairs(self, start: int, end: int) -> str:
        """Return each row as a paragraph of pairs, and any part of the header as it is."""
        body = max(start, self.body_start)
        records = [self.as_rows(start, min(body, end))] if start < body else []
        if body < end:
            rows = self.table.rows_in(body, end)
            records += ("\n".join(self._pairs(row, body, end)) for row in rows)
        return "\n\n".join(filter(None, records))

    def is_regular(self, start: int, end: int) -> bool:
        """Say whether the rows are of one table, with every word in a cell, as HTML may not be."""
        if not self._block.kind.rows.merges_cells:
            return True
        heads = self.table.later_heads
        if bisect_left(heads, (start + 1,)) < bisect_left(heads, (end,)):
            return False
        return self._has_only_cells(max(start, self.body_start), min(end, self._block.end))

    def outside_cells(self, start: int, end: int) -> str:
        """Return the words that HTML has between its cells, such as a caption."""
        if not self._block.kind.rows.merges_cells:
            return ""
        strays = self._strays(start, end)
        return " ".join(stray for stray in strays if stray.strip(">| \n"))  # Not a quote's marks.

    def margin(self, start: int) -> str:
        """Return the indent and marks before a table of bars. Only its first piece is an item."""
        if self._block.kind is not TABLE:
            return ""
        margin = MARGIN.match(self._outline.text, self._block.start)[0]  # type: ignore[index]
        return margin if start <= self._block.start + len(margin) else "> " * margin.count(">")

    def cells(self, row: TableRow, start: int, end: int, said: set[Range]) -> list[str]:
        """Do as `by_column`, less a list's marker and any bar that stands for a row's end."""
        text, block = self._outline.text, self._block
        if row.start == block.start and (margin := self.margin(row.start)).strip(" \t>"):
            row = row._replace(
                cells=block.kind.rows.cell_ranges(text, row.start + len(margin), row.end)
            )
        cells = self.by_column(row, start, end, said)
        if block.kind.rows.merges_cells and _GROUP_TAG.search(text, start, end):
            return [cell.rstrip("| \n") for cell in cells]
        return cells

    def _has_only_cells(self, start: int, end: int) -> bool:
        return not any(self._strays(start, end))

    def _strays(self, start: int, end: int) -> Iterator[str]:
        rows = self.table.rows_in(start, end)
        cells = (edge for row in rows for i in row.cells_in(start, end) for edge in row.cells[i])
        edges = [start, *cells, end]
        text, pairs = self._outline.text, zip(edges[::2], edges[1::2], strict=True)
        gaps = (gap for gap in pairs if gap[0] < gap[1] and not _BARE_TAGS.fullmatch(text, *gap))
        return filter(None, (shown(self._outline, *gap).strip("| \n\t") for gap in gaps))

    def first_pair(self, cut: int) -> str:
        """Return the first pair of the row that `cut` splits, if it is short and before the cut."""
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
        for row in self.table.rows_in(*self.head_range):
            columns = self._columns(row)
            cells = [""] * (max(columns, default=-1) + 1)
            for column, value in zip(columns, self._values(row, *row[:2])[1], strict=True):
                cells[column] = " ".join(value.split())
            rows.append(cells)
        return rows

    @cached_property
    def _has_placeholders(self) -> bool:
        return has_placeholders(self._outline.text, self._block)

    @cached_property
    def _merged(self) -> dict[int, dict[int, Range]]:
        """Return, by a row's start and then by column, the cells that reach down into it."""
        found: dict[int, dict[int, Range]] = {}
        if self._may_be_misstated:
            rows = self.table.rows
            for (start, _), cells in zip(rows, slots(self._outline.text, rows), strict=True):
                for column, cell in enumerate(cells):
                    is_merged = cell and self.body_start <= cell.start() < start
                    if cell and is_merged and not (column and cells[column - 1] is cell):
                        found.setdefault(start, {})[column] = cell.span(2)
        return found

    def by_column(self, row: TableRow, start: int, end: int, said: set[Range]) -> list[str]:
        """Return what is seen in each column of a row, with the cells merged down from above."""
        first, values = self._values(row, start, end)
        if not self._block.kind.rows.merges_cells:
            return [""] * first + values if values else []
        found = dict(zip(self._columns(row)[first:], values, strict=False))
        for column, cell in self._merged.get(row.start, {}).items() if any(values) else ():
            if cell not in said and cell[1] - cell[0] <= _LABEL_REACH:
                value = shown(self._outline, *cell).strip()
                found.setdefault(column, value if len(value) <= _LONG_LABEL else "")
                said.update([cell] * (len(value) > _SHORT_LABEL))
        own = zip(row.cells[first:], values, strict=False)
        said.update(cell for cell, value in own if len(value) > _SHORT_LABEL)
        return [found.get(column, "") for column in range(max(found, default=-1) + 1)]

    def _columns(self, row: TableRow) -> list[int]:
        """Return the column of each cell, counting the bars that stand for merged ones."""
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
        names = self.names
        for column, value in enumerate(self.by_column(row, start, end, set())):
            if value:
                name = names[column] if column < len(names) else ""
                yield f"{name}: {value}" if name else value

    def _values(self, row: TableRow, start: int, end: int) -> tuple[int, list[str]]:
        """Return the index of the row's first cell in `start..end`, and each cell's seen text."""
        text = self._outline.text
        is_whole = (start <= row.start and row.end <= end) or (
            # A chunk drops the tabs of a row's first and last cells, if these are empty.
            start <= skip_whitespace(text, row.start) and trim_end(text, *row[:2]) <= end
        )
        near = range(len(row.cells)) if is_whole else row.cells_in(start, end)
        cells = row.cells[near.start : near.stop]
        if is_whole and self._is_plain(row.start, row.end):
            values = [text[first:last].strip() for first, last in cells]
        else:
            values = [self._value(max(a, start), min(b, end)) for a, b in cells]
        is_delimited = self._block.kind.rows.is_delimited
        return near.start, self._as_meant(cells, values) if is_delimited else values

    def _is_plain(self, start: int, end: int) -> bool:
        edge = bisect_right(self._outline.hidden, start)
        return not edge % 2 and edge == bisect_left(self._outline.hidden, end)

    def _value(self, start: int, end: int) -> str:
        is_plain = self._is_plain(start, end)
        return (
            self._outline.text[start:end] if is_plain else shown(self._outline, start, end)
        ).strip()

    def _as_meant(self, cells: list[Range], values: list[str]) -> list[str]:
        """Return CSV values without their doubled quotes and placeholders."""
        joined, text = "".join(values), self._outline.text
        if '""' in joined:
            values = [unquoted(text, a, value) for (a, _), value in zip(cells, values, strict=True)]
        return filled(values) if self._has_placeholders else values
