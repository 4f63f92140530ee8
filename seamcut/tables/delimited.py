"""Find the rows and cells of CSV and TSV by patterns, since the `csv` module gives no offsets."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import islice, takewhile
from operator import itemgetter

from seamcut.tables.cells import SAMPLE, Row, laid_end_to_end
from seamcut.tables.rows import Extent, RowEnd, Rows
from seamcut.text import Range, line_end

DELIMITERS = "\t;|,"  # Of two that fit as well, the earlier is the less likely to be in a value.
_QUOTED = r'[^"]*(?:""[^"]*)*'


class Syntax:
    """Reads rows and cells that one delimiter parts. A cell is quoted only if its closing quote
    ends it. Any other quote is a part of the text, as in `5" disk`."""

    def __init__(self, delimiter: str) -> None:
        self.delimiter = delimiter
        mark = re.escape(delimiter)
        quoted = rf' *"({_QUOTED})" *(?![^{mark}\n])'
        cell = rf"(?:{quoted}|([^{mark}\n]*))"
        self._row = re.compile(rf'[^"\n]+$|{cell}(?:{mark}{cell})*', re.M)
        self._first, self._next = re.compile(cell), re.compile(mark + cell)
        self._opener = re.compile(rf'(?<![^{mark}\n\ufeff])"{_QUOTED}\Z')
        self.one_cell = re.compile(rf'(?:{quoted}|[^{mark}\n]*)(?:{mark} *(?:"")?)*')
        # A file that is pasted from a chat may still have its fence.
        self._blank = re.compile(rf'(?:[{mark}\s]|"")*|```(?:[ct]sv)?')

    def rows(self, text: str, at: int) -> Iterator[Range]:
        """Yield the start and end of each row that is not blank."""
        is_blank = self._blank.fullmatch
        for row in self._row.finditer(text, at):
            if not is_blank(row[0]):
                yield row.span()

    def cell_ranges(self, text: str, start: int, end: int) -> list[Range]:
        if '"' not in (row := text[start:end]) and "\n" not in row:
            return laid_end_to_end(row.split(self.delimiter), start)
        first = self._first.match(text, start, end)
        assert first, "a cell may be empty"
        cells = first, *self._next.finditer(text, first.end(), end)
        return [cell.span(cell.lastindex or 0) for cell in cells]

    def cells(self, text: str, start: int, end: int) -> list[str]:
        if text.find('"', start, end) < 0:
            return text[start:end].split(self.delimiter)
        return [unquoted(text, a, text[a:b]) for a, b in self.cell_ranges(text, start, end)]

    def unclosed_quote(self, text: str, rows: list[Range]) -> int | None:
        """Return where a cell opens with a quote that nothing closes."""
        last = text.rfind('"')
        while last > 0 and text[last - 1] == '"':  # Quotes within the cell are doubled.
            last = text.rfind('"', 0, last - 1)
        index = bisect_right(rows, last, key=itemgetter(0)) - 1
        if index < 0 or not self._opener.match(text, last):
            return None
        return last if last in dict(self.cell_ranges(text, *rows[index])) else None


def unquoted(text: str, start: int, value: str) -> str:
    """Undo the doubled quotes in `value`, which is all or a part of the cell at `start`."""
    return value.replace('""', '"') if text[start - 1 : start] == '"' else value


syntax_of = cache(Syntax)


def fence_syntax(text: str, fence: Extent) -> Syntax:
    """Return the syntax of a fence of CSV, going by its first line."""
    start = fence.head_end + 1
    return syntax_of(max(DELIMITERS, key=text[start : line_end(text, start)].count))


def fenced_header_end(text: str, fence: Extent) -> int:
    """Return where the header of a fence of CSV ends or, if it has none, its opener."""
    from seamcut.tables.header import layout

    syntax, start = fence_syntax(text, fence), fence.head_end + 1
    end = min(start + Rows.reach, fence.end - 1)
    rows = [*islice(takewhile(lambda row: row[1] <= end, syntax.rows(text, start)), SAMPLE)]
    header = layout(Row(syntax.cells(text, *row)) for row in rows).header
    return rows[header[-1]][1] if header else fence.head_end


class DelimitedRows(Rows):
    """Reads the rows of one table in a CSV or TSV file."""

    is_delimited = True

    def __init__(self, syntax: Syntax, rows: list[Range]) -> None:
        self.syntax = syntax
        self._rows = rows

    def ends(self, text: str, block: Extent, low: int, high: int) -> list[RowEnd]:
        first, last = (bisect_right(self._rows, at, key=itemgetter(1)) for at in (low, high))
        return [((0, 1), end) for _, end in self._rows[first:last]]

    def row_ranges(self, text: str, block: Extent) -> list[Range]:
        return self._rows

    def cell_ranges(self, text: str, start: int, end: int) -> list[Range]:
        return self.syntax.cell_ranges(text, start, end)

    def read(self, text: str, block: Extent, rows: Iterable[Range]) -> Iterator[Row]:
        """Yield the rows. The header was found when the file was parted into tables."""
        for start, end in rows:
            yield Row(self.syntax.cells(text, start, end), end <= block.head_end or None)

    def may_be_bands(self, text: str, rows: list[Range]) -> list[Range]:
        return [row for row in rows if self.syntax.one_cell.fullmatch(text, *row)]

    def shape(self, text: str, block: Extent) -> tuple[int, int]:
        return len(self.cell_ranges(text, *self._rows[0])), len(self._rows) - bool(block.head_end)
