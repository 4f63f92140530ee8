"""Cut a text that another chunker made, and left too long, with our packer."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from seamcut.config import ChunkerConfig
from seamcut.cut import ranks
from seamcut.document import Document
from seamcut.pipeline import Cutting, outline_of
from seamcut.plan import Plan
from seamcut.size import TokenLimit
from seamcut.text import tail_of

OVERLAP_SHARE = 0.1  # Of a piece that ends in mid-sentence, how much the next one repeats.


def cut_to_fit(
    text: str,
    config: ChunkerConfig,
    limit: TokenLimit,
    embedded: Callable[[str], str],
    may_repeat: Callable[[str], bool],
) -> list[str]:
    """Return pieces that each obey `limit` once `embedded` has added their context.

    They end between paragraphs, rows or sentences, or else overlap, if the config has overlap.
    A piece that starts at a table's row begins with the header again, if `may_repeat` it.
    """

    def count(content: str) -> int:
        """Count a piece's tokens. One past a hard limit in characters counts as over."""
        is_long = config.hard_limit and len(content) > config.max_chunk_size
        return max(limit.count_cached(embedded(content)), (limit.max_tokens + 1) * is_long)

    measure = replace(limit, count=count)
    if measure.fits(text):
        return [text] if text else []
    packing = ChunkerConfig(
        max_chunk_size=config.max_chunk_size,
        min_chunk_size=max(limit.max_tokens // 8, 1),
        overlap_size=0,
        strategy_override="fallback",
        hard_limit=config.hard_limit,
    )
    outline = outline_of(Document(text), packing)
    text = outline.text

    def piece(start: int, end: int) -> str:
        block = outline.block_holding(start)
        if block and block.kind.content_type == "table" and text[start - 1] == "\n":
            head_start, head_end = outline.head_of(block)
            header = f"{text[head_start:head_end]}\n"
            if head_end < start and may_repeat(header) and measure.fits(header + text[start]):
                return header + text[start:end]
        return text[start:end]

    plan = Plan.of(packing)._replace(limit=measure, max_size=limit.max_tokens)
    cutting = Cutting(plan, outline, [piece])
    pieces: list[str] = []
    at, done, rank = 0, 0, ranks.SECTION
    while span := next(cutting.spans(at, rank=rank), None):
        start, at, rank = span
        if at <= done:  # The overlap left no room for new text.
            at = done
            continue
        content = piece(start, at)
        if pieces and len(content) > at - start and content.startswith(f"{pieces[-1]}\n"):
            pieces.pop()  # It was the bare header, which this piece repeats.
        pieces.append(content)
        done = at
        if config.enable_overlap and rank > ranks.LINE:
            at -= len(tail_of(text[start:at], at - start, OVERLAP_SHARE))
    return pieces
