"""Cut a stream in bounded memory, with the cuts that its whole text would get.

Each round scans and packs a buffer as if it were the document, keeps the spans that no later
text could change, and drops the text behind them.
"""

from __future__ import annotations

import logging
from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain

from seamcut.chunk import Chunk
from seamcut.config import ChunkerConfig, StreamingConfig, TableGroupingConfig
from seamcut.config.custom_rules import unfinished_match
from seamcut.cut import ranks
from seamcut.cut.packer import Span
from seamcut.cut.semantic import Embed
from seamcut.describe.chunks import Describer
from seamcut.describe.visible import shown
from seamcut.document import Document
from seamcut.pipeline import Cutting, check_size, outline_of, plan_for
from seamcut.recover.continued_tables import lent_headers
from seamcut.recover.headings.nesting import carried
from seamcut.scan import Block, Outline
from seamcut.scan.blocks import TABLE
from seamcut.scan.dialects.front_matter import FRONT_MATTER, LETTERHEAD
from seamcut.scan.facts import HORIZON, Facts
from seamcut.scan.formats.data import fence_parser
from seamcut.scan.outline import Resume, block_split_by
from seamcut.scan.scanner import format_of, fresh_start, settled_offset
from seamcut.text import line_end, trim_end, with_lf

log = logging.getLogger(__name__)

BYTES_PER_CHARACTER = 24  # A few copies of the buffer, at up to four bytes a character.
_MARGIN = 8000  # What bonds, inline markup and topic shifts look at beyond a window.
_HEAD = 8000  # What is kept of the start of a block that is too large to hold.


def _reach(cutting: Cutting) -> int:
    """Return how far from a chunk the packer may look."""
    config = cutting.plan.config
    reach = 2 * cutting.cutter.ruler.reach + max(_MARGIN, cutting.outline.reach)
    reach += max(
        config.max_context_chars_before,
        config.max_context_chars_after,
        config.latex_max_context_chars,
    )
    if config.group_related_tables:
        reach += (config.table_grouping_config or TableGroupingConfig()).max_group_size
    return reach + HORIZON * bool(config.custom_rules)


def _body_start(outline: Outline) -> int:
    """Return the line after the front matter. A later round would take that block for Markdown."""
    ends = (block.end for block in outline.blocks[:1] if block.kind in (FRONT_MATTER, LETTERHEAD))
    return next((line_end(outline.text, end) + 1 for end in ends), 0)


def _history(cutting: Cutting, until: int, most: int) -> str:
    """Return the text before `until` that the next round needs, to scan what follows as this one
    did."""
    outline, cutter = cutting.outline, cutting.cutter
    text = outline.text
    near = max(until - _reach(cutting), 0)
    if (found := format_of(outline)) and found.history:
        return found.history(outline, near, until)
    start = fresh_start(text, 0, near) or 0
    while block := block_split_by(cutter.blocks, cutter.starts, start):
        start = fresh_start(text, 0, block.start) or 0
    start = max(start, min(_body_start(outline), until))
    block = block_split_by(outline.blocks, outline.block_starts, until)
    needs_all = block and block.closed and fence_parser(text, block)  # It is parsed from its start.
    if until - start <= most or near - start <= _HEAD or needs_all:
        return text[start:until]
    # One paragraph or block, too long to keep. The scanner needs only its two ends, and the start
    # of any hidden range that runs through it.
    block = outline.block_holding(near)
    longest = most if block and block.kind is TABLE else _HEAD  # A row's start tells its columns.
    near = text.rfind("\n", max(near - longest, 0), near) + 1 or near
    block = block_split_by(outline.blocks, outline.block_starts, near)
    index = bisect_right(outline.hidden, near)
    starts = [block.start] if block else []
    starts += [outline.hidden[index - 1]] if index % 2 else []
    history = text[near:until]
    if block and block.kind is TABLE:  # The band that labels its rows may be far above them.
        (first, last), _ = outline.table(block).band_above(near)
        history = text[first : last + 1] * (last >= block.head_end + _HEAD) + history
    for first in reversed(starts):
        kept = max(first, block.head_end if block and block.kind is TABLE else 0) + _HEAD
        head = text[first : min(kept, near)]
        if near > kept and text[near - 1] == "\n":
            head = (head.rpartition("\n")[0] or head) + "\n"
        history, near = head + history, min(first, near)
    return history


def _settled(cutting: Cutting) -> int:
    """Return the offset before which no later text could change a block or a user's match."""
    outline, rules = cutting.outline, cutting.plan.config.custom_rules
    unfinished = (unfinished_match(rule["pattern"], outline.text) for rule in rules)
    settled = min([settled_offset(outline), *unfinished])
    # The packer looks across a gap of any length, so what follows one must be settled as well.
    return trim_end(outline.text, 0, settled - _MARGIN) + _MARGIN


def _certain(
    cutting: Cutting, rank: int, settled: int, too_large: Block | None = None
) -> tuple[list[Span], int | None]:
    """Return the spans that end well before `settled`, and where the next starts, if there is
    one."""
    spans: list[Span] = []
    last_end = settled - _reach(cutting)
    for span in cutting.cuts(rank, too_large):
        if span[1] > last_end:
            return spans, span[0]
        spans.append(span)
    return spans, None


def _may_matter(outline: Outline, start: int, end: int) -> bool:
    """Could cutting this stretch early move a cut? Not if it is an image, in no table's header."""
    seen = shown(outline, start, end)
    return 2 * len(seen) > end - start or "|" in seen or outline.text[start:end].isspace()


