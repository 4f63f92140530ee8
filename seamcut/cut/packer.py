"""The one packer. At each step it takes the best seam in reach."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from functools import cache

from seamcut.config import ChunkerConfig
from seamcut.cut import prose, ranks
from seamcut.cut.binding import Binding
from seamcut.cut.headings import Headings
from seamcut.cut.layout import atomic_kinds, forced_cuts, whole_spans
from seamcut.cut.ruler import Ruler, Sizes
from seamcut.cut.rules import Rules
from seamcut.cut.seams import NOTHING, Seam, Seams, skip_whitespace, trim_end
from seamcut.cut.window import Chooser
from seamcut.scan.outline import Outline

Span = tuple[int, int, int]  # Start, end, and the rank of the seam at the end.
Guide = Callable[[int, int, bool], int | None]  # Names a cut in a range, or must if told to.

MAX_INDENT = 64


@cache
def _between_chunks(indent: int) -> re.Pattern[str]:
    """The whitespace after a cut. Up to `indent` of indentation shows nesting, so it is kept."""
    return re.compile(rf"(?:\s*\n|(?<![^\n\ufeff]))(?=[ \t]{{0,{indent}}}\S)|\s*")


class Packer:
    def __init__(self, outline: Outline, config: ChunkerConfig, rules: Rules, ruler: Ruler) -> None:
        self.text = outline.text
        self.rules = rules
        self.ruler = ruler
        self.atomic = atomic_kinds(config)
        self.walls = forced_cuts(outline, config, ruler, rules.one_chunk_a_section)
        self.seams = Seams(
            outline,
            whole_spans(outline, config, ruler, self.walls),
            rules.bonds,
            Binding(outline.text, config, rules.binds_code),
            prose.INLINE if config.latex_display_only else prose.INLINE_WITH_MATH,
        )
        self.headings = Headings(outline, self.seams, rules)
        self.chooser = Chooser(self.headings, rules, ruler, self.atomic)
        self.guide: Guide | None = None
        self._takes_sections = rules.one_chunk_a_section and outline.origin.has_headings
        indent = min(MAX_INDENT, ruler.sizes.aim // 4) if rules.keeps_indent else 0
        self._gap = _between_chunks(indent).match

    def spans(self, at: int, stop: int, rank: int = ranks.SECTION) -> Iterator[Span]:
        """Cut `at..stop`. `rank` is that of the seam at `at`."""
        text, ruler, seams, step, gap = self.text, self.ruler, self.seams, self._step, self._gap
        walls = self.walls[bisect_right(self.walls, at) : bisect_left(self.walls, stop)]
        start = gap(text, at).end()  # type: ignore[union-attr]
        for wall in (*walls, stop):
            seams.stop = end_of_run = trim_end(text, start, wall)
            while start < end_of_run:
                seams.start = start
                sizes = ruler.sizes if ruler.exact else ruler.window(start, end_of_run)
                again = False
                while True:
                    found, end = step(start, end_of_run, sizes, rank, again)
                    end -= text[end - 1] == "\n"
                    if text[end - 1].isspace():
                        end = trim_end(text, start, end)
                    if end <= start:
                        assert text[start].isspace(), "a step takes at least one character"
                    elif ruler.exact or ruler.fits(start, end):
                        break
                    else:
                        sizes, again = ruler.retreat(start, end), True
                    if end <= start or sizes.most <= 2 * MAX_INDENT:  # No room for indentation.
                        start = seams.start = skip_whitespace(text, start)
                rank = found
                yield start, end, rank
                start = gap(text, end).end()  # type: ignore[union-attr]

    def oversize_reason(self, start: int, end: int) -> str:
        seams = self.seams
        held = seams.blocks[bisect_right(seams.starts, start) - 1 : bisect_left(seams.starts, end)]
        atomic = (block for block in held if block.kind in self.atomic and block.end > start)
        return self.atomic[max(atomic, key=lambda block: block.end - block.start).kind]

    def _step(self, start: int, stop: int, sizes: Sizes, rank: int, again: bool) -> Seam:
        """Where the chunk at `start` ends. `again`: a longer one was measured and did not fit."""
        text, seams = self.text, self.seams
        low, high, top = start + sizes.least, start + sizes.aim, start + sizes.most
        if stop <= low or (self._takes_sections and stop <= top and rank == ranks.SECTION):
            return ranks.SECTION, stop
        # Whitespace at a chunk's end is dropped, so it takes no room.
        if high < stop and text[high].isspace():
            high = skip_whitespace(text, high) - 1
        if top <= high:
            top = high
        elif top < stop and text[top].isspace():
            top = skip_whitespace(text, top) - 1

        seams.splitting = None
        self.chooser.mid_unit = mid_unit = rank == ranks.ROW or rank > ranks.SOFT_BOND
        seam = NOTHING
        if self.guide and (cut := self.guide(low, min(high, stop - 1), stop > high)):
            seam = ranks.TOPIC, cut
        elif mid_unit and not self.rules.fills:
            # The rest of a paragraph that was cut does not share a chunk with the next ones.
            seam = seams.first(self.rules.blocks.kinds, low, min(high, stop), ranks.AFTERWORD)
        headings = self.headings.starts
        heading = bisect_right(headings, start)
        if seam is NOTHING and headings[heading] <= high + 1:
            seam = self.headings.seam(start, low, high)
        if seam is NOTHING:
            if stop <= high:
                return ranks.SECTION, stop
            seam = self.chooser.best((low, high, top), sizes, again)

        # Most cuts are far from anything that could cut the next chunk short.
        after = seam[1] + 2
        near = after + sizes.least + 6
        block = seams.blocks[bisect_right(seams.starts, after)]
        while headings[heading] <= after:
            heading += 1
        is_tight = block.start < near and block.end > seam[1] + sizes.most
        if is_tight or stop < near or headings[heading] < near:
            return self._spare_crumb(seam, top if self.rules.joins_past_target else high, sizes)
        return seam

    def _spare_crumb(self, seam: Seam, ceiling: int, sizes: Sizes) -> Seam:
        """Move a cut that would leave too little for the next chunk."""
        seams, headings = self.seams, self.headings
        rank, cut = seam
        following = skip_whitespace(self.text, cut)
        if following >= seams.stop or cut > ceiling:
            return seam
        barrier = headings.barrier(following, sizes.least)
        if barrier - following >= sizes.least:
            return self._before_full_block(following, min(ceiling, barrier), sizes) or seam
        if barrier <= ceiling:
            return (ranks.SECTION, barrier) if headings.may_end(barrier) else seam

        # The tail has no room here, so this chunk leaves it more.
        is_crumb = barrier - following < sizes.crumb
        if rank == ranks.SECTION and not (is_crumb and barrier == seams.stop):
            return seam
        worst = ranks.GRAPHEME if is_crumb and rank == ranks.GRAPHEME else ranks.WORD
        if rank == ranks.SECTION or not is_crumb:
            worst = max(rank, ranks.SOFT_BOND)
        low = seams.start + sizes.least
        for room in (sizes.least, sizes.crumb) if is_crumb else (sizes.least,):
            high = min(barrier - room - 2, cut - 1)
            block = seams.block_at(high) if high > low else None
            if block and block is not seams.splitting:
                high = block.start - 1
            if high > low:
                other = self.chooser.best((low, high, high), sizes, again=True)
                if other[0] <= worst and low <= other[1] <= high >= barrier - sizes.most:
                    return other if barrier - other[1] <= sizes.most else seam
        return seam

    def _before_full_block(self, following: int, ceiling: int, sizes: Sizes) -> Seam | None:
        """A few words, and then a block that has no room for them: they stay with this chunk."""
        seams = self.seams
        index = bisect_right(seams.starts, following)
        block = seams.blocks[index]
        edge = block.start - 1
        if (
            edge - following < sizes.crumb
            and block.end - block.start <= sizes.most < block.end - following
            and edge <= ceiling
            and seams.blocks[index - 1].end <= following
            and self.text[edge] == "\n"
            and self.headings.may_end(edge)
        ):
            return ranks.SOFT_BOND, edge
        return None
