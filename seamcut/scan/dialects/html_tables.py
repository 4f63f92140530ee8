"""HTML tables, as PDF converters write them: often on one line, and with merged cells."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import tee

from seamcut.scan.blocks import table_kind
from seamcut.scan.dialect import Dialect, enclosed
from seamcut.scan.outline import HORIZON, Block
from seamcut.scan.pairing import Closers
from seamcut.scan.syntax import BLANK_LINE
from seamcut.tables.cells import Row
from seamcut.tables.html import CELL, ROW, as_row, slots
from seamcut.tables.rows import RowEnd, Rows
from seamcut.text import Range

_MAX_NESTING = 8

_OPENER = r"(?i:(?:<(?:html|body|div|figure|center)\b[^<>]{0,200}>\s*){0,4}<table(?![^\s>]))"
_TABLE_TAG = re.compile(r"<(/?)table[\s>]|\n(?:```|~~~|#{1,6} )", re.I)
_THEAD = re.compile(r"</thead>", re.I)
_THEAD_END = re.compile(r"(?:\s*</thead>)?", re.I)
# Two cells that begin with a word.
_TWO_CELLS = re.compile(r"(?:<t[dh](?:\s[^<>]*)?>\s*\w[^<]*(?:</t[dh]>\s*)?){2}", re.I)
_ROWSPAN = re.compile(r"""rowspan=["']?([0-9]{1,4})""", re.I)


def _rows_spanned(row: str) -> int:
    return max(map(int, _ROWSPAN.findall(row)), default=1)


class _HtmlRows(Rows):
    boundary = re.compile(r"</tr>(?!\s*</)", re.I)
    merges_cells = True
    reach = HORIZON

    def head(self, text: str, block: Block) -> Range:
        """Return the header with what stands above it or, if there is none, only the caption."""
        rows, header = self.sample(text, block), self.layout(text, block).header
        if header:
            closer = _THEAD_END.match(text, rows[header[-1]][1], block.end)
            return block.start, closer.end()  # type: ignore[union-attr]
        has_caption = rows and "</caption" in text[block.start : rows[0][0]].lower()
        return block.start, rows[0][0] if has_caption else block.start

    def ends(self, text: str, block: Block, low: int, high: int) -> list[RowEnd]:
        """Rows that share a merged cell would lose their label apart."""
        found: list[RowEnd] = []
        owed = 0
        for row in self.boundary.finditer(text, low, min(high + 64, block.end)):
            owed = max(owed, _rows_spanned(text[low : row.end()])) - 1
            low = row.end()
            found.append(((0, owed > 0), low))
        return found

    def row_ranges(self, text: str, block: Block) -> Iterator[Range]:
        return (row.span() for row in ROW.finditer(text, block.start, block.end))

    def cell_ranges(self, text: str, start: int, end: int) -> list[Range]:
        return [cell.span(2) for cell in CELL.finditer(text, start, end)]

    def read(self, text: str, block: Block, rows: Iterable[Range]) -> Iterator[Row]:
        thead = _THEAD.search(text, block.start, min(block.start + HORIZON, block.end))
        rows, again = tee(rows)
        for (start, _), cells in zip(rows, slots(text, again), strict=True):
            yield as_row(cells, bool(thead and start < thead.start()))

    def may_be_bands(self, text: str, rows: list[Range]) -> list[Range]:
        if rows and _ROWSPAN.search(text, rows[0][0], rows[-1][1]):
            return rows  # A row's cells then depend on the rows above it.
        return [row for row in rows if not _TWO_CELLS.search(text, *row)]

    def shape(self, text: str, block: Block) -> tuple[int, int]:
        head_end, rows = self.head(text, block)[1], [*self.row_ranges(text, block)]
        columns = len(self.cell_ranges(text, *rows[0])) if rows else 0
        return columns, sum(start >= head_end for start, _ in rows)


HTML_TABLE = table_kind("html_table", _HtmlRows())


def _table_end(closers: Closers, opener: re.Match[str]) -> int | None:
    """The closing tag, if it comes before a heading or a fence. With no blank line in it, a table
    may be of any length."""
    text, after = closers.text, opener.end()
    blank = closers.find(BLANK_LINE, after, len(text))
    limit = max(after + HORIZON, blank.start() if blank else len(text))
    depth = 1
    while 0 < depth <= _MAX_NESTING:
        tag = closers.find(_TABLE_TAG, after, limit - after)
        if not tag or tag[1] is None:
            return None
        depth += -1 if tag[1] else 1
        after = tag.end() - 1
    return None if depth else after


DIALECT = Dialect(
    example="<table><tr><td>Boat</td></tr>\n\n<tr><td>Tern</td></tr></table>",
    openers=(enclosed(HTML_TABLE, "<", _OPENER, _table_end),),
)
