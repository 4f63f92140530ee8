"""Two sizes of chunk: small ones to search, and the sections that they lead back to."""

from __future__ import annotations

from typing import Any, NamedTuple

from seamcut.chunk import Chunk
from seamcut.config import ChunkerConfig, config_from_settings
from seamcut.config.checks import invalid, quoted
from seamcut.pipeline import cut_nested, cut_text
from seamcut.scan.formats.languages import language_of_file
from seamcut.text import with_lf

PARENT_MODES = ("paragraph", "full-doc")
PARENT_SIZE, CHILD_SIZE = 4096, 384


class ParentChunk(NamedTuple):
    """A parent is read as its `content`. Each child is embedded as its `text_for_embedding`."""

    parent: Chunk
    children: list[Chunk]

    def to_dict(self) -> dict[str, Any]:
        """One item of Dify's `parent_child_chunks`."""
        return {
            "parent_content": self.parent.content,
            "child_contents": [child.text_for_embedding for child in self.children],
        }


def _sizes(parent: int | None, child: int | None, is_whole: bool) -> tuple[int, int]:
    """The size that was left alone gives way to the one that was set."""
    for key, size in (("parent_size", parent), ("child_size", child)):
        if size is not None and (type(size) is not int or size < 1):
            raise invalid(key, "a positive whole number", quoted(size))
    if parent is None or is_whole:
        child = child or CHILD_SIZE
        return (PARENT_SIZE if child <= PARENT_SIZE else 2 * child), child
    if child is None:
        return parent, CHILD_SIZE if parent >= CHILD_SIZE else max(parent // 2, 1)
    if child > parent:
        raise invalid("child_size", f"at most parent_size ({parent})", child)
    return parent, child


def _config(size: int, **settings: Any) -> ChunkerConfig:
    limits = {"max_chunk_size": size, "hard_limit": True, "overlap_size": 0}
    return config_from_settings(limits | settings)


def _whole_document(text: str, children: list[Chunk]) -> list[tuple[Chunk, list[Chunk]]]:
    if not children:
        return []
    first, last = children[0], children[-1]
    start, end = first.start_offset, last.end_offset
    content = with_lf(text[start:end])
    metadata = {"chunk_index": 0, "total_chunks": 1, "header_path": "", "section_path": []}
    return [(Chunk(content, first.start_line, last.end_line, metadata, start, end), children)]


def chunk_parent_child(
    text: str,
    parent_size: int | None = None,
    child_size: int | None = None,
    parent_mode: str = "paragraph",
    max_split_level: int = 6,
    *,
    name: str = "",
) -> list[ParentChunk]:
    """Cut a text into sections (4096 characters), and each into children (384) that cover it.

    Both sizes are hard limits on `content`. Headings down to `max_split_level` start a parent;
    with `parent_mode="full-doc"`, the whole text is the only one. A child in which a reader would
    see nothing is left out, and so is a parent that has no other. `name` is the file's, whose
    extension may show that it is source code.
    """
    if parent_mode not in PARENT_MODES:
        raise invalid("parent_mode", " or ".join(PARENT_MODES), quoted(parent_mode))
    is_whole = parent_mode == "full-doc"
    parent_size, child_size = _sizes(parent_size, child_size, is_whole)
    sections = _config(
        parent_size,
        min_chunk_size=1,
        strategy_override="structural",
        max_split_level=max_split_level,
    )
    language = language_of_file(name)
    if is_whole:
        families = _whole_document(text, cut_text(text, _config(child_size), None, language))
    else:
        families = cut_nested(text, sections, _config(child_size), language)
    return [
        ParentChunk(parent, visible)
        for parent, children in families
        if (visible := [child for child in children if child.text_for_embedding])
    ]
