"""Find the rows and cells of a table that is written in HTML."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise, tee

from seamcut.tables.cells import Row
from seamcut.tables.rows import Extent, RowEnd, Rows
from seamcut.text import Range, lazy_pattern, unescape

MAX_COLUMNS = 30  # Of those that are filled in for merged cells.

# A row or a cell may be left open, as it is in a minified page.
ROW = lazy_pattern(r"<t[rdh][\s>].*?(?:</tr>|(?=<tr[\s>]|</table)|\Z)", re.I | re.S)
CELL = lazy_pattern(r"(<t[dh](?:\s[^<>]*)?>)(.*?)(?=</?t[dhr][\s>]|\Z)", re.I | re.S)
_SPAN = lazy_pattern(r"""(row|col)span\s?=\s?["']?([0-9]{1,4})""", re.I)
_IMAGE = lazy_pattern(r"<(?:img|svg|input)\b", re.I)
_TAG = lazy_pattern(r"<[^<>]*>")
_BOLD = lazy_pattern(r"\s*(?:<[^<>]*>\s*){0,3}<(?:b|strong)[\s>][^<]*(?:<[^<>]*>\s*)*$", re.I)
_THEAD = lazy_pattern(r"</thead>", re.I)
_THEAD_END = lazy_pattern(r"(?:\s*</thead>)?", re.I)
_GROUP_EDGE = lazy_pattern(r"</?t(?:body|foot)\b", re.I)
_BLANK_ROW = lazy_pattern(r"(?:<(?!img|svg|input)[^<>]*>|\s|&nbsp;|&#160;)*", re.I)
# Two cells that begin with a word.
_TWO_CELLS = lazy_pattern(r"(?:<t[dh](?:\s[^<>]*)?>\s*\w[^<]*(?:</t[dh]>\s*)?){2}", re.I)
_ROWSPAN = lazy_pattern(r"""rowspan=["']?([0-9]{1,4})""", re.I)

Slots = list[re.Match[str] | None]  # The cell that covers each column of a row.


def spans(tag: str) -> tuple[int, int]:
    """Return how many rows and how many columns a cell covers."""
    found = {kind.lower(): int(count) for kind, count in _SPAN.findall(tag)}
    return found.get("row") or 1, found.get("col") or 1


def slots(text: str, rows: Iterable[Range]) -> Iterator[Slots]:
    """Yield the cells that cover each row, with those that reach down from above."""
    reaching: dict[int, tuple[int, re.Match[str]]] = {}  # By column: its last row, and the cell.
    for number, row in enumerate(rows):
        found = {at: cell for at, (last, cell) in reaching.items() if last >= number}
        at = 0
        for cell in CELL.finditer(text, *row):
            while at in found:
                at += 1
            height, width = spans(cell[1]) if len(cell[1]) > 4 else (1, 1)
            for column in range(at, max(min(at + width, MAX_COLUMNS), at + 1)):
                found[column] = cell
                if height > 1 and column < MAX_COLUMNS:
                    reaching[column] = number + height - 1, cell
        yield [*map(found.get, range(max(found, default=-1) + 1))]


def _words(cell: re.Match[str] | None) -> str:
    source = cell[2] if cell else ""
    words = " ".join(unescape(_TAG.sub(" ", source)).split())
    if words and _BOLD.match(source):
        return f"**{words}**"
    return words or "?" * bool(_IMAGE.search(source))  # A picture fills its cell too.


def as_row(cells: Slots, is_in_head: bool) -> Row:
    """Return a row as the header rule takes it."""
    words = [*map(_words, cells)]
    full = dict.fromkeys(cell for cell, word in zip(cells, words, strict=True) if cell and word)
    are_names = [cell[1][2] in "hH" for cell in full]
    if len(full) == 1 and sum(map(bool, words)) > 1:  # One cell across the table.
        at = next(column for column, word in enumerate(words) if word)
        return Row([word * (column == at) for column, word in enumerate(words)], True)
    if full and (is_in_head or all(are_names)):
        return Row(words, True)
    return Row(words, False if are_names == [True, False] else None)


class HtmlRows(Rows):
    boundary = lazy_pattern(r"</tr>(?!\s*</)", re.I)
    merges_cells = True
    reach = 100_000  # A row of markup is long.

    def head(self, text: str, block: Extent) -> Range:
        """Return the header with what stands above it or, if there is none, only the caption."""
        if end := self.header_end(text, block):
            return block.start, _THEAD_END.match(text, end, block.end).end()  # type: ignore[union-attr]
        first, _ = next(self.row_ranges(text, block), (block.start, 0))
        return block.start, first if "</caption" in text[
            block.start : first
        ].lower() else block.start

    def ends(self, text: str, block: Extent, low: int, high: int) -> list[RowEnd]:
        """Return the row ends. One between rows that share a merged cell scores worse."""
        found: list[RowEnd] = []
        owed = 0
        for row in self.boundary.finditer(text, low, min(high + 64, block.end)):
            owed = max(owed, 1, *map(int, _ROWSPAN.findall(text, low, row.end()))) - 1
            low = row.end()
            found.append(((0, owed > 0), low))
        return found

    def row_ranges(self, text: str, block: Extent) -> Iterator[Range]:
        return (row.span() for row in ROW.finditer(text, block.start, block.end))

    def cell_ranges(self, text: str, start: int, end: int) -> list[Range]:
        return [cell.span(2) for cell in CELL.finditer(text, start, end)]

    def read(self, text: str, block: Extent, rows: Iterable[Range]) -> Iterator[Row]:
        thead = _THEAD.search(text, block.start, min(block.start + self.reach, block.end))
        rows, again = tee(rows)
        for (start, _), cells in zip(rows, slots(text, again), strict=True):
            yield as_row(cells, bool(thead and start < thead.start()))

    def may_be_bands(self, text: str, rows: list[Range]) -> list[Range]:
        found = [row for row in rows if not _TWO_CELLS.search(text, *row)]
        # Where cells are merged downwards, a row cannot be read without those above it.
        return rows if found and _ROWSPAN.search(text, rows[0][0], rows[-1][1]) else found

    def group_end(self, text: str, start: int, end: int) -> int:
        edge = _GROUP_EDGE.search(text, start, end)
        return edge.start() if edge else end

    def later_heads(self, text: str, block: Extent, rows: list[Range]) -> list[Range]:
        numbers = [at for at, row in enumerate(rows) if not _BLANK_ROW.fullmatch(text, *row)]
        gaps = [at for at, (above, row) in enumerate(pairwise(numbers), 1) if row > above + 1]
        if not gaps:
            return []
        from seamcut.tables.header import layout, stacked

        full = [rows[at] for at in numbers]
        cells = [*self.read(text, block, rows)]
        cells = [cells[at] for at in numbers]
        _, *later = stacked(
            lambda a, b: cells[a:b], [*gaps, len(full)], set(), layout(cells).header
        )
        return [(full[start - 1][1], full[header.stop - 1][1]) for start, header in later]

    def shape(self, text: str, block: Extent) -> tuple[int, int]:
        head_end, rows = self.head(text, block)[1], [*self.row_ranges(text, block)]
        columns = len(self.cell_ranges(text, *rows[0])) if rows else 0
        return columns, sum(start >= head_end for start, _ in rows)
