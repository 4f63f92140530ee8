"""What a run made, and how its chunk sizes are spread."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import Any

from seamcut.chunk import Chunk
from seamcut.config import ChunkerConfig


@dataclass
class ChunkingResult:
    """One document's chunks. `processing_time` is in seconds."""

    chunks: list[Chunk]
    strategy_used: str
    processing_time: float = 0.0
    total_chars: int = 0
    total_lines: int = 0

    @property
    def chunk_count(self) -> int:
        return len(self.chunks)

    def to_dict(self) -> dict[str, Any]:
        return {
            "chunks": [chunk.to_dict() for chunk in self.chunks],
            "strategy_used": self.strategy_used,
            "processing_time": self.processing_time,
            "total_chars": self.total_chars,
            "total_lines": self.total_lines,
            "chunk_count": self.chunk_count,
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> ChunkingResult:
        """Rebuild what `to_dict` gave. Only `chunks` is required."""
        if not isinstance(data, Mapping) or not isinstance(data.get("chunks"), list):
            raise ValueError("a chunking result must be an object with a list of chunks")
        return cls(
            [Chunk.from_dict(chunk) for chunk in data["chunks"]],
            data.get("strategy_used", "unknown"),
            data.get("processing_time", 0.0),
            data.get("total_chars", 0),
            data.get("total_lines", 0),
        )


@dataclass
class ChunkingMetrics:
    """Chunk sizes in characters. `std_dev_size` is the population's standard deviation."""

    total_chunks: int
    avg_chunk_size: float
    std_dev_size: float
    min_size: int
    max_size: int
    undersize_count: int
    oversize_count: int

    @classmethod
    def from_chunks(
        cls,
        chunks: Iterable[Chunk],
        min_size: int = ChunkerConfig.min_chunk_size,
        max_size: int = ChunkerConfig.max_chunk_size,
    ) -> ChunkingMetrics:
        """Count as undersize what is below `min_size`, and as oversize what is above `max_size`.

        For chunks cut under a token limit, `min_size` is in tokens and none is oversize.
        """
        sized = [(chunk.size, chunk.metadata.get("token_count")) for chunk in chunks]
        sizes = [size for size, _ in sized]
        if not sizes:
            return cls(0, 0.0, 0.0, 0, 0, 0, 0)
        mean = sum(sizes) / len(sizes)
        return cls(
            total_chunks=len(sizes),
            avg_chunk_size=mean,
            std_dev_size=math.sqrt(sum((size - mean) ** 2 for size in sizes) / len(sizes)),
            min_size=min(sizes),
            max_size=max(sizes),
            undersize_count=sum((tokens or size) < min_size for size, tokens in sized),
            oversize_count=sum(size > max_size and tokens is None for size, tokens in sized),
        )

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)
