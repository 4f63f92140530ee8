"""The strategy `fallback`: whole blocks, and paragraphs between them."""

from __future__ import annotations

from functools import partial

from seamcut.chunk import Chunk
from seamcut.v2.cutter import Cutter


def split(cutter: Cutter) -> list[Chunk]:
    blocks = ((block, cutter.block(block)) for block in cutter.document.atomic_blocks)
    return cutter.walk(blocks, 1, cutter.document.last_line, partial(_paragraphs, cutter))


def _paragraphs(cutter: Cutter, first: int, last: int) -> list[Chunk]:
    batches: list[list[str]] = []
    starts = []
    size, line = 0, first
    for piece in cutter.document.span(first, last).split("\n\n"):
        if piece.strip():
            if not batches or size + len(piece) + 2 > cutter.config.max_chunk_size:
                starts.append(line if batches else first)
                batches.append([])
                size = 0
            batches[-1].append(piece)
            size += len(piece) + 2
        line += piece.count("\n") + 2
    starts.append(last + 2)  # The last chunk ends one line past the text.
    return [
        cutter.chunk("\n\n".join(batch).rstrip(), starts[i], starts[i + 1] - 1, content_type="text")
        for i, batch in enumerate(batches)
    ]
