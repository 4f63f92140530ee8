"""Take out of a span what the scanner found to be hidden from a reader."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right

from seamcut.scan import Block, Outline
from seamcut.scan.inline import is_padded, without_padding

_BLANK_LINES = re.compile(r"\n\s*\n\s*\n")


def _less(outline: Outline, start: int, end: int, edges: list[int]) -> str:
    """The slice without the ranges between `edges`. A form feed or the like leaves a space."""
    seen, text, stand_ins = "", outline.text, outline.stand_ins
    for index in range(bisect_right(edges, start) & ~1, bisect_left(edges, end), 2):
        first, last = edges[index], edges[index + 1]
        seen += text[start:first]
        if first >= start and first in stand_ins:
            seen += stand_ins[first]
        elif last - first == 1 and text[first].isspace():
            seen += " "
        start = last
    return seen + text[start:end]


def content_of(outline: Outline, start: int, end: int) -> str:
    """A chunk's `content`: the slice, less what a setting has stripped."""
    text, stripped = outline.text, outline.stripped
    return _less(outline, start, end, stripped) if stripped else text[start:end]


def _prose(outline: Outline, start: int, end: int) -> str:
    """Where something is taken out, the blank lines around it become one."""
    seen = _less(outline, start, end, outline.hidden)
    return _BLANK_LINES.sub("\n\n", seen) if len(seen) < end - start else seen


def _rows(outline: Outline, start: int, end: int) -> str:
    seen = _prose(outline, start, end)
    return without_padding(seen) if is_padded(seen) else seen


def shown(outline: Outline, start: int, end: int) -> str:
    """What a reader sees of a span."""
    return shown_of(outline, start, end, outline.text[start:end], outline.blocks_in(start, end))


def shown_of(outline: Outline, start: int, end: int, whole: str, blocks: list[Block]) -> str:
    """As `shown`, given the span's slice and blocks. Most often it returns that very slice."""
    text, hidden = outline.text, outline.hidden
    index = bisect_right(hidden, start)
    if not (index % 2 or (index < len(hidden) and hidden[index] < end)):
        for block in blocks:
            if block.kind.content_type == "table" and is_padded(whole):
                break
        else:
            return "" if whole.isspace() else whole
    # Code and tables are taken by themselves, and the prose between them.
    seen, at = "", start
    for block in blocks:
        if block.kind.verbatim or block.kind.content_type == "table":
            first = block.start if block.start > start else start
            last = block.end if block.end < end else end
            piece = text[first:last] if block.kind.verbatim else _rows(outline, first, last)
            seen += _prose(outline, at, first) + piece
            at = last
    seen += _prose(outline, at, end)
    return seen if len(seen) == end - start and not seen.isspace() else seen.rstrip().lstrip("\n")
