"""The kinds of block that CommonMark and GFM have. A dialect defines its own beside its rules."""

from __future__ import annotations

import re
from itertools import islice, takewhile

from seamcut.scan import roles
from seamcut.scan.columns import MAX_HEADER_ROWS, header_rows
from seamcut.scan.formats.code import code_row_ends
from seamcut.scan.formats.delimited_rows import fenced_header
from seamcut.scan.formats.languages import language_named
from seamcut.scan.outline import Block, BlockKind
from seamcut.scan.rows import CLEAN, RowEnd, Rows
from seamcut.scan.syntax import cell_ranges, row_cells
from seamcut.text import Range

_OPENER = re.compile(r"(`{3,}|~{3,})[ \t{.]{0,40}([\w+#-]{0,40})")
_ROW = re.compile(r"[ \t>]*([^\n]+)")
_MAY_BE_NO_HEADER = re.compile(r"\|(?:[ \t]*\|| *Unnamed: )")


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
        return opener.start(), fenced_header(text, block)[1] if is_csv else block.head_end

    def body_end(self, text: str, block: Block) -> int:
        return text.rfind("\n", block.start, block.end) if block.closed else block.end

    def ends(self, text: str, block: Block, low: int, high: int) -> list[RowEnd]:
        opener = fence_opener(text, block)
        if _is_csv(opener, block):
            rows = fenced_header(text, block)[0].rows(text, low)
            return [(CLEAN, end) for _, end in takewhile(lambda row: row[1] <= high, rows)]
        language, margin = language_named(opener[2]), opener.start() - block.start
        return code_row_ends(text, block, low, high, language, margin)


class _PipeRows(Rows):
    inline_break = re.compile(r"\n|\|(?<!\\\|)")

    def head(self, text: str, block: Block) -> Range:
        end = block.head_end
        if end and _MAY_BE_NO_HEADER.search(text, block.start, text.rfind("\n", 0, end)):
            lines = [*islice(_ROW.finditer(text, block.start, block.end), MAX_HEADER_ROWS + 1)]
            del lines[1]
            end = max(lines[header_rows(row_cells(line[1]) for line in lines) - 1].end(), end)
        return block.start, end or block.start

    def row_ranges(self, text: str, block: Block) -> list[Range]:
        """The row of dashes counts as a part of the header's."""
        rows = [line.span() for line in _ROW.finditer(text, block.start, block.end)]
        return [(block.start, block.head_end), *rows[2:]] if block.head_end else rows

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
