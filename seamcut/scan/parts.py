"""The parts of one block, worked out only for the few blocks that need it."""

from __future__ import annotations

import re

from seamcut.scan.outline import FENCE, HTML_TABLE, TABLE, Block

_OPENER = re.compile(r"(`{3,}|~{3,})[ \t{.]*([\w+#-]*)[^\n]*")
_MAX_HTML_HEADER = 8000
_MAX_HEADER_ROWS = 4
_THEAD_END = re.compile(r"</thead>", re.I)
_ROW_END = re.compile(r"</tr>", re.I)
_CELL = re.compile(r"<t([dh])[\s>]", re.I)
_ROWSPAN = re.compile(r"""rowspan=["']?([0-9]{1,4})""", re.I)


def fence_opener(text: str, block: Block) -> re.Match[str]:
    """The opening line without any container's prefix. Groups: the marker and the language."""
    opener = _OPENER.search(text, block.start, block.head_end)
    assert opener, "the scanner saw an opener on this line"
    return opener


def rows_spanned(html_row: str) -> int:
    return max(map(int, _ROWSPAN.findall(html_row)), default=1)


def _html_head_end(text: str, block: Block) -> int:
    """Converters write no `<thead>`, so the header is the first row and those that it implies."""
    limit = min(block.end, block.start + _MAX_HTML_HEADER)
    if thead := _THEAD_END.search(text, block.start, limit):
        return thead.end()
    end, owed = block.start, 1
    for _ in range(_MAX_HEADER_ROWS):
        row_end = _ROW_END.search(text, end, limit)
        if not row_end:
            break
        row = text[end : row_end.end()].lower()
        cells = _CELL.findall(row)
        if owed < 1 and "d" in cells:
            break
        is_title = len(cells) == 1 and "colspan" in row
        end, owed = row_end.end(), max(owed, 1 + is_title, rows_spanned(row)) - 1
    return end


def head_end(text: str, block: Block) -> int:
    """Where the opener or header ends that the block's later pieces repeat; else its start."""
    if block.kind == HTML_TABLE:
        return _html_head_end(text, block)
    # MarkItDown writes an empty header, and the names of the columns in the first row.
    if block.kind == TABLE and not text[block.start : block.head_end].strip("|-: >\n\t"):
        return max(text.find("\n", block.head_end + 1, block.end), block.head_end)
    return block.head_end or block.start


def body_end(text: str, block: Block) -> int:
    """Where a fence's closing line begins; else the block's end."""
    if block.kind == FENCE and block.closed:
        return text.rfind("\n", block.start, block.end)
    return block.end
