"""Define what a run returns beside a list of chunks: a result, its metrics, or a tree."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from typing import Any

from seamcut.chunk import Chunk
from seamcut.config import ChunkerConfig

PREVIEW_SIZE = 100


@dataclass
class ChunkingResult:
    """Hold one document's chunks. `processing_time` is in seconds."""

    chunks: list[Chunk]
    strategy_used: str
    processing_time: float = 0.0
    total_chars: int = 0
    total_lines: int = 0

    @property
    def chunk_count(self) -> int:
        return len(self.chunks)

    def to_dict(self) -> dict[str, Any]:
        chunks = [chunk.to_dict() for chunk in self.chunks]
        return {**vars(self), "chunks": chunks, "chunk_count": self.chunk_count}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> ChunkingResult:
        """Rebuild what `to_dict` gave. Only `chunks` is required."""
        if not isinstance(data, Mapping) or not isinstance(data.get("chunks"), list):
            raise ValueError("a chunking result must be an object with a list of chunks")
        chunks = [Chunk.from_dict(chunk) for chunk in data["chunks"]]
        known = {k: data[k] for k in ("processing_time", "total_chars", "total_lines") if k in data}
        return cls(chunks, data.get("strategy_used", "unknown"), **known)


@dataclass
class ChunkingMetrics:
    """Sum up chunk sizes in characters. `std_dev_size` is the population's standard deviation."""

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


@dataclass
class HierarchicalChunkingResult:
    """Hold every node of a document's tree, linked by the ids in its metadata.

    An unknown id gives `None` or an empty list. `root_id` is empty when there are no chunks.
    """

    chunks: list[Chunk]
    root_id: str
    strategy_used: str

    def __post_init__(self) -> None:
        self._by_id = {chunk.metadata["chunk_id"]: chunk for chunk in self.chunks}
        self._tops = [chunk for chunk in self.chunks if _is_top(chunk)] or self.chunks[:1]

    def get_chunk(self, chunk_id: str) -> Chunk | None:
        return self._by_id.get(chunk_id)

    def get_parent(self, chunk_id: str) -> Chunk | None:
        chunk = self._by_id.get(chunk_id)
        return self._by_id.get(chunk.metadata.get("parent_id")) if chunk else None

    def get_children(self, chunk_id: str) -> list[Chunk]:
        chunk = self._by_id.get(chunk_id)
        ids = chunk.metadata.get("children_ids", ()) if chunk else ()
        return [self._by_id[child] for child in ids if child in self._by_id]

    def get_ancestors(self, chunk_id: str) -> list[Chunk]:
        """Return the nodes above a chunk: the parent first, the root last."""
        ancestors: dict[str, Chunk] = {}
        # The v2 engine's short ids can collide and so close a loop.
        while (parent := self.get_parent(chunk_id)) and _id(parent) not in ancestors:
            chunk_id = _id(parent)
            ancestors[chunk_id] = parent
        return list(ancestors.values())

    def get_siblings(self, chunk_id: str) -> list[Chunk]:
        """Return the children of the chunk's parent, itself included."""
        if parent := self.get_parent(chunk_id):
            return self.get_children(_id(parent))
        if not (chunk := self.get_chunk(chunk_id)):
            return []
        return list(self._tops) if _is_top(chunk) else [chunk]

    def get_by_level(self, level: int) -> list[Chunk]:
        """Return the nodes whose `hierarchy_level` is `level`; the document's is 0."""
        return [chunk for chunk in self.chunks if chunk.metadata.get("hierarchy_level") == level]

    def get_flat_chunks(self) -> list[Chunk]:
        """Return the leaves, in document order."""
        return [chunk for chunk in self.chunks if chunk.metadata.get("is_leaf")]

    def to_tree_dict(self) -> dict[str, Any]:
        """Return the tree as nested dicts that JSON can hold; empty when there are no chunks.

        Several top nodes, as a tree with no document node has, go under one whose `id` is None.
        """
        seen: set[str] = set()
        tops = [self._branch(chunk, seen) for chunk in self._tops]
        if len(tops) < 2:
            return tops[0] if tops else {}
        return {"id": None, "content_preview": "", "header_path": "", "level": 0, "children": tops}

    def _branch(self, chunk: Chunk, seen: set[str]) -> dict[str, Any]:
        seen.add(_id(chunk))
        children = [child for child in self.get_children(_id(chunk)) if _id(child) not in seen]
        more = "..." if chunk.size > PREVIEW_SIZE else ""
        return {
            "id": _id(chunk),
            "content_preview": chunk.content[:PREVIEW_SIZE] + more,
            "header_path": chunk.metadata.get("header_path", ""),
            "level": chunk.metadata.get("hierarchy_level", 0),
            "children": [self._branch(child, seen) for child in children],
        }


def _id(chunk: Chunk) -> str:
    return str(chunk.metadata["chunk_id"])


def _is_top(chunk: Chunk) -> bool:
    """Say whether a node's `parent_id` is None. With no root, the v2 engine leaves that key out."""
    return chunk.metadata.get("parent_id", "") is None
