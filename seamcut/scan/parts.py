"""The parts of one block, worked out only for the few blocks that need it."""

from __future__ import annotations

import re

from seamcut.scan.outline import FENCE, HTML_TABLE, Block

_OPENER = re.compile(r"(`{3,}|~{3,})[ \t{.]*([\w+#-]*)[^\n]*")
_HTML_HEADER = re.compile(
    r".*?(?:</thead>|</tr>(?!\s*(?:</thead>|<tr[^<>]*>\s*<th[\s>](?!.{0,300}?<td))))", re.I | re.S
)
_MAX_HTML_HEADER = 8000


def fence_opener(text: str, block: Block) -> re.Match[str]:
    """The opening line without any container's prefix. Groups: the marker and the language."""
    opener = _OPENER.search(text, block.start, block.head_end)
    assert opener, "the scanner saw an opener on this line"
    return opener


def head_end(text: str, block: Block) -> int:
    """Where the opener or header ends that the block's later pieces repeat; else its start."""
    if block.kind == HTML_TABLE:
        header = _HTML_HEADER.match(
            text, block.start, min(block.end, block.start + _MAX_HTML_HEADER)
        )
        return header.end() if header else block.start
    return block.head_end or block.start


def body_end(text: str, block: Block) -> int:
    """Where a fence's closing line begins; else the block's end."""
    if block.kind == FENCE and block.closed:
        return text.rfind("\n", block.start, block.end)
    return block.end
