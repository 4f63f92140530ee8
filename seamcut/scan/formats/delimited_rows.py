"""The rows and cells of CSV and TSV. The `csv` module gives no offsets, so patterns find them."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from operator import itemgetter

from seamcut.scan.columns import holds_values
from seamcut.scan.outline import Block
from seamcut.scan.rows import Row, RowEnd, Rows
from seamcut.text import Range, line_end

DELIMITERS = "\t;|,"  # Of two that fit as well, the earlier is the less likely to be in a value.
_QUOTED = r'[^"]*(?:""[^"]*)*'


class Syntax:
    """A cell is quoted only if its closing quote ends it. Any other quote is a part of the text,
    as in `5" disk`."""

    def __init__(self, delimiter: str) -> None:
        self.delimiter = delimiter
        mark = re.escape(delimiter)
        quoted = rf' *"({_QUOTED})" *(?![^{mark}\n])'
        cell = rf"(?:{quoted}|([^{mark}\n]*))"
        self._row = re.compile(rf'[^"\n]+$|{cell}(?:{mark}{cell})*', re.M)
        self._first, self._next = re.compile(cell), re.compile(mark + cell)
        self._opener = re.compile(rf'(?<![^{mark}\n\ufeff])"{_QUOTED}\Z')
        # A file that is pasted from a chat may still have its fence.
        self._blank = re.compile(rf'(?:[{mark}\s]|"")*|```(?:[ct]sv)?')

    def rows(self, text: str, at: int) -> Iterator[Range]:
        """Those with nothing in them are passed over."""
        is_blank = self._blank.fullmatch
        for row in self._row.finditer(text, at):
            if not is_blank(row[0]):
                yield row.span()

    def cell_ranges(self, text: str, start: int, end: int) -> list[Range]:
        first = self._first.match(text, start, end)
        assert first, "a cell may be empty"
        cells = first, *self._next.finditer(text, first.end(), end)
        return [cell.span(cell.lastindex or 0) for cell in cells]

    def cells(self, text: str, start: int, end: int) -> list[str]:
        return [unquoted(text, a, text[a:b]) for a, b in self.cell_ranges(text, start, end)]

    def unclosed_quote(self, text: str, rows: list[Range]) -> int | None:
        """Where a cell opens with a quote that nothing closes."""
        last = text.rfind('"')
        while last > 0 and text[last - 1] == '"':  # Quotes within the cell are doubled.
            last = text.rfind('"', 0, last - 1)
        index = bisect_right(rows, last, key=itemgetter(0)) - 1
        if index < 0 or not self._opener.match(text, last):
            return None
        return (
            last
            if any(last == start for start, _ in self.cell_ranges(text, *rows[index]))
            else None
        )


def unquoted(text: str, start: int, value: str) -> str:
    """`value` is all or a part of the cell at `start`."""
    return value.replace('""', '"') if text[start - 1 : start] == '"' else value


syntax_of = cache(Syntax)


def fenced_header(text: str, fence: Block) -> tuple[Syntax, int]:
    """The syntax of a fence of CSV, by its first line, and where its header or its opener ends."""
    start = fence.head_end + 1
    line = text[start : line_end(text, start)]
    syntax = syntax_of(max(DELIMITERS, key=line.count))
    first = next(syntax.rows(text, start), (start, fence.end))
    is_header = first[1] < fence.end and not holds_values(syntax.cells(text, *first))
    return syntax, first[1] if is_header else fence.head_end


class DelimitedRows(Rows):
    """Those of one table."""

    is_delimited = True

    def __init__(self, syntax: Syntax, rows: list[Range]) -> None:
        self._syntax = syntax
        self._rows = rows

    def ends(self, text: str, block: Block, low: int, high: int) -> list[RowEnd]:
        first, last = (bisect_right(self._rows, at, key=itemgetter(1)) for at in (low, high))
        return [((0, 1), end) for _, end in self._rows[first:last]]

    def row_ranges(self, text: str, block: Block) -> list[Range]:
        return self._rows

    def cell_ranges(self, text: str, start: int, end: int) -> list[Range]:
        return self._syntax.cell_ranges(text, start, end)

    def cells(self, text: str, block: Block) -> list[Row]:
        return [(*row, self._syntax.cells(text, *row)) for row in self._rows]

    def shape(self, text: str, block: Block) -> tuple[int, int]:
        return len(self.cell_ranges(text, *self._rows[0])), len(self._rows) - bool(block.head_end)
