"""Define the blocks of CommonMark and GFM. A dialect defines its own beside its rules."""

from __future__ import annotations

import re
from itertools import takewhile

from seamcut.scan import roles
from seamcut.scan.formats.code import code_row_ends
from seamcut.scan.formats.languages import language_named
from seamcut.scan.outline import BlockKind
from seamcut.tables.delimited import fence_syntax, fenced_header_end
from seamcut.tables.pipes import PipeRows
from seamcut.tables.rows import CLEAN, Extent, RowEnd, Rows
from seamcut.text import Range, lazy_pattern

_OPENER = lazy_pattern(r"(`{3,}|~{3,})[ \t{.]{0,40}([\w+#-]{0,40})")


def fence_opener(text: str, block: Extent) -> re.Match[str]:
    """Return the opening marker and the language, as two groups."""
    opener = _OPENER.search(text, block.start, block.head_end)
    assert opener, "the scanner saw an opener on this line"
    return opener


def _is_csv(opener: re.Match[str], block: Extent) -> bool:
    return opener[2].lower() in ("csv", "tsv") and opener.start() == block.start


class _FenceRows(Rows):
    def head(self, text: str, block: Extent) -> Range:
        opener = fence_opener(text, block)
        is_csv = _is_csv(opener, block)
        return opener.start(), fenced_header_end(text, block) if is_csv else block.head_end

    def body_end(self, text: str, block: Extent) -> int:
        return text.rfind("\n", block.start, block.end) if block.closed else block.end

    def ends(self, text: str, block: Extent, low: int, high: int) -> list[RowEnd]:
        opener = fence_opener(text, block)
        if _is_csv(opener, block):
            rows = fence_syntax(text, block).rows(text, low)
            return [(CLEAN, end) for _, end in takewhile(lambda row: row[1] <= high, rows)]
        language, margin = language_named(opener[2]), opener.start() - block.start
        return code_row_ends(text, block, low, high, language, margin)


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
TABLE = table_kind("table", PipeRows())
HTML = BlockKind("html")  # It ends at a blank line.
RAW_HTML = BlockKind("html")  # A comment, a script or the like, which ends at its closer.
