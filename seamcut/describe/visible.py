"""Take out of a span what the scanner found to be hidden from a reader."""

from __future__ import annotations

from bisect import bisect_right

from seamcut.scan import Block, Outline
from seamcut.scan.inline import without_padding
from seamcut.text import lazy_pattern

_BLANK_LINES = lazy_pattern(r"\n\s*\n\s*\n")


def _less(outline: Outline, start: int, end: int, edges: list[int]) -> str:
    """Return the slice without the ranges between `edges`. A form feed or the like leaves a
    space."""
    pieces, text, stand_ins = [], outline.text, outline.stand_ins
    index, count = bisect_right(edges, start) & ~1, len(edges)
    while index < count and (first := edges[index]) < end:
        last = edges[index + 1]
        pieces.append(text[start:first])
        if first in stand_ins:
            pieces.append(stand_ins[first] if first >= start else "")
        elif last - first == 1 and text[first].isspace():
            pieces.append(" ")
        start, index = last, index + 2
    pieces.append(text[start:end])
    return "".join(pieces)


def content_of(outline: Outline, start: int, end: int) -> str:
    """Return a chunk's `content`: the slice, less what a setting has stripped."""
    text, stripped = outline.text, outline.stripped
    return _less(outline, start, end, stripped) if stripped else text[start:end]


def _prose(outline: Outline, start: int, end: int) -> str:
    """Return what is seen of prose. Blank lines around a hidden range become one."""
    seen = _less(outline, start, end, outline.hidden)
    return _BLANK_LINES.sub("\n\n", seen) if len(seen) < end - start else seen


def _tidied(outline: Outline, start: int, end: int, blocks: list[Block]) -> str:
    """Code keeps its blank lines, tables lose their padding, and prose lies between them."""
    seen, at = "", start
    for block in blocks:
        if block.kind.verbatim or block.kind.content_type == "table":
            first, last = max(block.start, start), min(block.end, end)
            piece = _less(outline, first, last, outline.hidden)
            seen += _prose(outline, at, first)
            seen += piece if block.kind.verbatim else without_padding(piece)
            at = last
    return seen + _prose(outline, at, end)


def shown(outline: Outline, start: int, end: int) -> str:
    """Return what a reader sees of a span."""
    return shown_of(outline, start, end, outline.text[start:end], outline.blocks_in(start, end))


def shown_of(outline: Outline, start: int, end: int, whole: str, blocks: list[Block]) -> str:
    """Do as `shown`, given the span's slice and blocks. With nothing hidden, it is that slice."""
    hidden, seen = outline.hidden, whole
    index = bisect_right(hidden, start)
    is_untidy = False
    if index % 2 or (index < len(hidden) and hidden[index] < end):
        seen = _less(outline, start, end, hidden)
        is_untidy = bool(_BLANK_LINES.search(seen))
    if blocks and not is_untidy and "|" in seen and "  " in seen:
        is_untidy = any(block.kind.content_type == "table" for block in blocks)
    if is_untidy:
        seen = _tidied(outline, start, end, blocks)
    if len(seen) == end - start and not seen.isspace():
        return seen
    return seen.rstrip().lstrip("\n")
