"""Join what a reader sees of a text that is mostly markup, and map its offsets back."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from dataclasses import replace
from functools import cache

from seamcut.scan.outline import Block, BlockKind, Outline
from seamcut.tables.rows import Rows
from seamcut.text import trim_end

_SHORT = 16  # A hidden range no longer than this, as an entity is, is one character to a cut.


@cache
def _as_seen(kind: BlockKind) -> BlockKind:
    """Return the block as a reader sees it, to whom a table's rows are lines."""
    return replace(kind, rows=Rows()) if kind.content_type == "table" else kind


class View:
    """`outline` is that of the text as it is seen. It serves to choose cuts, and for no more."""

    def __init__(self, source: Outline) -> None:
        text, hidden, stand_ins = source.text, source.hidden, source.stand_ins
        # Each hidden range, in the source and in the view. An empty one ends the lists.
        self._starts, self._ends = [*hidden[::2], len(text)], [*hidden[1::2], len(text)]
        self._seen_starts: list[int] = []
        self._seen_ends: list[int] = []
        pieces: list[str] = []
        at, length = source.resume.offset, 0
        for start, end in zip(self._starts, self._ends, strict=True):
            seen = stand_ins.get(start, "")
            pieces += text[at:start], seen
            length += start - at
            self._seen_starts.append(length)
            length += len(seen)
            self._seen_ends.append(length)
            at = end
        self.source, self.text, self.source_outline = text, "".join(pieces), source
        self.outline = self._outline(source)

    def _outline(self, source: Outline) -> Outline:
        outline = Outline(
            self.text, source.facts, replace(source.resume, offset=0), source.roles, True
        )
        blocks = []
        for block in source.blocks:
            start, end = self._range(block.start, block.end)
            head_end = self._range(*source.head_of(block))[1]
            if start < end:
                head_end = head_end if head_end > start else 0
                blocks.append(Block(start, end, _as_seen(block.kind), head_end))
        outline.set_blocks(blocks)
        for section in source.sections:
            start, end = self._range(section.start, section.end)
            outline.sections.append(replace(section, start=start, end=end))
            outline.section_starts.append(start)
        return outline

    def _range(self, start: int, end: int) -> tuple[int, int]:
        start = self.seen_at(start)
        return start, trim_end(self.text, start, self.seen_at(end))

    def is_verbatim(self, at: int) -> bool:
        """Say whether the source's character `at` is in a listing."""
        block = self.source_outline.block_holding(at)
        return bool(block and block.kind.verbatim)

    def seen_at(self, at: int) -> int:
        """Return how much is seen before the source's offset `at`."""
        index = bisect_left(self._ends, at, 0, len(self._ends) - 1)
        ahead = self._starts[index] - at
        return self._seen_ends[index] if ahead < 0 else max(self._seen_starts[index] - ahead, 0)

    def opening(self, at: int) -> int:
        """Return where the markup that opens the view's character `at` begins. A stand-in is never
        cut."""
        index = bisect_left(self._seen_ends, at)
        first = self._seen_starts[index]
        if first >= at:
            return self._starts[index] - (first - at)
        is_indent = at < self._seen_ends[index] and self.text[first:at].isspace()
        is_indent &= not self.text[at : self._seen_ends[index]].isspace()
        return self._starts[index] if is_indent else self._ends[index]

    def character(self, at: int) -> tuple[int, int]:
        """Return the least of the source that shows the view's character `at`."""
        index = bisect_right(self._seen_ends, at, 0, len(self._ends) - 1)
        start, end, ahead = self._starts[index], self._ends[index], self._seen_starts[index] - at
        if ahead > 0:
            return start - ahead, start - ahead + 1
        return start, end if end - start <= _SHORT else start + 1
