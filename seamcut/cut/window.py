"""Choose the seam in one window, below the level of headings."""

from __future__ import annotations

from bisect import bisect_left

from seamcut.cut import prose, ranks
from seamcut.cut.headings import Headings
from seamcut.cut.layout import GROUP
from seamcut.cut.rows import row_seam
from seamcut.cut.ruler import Ruler, Sizes
from seamcut.cut.rules import Rules, Tier
from seamcut.cut.seams import NOTHING, Seam, Seams, skip_whitespace
from seamcut.scan.outline import CAPTION_ABOVE, CAPTION_BELOW, HEADING, Block

COMPANY = 0.45  # The share of the maximum that an oversize block may take along.

Window = tuple[int, int, int]  # The offsets of the minimum, the target and the maximum.


class Chooser:
    def __init__(
        self, headings: Headings, rules: Rules, ruler: Ruler, atomic: dict[str, str]
    ) -> None:
        self.headings = headings
        self.seams: Seams = headings.seams
        self.rules = rules
        self.ruler = ruler
        self.atomic = atomic
        self.too_large: Block | None = None  # A stream's block that memory cannot hold whole.
        self.mid_unit = False  # The chunk begins in a paragraph or block that is cut already.
        blocks = rules.blocks
        self.blocks = blocks if self.seams.topics else blocks.without_topics

    def best(self, window: Window, sizes: Sizes, again: bool) -> Seam:
        """`again`: the window is a narrowed one, and no block may reach past it."""
        seams = self.seams
        low, high, top = window
        seam = self._in_tier(self.blocks, NOTHING, window, sizes)
        if seam[0] <= self.blocks.worst and self.ruler.exact:
            return seam

        block = seams.block_at(top) if top < seams.stop else None
        if block and self._stays_whole(block, again):
            is_first = block.start <= seams.start
            if is_first or (
                not (again or self.ruler.exact) and self.ruler.fits(seams.start, block.end)
            ):
                return self._take_whole(block, sizes)
            if (beside := self._beside(block, seam, sizes)) is not NOTHING:
                return beside
        elif seam[0] <= self.blocks.worst:
            return seam

        if block and (block.start < high or block.start <= seams.start):
            seams.splitting = block
            late = high + 1 if self.rules.fills else high - sizes.late
            language = self.headings.outline.origin.language
            row = row_seam(seams, block, (low, late, high), sizes.most, language)
            if row[0] == ranks.ROW or (row is not NOTHING and seam[0] > ranks.SOFT_BOND):
                return row
        if seam[0] <= ranks.SOFT_BOND:
            return seam
        if seam[0] == ranks.STRONG_BOND and not (seams.splitting or seams.has_prose(high)):
            return ranks.SOFT_BOND, seam[1]  # Nothing but headings, say: one bond has to break.
        for tier in self.rules.prose:
            seam = self._in_tier(tier, seam, window, sizes)
            if seam[0] <= tier.worst:
                return seam
        return self._last_resort(seam, high, sizes)

    def _in_tier(self, tier: Tier, best: Seam, window: Window, sizes: Sizes) -> Seam:
        """The best of a tier's seams and `best`. Past the target or short of the minimum, a seam
        counts only if it saves one of the tier's units from being cut."""
        seams = self.seams
        low, high, top = window
        late = high + 1 if self.rules.fills else seams.start + sizes.aim - sizes.late
        for kind in tier.kinds:
            if best[0] <= kind[0]:
                return best
            seam = seams.best(kind, low, high, late)
            if seam[0] < best[0]:
                best = seam
        if best[0] <= tier.worst:
            return best
        if top > high and not (self.mid_unit and tier is self.blocks):
            seam = seams.first(tier.kinds, high + 1, min(top, seams.stop), tier.worst)
            if seam is not NOTHING:
                return seam
            if seams.stop <= top:
                return ranks.SECTION, seams.stop
        floor = seams.start + (1 if tier.leaves_crumbs else sizes.crumb)
        if floor < low:
            seam = seams.last(tier.kinds, floor, min(low - 1, high), tier.worst)
            if seam is not NOTHING and self._unit_fits(tier, seam[1], top, sizes, tier.worst):
                return seam
        return best

    def _unit_fits(self, tier: Tier, cut: int, top: int, sizes: Sizes, worst: int) -> bool:
        """Would a chunk that began at `cut` end at one of the tier's seams?"""
        seams = self.seams
        reach = skip_whitespace(seams.text, cut) + sizes.most
        return seams.stop <= reach or seams.first(tier.kinds, top + 1, reach, worst) is not NOTHING

    def _stays_whole(self, block: Block, again: bool) -> bool:
        seams = self.seams
        first = skip_whitespace(seams.text, block.start)
        if first < seams.start or block is self.too_large or block.end > seams.stop:
            return False
        if block.kind in self.atomic and not self.ruler.hard:
            return True
        if block.start <= seams.start:
            return not again and self.ruler.fits(seams.start, block.end)
        return self.ruler.fits(block.start if self.rules.keeps_indent else first, block.end)

    def _beside(self, block: Block, seam: Seam, sizes: Sizes) -> Seam:
        """The window ends in a block that should stay whole; `seam` is the best one before it.

        Gives NOTHING if finer seams should be tried after all.
        """
        seams, start = self.seams, self.seams.start
        lead, edge = block.start - start, block.start - 1
        if seam[0] <= self.blocks.worst:
            return seam
        if seams.text[edge] != "\n":  # A user's pattern may begin anywhere.
            return seam if seam[0] <= ranks.SOFT_BOND else (ranks.WORD, block.start)
        rank = max(seams.judge_line_end(edge), ranks.BLOCK)
        is_atomic = block.kind in self.atomic
        may_take = is_atomic and not self.ruler.hard and lead <= COMPANY * sizes.most
        is_oversize = block.end - block.start > sizes.most
        if may_take and is_oversize and (rank >= ranks.EXPLANATION or lead < sizes.least):
            return self._take_whole(block, sizes)
        if seam[0] <= ranks.SOFT_BOND:
            return seam
        if rank == ranks.WORD:  # A page mark in mid-sentence.
            return NOTHING

        above = seams.blocks[bisect_left(seams.starts, block.start) - 1]
        is_labelled = above.kind in (HEADING, CAPTION_ABOVE) and above.end > start
        is_bare = is_labelled and seams.text[above.end : block.start].isspace()
        if rank > ranks.SOFT_BOND:
            unseen = min(start + sizes.least, edge) if sizes.aim == sizes.most else edge
            seam = seams.last(self.blocks.kinds, start + 1, unseen, ranks.SOFT_BOND)
            if seam is not NOTHING and (is_bare or seam[1] - start >= sizes.crumb):
                return seam
        if is_labelled and (is_bare or lead < sizes.crumb):
            if may_take:
                return self._take_whole(block, sizes)
            if not is_atomic and block.kind not in (HEADING, CAPTION_BELOW, GROUP):
                return NOTHING
        return min(rank, ranks.SOFT_BOND), edge

    def _take_whole(self, block: Block, sizes: Sizes) -> Seam:
        """End the chunk with a block that passes the window, and any caption or crumb after it."""
        seams, start, end = self.seams, self.seams.start, block.end
        if self.ruler.hard or end - start <= sizes.most:
            return ranks.BLOCK, end
        limit = min(end + int(COMPANY * sizes.most) - max(block.start - start, 0), seams.stop)
        visible = skip_whitespace(seams.text, end)
        later = seams.blocks[bisect_left(seams.starts, end)]
        if later.kind == CAPTION_BELOW and later.start == visible and later.end <= limit:
            end = later.end
        barrier = self.headings.barrier(visible - 1, sizes.least)
        if barrier - visible < sizes.crumb and barrier <= limit and self.headings.may_end(barrier):
            end = max(end, barrier)
        return ranks.BLOCK, end

    def _last_resort(self, seam: Seam, high: int, sizes: Sizes) -> Seam:
        """Break a bond to save a word, else cut inside a link, else between graphemes."""
        seams, words = self.seams, self.rules.prose[-1]
        early = seam
        if seam[0] != ranks.STRONG_BOND:
            early = seams.last(words.kinds, seams.start + 1, high, ranks.STRONG_BOND)
        is_bond = early[0] == ranks.STRONG_BOND
        if is_bond and self._unit_fits(words, early[1], high, sizes, ranks.STRONG_BOND):
            return early
        if seam[0] <= ranks.INLINE:
            return seam
        block = seams.block_at(high)
        if block and block is not seams.splitting:
            return ranks.BLOCK, block.start if block.start > seams.start else block.end
        start = skip_whitespace(seams.text, seams.start)
        return ranks.GRAPHEME, prose.unspaced_cut(seams.text, start, max(high, start + 1))
