"""Add overlap and the last keys. Their order is part of the stored bytes."""

from __future__ import annotations

from itertools import pairwise

from seamcut.chunk import Chunk
from seamcut.config import ChunkerConfig
from seamcut.v2.cutter import REASONS
from seamcut.v2.merging import detected_type

_REASON_OF_TYPE = {**REASONS, "mixed": REASONS["code"], "text": "section_integrity"}


def add_overlap(chunks: list[Chunk], config: ChunkerConfig) -> None:
    if config.overlap_size <= 0:
        return
    for earlier, later in pairwise(chunks):
        # An allowance of 0 gives the whole of the earlier chunk, and none of the later.
        tail = earlier.content[-_allowance(earlier, config) :]
        if 0 < (space := tail.find(" ")) < len(tail) // 2:
            tail = tail[space + 1 :]
        head = later.content[: _allowance(later, config)]
        if (space := head.rfind(" ")) > len(head) // 2:
            head = head[:space]
        later.metadata.update(previous_content=tail, overlap_size=len(tail))
        earlier.metadata["next_content"] = head


def _allowance(chunk: Chunk, config: ChunkerConfig) -> int:
    return min(config.overlap_size, int(len(chunk.content) * config.overlap_cap_ratio))


def describe(chunks: list[Chunk], sizing: dict[str, float]) -> None:
    for index, chunk in enumerate(chunks):
        metadata = chunk.metadata
        metadata["chunk_index"] = index
        if "content_type" not in metadata:
            metadata["content_type"] = detected_type(chunk.content)
        metadata["has_code"] = "```" in chunk.content
        metadata.setdefault("header_path", [])
        metadata.update(sizing)


def flag_oversize(chunks: list[Chunk], config: ChunkerConfig) -> None:
    for chunk in chunks:
        if len(chunk.content) > config.max_chunk_size and "allow_oversize" not in chunk.metadata:
            reason = _REASON_OF_TYPE[detected_type(chunk.content)]
            chunk.metadata.update(allow_oversize=True, oversize_reason=reason)
