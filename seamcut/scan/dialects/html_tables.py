"""HTML tables, as PDF converters write them: often on one line, and with merged cells."""

from __future__ import annotations

import re

from seamcut.scan.blocks import table_kind
from seamcut.scan.dialect import Dialect, enclosed
from seamcut.scan.outline import HORIZON, Block
from seamcut.scan.pairing import Closers
from seamcut.scan.rows import RowEnd, Rows
from seamcut.scan.syntax import BLANK_LINE
from seamcut.text import Range

_MAX_NESTING = 8
_MAX_HEADER = 8000
_MAX_HEADER_ROWS = 4

_OPENER = r"(?i:(?:<(?:html|body|div|figure|center)\b[^<>]{0,200}>\s*){0,4}<table(?![^\s>]))"
_TABLE_TAG = re.compile(r"<(/?)table[\s>]|\n(?:```|~~~|#{1,6} )", re.I)
_THEAD_END = re.compile(r"</thead>", re.I)
# A row or a cell may be left open, as it is in a minified page.
_ROW = re.compile(r"<tr[\s>].*?(?:</tr>|(?=<tr[\s>]|</table)|\Z)", re.I | re.S)
_ROW_END = re.compile(r"</tr>", re.I)
_CELL = re.compile(r"<t[dh](?:\s[^<>]*)?>(.*?)(?=</?t[dhr][\s>]|\Z)", re.I | re.S)
_CELL_START = re.compile(r"<t([dh])[\s>]", re.I)
_ROWSPAN = re.compile(r"""rowspan=["']?([0-9]{1,4})""", re.I)


def _rows_spanned(row: str) -> int:
    return max(map(int, _ROWSPAN.findall(row)), default=1)


class _HtmlRows(Rows):
    boundary = re.compile(r"</tr>(?!\s*</)", re.I)
    merges_cells = True

    def head(self, text: str, block: Block) -> Range:
        """Converters write no `<thead>`, so the header is the first row and those it implies."""
        limit = min(block.end, block.start + _MAX_HEADER)
        if block.head_end and not _ROW_END.search(text, block.start, block.head_end):
            return block.start, block.head_end  # A minified page leaves its rows open.
        if thead := _THEAD_END.search(text, block.start, limit):
            return block.start, thead.end()
        end, owed = block.start, 1
        for _ in range(_MAX_HEADER_ROWS):
            row_end = _ROW_END.search(text, end, limit)
            if not row_end:
                break
            row = text[end : row_end.end()].lower()
            cells = _CELL_START.findall(row)
            if owed < 1 and "d" in cells:
                break
            is_title = len(cells) == 1 and "colspan" in row
            end, owed = row_end.end(), max(owed, 1 + is_title, _rows_spanned(row)) - 1
        return block.start, end

    def ends(self, text: str, block: Block, low: int, high: int) -> list[RowEnd]:
        """Rows that share a merged cell would lose their label apart."""
        found: list[RowEnd] = []
        owed = 0
        for row in self.boundary.finditer(text, low, min(high + 64, block.end)):
            owed = max(owed, _rows_spanned(text[low : row.end()])) - 1
            low = row.end()
            found.append(((0, owed > 0), low))
        return found

    def row_ranges(self, text: str, block: Block) -> list[Range]:
        return [row.span() for row in _ROW.finditer(text, block.start, block.end)]

    def cell_ranges(self, text: str, start: int, end: int) -> list[Range]:
        return [cell.span(1) for cell in _CELL.finditer(text, start, end)]

    def shape(self, text: str, block: Block) -> tuple[int, int]:
        head_end = self.head(text, block)[1]
        first_row = text[block.start : head_end].lower().partition("</tr>")[0]
        rows = re.findall(r"(?i)<tr[\s>]", text[head_end : block.end])
        return len(_CELL_START.findall(first_row)), len(rows)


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
