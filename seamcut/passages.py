"""Chunks as plain strings, for a store that keeps nothing else and so needs the overlap in them."""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from seamcut.chunk import Chunk
from seamcut.config import ChunkerConfig
from seamcut.cut.semantic import Embed
from seamcut.engine import Run, check_text
from seamcut.overlap import tail_of
from seamcut.scan import with_lf
from seamcut.scan.languages import language_of_file

_CHARS_PER_TOKEN = 3  # A guess at the room that an overlap needs; the result is measured.


class Passage(NamedTuple):
    chunk: Chunk
    text: str  # Empty if the chunk has nothing to embed.


def _with_room(config: ChunkerConfig, overlap: int) -> ChunkerConfig:
    """Under a hard limit, content gives up the room that the overlap takes."""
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


def cut_passages(
    text: str,
    config: ChunkerConfig,
    *,
    include_context: bool = True,
    embed: Embed | None = None,
    name: str = "",
) -> list[Passage]:
    """Each chunk's embedding text, or its content, with the tail of the chunk before ahead of
    the content. Hard and token limits hold for the whole string.

    `name` is the file's, whose extension may show that it is source code.
    """
    check_text(text, config)
    overlap = 0 if config.strategy_override == "fixed_size" else config.overlap_size
    run = Run(_with_room(config, overlap), text, embed)
    limit = run.limit
    if limit and overlap:
        run.most -= min(overlap // _CHARS_PER_TOKEN + 1, run.most // 4)
    if limit and not include_context:
        run.measures_content = True
    outline = run.scan(with_lf(text), language=language_of_file(name))
    cutting = run.cutting(outline)
    spans = list(cutting.spans(outline.origin.offset, len(outline.text)))

    passages, previous = [], ""
    for (start, end, _), chunk in zip(spans, run.chunks(cutting, text, spans), strict=True):
        head, body = cutting.context.parts(start, end)
        if body and not include_context:
            head, body = "", chunk.content
        room = (
            min(overlap, config.max_chunk_size - chunk.size - 1) if config.hard_limit else overlap
        )
        tail = tail_of(previous, max(room, 0), config.overlap_cap_ratio) if body else ""
        while tail and limit and not limit.fits(f"{head}{tail}\n{body}"):
            tail = tail_of(tail, len(tail) * 3 // 4)
        passages.append(Passage(chunk, f"{head}{tail}\n{body}" if tail else head + body))
        previous = body
    return passages
