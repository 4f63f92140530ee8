"""Cut a stream in bounded memory, with the cuts that its whole text would get.

Each round scans and packs a buffer as if it were the document, keeps the spans that no later
text could change, and drops the text behind them.
"""

from __future__ import annotations

import logging
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import replace

from seamcut.chunk import Chunk
from seamcut.config import ChunkerConfig, StreamingConfig, TableGroupingConfig
from seamcut.cut import ranks
from seamcut.cut.packer import Span
from seamcut.cut.semantic import Embed
from seamcut.cutting import Cutting
from seamcut.engine import Run, check_size
from seamcut.scan import Origin, with_lf
from seamcut.scan.outline import HORIZON, Block
from seamcut.scan.scanner import fresh_start, settled_offset

log = logging.getLogger(__name__)

BYTES_PER_CHARACTER = 24  # A few copies of the buffer, at up to four bytes a character.
_MARGIN = 8000  # What bonds, inline markup and topic shifts look at beyond a window.
_HEAD = 8000  # What is kept of the start of a block that is too large to hold.


def _reach(cutting: Cutting) -> int:
    """How far from a chunk the packer may look."""
    config = cutting.config
    reach = 2 * cutting.ruler.reach + _MARGIN
    reach += max(
        config.max_context_chars_before,
        config.max_context_chars_after,
        config.latex_max_context_chars,
    )
    if config.group_related_tables:
        reach += (config.table_grouping_config or TableGroupingConfig()).max_group_size
    return reach + HORIZON * bool(config.custom_rules)


def _block_at(blocks: list[Block], at: int) -> Block | None:
    index = bisect_right(blocks, at - 1, key=lambda block: block.start) - 1
    return blocks[index] if index >= 0 and blocks[index].end > at else None


def _history(cutting: Cutting, until: int, most: int) -> str:
    """The text before `until` that the next round needs, to scan what follows as this one did."""
    text = cutting.outline.text
    blocks = cutting.packer.seams.blocks if cutting.packer else cutting.outline.blocks
    near = max(until - _reach(cutting), 0)
    start = fresh_start(text, 0, near) or 0
    while block := _block_at(blocks, start):
        start = fresh_start(text, 0, block.start) or 0
    if until - start <= most or near - start <= _HEAD:
        return text[start:until]
    # One paragraph or block, too long to keep. Its middle changes nothing for the scanner.
    near = text.rfind("\n", max(near - _HEAD, 0), near) + 1 or near
    block = _block_at(cutting.outline.blocks, near)
    if not block or near - block.start <= _HEAD:
        return text[block.start if block else near : until]
    head = text[block.start : block.start + _HEAD]
    if text[near - 1] == "\n":
        head = (head.rpartition("\n")[0] or head) + "\n"
    return head + text[near:until]


class _Stream:
    def __init__(
        self, read: Callable[[int], str], config: ChunkerConfig, sizes: StreamingConfig
    ) -> None:
        self.read = read
        self.config = config
        self.buffer_size = sizes.buffer_size
        self.capacity = int(sizes.max_memory_mb * 2**20) // BYTES_PER_CHARACTER
        self.raw = ""  # As read, from the start of the next chunk.
        self.size = 0
        self.ended = False

    def fill(self, wanted: int) -> None:
        pieces, size = [self.raw], len(self.raw)
        while size < wanted and not self.ended:
            piece = self.read(min(self.buffer_size, max(self.capacity, HORIZON)))
            if not isinstance(piece, str):
                raise TypeError(
                    f"the stream must give str, got {type(piece).__name__}; open it in text mode"
                )
            pieces.append(piece)
            size += len(piece)
            self.size += len(piece)
            self.ended = not piece
            check_size(self.size, self.config)
        self.raw = "".join(pieces)

    def certain(self, cutting: Cutting, rank: int, is_full: bool) -> tuple[list[Span], int]:
        """The spans that no later text could change, and where the chunk after them starts."""
        outline, reach = cutting.outline, _reach(cutting)
        text, start = outline.text, outline.origin.offset
        settled = len(text) if is_full else settled_offset(outline)
        if not (is_full or outline.origin.continues or settled >= HORIZON):
            return [], start
        if cutting.packer and is_full:
            self._give_up_on_block(cutting, start + reach, len(text) - reach)
        spans: list[Span] = []
        for span in cutting.spans(start, len(text), rank):
            if span[1] + reach > settled:
                return spans, span[0]
            spans.append(span)
        # Only whitespace follows, and a chunk could still take in what comes after it.
        return (
            (spans, len(text) - reach // 2)
            if is_full
            else (spans[:-1], spans[-1][0] if spans else start)
        )

    def _give_up_on_block(self, cutting: Cutting, early: int, late: int) -> None:
        """Have the block cut that fills the buffer, if one does."""
        packer = cutting.packer
        block = packer and _block_at(packer.seams.blocks, early)
        if packer and block and block.end > late:
            packer.chooser.too_large = block
            begins_here = block.start >= cutting.outline.origin.offset
            if begins_here and block.kind in packer.atomic and not cutting.ruler.hard:
                log.warning(
                    "a %s block is too large for max_memory_mb, so it is cut as under hard_limit",
                    block.kind,
                )


def cut_stream(
    read: Callable[[int], str],
    config: ChunkerConfig,
    sizes: StreamingConfig,
    embed: Embed | None = None,
    language: str | None = None,
) -> Iterator[Chunk]:
    """`read(n)` gives up to `n` more characters, and an empty string at the end."""
    stream = _Stream(read, config, sizes)
    stream.fill(HORIZON + 4 * _MARGIN)
    run = Run(config, stream.raw, embed)
    describer = run.describer
    history, rank = "", ranks.SECTION
    origin: Origin | None = None
    while True:
        raw = stream.raw
        outline = run.scan(history + with_lf(raw), origin, language)
        text, cutting = outline.text, run.cutting(outline)
        if stream.ended:
            yield from describer.describe(
                cutting, raw, cutting.spans(outline.origin.offset, len(text), rank)
            )
            yield from describer.finish(text)
            log.info("made %d chunks of %d characters", describer.count, stream.size)
            return

        reach = _reach(cutting)
        capacity = max(stream.capacity, HORIZON + 4 * reach)
        spans, until = stream.certain(cutting, rank, len(raw) >= capacity)
        if until > outline.origin.offset:
            yield from describer.describe(cutting, raw, spans)
            rank = spans[-1][2] if spans else rank
            history = _history(cutting, until, capacity // 4)
            stream.raw = describer.drop(text, raw, until, len(history))
            heading_end = cutting.context.heading_end(until - 1) - (until - len(history))
            origin = replace(
                outline.origin,
                offset=len(history),
                section=cutting.context.section_at(until - 1),
                heading_end=max(heading_end, Origin().heading_end),
                page=cutting.context.page_at(until),
                continues=describer.count > 0,
            )
        del outline, cutting, text, raw
        held = len(stream.raw)
        stream.fill(max(min(2 * held + len(history) + HORIZON, capacity), held + reach))