class _Stream:
    def __init__(
        self, start: str, read: Callable[[int], str], config: ChunkerConfig, sizes: StreamingConfig
    ) -> None:
        self.read = read
        self.config = config
        self.buffer_size = sizes.buffer_size
        self.capacity = int(sizes.max_memory_mb * 2**20) // BYTES_PER_CHARACTER
        self.raw = start  # As read, from the start of the next chunk.
        self.size = len(start)
        self.ended = False
        self._warned: set[str] = set()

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

    def fill_all(self, name: str) -> None:
        """Read all the rest, for a format whose parser cannot begin in its midst."""
        self.fill(self.config.max_input_size + 1)
        if self.size > self.capacity:
            self._warn(f"the {name}", "more memory is used: this format is read whole")

    def next_spans(self, cutting: Cutting, rank: int, is_full: bool) -> tuple[list[Span], int]:
        """Return the spans that no later text could change, and where the chunk after them
        starts."""
        outline = cutting.outline
        settled = _settled(cutting)
        resume = outline.resume
        spans: list[Span] = []
        until = None
        if resume.continues or settled >= HORIZON + cutting.outline.reach or is_full:
            spans, until = _certain(cutting, rank, settled)
        if until is None:  # Only whitespace follows, and the last chunk could take in more.
            until = spans.pop()[0] if spans else resume.offset
        if outline.is_start and until < _body_start(outline) + _reach(cutting):
            # Only this round knows what opens a document, so the next must start out of its reach.
            spans, until = [], resume.offset
        return self._forced(cutting, rank) if is_full and not spans else (spans, until)

    def _forced(self, cutting: Cutting, rank: int) -> tuple[list[Span], int]:
        """Cut as if the text ended here, when one block, line or match fills the buffer. It is cut
        as if the text ended there."""
        outline, cutter, reach = cutting.outline, cutting.cutter, _reach(cutting)
        early, late = outline.resume.offset + reach, len(outline.text) - reach
        block = block_split_by(cutter.blocks, cutter.starts, early)
        block = block if block and block.end > late else None
        if block and (fence_parser(outline.text, block) or block.records):
            self._forced_in_records(outline)
        elif block and cutter.is_atomic(block) and cutter.packer and not cutter.ruler.hard:
            self._warn(f"a {block.kind.name} block", "it is cut as under hard_limit")
        elif not block and _may_matter(outline, early, late):
            self._warn(
                "a line, a gap or a match of a rule", "cuts may differ from the whole text's"
            )
        spans, until = _certain(cutting, rank, len(outline.text), block)
        return spans, len(outline.text) - reach // 2 if until is None else until

    def _forced_in_records(self, outline: Outline) -> None:
        if outline.facts.format:
            self._warn("a line", "cuts may differ from the whole text's")
        else:
            outline.resume.has_dropped_records = True
            self._warn("a fence of JSON or YAML", "it is cut as code, with no keys as context")

    def _warn(self, what: str, effect: str) -> None:
        if what not in self._warned:
            self._warned.add(what)
            log.warning("%s is too large for max_memory_mb, so %s", what, effect)


def _resumed(outline: Outline, until: int, kept: int, continues: bool) -> Resume:
    """Return the state at `until`, which is the offset `kept` in the next round's text."""
    before, dropped = outline.resume, until - kept
    pages = outline.page_index(until) - outline.page_index(before.offset)
    return replace(
        before,
        offset=kept,
        continues=continues,
        section=outline.section_at(until - 1),
        heading_end=max(outline.heading_end(until - 1) - dropped, Resume().heading_end),
        page=outline.page_at(until),
        page_index=before.page_index + pages,
        trail=carried(outline.trail, until, dropped),
        continued=lent_headers(outline, until, dropped),
    )


def cut_stream(
    document: Document,
    read: Callable[[int], str],
    config: ChunkerConfig,
    sizes: StreamingConfig,
    embed: Embed | None = None,
) -> Iterator[Chunk]:
    """Yield the chunks of a document whose text goes on with what `read` gives.

    `read(n)` gives up to `n` more characters, and an empty string at the end.
    """
    stream = _Stream(document.text, read, config, sizes)
    stream.fill(HORIZON + 4 * _MARGIN)
    plan = plan_for(Document(stream.raw), config, embed)
    document = replace(document, text="")
    describer = Describer(plan)
    history, rank = "", ranks.SECTION
    after: tuple[Facts, Resume] | None = None
    while True:
        raw = stream.raw
        held = replace(document, text=history + with_lf(raw))
        outline = outline_of(held, config, after, is_end=stream.ended)
        if (found := format_of(outline)) and found.is_read_whole and not stream.ended:
            stream.fill_all(found.name)
            continue
        text, cutting = outline.text, Cutting(plan, outline)
        if stream.ended:
            last = cutting.describe(describer, raw, cutting.cuts(rank))
            yield from (chunk for chunk, _ in chain(last, describer.finish(text)))
            log.info("made %d chunks of %d characters", describer.count, stream.size)
            return

        reach = _reach(cutting)
        capacity = max(stream.capacity, HORIZON + 4 * reach)
        spans, until = stream.next_spans(cutting, rank, len(raw) >= capacity)
        if until > outline.resume.offset:
            yield from (chunk for chunk, _ in cutting.describe(describer, raw, spans))
            rank = spans[-1][2] if spans else rank
            history = _history(cutting, until, capacity // 4)
            stream.raw = describer.drop(text, raw, until, len(history))
            after = outline.facts, _resumed(outline, until, len(history), describer.count > 0)
        del outline, cutting, text, raw, held
        size = len(stream.raw)
        stream.fill(max(min(2 * size + len(history) + HORIZON, capacity), size + reach))
