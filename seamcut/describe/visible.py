"""Take out of a span what the scanner found to be hidden from a reader."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from seamcut.scan import Block, Outline

_PADDING = re.compile(r"(?<=[ ]) +|(?<=---)-+")
_BLANK_LINES = re.compile(r"\n\s*\n\s*\n")


def _is_padded(rows: str) -> bool:
    return "        " in rows or "----------------" in rows


def _less(text: str, start: int, end: int, edges: list[int]) -> str:
    """The slice without the ranges between `edges`. One that is whitespace leaves a space."""
    pieces = []
    for index in range(bisect_right(edges, start) & ~1, bisect_left(edges, end), 2):
        first, last = edges[index], edges[index + 1]
        pieces.append(text[start:first])
        if last - first == 1 and text[first].isspace():
            pieces.append(" ")
        start = last
    pieces.append(text[start:end])
    return "".join(pieces)


def content_of(outline: Outline, start: int, end: int) -> str:
    """A chunk's `content`: the slice, less what a setting has stripped."""
    text, stripped = outline.text, outline.stripped
    return _less(text, start, end, stripped) if stripped else text[start:end]


def _stretches(blocks: list[Block], start: int, end: int) -> Iterator[tuple[int, int, str]]:
    """The span in stretches of code, of tables and of the rest."""
    for block in blocks:
        if block.kind.verbatim or block.kind.content_type == "table":
            yield start, max(block.start, start), ""
            yield max(block.start, start), min(block.end, end), block.kind.content_type
            start = min(block.end, end)
    yield start, end, ""


def shown(outline: Outline, start: int, end: int) -> str:
    """What a reader sees of a span."""
    return shown_of(outline, start, end, outline.text[start:end], outline.blocks_in(start, end))


def shown_of(outline: Outline, start: int, end: int, whole: str, blocks: list[Block]) -> str:
    """As `shown`, given the span's slice and blocks. Most often it returns that very slice."""
    text, hidden = outline.text, outline.hidden
    index = bisect_right(hidden, start)
    if not (index % 2 or (index < len(hidden) and hidden[index] < end)):
        for block in blocks:
            if block.kind.content_type == "table" and _is_padded(whole):
                break
        else:
            return "" if whole.isspace() else whole
    pieces = []
    for first, last, content_type in _stretches(blocks, start, end):
        piece = _less(text, first, last, hidden)
        if len(piece) < last - first:
            piece = _BLANK_LINES.sub("\n\n", piece)
        is_padded = content_type == "table" and _is_padded(piece)
        pieces.append(_PADDING.sub("", piece) if is_padded else piece)
    seen = "".join(pieces)
    return seen if len(seen) == end - start and not seen.isspace() else seen.rstrip().lstrip("\n")
