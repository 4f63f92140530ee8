"""Move a cut that would leave too little for the next chunk."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import replace

from seamcut.cut import ranks
from seamcut.cut.at_headings import Headings
from seamcut.cut.choice import Chooser
from seamcut.cut.seams import Seam
from seamcut.cut.window import Window
from seamcut.text import skip_whitespace


class Crumbs:
    """The tail is the text from a cut to the barrier: the next heading, or the window's stop."""

    def __init__(self, headings: Headings, chooser: Chooser, joins_past_target: bool) -> None:
        self.headings = headings
        self.seams = headings.seams
        self.chooser = chooser
        self.joins_past_target = joins_past_target

    def spare(self, window: Window, seam: Seam) -> Seam:
        """Take a short tail after `seam` into this chunk, or else cut earlier."""
        cut = seam[1]
        ceiling = window.max_end if self.joins_past_target else window.target_end
        tail = skip_whitespace(self.seams.text, cut)
        if tail >= window.stop or cut > ceiling:
            return seam
        barrier = self.headings.barrier(window, tail)
        if barrier - tail >= window.sizes.min:
            return self._before_full_block(window, tail, min(ceiling, barrier)) or seam
        if barrier <= ceiling:
            return (ranks.SECTION, barrier) if self.headings.may_end(window, barrier) else seam
        return self._earlier(window, seam, barrier - tail < window.sizes.crumb, barrier) or seam

    def is_tight(self, window: Window, cut: int) -> bool:
        """Could anything cut the next chunk short? For most cuts, this quick test says no."""
        after, sizes, headings = cut + 2, window.sizes, self.headings.starts
        near = after + sizes.min + 6
        if window.stop < near or headings[bisect_right(headings, after)] < near:
            return True
        block = self.seams.blocks[bisect_right(self.seams.starts, after)]
        return block.start < near and block.end > cut + sizes.max

    def _before_full_block(self, window: Window, tail: int, ceiling: int) -> Seam | None:
        """Keep a few words with this chunk, if the block after them has no room for them."""
        seams, sizes = self.seams, window.sizes
        index = bisect_right(seams.starts, tail)
        block = seams.blocks[index]
        edge = block.start - 1
        is_crumb = edge - tail < sizes.crumb and seams.blocks[index - 1].end <= tail
        is_full = block.end - block.start <= sizes.max < block.end - tail
        has_room = is_crumb and is_full and edge <= ceiling and seams.text[edge] == "\n"
        return (ranks.SOFT_BOND, edge) if has_room and self.headings.may_end(window, edge) else None

    def _earlier(self, window: Window, seam: Seam, is_crumb: bool, barrier: int) -> Seam | None:
        """Return a cut that leaves the tail the minimum or, failing that, more than a crumb."""
        rank, cut = seam
        if rank == ranks.SECTION and not (is_crumb and barrier == window.stop):
            return None
        worst = max(rank, ranks.SOFT_BOND)
        if is_crumb and rank != ranks.SECTION:  # A crumb is worse than a cut paragraph.
            worst = ranks.GRAPHEME if rank == ranks.GRAPHEME else ranks.WORD
        window, sizes = replace(window, splitting=self.seams.block_at(cut)), window.sizes
        for room in (sizes.min, sizes.crumb) if is_crumb else (sizes.min,):
            high = self._outside_blocks(window, min(barrier - room - 2, cut - 1))
            if high > window.min_end and high >= barrier - sizes.max:
                narrow = replace(window, target_end=high, max_end=high, narrowed=True)
                other = self.chooser.best(narrow)
                if other[0] <= worst and window.min_end <= other[1] <= high:
                    return other if barrier - other[1] <= sizes.max else None
        return None

    def _outside_blocks(self, window: Window, at: int) -> int:
        """Move `at` to just before any block that holds it and is not being cut."""
        block = self.seams.block_at(at)
        return block.start - 1 if block and block is not window.splitting else at
