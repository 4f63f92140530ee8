"""Choose the seam in one window, below the level of headings."""

from __future__ import annotations

import re
from dataclasses import replace

from seamcut.cut import ranks
from seamcut.cut.between_records import record_seam
from seamcut.cut.between_rows import row_seam
from seamcut.cut.ruler import Ruler
from seamcut.cut.rules import Rules, Tier
from seamcut.cut.seams import NOTHING, Seam, Seams
from seamcut.cut.whole import WholeBlocks
from seamcut.cut.window import Window
from seamcut.scan.formats.data import records_of
from seamcut.text import grapheme_start, lazy_pattern, skip_whitespace

_LAST_SEPARATOR = lazy_pattern(r".+(?:[;|]|,(?!\d))(?=\w)")  # "1,000" is one item.
_ASCII_TAIL = lazy_pattern(r".*[^\x00-\x7f](?=[!-~]{2})", re.S)


class Chooser:
    """Each step gets `best`, the best seam that the steps before it found and turned down."""

    def __init__(self, seams: Seams, rules: Rules, ruler: Ruler, whole: WholeBlocks) -> None:
        self.seams = seams
        self.rules = rules
        self.ruler = ruler
        self.whole = whole
        self.blocks = rules.blocks if seams.outline.topics else rules.blocks.without_topics

    def best(self, window: Window) -> Seam:
        """Choose a seam between blocks, else at the block in which the window ends, else in
        prose."""
        best = self._in_tier(window, self.blocks, NOTHING)
        is_good = best[0] <= self.blocks.worst
        if is_good and self.ruler.exact:
            return best
        block = self.seams.block_at(window.max_end) if window.max_end < window.stop else None
        if block and (seam := self.whole.keep(window, block, best)):
            return seam
        if is_good:
            return best
        if block and (block.start < window.target_end or block.start <= window.start):
            window = replace(window, splitting=block)
        return (
            self._between_rows(window, best)
            or self._at_a_bond(window, best)
            or self._in_prose(window, best)
        )

    def _in_tier(self, window: Window, tier: Tier, best: Seam) -> Seam:
        """Return the best of a tier's seams between the minimum and the target, and `best`."""
        low, high, sizes = window.min_end, window.target_end, window.sizes
        late = high + 1 if self.rules.fills else window.start + sizes.target - sizes.late
        for kind in tier.kinds:
            if best[0] <= kind[0]:
                return best
            seam = self.seams.best(window, kind, low, high, late)
            if seam[0] < best[0]:
                best = seam
        if best[0] <= tier.worst:
            return best
        return self._past_target(window, tier) or self._short_of_min(window, tier) or best

    def _past_target(self, window: Window, tier: Tier) -> Seam | None:
        """Return the end of the paragraph or sentence that passes the target, if the maximum
        allows."""
        if window.max_end <= window.target_end or (window.mid_unit and tier is self.blocks):
            return None
        high = min(window.max_end, window.stop)
        seam = self.seams.first(window, tier.kinds, window.target_end + 1, high, tier.worst)
        return seam or ((ranks.SECTION, window.stop) if window.stop <= window.max_end else None)

    def _short_of_min(self, window: Window, tier: Tier) -> Seam | None:
        """Return a seam before the minimum, if that keeps the next paragraph or sentence whole."""
        low = window.start + (1 if tier.leaves_crumbs else window.sizes.crumb)
        if low >= window.min_end:
            return None
        high = min(window.min_end - 1, window.target_end)
        seam = self.seams.last(window, tier.kinds, low, high, tier.worst)
        fits = seam and self._unit_fits(window, tier, seam[1], window.max_end, tier.worst)
        return seam if fits else None

    def _unit_fits(self, window: Window, tier: Tier, cut: int, past: int, worst: int) -> bool:
        """Say whether a chunk from `cut` would reach one of the tier's seams beyond `past`."""
        end = skip_whitespace(self.seams.text, cut) + window.sizes.max
        return window.stop <= end or bool(
            self.seams.first(window, tier.kinds, past + 1, end, worst)
        )

    def _between_rows(self, window: Window, best: Seam) -> Seam | None:
        """Return a row's end in the block being cut. A poor one yields to a soft bond before the
        block."""
        if not window.splitting:
            return None
        late = window.target_end + (1 if self.rules.fills else -window.sizes.late)
        if records := records_of(self.seams.outline, window.splitting):
            row = record_seam(self.seams, window, records, late)
        else:
            row = row_seam(self.seams, window, window.splitting, late)
        return row if row and (row[0] == ranks.ROW or best[0] > ranks.SOFT_BOND) else None

    def _at_a_bond(self, window: Window, best: Seam) -> Seam | None:
        """Break a soft bond sooner than a paragraph, and a strong one if there is no paragraph,
        as in a window of nothing but headings."""
        if best[0] <= ranks.SOFT_BOND:
            return best
        if best[0] != ranks.STRONG_BOND or window.splitting:
            return None
        has_prose = self.seams.has_prose(window.start, window.target_end)
        return None if has_prose else (ranks.SOFT_BOND, best[1])

    def _in_prose(self, window: Window, best: Seam) -> Seam:
        """Cut between sentences or words; else at a strong bond, inside a link, or anywhere."""
        for tier in self.rules.prose:
            best = self._in_tier(window, tier, best)
            if best[0] <= tier.worst:
                return best
        if seam := self._before_long_word(window, best):
            return seam
        return best if best[0] <= ranks.INLINE else self._anywhere(window)

    def _before_long_word(self, window: Window, best: Seam) -> Seam | None:
        """Break a strong bond if that keeps the word after it whole."""
        words, high, bond = self.rules.prose[-1], window.target_end, ranks.STRONG_BOND
        seam: Seam | None = best
        if best[0] != bond:
            seam = self.seams.last(window, words.kinds, window.start + 1, high, bond)
        is_bond = seam and seam[0] == bond and self._unit_fits(window, words, seam[1], high, bond)
        return seam if is_bond else None

    def _anywhere(self, window: Window) -> Seam:
        """Cut between graphemes at the target, but not in a block that stays whole, in a Latin
        word among other letters, or in an item of a list that has no spaces."""
        text, cut = self.seams.text, window.target_end
        block = self.seams.block_at(cut)
        if block and block is not window.splitting:
            return ranks.BLOCK, block.start if block.start > window.start else block.end
        start = skip_whitespace(text, window.start)
        cut = max(cut, start + 1)
        is_latin = text[cut - 1 : cut + 1].isascii()
        word = is_latin and _ASCII_TAIL.match(text, max(start, cut - 200), cut + 1)
        before = word or _LAST_SEPARATOR.match(text, max(start, cut - 64), cut + 1)
        if before and self.seams.block_at(before.end()) in (None, window.splitting):
            cut = before.end()
        return ranks.GRAPHEME, grapheme_start(text, start, cut)
