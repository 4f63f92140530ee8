"""Give chunks as plain strings with the overlap inside, for a store that keeps nothing else."""

from __future__ import annotations

from dataclasses import replace
from itertools import tee
from typing import NamedTuple

from seamcut.chunk import Chunk
from seamcut.config import ChunkerConfig
from seamcut.cut.semantic import Embed
from seamcut.document import Document
from seamcut.pipeline import Cutting, outline_of, plan_for
from seamcut.plan import overlap_of
from seamcut.read.formats import as_document
from seamcut.scan.images import past_images
from seamcut.shapes.bare_text import BareText
from seamcut.tables.gfm import clear_tail, set_apart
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
        plan = plan._replace(max_size=plan.max_size - room)
    outline = outline_of(document, config)
    is_markup, keeps_dashes = outline.facts.is_markup, config.keep_table_dashes
    if include_context:
        cutting = Cutting(plan, outline)
        cuts = cutting.spans()
    else:
        bare = BareText(plan, outline)
        cutting, cuts = bare.cutting, bare.spans()

    spans, described = tee(cuts)
    strings, previous = [], ""
    for (chunk, (head, body)), span in zip(
        cutting.described(document.text, described), spans, strict=True
    ):
        if body and not include_context:
            head, body = "", bare.text(*span[:2])
        size = len(body) if is_markup or not include_context else chunk.size
        room = min(overlap, config.max_chunk_size - size - 1) if config.hard_limit else overlap
        tail = tail_of(previous, max(room, 0), config.overlap_cap_ratio) if body else ""
        tail = tail and past_images(previous, tail)
        # A heading stays where it stands, or the end of the section before would come under it.
        above, below = cutting.context.parts(*span[:2], 0) if tail and head else (head, body)
        string = head + body
        while tail := clear_tail(previous, tail, below) if tail and keeps_dashes else tail:
            lines = set_apart(f"{tail}\n", below) if keeps_dashes else f"{tail}\n"
            joined = (set_apart(above, tail) if keeps_dashes else above) + lines + below
            is_over = config.hard_limit and size + len(lines) > config.max_chunk_size
            if not is_over and (not limit or limit.fits(joined)):
                string = joined
                break
            tail = tail_of(tail, len(tail) * 3 // 4)
        strings.append(ChunkString(chunk, string))
        previous = body
    return strings
