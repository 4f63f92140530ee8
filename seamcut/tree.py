"""Chunks linked into a tree: the hierarchical result of both engines."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from seamcut.chunk import Chunk

PREVIEW_SIZE = 100


@dataclass
class HierarchicalChunkingResult:
    """Every node of a document's tree, linked by the ids in its metadata.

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
        """The parent first, the root last."""
        ancestors: dict[str, Chunk] = {}
        # The v2 engine's short ids can collide and so close a loop.
        while (parent := self.get_parent(chunk_id)) and _id(parent) not in ancestors:
            chunk_id = _id(parent)
            ancestors[chunk_id] = parent
        return list(ancestors.values())

    def get_siblings(self, chunk_id: str) -> list[Chunk]:
        """The children of the chunk's parent, itself included."""
        if parent := self.get_parent(chunk_id):
            return self.get_children(_id(parent))
        if not (chunk := self.get_chunk(chunk_id)):
            return []
        return list(self._tops) if _is_top(chunk) else [chunk]

    def get_by_level(self, level: int) -> list[Chunk]:
        """The nodes whose `hierarchy_level` is `level`; the document's is 0."""
        return [chunk for chunk in self.chunks if chunk.metadata.get("hierarchy_level") == level]

    def get_flat_chunks(self) -> list[Chunk]:
        """The leaves, in document order."""
        return [chunk for chunk in self.chunks if chunk.metadata.get("is_leaf")]

    def to_tree_dict(self) -> dict[str, Any]:
        """The tree as nested dicts that JSON can hold; empty when there are no chunks.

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
    """With no root, the v2 engine leaves out `parent_id`, and its tree is the first chunk's."""
    return chunk.metadata.get("parent_id", "") is None
