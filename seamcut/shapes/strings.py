"""Give chunks as plain strings with the overlap inside, for a store that keeps nothing else."""

from __future__ import annotations

from dataclasses import replace
from itertools import tee
from typing import NamedTuple

from seamcut.chunk import Chunk
from seamcut.config import ChunkerConfig
from seamcut.cut.semantic import Embed
from seamcut.describe.visible import shown
from seamcut.document import Document
from seamcut.pipeline import Cutting, outline_of, plan_for
from seamcut.plan import overlap_of
from seamcut.read.formats import as_document
from seamcut.text import tail_of

_CHARS_PER_TOKEN = 3  # A guess at the room that an overlap needs; the result is measured.


class ChunkString(NamedTuple):
    chunk: Chunk
    text: str  # Empty if the chunk has nothing to embed.


def _with_room(config: ChunkerConfig, overlap: int) -> ChunkerConfig:
    """Return the config with its maximum lowered by the overlap, if the limit is hard."""
    if not (overlap and config.hard_limit):
        return config
    most = max(config.max_chunk_size - overlap - 1, (config.max_chunk_size + 1) // 2)
    target = config.target_chunk_size
    return replace(
        config,
        max_chunk_size=most,
        overlap_size=min(overlap, most - 1),
        target_chunk_size=target and min(target, most),
    )


def cut_strings(
    text: str | Document,
    config: ChunkerConfig,
    *,
    include_context: bool = True,
    embed: Embed | None = None,
    name: str = "",
    title: str | None = None,
) -> list[ChunkString]:
    """Return each chunk's embedding text, or its content, with the tail of the chunk before ahead
    of the content. Hard and token limits hold for the whole string.

    `name` and `title` are those of `MarkdownChunker.chunk`.
    """
    document, overlap = as_document(text, name, title), overlap_of(config)
    plan = plan_for(document, _with_room(config, overlap), embed)
    if limit := plan.limit:
        room = overlap and min(overlap // _CHARS_PER_TOKEN + 1, plan.max_size // 4)
        plan = plan._replace(max_size=plan.max_size - room, measures_content=not include_context)
    outline = outline_of(document, config)
    # The source of a web page is no text to embed, so it is what is seen that goes without context.
    is_markup = outline.facts.is_markup
    cutting = Cutting(plan, outline)

    spans, described = tee(cutting.spans())
    strings, previous = [], ""
    for (chunk, (head, body)), span in zip(
        cutting.described(document.text, described), spans, strict=True
    ):
        if body and not include_context:
            head, body = "", shown(outline, *span[:2]) if is_markup else chunk.content
        size = len(body) if is_markup else chunk.size
        room = min(overlap, config.max_chunk_size - size - 1) if config.hard_limit else overlap
        tail = tail_of(previous, max(room, 0), config.overlap_cap_ratio) if body else ""
        # A heading stays where it stands, or the end of the section before would come under it.
        above, below = cutting.context.parts(*span[:2], 0) if tail and head else (head, body)
        while tail and limit and not limit.fits(f"{above}{tail}\n{below}"):
            tail = tail_of(tail, len(tail) * 3 // 4)
        strings.append(ChunkString(chunk, f"{above}{tail}\n{below}" if tail else head + body))
        previous = body
    return strings
