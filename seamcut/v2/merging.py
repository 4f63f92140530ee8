"""Merge small chunks into their neighbours."""

from __future__ import annotations

from typing import Any

from seamcut.chunk import PREAMBLE_PATH, Chunk
from seamcut.config import ChunkerConfig

_SHORT_SECTION = 150


def detected_type(content: str) -> str:
    is_table = "|" in content and "---" in content
    if "```" in content:
        return "mixed" if is_table else "code"
    return "table" if is_table else "text"


def merge_small(chunks: list[Chunk], config: ChunkerConfig) -> list[Chunk]:
    if len(chunks) < 2:
        return chunks
    pending = _merge_short_sections(chunks)[::-1]
    merged: list[Chunk] = []
    while pending:
        chunk = pending.pop()
        if len(chunk.content) >= config.min_chunk_size:
            merged.append(chunk)
        elif merged and _may_merge(merged[-1], chunk, config):
            merged[-1] = _retyped(merged[-1], chunk, merged[-1].metadata)
        elif pending and _may_merge(chunk, pending[-1], config):
            pending[-1] = _retyped(chunk, pending[-1], pending[-1].metadata)
        else:
            if not _has_substance(chunk):
                chunk.metadata.update(small_chunk=True, small_chunk_reason="cannot_merge")
            merged.append(chunk)
    return merged


def _merge_short_sections(chunks: list[Chunk]) -> list[Chunk]:
    """A short section takes in the next chunk under its path, whatever the resulting size."""
    merged: list[Chunk] = []
    is_short = False
    for chunk in chunks:
        if is_short and f"{_path(chunk)}/".startswith(f"{_path(merged[-1])}/"):
            metadata = merged[-1].metadata
            if "section_tags" in chunk.metadata:
                metadata["section_tags"] += chunk.metadata["section_tags"]
            merged[-1] = _joined(merged[-1], chunk, metadata)
            is_short = False
        else:
            merged.append(chunk)
            is_short = chunk.metadata.get("header_level") in (1, 2) and chunk.size < _SHORT_SECTION
    return merged


def _path(chunk: Chunk) -> str:
    return str(chunk.metadata.get("header_path", ""))


def _area(chunk: Chunk) -> list[str] | None:
    path = _path(chunk)
    return None if path == PREAMBLE_PATH else path.strip("/").split("/")[:2]


def _may_merge(earlier: Chunk, later: Chunk, config: ChunkerConfig) -> bool:
    return (
        len(earlier.content) + len(later.content) <= config.max_chunk_size
        and earlier.metadata.get("content_type") != "preamble"
        and (_path(earlier) == _path(later) or _area(earlier) == _area(later))
    )


def _joined(earlier: Chunk, later: Chunk, metadata: dict[str, Any]) -> Chunk:
    content = f"{earlier.content}\n\n{later.content}"
    return Chunk(content, earlier.start_line, later.end_line, metadata)


def _retyped(earlier: Chunk, later: Chunk, metadata: dict[str, Any]) -> Chunk:
    chunk = _joined(earlier, later, metadata)
    types = (earlier.metadata.get("content_type"), later.metadata.get("content_type"))
    if "code" in types or "table" in types:
        metadata["content_type"] = detected_type(chunk.content)
    return chunk


def _has_substance(chunk: Chunk) -> bool:
    if chunk.metadata.get("header_level") in (2, 3) or chunk.content.count("\n\n") >= 2:
        return True
    body = [line for line in chunk.content.split("\n") if not line.lstrip().startswith("#")]
    return sum(bool(line.strip()) for line in body) >= 3 or len("\n".join(body).strip()) > 100
