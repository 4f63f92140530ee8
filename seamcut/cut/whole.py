"""Keep whole the block in which a window ends: take all of it, or end the chunk before it."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable

from seamcut.cut import ranks
from seamcut.cut.at_headings import Headings
from seamcut.cut.layout import GROUP
from seamcut.cut.ruler import Ruler
from seamcut.cut.rules import Rules
from seamcut.cut.seams import Seam
from seamcut.cut.window import Window
from seamcut.scan import Block, roles
from seamcut.text import skip_whitespace

COMPANY = 0.45  # The share of the maximum that an oversize block may take along.
_LABELS = roles.HEADING | roles.CAPTION_ABOVE


class WholeBlocks:
    def __init__(
        self, headings: Headings, rules: Rules, ruler: Ruler, atomic: Callable[[Block], bool]
    ) -> None:
        self.headings = headings
        self.seams = headings.seams
        self.rules = rules
        self.ruler = ruler
        self.atomic = atomic

    def keep(self, window: Window, block: Block, best: Seam) -> Seam | None:
        """Return a seam that keeps `block` whole, or None if it may be cut. `best` is the best seam
        between the blocks before it."""
        is_good = best[0] <= self.rules.blocks.worst
        is_taken = block.start <= window.start or self._fits_after_all(window, block)
        if is_good and not is_taken:
            return best
        if not self._stays_whole(window, block):
            return None
        if is_taken:
            return self._take(window, block)
        if self.seams.text[block.start - 1] != "\n":  # A user's pattern may begin anywhere.
            return best if best[0] <= ranks.SOFT_BOND else (ranks.WORD, block.start)
        return self._part_from_lead(window, block, best)

    def _stays_whole(self, window: Window, block: Block) -> bool:
        """Say whether the block is still uncut, and either atomic or small enough for a chunk."""
        first = skip_whitespace(self.seams.text, block.start)
        if first < window.start or block is window.too_large or block.end > window.stop:
            return False
        if self.atomic(block) and not self.ruler.hard:
            return True
        if block.start <= window.start:
            is_untried = not window.narrowed or block.end < window.refused
            return is_untried and self.ruler.fits(window.start, block.end)
        # If this is wrong, the chunk that begins with the block finds out.
        span = block.start if self.rules.keeps_indent else first, block.end
        return self.ruler.plainly_fits(*span) or self.ruler.fits(*span)

    def _fits_after_all(self, window: Window, block: Block) -> bool:
        """End the chunk with the block if it fits and is no label. A window in tokens is a
        guess."""
        if window.narrowed or self.ruler.exact:
            return False
        found = block.kind.role | self.seams.roles.of_start(self.seams.text, block.start)
        if found & (_LABELS | roles.PAGE):
            return False
        span = window.start, block.end
        return self.ruler.may_fit(*span) and self.ruler.fits(*span)

    def _part_from_lead(self, window: Window, block: Block, best: Seam) -> Seam | None:
        """Choose a seam for a block whose lead, the text above it, is short or bonded to it."""
        edge, sizes = block.start - 1, window.sizes
        rank = max(self.seams.judge_line_end(window, edge), ranks.BLOCK)
        is_wanted = rank >= ranks.EXPLANATION or block.start - window.start < sizes.min
        if is_wanted and block.end - block.start > sizes.max and self._may_take(window, block):
            return self._take(window, block)
        if best[0] <= ranks.SOFT_BOND:
            return best
        if rank == ranks.WORD:  # A page mark in mid-sentence, which is no reason to cut here.
            return None
        if rank > ranks.SOFT_BOND and (seam := self._above_lead(window, block)):
            return seam
        if self._would_strand_label(window, block):
            if self._may_take(window, block):
                return self._take(window, block)
            if self._yields_to_label(block):
                return None
        return min(rank, ranks.SOFT_BOND), edge

    def _may_take(self, window: Window, block: Block) -> bool:
        """Say whether the chunk may pass the maximum, to hold the block with its lead."""
        is_short = block.start - window.start <= COMPANY * window.sizes.max
        return is_short and self.atomic(block) and not self.ruler.hard

    def _label_end(self, window: Window, block: Block) -> int | None:
        """Return the end of the block before this one, if it is a heading or caption in the
        window."""
        above = self.seams.blocks[bisect_left(self.seams.starts, block.start) - 1]
        return above.end if above.kind.role & _LABELS and above.end > window.start else None

    def _follows_label(self, window: Window, block: Block) -> bool:
        end = self._label_end(window, block)
        return end is not None and self.seams.text[end : block.start].isspace()

    def _would_strand_label(self, window: Window, block: Block) -> bool:
        """Say whether a cut before the block leaves a heading or caption with next to no text."""
        if block.start - window.start < window.sizes.crumb:
            return self._label_end(window, block) is not None
        return self._follows_label(window, block)

    def _yields_to_label(self, block: Block) -> bool:
        """Say whether to cut a plain block, so as not to part it from its heading."""
        is_label = block.kind.role & (roles.HEADING | roles.CAPTION_BELOW)
        return not (is_label or block.kind is GROUP or self.atomic(block))

    def _above_lead(self, window: Window, block: Block) -> Seam | None:
        """Return a seam short of the minimum, which sends the lead on with the block."""
        start, sizes, high = window.start, window.sizes, block.start - 1
        if sizes.target == sizes.max:  # The rest has been searched.
            high = min(start + sizes.min, high)
        seam = self.seams.last(window, self.rules.blocks.kinds, start + 1, high, ranks.SOFT_BOND)
        is_worth_it = seam and (
            seam[1] - start >= sizes.crumb or self._follows_label(window, block)
        )
        return seam if is_worth_it else None

    def _take(self, window: Window, block: Block) -> Seam:
        """End the chunk with the block, and with any caption or crumb after an oversize one."""
        seams, sizes, end = self.seams, window.sizes, block.end
        if self.ruler.hard or end - window.start <= sizes.max:
            return ranks.BLOCK, end
        room = int(COMPANY * sizes.max) - max(block.start - window.start, 0)
        limit = min(end + room, window.stop)
        visible = skip_whitespace(seams.text, end)
        later = seams.blocks[bisect_left(seams.starts, end)]
        if later.kind.role & roles.CAPTION_BELOW and later.start == visible and later.end <= limit:
            end = later.end
        barrier = self.headings.barrier(window, visible - 1)
        is_crumb = barrier - visible < sizes.crumb and barrier <= limit
        if is_crumb and self.headings.may_end(window, barrier):
            end = max(end, barrier)
        return ranks.BLOCK, end
