"""Rank the seams in one window of the text, and pick among them."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

from seamcut.cut import prose, ranks, traits
from seamcut.cut.binding import Binding
from seamcut.cut.bonds import BondRanks
from seamcut.cut.traits import OF_BLOCK, STARTS, line_traits, start_traits
from seamcut.scan.labels import MAX_QUESTION
from seamcut.scan.outline import HEADING, HTML, Block, Outline

Seam = tuple[int, int]  # A rank and an offset.
NOTHING: Seam = (ranks.NO_SEAM, 0)

_WHITESPACE = re.compile(r"\s*")
_TO_NEXT_LINE = re.compile(r"\s*\n")
_LOOKS_AHEAD = traits.TITLE | traits.QUESTION | traits.UNFINISHED | traits.CLOSER


def skip_whitespace(text: str, at: int) -> int:
    return _WHITESPACE.match(text, at).end()  # type: ignore[union-attr]


def trim_end(text: str, start: int, end: int) -> int:
    """`end`, moved back over whitespace. The range may be far too long to copy."""
    while end > start and text[end - 1].isspace():
        tail = text[end - 64 if end - 64 > start else start : end]
        end -= len(tail) - len(tail.rstrip())
    return end


class SeamKind(NamedTuple):
    rank: int  # The best that such a seam can be.
    find: Callable[[Seams, int, int], list[int]]  # Candidates from one offset through another.
    judge: Callable[[Seams, int], int]


class Seams:
    """The packer sets `start`, `stop` and `splitting` for each window."""

    def __init__(
        self,
        outline: Outline,
        blocks: list[Block],
        bond_ranks: BondRanks,
        binding: Binding,
        inline: re.Pattern[str],
    ) -> None:
        self.text = outline.text
        self.topics = outline.topics
        # A block at each end spares every look-up a test for the ends of the list.
        beyond = len(self.text) + 3
        self.blocks = [Block(-1, -1, ""), *blocks, Block(beyond, beyond, "")]
        starts = outline.block_starts if blocks is outline.blocks else [b.start for b in blocks]
        self.starts = [-1, *starts, beyond]
        self.bond_ranks = bond_ranks
        self.binding = binding
        self.inline = inline
        self.start = self.stop = 0
        self.splitting: Block | None = None  # The one block that may be cut.
        self._inline_range = (-1, 0, 0)
        self._inline_edges: list[int] = []

    def block_at(self, at: int) -> Block | None:
        """The block that a cut at `at` would split."""
        block = self.blocks[bisect_left(self.starts, at) - 1]
        return block if block.end > at else None

    def has_prose(self, high: int) -> bool:
        """Is any text outside all blocks, from the window's start to `high`?"""
        near = self.blocks[
            bisect_right(self.starts, self.start) - 1 : bisect_right(self.starts, high) + 1
        ]
        gaps = ((max(a.end, self.start), min(b.start, high)) for a, b in pairwise(near))
        return any(self.text[start:end].strip() for start, end in gaps)

    def checksum(self, cut: int) -> int:
        """Orders equal seams by the text at them, so cuts fall back into step after an edit."""
        nearby = self.text[cut - 24 if cut > 24 else 0 : cut + 24]
        return crc32(nearby.encode("utf-8", "surrogatepass"))

    def best(self, kind: SeamKind, low: int, high: int, late: int) -> Seam:
        """The best seam of a kind. Of equals: by checksum from `late` on, else the last."""
        base, find, judge = kind
        best = NOTHING
        if late <= high:
            cuts = find(self, late if late > low else low, high)
            if len(cuts) > 1:
                cuts.reverse()  # In text that repeats itself, the last of equal checksums wins.
                cuts.sort(key=self.checksum)
            for cut in cuts:
                rank = judge(self, cut)
                if rank <= base:
                    return base, cut
                if rank < best[0]:
                    best = rank, cut
            high = late - 1
        for cut in reversed(find(self, low, high) if low <= high else ()):
            rank = judge(self, cut)
            if rank <= base:
                return base, cut
            if rank < best[0]:
                best = rank, cut
        return best

    def first(self, kinds: tuple[SeamKind, ...], low: int, high: int, worst: int) -> Seam:
        """The first seam that is no worse than `worst`."""
        found = NOTHING
        for base, find, judge in kinds:
            for cut in find(self, low, high) if base <= worst else ():
                if (rank := judge(self, cut)) <= worst:
                    found, high = (max(rank, base), cut), cut - 1
                    break
        return found

    def last(self, kinds: tuple[SeamKind, ...], low: int, high: int, worst: int) -> Seam:
        """The last among each kind's best seams that is no worse than `worst`."""
        bests = (self.best(kind, low, high, high + 1) for kind in kinds)
        return max((s for s in bests if s[0] <= worst), key=lambda s: s[1], default=NOTHING)

    def judge_line_end(self, cut: int) -> int:
        """The rank that bonds leave to the line end at `cut`."""
        text = self.text
        index = bisect_right(self.starts, cut)
        earlier = self.blocks[index - 1]
        if earlier.end > cut:
            return ranks.LINE if earlier is self.splitting else ranks.NO_SEAM
        end = trim_end(text, self.start, cut) if text[cut - 1].isspace() else cut
        next_line = _TO_NEXT_LINE.match(text, cut).end()  # type: ignore[union-attr]
        if end <= self.start or next_line >= self.stop:
            return ranks.NO_SEAM
        later, reach = self.blocks[index], self.binding.reach
        block_follows = later.start == next_line
        after = start_traits(text, next_line) if text[next_line] in STARTS else 0
        if block_follows:
            after |= OF_BLOCK.get(later.kind, 0)
        rank = ranks.SECTION
        if earlier.end == end:
            before = OF_BLOCK.get(earlier.kind, 0)
            if earlier.kind == HTML or text[earlier.start] in " \t>":
                before |= start_traits(text, text.rfind("\n", 0, end) + 1)
            if before == traits.COMMENT and (above := self.blocks[index - 2]).kind == HEADING:
                before |= traits.HEADING * (earlier.start - above.end <= 2)
            if earlier.kind in reach and not after & traits.HEADING:
                rank = self.binding.rank_after(earlier, next_line, later)
        else:
            before = line_traits(text, text.rfind("\n", 0, end) + 1, end)
            if block_follows and later.kind in reach:
                rank = self.binding.rank_before(later, end)
            elif before & _LOOKS_AHEAD and not block_follows:
                after |= self._more_traits(before, end, next_line)
        bonded = self.bond_ranks[before, after]
        return bonded if bonded > rank else rank

    def _more_traits(self, before: int, end: int, next_line: int) -> int:
        """Traits of the next line that matter only after a title or an unfinished sentence."""
        text, after = self.text, 0
        if before & (traits.TITLE | traits.QUESTION):
            line = text[next_line : next_line + 2 * MAX_QUESTION].partition("\n")[0].rstrip()
            after = line_traits(text, next_line, next_line + len(line)) if line else 0
        # A column or page broke the sentence, unless the text has no capitals to tell by.
        if text[next_line].islower() and not text[max(end - 300, 0) : end].islower():
            after |= traits.LOWER_CASE
        return after | traits.PAGE if "\f" in text[end : next_line + 1] else after

    def judge_wrapped_line(self, cut: int) -> int:
        """A line end that may lie inside a paragraph."""
        return max(self.judge_line_end(cut), self.judge_word(cut))

    def judge_closed_line(self, cut: int) -> int:
        is_sentence = prose.sentence_rank(self.text, cut) <= ranks.DOUBTFUL_SENTENCE
        return max(self.judge_wrapped_line(cut), ranks.SECTION if is_sentence else ranks.LINE)

    def judge_sentence(self, cut: int) -> int:
        return max(self.judge_within_line(cut), prose.sentence_rank(self.text, cut))

    def judge_within_line(self, cut: int) -> int:
        """For a seam found by punctuation or a space, which may yet be at a line's end."""
        if _TO_NEXT_LINE.match(self.text, cut):
            return self.judge_wrapped_line(self.text.index("\n", cut))
        return self.judge_word(cut)

    def judge_word(self, cut: int) -> int:
        if (block := self.block_at(cut)) and block is not self.splitting:
            return ranks.NO_SEAM
        if not self.start < cut < self.stop:
            return ranks.NO_SEAM
        if cut - self.start <= 64 and self.text[self.start : cut].isspace():  # Kept indentation.
            return ranks.NO_SEAM
        edges = self.inline_edges(cut)
        index = bisect_left(edges, cut)
        return ranks.INLINE if index % 2 and edges[index] != cut else ranks.SECTION

    def inline_edges(self, at: int) -> list[int]:
        """The starts and ends of the links, code spans and tags in the paragraph around `at`."""
        window, low, high = self._inline_range
        if window != self.start or not low <= at <= high:
            text = self.text
            low = max(self.start, text.rfind("\n\n", self.start, at))
            high = end = text.find("\n\n", at, at + prose.MAX_INLINE)
            if end < 0:
                high, end = at + prose.MAX_INLINE // 3, at + prose.MAX_INLINE
            self._inline_range = self.start, low, high
            self._inline_edges = prose.inline_edges(self.inline, text, low, end)
        return self._inline_edges
