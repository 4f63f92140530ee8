"""Arrange chunks in a tree: the document, its sections, and the chunks as leaves."""

from __future__ import annotations

import hashlib
import json
from collections import Counter, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from seamcut.chunk import PREAMBLE_PATH, Chunk, path_segment
from seamcut.config import ChunkerConfig
from seamcut.document import Document
from seamcut.pipeline import outline_of
from seamcut.read.formats import as_document
from seamcut.results import HierarchicalChunkingResult
from seamcut.scan import Outline, Section
from seamcut.text import with_lf

ID_DIGITS = 16
_STALE_KEYS = ("is_root", "prev_sibling_id", "next_sibling_id")


@dataclass
class _Branch:
    """The document or a section, while its children are gathered."""

    titles: list[str]
    path: str
    level: int
    children: list[_Branch | Chunk] = field(default_factory=list)
    leaves: list[Chunk] = field(default_factory=list)


class HierarchyBuilder:
    """Builds a document's tree. A section, and the document, hold all the text below them."""

    def __init__(self, include_document_summary: bool = True) -> None:
        self.include_document_summary = include_document_summary

    def build(
        self,
        chunks: Iterable[Chunk],
        original_text: str | Document,
        config: ChunkerConfig | None = None,
    ) -> HierarchicalChunkingResult:
        """Return every node, each before its children. The leaves are copies of `chunks`.

        `config` is the one that they were cut with, which decides what the headings are.
        """
        document = as_document(original_text)
        outline = outline_of(document, config or ChunkerConfig())
        return tree_of(chunks, document.text, outline, self.include_document_summary)


def tree_of(
    chunks: Iterable[Chunk], text: str, outline: Outline, has_root: bool
) -> HierarchicalChunkingResult:
    """Arrange the chunks of `text` by its outline. `has_root` adds a node for the document."""
    document = _gather(chunks, outline)
    if not document.leaves:
        return HierarchicalChunkingResult([], "", "none")
    # Chunks that were stripped of block ids, or cut from another text, are joined instead.
    source = text if all(_is_slice(chunk, text) for chunk in document.leaves) else ""
    root = _root(document, source) if has_root else None
    nodes = [root] if root else []
    nodes += _descendants(document, root, "", source)
    strategy = document.leaves[0].strategy
    return HierarchicalChunkingResult(nodes, nodes[0].metadata["chunk_id"], strategy)


def _is_slice(chunk: Chunk, text: str) -> bool:
    start, end = chunk.start_offset, chunk.end_offset
    return start is not None and end is not None and with_lf(text[start:end]) == chunk.content


def _headings(outline: Outline) -> Iterator[tuple[int, Section]]:
    """Yield each heading that has a title, with its line."""
    line, counted = 1, 0
    for section in outline.sections:
        line += outline.text.count("\n", counted, section.start)
        counted = section.start
        if section.path != (section.parent.path if section.parent else ""):
            yield line, section


def _place(chunk: Chunk) -> Iterator[tuple[list[str], str]]:
    """Yield the titles and the path of each section around a chunk, outermost first."""
    path = chunk.metadata.get("header_path") or ""
    titles = chunk.metadata.get("section_path")
    if titles is None:  # A chunk that was made elsewhere, such as by the v2 engine.
        titles = [] if path == PREAMBLE_PATH else [title for title in path.split("/") if title]
    path = ""
    for depth, title in enumerate(titles, 1):
        path += path_segment(title)
        yield list(titles[:depth]), path


def _gather(chunks: Iterable[Chunk], outline: Outline) -> _Branch:
    """Group the chunks by section. The headings tell apart two sections with the same path."""
    headings = deque(_headings(outline))
    levels: dict[str, int] = {}
    stack = [_Branch([], "", 0)]
    for chunk in chunks:
        opened = set()
        while headings and headings[0][0] <= chunk.end_line:
            _, section = headings.popleft()
            opened.add(section.path)
            levels[section.path] = section.level
        depth = 0
        for depth, (titles, path) in enumerate(_place(chunk), 1):
            if depth == len(stack) or stack[depth].titles != titles or path in opened:
                stack[depth:] = [_Branch(titles, path, levels.get(path, depth))]
                stack[depth - 1].children.append(stack[depth])
        del stack[depth + 1 :]
        stack[-1].children.append(chunk)
        for branch in stack:
            branch.leaves.append(chunk)
    return stack[0]


def _id(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:ID_DIGITS]


def _root(document: _Branch, text: str) -> Chunk:
    """Return the document's node. Its id comes from the first heading, so it survives edits."""
    title = next((c.titles[0] for c in document.children if isinstance(c, _Branch)), "")
    root = _whole(document, text, "document")
    root.metadata.update(_links(_id("document", title), None), is_root=True, is_leaf=False)
    return root


def _descendants(branch: _Branch, parent: Chunk | None, scope: str, text: str) -> list[Chunk]:
    """Return the nodes below a branch. Ids hash the title or text, its repeat count and `scope`."""
    nodes = []
    twins: Counter[tuple[str, str]] = Counter()
    for child in branch.children:
        if isinstance(child, Chunk):
            name, node = ("chunk", child.content), _copy(child)
        else:
            name, node = ("section", child.titles[-1]), _whole(child, text, "section")
        twins[name] += 1
        node_id = _id(scope, *name, twins[name])
        node.metadata.update(_links(node_id, parent), is_leaf=isinstance(child, Chunk))
        if parent:
            parent.metadata["children_ids"].append(node_id)
        nodes.append(node)
        if isinstance(child, _Branch):
            nodes += _descendants(child, node, node_id, text)
    return nodes


def _links(node_id: str, parent: Chunk | None) -> dict[str, Any]:
    return {
        "chunk_id": node_id,
        "parent_id": parent.metadata["chunk_id"] if parent else None,
        "children_ids": [],
        "hierarchy_level": parent.metadata["hierarchy_level"] + 1 if parent else 0,
    }


def _copy(chunk: Chunk) -> Chunk:
    """Return a copy without the links of another tree. Its embedding text stays lazy."""
    return Chunk(
        chunk.content,
        chunk.start_line,
        chunk.end_line,
        {key: value for key, value in chunk.metadata.items() if key not in _STALE_KEYS},
        chunk.start_offset,
        chunk.end_offset,
        lambda: chunk.text_for_embedding,
        chunk.chunker_version,
    )


def _whole(branch: _Branch, text: str, content_type: str) -> Chunk:
    """Return a node of the text from the first leaf to the last, or else of the leaves joined."""
    first, last = branch.leaves[0], branch.leaves[-1]
    start, end = first.start_offset, last.end_offset
    if start is not None and end is not None and start < end <= len(text):
        content = with_lf(text[start:end])
    else:
        start = end = None
        content = "\n\n".join(leaf.content for leaf in branch.leaves)
    metadata = {
        "strategy": first.strategy,
        "content_type": content_type,
        "header_path": branch.path,
        "section_path": branch.titles,
        "header_level": branch.level,
    }
    return Chunk(content, first.start_line, last.end_line, metadata, start, end)
