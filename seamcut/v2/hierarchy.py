"""Link finished chunks into a tree by their `header_path`."""

from __future__ import annotations

import hashlib
import re
from itertools import chain, pairwise

from seamcut.chunk import Chunk
from seamcut.results import HierarchicalChunkingResult
from seamcut.v2.losses import warn_of

_HEADING = re.compile(r"^#{1,6}\s+.*", re.MULTILINE)
_BEGINS_AS_LINK = re.compile(r"(?:[^:]+:\s*)?https?://")
_URL = re.compile(r"https?://\S+")
_LEAF_TEXT = 100
_SUMMARY_SIZE = 200


class Tree(HierarchicalChunkingResult):
    def get_flat_chunks(self) -> list[Chunk]:
        """v2's leaves, which leave out a parent that has little text of its own."""
        warn_of(
            [
                f"lines {chunk.start_line}-{chunk.end_line}, a short section that has subsections"
                for chunk in self.chunks
                if not chunk.metadata["is_leaf"] and "is_root" not in chunk.metadata
            ]
        )
        return super().get_flat_chunks()


def build(chunks: list[Chunk], with_root: bool) -> Tree:
    """Add the tree's keys to the chunks."""
    if not chunks:
        return Tree([], "", "none")
    for index, chunk in enumerate(chunks):
        chunk.metadata["chunk_id"] = _id(chunk.content, index)
    root = _root(chunks) if with_root else None
    nodes = [root, *chunks] if root else chunks
    children = _link_parents(chunks, root)
    for siblings in children.values():
        for earlier, later in pairwise(siblings):
            earlier.metadata["next_sibling_id"] = later.metadata["chunk_id"]
            later.metadata["prev_sibling_id"] = earlier.metadata["chunk_id"]
    level, generation = 0, nodes[:1]
    while generation:
        for node in generation:
            node.metadata["hierarchy_level"] = level
        level += 1
        generation = [child for node in generation for child in children.get(id(node), ())]
    for node in nodes:
        node.metadata["is_leaf"] = id(node) not in children or _has_own_text(node)
    return Tree(nodes, nodes[0].metadata["chunk_id"], chunks[0].strategy)


def _id(text: str, index: int) -> str:
    return hashlib.sha256(f"{text[:50]}:{index}".encode("utf-8", "surrogatepass")).hexdigest()[:8]


def _link_parents(chunks: list[Chunk], root: Chunk | None) -> dict[int, list[Chunk]]:
    """Give the children of each parent, by its identity: the short ids can collide."""
    last_at = {path: chunk for chunk in chunks if (path := chunk.metadata["header_path"])}
    children: dict[int, list[Chunk]] = {}
    for chunk in chunks:
        segments = (chunk.metadata["header_path"] or "").strip("/").split("/")
        prefixes = ("/" + "/".join(segments[:n]) for n in range(len(segments) - 1, 0, -1))
        if parent := next((last_at[path] for path in prefixes if path in last_at), root):
            chunk.metadata["parent_id"] = parent.metadata["chunk_id"]
            parent.metadata.setdefault("children_ids", []).append(chunk.metadata["chunk_id"])
            children.setdefault(id(parent), []).append(chunk)
    return children


def _has_own_text(chunk: Chunk) -> bool:
    return len(" ".join(_HEADING.sub("", chunk.content.strip()).split())) > _LEAF_TEXT


def _root(chunks: list[Chunk]) -> Chunk:
    tops = [chunk.content for chunk in chunks if chunk.metadata.get("header_level") == 1]
    lines = (line.strip() for content in tops for line in content.split("\n"))
    title = next((line.lstrip("#").strip() for line in lines if line.startswith("#")), "Document")
    metadata = {
        "chunk_id": _id(title, -1),
        "content_type": "document",
        "header_path": "/",
        "header_level": 0,
        "parent_id": None,
        "children_ids": [],
        "hierarchy_level": 0,
        "is_root": True,
        "strategy": "hierarchical",
    }
    return Chunk(f"# {title}\n\n{_summary(chunks[0], tops)}", 1, chunks[-1].end_line, metadata)


def _summary(first: Chunk, tops: list[str]) -> str:
    is_preamble = first.metadata["content_type"] == "preamble"
    lines = first.content.strip().split("\n") if is_preamble else []
    pieces = tops[0].split("\n\n") if tops else []
    candidates = chain(lines, (piece for piece in pieces if not piece.lstrip().startswith("#")))
    return next((text for text in candidates if not _is_link(text.strip())), "")[:_SUMMARY_SIZE]


def _is_link(text: str) -> bool:
    url = _URL.search(text)
    return bool(_BEGINS_AS_LINK.match(text) or (url and len(url[0]) / len(text) > 0.6))
