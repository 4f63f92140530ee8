"""Rank the seams in a window, and pick among them."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

from seamcut.cut import ranks
from seamcut.cut.binding import Binding
from seamcut.cut.bonds import BondRanks
from seamcut.cut.sentences import closed_line_end, sentence_rank
from seamcut.cut.window import Window
from seamcut.scan import Block, BlockKind, Outline, roles
from seamcut.scan.blocks import HEADING, HTML, RAW_HTML
from seamcut.scan.images import IMAGES
from seamcut.scan.inline import MAX_INLINE, markup_edges
from seamcut.scan.outline import block_split_by
from seamcut.text import lazy_pattern, trim_end

Seam = tuple[int, int]  # A rank and an offset.
NOTHING: Seam = (ranks.NO_SEAM, 0)
MAX_INDENT = 64  # The most indentation that a chunk keeps at its start.

_NO_BLOCK = BlockKind("none")
_TO_NEXT_LINE = lazy_pattern(r"\s*\n")
_LOOKS_AHEAD = roles.TITLE | roles.QUESTION | roles.UNFINISHED | roles.CLOSER


class SeamKind(NamedTuple):
    rank: int  # The best that such a seam can be.
    find: Callable[[Seams, Window, int, int], list[int]]  # From one offset through another.
    judge: Callable[[Seams, Window, int], int]


class Seams:
    """`blocks` are the outline's, with each run that should stay together made one block."""

    def __init__(
        self,
        outline: Outline,
        blocks: list[Block],
        bond_ranks: BondRanks,
        binding: Binding,
        keeps_inline_math: bool,
    ) -> None:
        self.outline = outline
        self.text = outline.text
        self.roles = outline.roles
        # A block at each end spares every look-up a test for the ends of the list.
        beyond = len(self.text) + 3
        self.blocks = [Block(-1, -1, _NO_BLOCK), *blocks, Block(beyond, beyond, _NO_BLOCK)]
        starts = outline.block_starts if blocks is outline.blocks else [b.start for b in blocks]
        self.starts = [-1, *starts, beyond]
        self.bond_ranks = bond_ranks
        self.binding = binding
        self._keeps_inline_math = keeps_inline_math
        self._markup_range = (-1, 0, 0)
        self._markup_edges: list[int] = []

    def block_at(self, cut: int) -> Block | None:
        """Return the block that a cut at `cut` would split."""
        return block_split_by(self.blocks, self.starts, cut)

    def has_prose(self, start: int, end: int) -> bool:
        """Say whether any text of `start..end` is outside all blocks."""
        near = self.blocks[
            bisect_right(self.starts, start) - 1 : bisect_right(self.starts, end) + 1
        ]
        gaps = ((max(a.end, start), min(b.start, end)) for a, b in pairwise(near))
        return any(self.text[low:high].strip() for low, high in gaps)

    def checksum(self, cut: int) -> int:
        """Orders equal seams by the text at them, so cuts fall back into step after an edit."""
        nearby = self.text[cut - 24 if cut > 24 else 0 : cut + 24]
        return crc32(nearby.encode("utf-8", "surrogatepass"))

    def best(self, window: Window, kind: SeamKind, low: int, high: int, late: int) -> Seam:
        """Return the best seam of a kind in `low..high`. Of equals: by checksum from `late` on,
        else the last."""
        base, find, judge = kind
        best = NOTHING
        if late <= high:
            cuts = find(self, window, late if late > low else low, high)
            if len(cuts) > 1:
                cuts.reverse()  # In text that repeats itself, the last of equal checksums wins.
                cuts.sort(key=self.checksum)
            for cut in cuts:
                rank = judge(self, window, cut)
                if rank <= base:
                    return base, cut
                if rank < best[0]:
                    best = rank, cut
            high = late - 1
        for cut in reversed(find(self, window, low, high) if low <= high else ()):
            rank = judge(self, window, cut)
            if rank <= base:
                return base, cut
            if rank < best[0]:
                best = rank, cut
        return best

    def first(
        self, window: Window, kinds: tuple[SeamKind, ...], low: int, high: int, worst: int
    ) -> Seam | None:
        """Return the first seam in `low..high` that is no worse than `worst`."""
        found = None
        for base, find, judge in kinds:
            for cut in find(self, window, low, high) if base <= worst else ():
                if (rank := judge(self, window, cut)) <= worst:
                    found, high = (max(rank, base), cut), cut - 1
                    break
        return found

    def last(
        self, window: Window, kinds: tuple[SeamKind, ...], low: int, high: int, worst: int
    ) -> Seam | None:
        """Return the last among each kind's best seams in `low..high` that is no worse than
        `worst`."""
        bests = (self.best(window, kind, low, high, high + 1) for kind in kinds)
        return max((s for s in bests if s[0] <= worst), key=lambda s: s[1], default=None)

    def judge_line_end(self, window: Window, cut: int) -> int:
        """Return the rank that bonds leave to the line end at `cut`."""
        if self.outline.margins and (gap := self.outline.margin_around(cut)):
            return self._judge_page_break(window, cut, *gap)
        text = self.text
        index = bisect_right(self.starts, cut)
        earlier, later = self.blocks[index - 1], self.blocks[index]
        if earlier.end > cut:
            return ranks.LINE if earlier is window.splitting else ranks.NO_SEAM
        end = trim_end(text, window.start, cut) if text[cut - 1].isspace() else cut
        next_line = cut + 2  # Most often, one blank line follows.
        if text[cut:next_line] != "\n\n" or text[next_line : next_line + 1].isspace():
            next_line = _TO_NEXT_LINE.match(text, cut).end()  # type: ignore[union-attr]
        if end <= window.start or next_line >= window.stop:
            return ranks.NO_SEAM
        after = self.roles.of_start(text, next_line)
        if later.start == next_line:
            after |= later.kind.role
        rank = ranks.SECTION
        if earlier.end == end:
            before = self._roles_of_block(index - 1)
            if earlier.kind in self.binding.reach and not after & roles.HEADING:
                rank = self.binding.rank_after(earlier, next_line, later)
            elif earlier.kind in IMAGES and not after & roles.HEADING:
                rank = ranks.STRONG_BOND if self._are_images(window.start, end) else rank
        else:
            before = self.roles.of_line(text, text.rfind("\n", 0, end) + 1, end)
            if later.start == next_line:
                if later.kind in self.binding.reach:
                    rank = self.binding.rank_before(later, end)
            elif before & _LOOKS_AHEAD:
                after |= self.roles.of_next_line(text, before, end, next_line)
        bonded = self.bond_ranks[before, after]
        return bonded if bonded > rank else rank

    def _are_images(self, start: int, end: int) -> bool:
        """Say whether `start..end` holds nothing but linked images, and so would need more text."""
        blocks = self.outline.blocks_in(start, end)
        return all(block.kind in IMAGES for block in blocks) and not self.has_prose(start, end)

    def _judge_page_break(self, window: Window, cut: int, end: int, next_line: int) -> int:
        """Rank a line end among running lines as one between the two pages' bodies, of which one
        ends at `end` and the other begins at `next_line`."""
        text = self.text
        if block := self.block_at(cut):
            return ranks.LINE if block is window.splitting else ranks.NO_SEAM
        if end <= window.start or next_line >= window.stop:
            return ranks.NO_SEAM
        index = bisect_right(self.starts, end - 1) - 1
        if self.blocks[index].end == end:
            before = self._roles_of_block(index)
        else:
            before = self.roles.of_line(text, text.rfind("\n", 0, end) + 1, end)
        later = self.blocks[bisect_right(self.starts, next_line) - 1]
        if later.start == next_line and later.kind is HEADING:
            return self.bond_ranks[before, roles.HEADING]
        rank = self.bond_ranks[before, self.roles.of_start(text, next_line)]
        if self.blocks[index].end == end:
            return rank
        if not closed_line_end(text.isascii()).search(text[max(end - 4, 0) : end] + "\n"):
            return max(rank, ranks.LINE)
        return max(rank, ranks.CLOSED_LINE) if self.outline.facts.gaps_are_pages else rank

    def _roles_of_block(self, index: int) -> int:
        """Return the roles that a block has for the line after it."""
        text, block = self.text, self.blocks[index]
        found = block.kind.role
        if block.kind is HTML or block.kind is RAW_HTML or text[block.start] in " \t>":
            found |= self.roles.of_start(text, text.rfind("\n", 0, block.end) + 1)
        # A heading keeps its hold on its text across a comment.
        if found == roles.COMMENT and (above := self.blocks[index - 1]).kind is HEADING:
            found |= roles.HEADING * (block.start - above.end <= 2)
        return found

    def judge_wrapped_line(self, window: Window, cut: int) -> int:
        """Rank a line end that may lie inside a paragraph."""
        return max(self.judge_line_end(window, cut), self.judge_word(window, cut))

    def judge_closed_line(self, window: Window, cut: int) -> int:
        """Rank a line end after a full stop, which may be an abbreviation's."""
        is_sentence = sentence_rank(self.text, cut) <= ranks.DOUBTFUL_SENTENCE
        rank = self.judge_wrapped_line(window, cut)
        return rank if is_sentence else max(rank, ranks.LINE)

    def judge_sentence(self, window: Window, cut: int) -> int:
        if self.outline.stand_ins and bisect_right(self.outline.hidden, cut) % 2:
            return ranks.INLINE  # Leader dots end no sentence.
        return max(self.judge_within_line(window, cut), sentence_rank(self.text, cut))

    def judge_within_line(self, window: Window, cut: int) -> int:
        """Rank a seam found by punctuation or a space, which may yet be at a line's end."""
        if _TO_NEXT_LINE.match(self.text, cut):
            return self.judge_wrapped_line(window, self.text.index("\n", cut))
        return self.judge_word(window, cut)

    def judge_word(self, window: Window, cut: int) -> int:
        """Allow no seam in a block or kept indentation, and a poor one in a link or code."""
        start = window.start
        if (block := self.block_at(cut)) and block is not window.splitting:
            return ranks.NO_SEAM
        if not start < cut < window.stop:
            return ranks.NO_SEAM
        if cut - start <= MAX_INDENT and self.text[start:cut].isspace():
            return ranks.NO_SEAM
        if self.outline.margins and self.text[cut] != "\n" and self.outline.margin_around(cut):
            return ranks.INLINE  # A stop in a running footer ends none of the page's sentences.
        edges = self.markup_edges(start, cut)
        index = bisect_right(edges, cut - 1)
        return ranks.INLINE if index % 2 and edges[index] != cut else ranks.SECTION

    def markup_edges(self, start: int, at: int) -> list[int]:
        """Return the edges of the links, code and tags in the paragraph around `at`, from
        `start`."""
        known_start, low, high = self._markup_range
        if known_start != start or not low <= at <= high:
            text = self.text
            low = max(start, text.rfind("\n\n", start, at))
            high = end = text.find("\n\n", at, at + MAX_INLINE)
            if end < 0:
                high, end = at + MAX_INLINE // 3, at + MAX_INLINE
            self._markup_range = start, low, high
            self._markup_edges = markup_edges(text, low, end, self._keeps_inline_math)
        return self._markup_edges
