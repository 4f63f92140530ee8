"""Judge a chunk's size, the same way for the preview and for `seamcut stats`."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

from seamcut.chunk import Chunk
from seamcut.config import ChunkerConfig

_BINS = 10


def size_of(chunk: Chunk) -> int:
    """Tokens under a token limit, else characters."""
    return int(chunk.metadata.get("token_count", chunk.size))


class Scale(NamedTuple):
    limit: int
    unit: str

    @classmethod
    def of(cls, config: ChunkerConfig) -> Scale:
        from seamcut.size import token_limit

        if tokens := token_limit(config):
            return cls(tokens.max_tokens, "tokens")
        return cls(config.max_chunk_size, "characters")

    def is_crumb(self, size: int, chunks_in_document: int) -> bool:
        """Under a tenth of the limit. A short document's only chunk could be no larger."""
        return chunks_in_document > 1 and size * 10 < self.limit

    def histogram(self, sizes: Counter[int]) -> list[dict[str, int]]:
        """Equal ranges up to the limit, and one for whatever is above it."""
        tops = sorted({self.limit * step // _BINS for step in range(1, _BINS + 1)} - {0})
        if max(sizes, default=0) > self.limit:
            tops.append(max(sizes))
        starts = [0, *(top + 1 for top in tops)]
        return [
            {"from": low, "to": top, "count": sum(n for s, n in sizes.items() if low <= s <= top)}
            for low, top in zip(starts, tops, strict=False)
        ]
