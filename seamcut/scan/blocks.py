"""The kinds of block that CommonMark and GFM have. A dialect defines its own beside its rules."""

from __future__ import annotations

import re

from seamcut.scan import roles
from seamcut.scan.formats.code import code_row_ends
from seamcut.scan.formats.languages import language_named
from seamcut.scan.outline import Block, BlockKind
from seamcut.scan.rows import Row, RowEnd, Rows
from seamcut.scan.syntax import row_cells
from seamcut.text import Range

_OPENER = re.compile(r"(`{3,}|~{3,})[ \t{.]{0,40}([\w+#-]{0,40})")
_ROW = re.compile(r"[ \t>]*([^\n]+)")


def fence_opener(text: str, block: Block) -> re.Match[str]:
    """The opening marker and the language, as two groups."""
    opener = _OPENER.search(text, block.start, block.head_end)
    assert opener, "the scanner saw an opener on this line"
    return opener


class _FenceRows(Rows):
    def head(self, text: str, block: Block) -> Range:
        return fence_opener(text, block).start(), block.head_end

    def body_end(self, text: str, block: Block) -> int:
        return text.rfind("\n", block.start, block.end) if block.closed else block.end

    def ends(self, text: str, block: Block, low: int, high: int) -> list[RowEnd]:
        opener = fence_opener(text, block)
        language, margin = language_named(opener[2]), opener.start() - block.start
        return code_row_ends(text, block, low, high, language, margin)


class _PipeRows(Rows):
    inline_break = re.compile(r"\n|\|(?<!\\\|)")

    def head(self, text: str, block: Block) -> Range:
        end = block.head_end
        # MarkItDown writes an empty header, and the names of the columns in the first row.
        if not text[block.start : end].strip("|-: >\n\t"):
            end = max(text.find("\n", end + 1, block.end), end)
        return block.start, end

    def cells(self, text: str, block: Block) -> list[Row]:
        lines = _ROW.finditer(text, block.start, block.end)
        header, _, *body = ((*line.span(), row_cells(line[1])) for line in lines)
        return [(block.start, block.head_end, header[2]), *body]

    def shape(self, text: str, block: Block) -> tuple[int, int]:
        end = self.head(text, block)[1]
        last_line = text[text.rfind("\n", 0, end) + 1 : end]
        return len(row_cells(last_line.lstrip("> \t"))), text.count("\n", end, block.end)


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
