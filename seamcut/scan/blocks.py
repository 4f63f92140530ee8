"""The kinds of block that CommonMark and GFM have. A dialect defines its own beside its rules."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from itertools import islice, takewhile

from seamcut.scan import roles
from seamcut.scan.formats.code import code_row_ends
from seamcut.scan.formats.languages import language_named
from seamcut.scan.outline import Block, BlockKind
from seamcut.scan.syntax import cell_ranges, row_cells
from seamcut.tables.cells import Row, is_from_pandas, is_lone
from seamcut.tables.delimited import fence_syntax, fenced_header_end
from seamcut.tables.rows import CLEAN, RowEnd, Rows
from seamcut.text import Range

_OPENER = re.compile(r"(`{3,}|~{3,})[ \t{.]{0,40}([\w+#-]{0,40})")
_ROW = re.compile(r"[ \t>]*([^\n]+)")
_ONE_CELL = re.compile(r"[ \t>|]*(?:[^|\n]*(?:(?<=\\)\|[^|\n]*)*)(?:\| *(?:Na[NT] *)?)*$", re.M)


def fence_opener(text: str, block: Block) -> re.Match[str]:
    """The opening marker and the language, as two groups."""
    opener = _OPENER.search(text, block.start, block.head_end)
    assert opener, "the scanner saw an opener on this line"
    return opener


def _is_csv(opener: re.Match[str], block: Block) -> bool:
    return opener[2].lower() in ("csv", "tsv") and opener.start() == block.start


class _FenceRows(Rows):
    def head(self, text: str, block: Block) -> Range:
        opener = fence_opener(text, block)
        is_csv = _is_csv(opener, block)
        return opener.start(), fenced_header_end(text, block) if is_csv else block.head_end

    def body_end(self, text: str, block: Block) -> int:
        return text.rfind("\n", block.start, block.end) if block.closed else block.end

    def ends(self, text: str, block: Block, low: int, high: int) -> list[RowEnd]:
        opener = fence_opener(text, block)
        if _is_csv(opener, block):
            rows = fence_syntax(text, block).rows(text, low)
            return [(CLEAN, end) for _, end in takewhile(lambda row: row[1] <= high, rows)]
        language, margin = language_named(opener[2]), opener.start() - block.start
        return code_row_ends(text, block, low, high, language, margin)


class _PipeRows(Rows):
    inline_break = re.compile(r"\n|\|(?<!\\\|)")

    def head(self, text: str, block: Block) -> Range:
        if not block.head_end:
            return block.start, block.start
        rows, found = self.sample(text, block), self.layout(text, block)
        if not found.header and found.band(next(self.read(text, block, rows))) is not None:
            return block.start, block.start
        return block.start, rows[max(found.header.stop - 1, 0)][1]

    def row_ranges(self, text: str, block: Block) -> Iterator[Range]:
        """Yield the rows. The row of dashes counts as a part of the header's."""
        if block.head_end:
            yield block.start, block.head_end
        lines = _ROW.finditer(text, block.start, block.end)
        yield from (line.span() for line in islice(lines, 2 * bool(block.head_end), None))

    def read(self, text: str, block: Block, rows: Iterable[Range]) -> Iterator[Row]:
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

    def shape(self, text: str, block: Block) -> tuple[int, int]:
        end = self.head(text, block)[1]
        return len(self.cell_ranges(text, block.start, block.end)), text.count("\n", end, block.end)


def table_kind(name: str, rows: Rows) -> BlockKind:
    return BlockKind(
        name, "table", "table_integrity", "preserve_atomic_blocks", roles.TABLE, rows=rows
    )


def listing_kind(name: str, rows: Rows | None = None) -> BlockKind:
    reason, setting = "code_block_integrity", "preserve_atomic_blocks"
    return BlockKind(name, "code", reason, setting, verbatim=True, rows=rows or Rows())


HEADING = BlockKind("heading", role=roles.HEADING)
FENCE = listing_kind("fence", _FenceRows())
INDENTED_CODE = BlockKind("indented_code", "code", verbatim=True)
TABLE = table_kind("table", _PipeRows())
HTML = BlockKind("html")  # It ends at a blank line.
RAW_HTML = BlockKind("html")  # A comment, a script or the like, which ends at its closer.
