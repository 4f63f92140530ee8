"""Judge a chunk's size, the same way for the preview and for `seamcut stats`."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from seamcut.chunk import Chunk
from seamcut.config import ChunkerConfig
from seamcut.cut.seen import MARKUP
from seamcut.size import token_limit

_BINS = 10


def is_swollen(chunk: Chunk) -> bool:
    """Say whether a chunk is over the limit only by markup that no reader sees."""
    return chunk.metadata.get("oversize_reason") == MARKUP


class Scale(NamedTuple):
    limit: int
    unit: str

    @classmethod
    def of(cls, config: ChunkerConfig) -> Scale:
        if tokens := token_limit(config):
            return cls(tokens.max_tokens, "tokens")
        return cls(config.max_chunk_size, "characters")

    def measure(self, chunk: Chunk) -> int:
        """Return a chunk's size. A swollen one counts as its embedding text, up to the limit."""
        if is_swollen(chunk):
            return min(len(chunk.text_for_embedding), self.limit)
        return int(chunk.metadata.get("token_count", chunk.size))

    def is_crumb(self, size: int, chunks_in_document: int) -> bool:
        """Say whether a chunk is under a tenth of the limit, and not its document's only one."""
        return chunks_in_document > 1 and size * 10 < self.limit

    def histogram(self, sizes: Counter[int]) -> list[dict[str, int]]:
        """Count the sizes in equal ranges up to the limit, and in one for whatever is above it."""
        tops = sorted({self.limit * step // _BINS for step in range(1, _BINS + 1)} - {0})
        if max(sizes, default=0) > self.limit:
            tops.append(max(sizes))
        starts = [0, *(top + 1 for top in tops)]
        return [
            {"from": low, "to": top, "count": sum(n for s, n in sizes.items() if low <= s <= top)}
            for low, top in zip(starts, tops, strict=False)
        ]
