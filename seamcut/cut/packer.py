"""The one packer. At each step it takes the best seam in reach."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator

from seamcut.config import ChunkerConfig
from seamcut.cut import prose, ranks
from seamcut.cut.binding import Binding
from seamcut.cut.layout import GROUP, atomic_kinds, forced_cuts, whole_spans
from seamcut.cut.rows import row_cut
from seamcut.cut.ruler import Ruler, Sizes
from seamcut.cut.rules import Rules, Tier
from seamcut.cut.seams import LATE, NOTHING, Seam, Seams, skip_whitespace, trim_end
from seamcut.scan.outline import CAPTION_ABOVE, CAPTION_BELOW, HEADING, Block, Outline

Span = tuple[int, int, int]  # Start, end, and the rank of the seam at the end.
Guide = Callable[[int, int, bool], int | None]  # Names a cut in a range, or must if told to.

CRUMB = 8  # A chunk under this fraction of the maximum is avoided even at the cost of a paragraph.
COMPANY = 0.45  # The share of the maximum that an oversize block may take along.
MAX_INDENT = 64


class Packer:
    def __init__(self, outline: Outline, config: ChunkerConfig, rules: Rules, ruler: Ruler) -> None:
        self.text = text = outline.text
        self.outline = outline
        self.rules = rules
        self.ruler = ruler
        self.atomic = atomic_kinds(config)
        self.walls = forced_cuts(outline, config, ruler, rules.one_chunk_a_section)
        self.sections = outline.sections if rules.follows_sections else []
        self.section_starts = [section.start for section in self.sections]
        self.seams = Seams(
            text,
            whole_spans(outline, config, ruler, self.walls),
            rules.bonds,
            Binding(text, config, rules.binds_code),
            prose.INLINE if config.latex_display_only else prose.INLINE_WITH_MATH,
        )
        self.guide: Guide | None = None
        self.too_large: Block | None = None  # A stream's block that memory cannot hold whole.

    def spans(self, at: int, stop: int, rank: int = ranks.SECTION) -> Iterator[Span]:
        """Cut `at..stop`. `rank` is that of the seam at `at`."""
        text, ruler, seams = self.text, self.ruler, self.seams
        walls = self.walls[bisect_right(self.walls, at) : bisect_left(self.walls, stop)]
        for wall in (*walls, stop):
            start = self._start(at)
            seams.stop = end_of_run = _last_visible(text, start, wall)
            while start < end_of_run:
                seams.start = start
                seam = self._step(start, end_of_run, ruler.window(start, end_of_run), rank)
                at = trim_end(text, start, seam[1])
                while not (ruler.exact or ruler.fits(start, at)):
                    seam = self._step(start, end_of_run, ruler.retreat(start, at), rank, True)
                    at = trim_end(text, start, seam[1])
                rank = seam[0]
                yield start, at, rank
                start = self._start(at)

    def oversize_reason(self, start: int, end: int) -> str:
        seams = self.seams
        held = seams.blocks[bisect_right(seams.starts, start) - 1 : bisect_left(seams.starts, end)]
        atomic = (block for block in held if block.kind in self.atomic and block.end > start)
        return self.atomic[max(atomic, key=lambda block: block.end - block.start).kind]

    def _start(self, at: int) -> int:
        """Where the chunk after a cut starts. Indentation shows nesting, so it is kept."""
        text = self.text
        start = skip_whitespace(text, at)
        if start > at and text[start - 1] in " \t" and self.rules.keeps_indent:
            line = max(text.rfind("\n", at, start) + 1, at)
            is_modest = start - line <= min(MAX_INDENT, self.ruler.sizes.aim // 4)
            begins_line = text[line - 1 : line] in ("", "\n", "\ufeff")
            if is_modest and begins_line and not text[line:start].strip(" \t"):
                return line if start < len(text) else start
        return start

    def _step(self, start: int, stop: int, sizes: Sizes, rank: int, again: bool = False) -> Seam:
        """Where the chunk at `start` ends. `again`: a longer one was measured and did not fit."""
        text, rules = self.text, self.rules
        least, aim, most = sizes
        low, high, top = start + least, start + aim, start + most
        if stop <= low or (rules.one_chunk_a_section and stop <= top and self._is_section(rank)):
            return ranks.SECTION, stop
        # Whitespace at a chunk's end is dropped, so it takes no room.
        if high < stop and text[high].isspace():
            high = skip_whitespace(text, high) - 1
        if top <= high:
            top = high
        elif top < stop and text[top].isspace():
            top = skip_whitespace(text, top) - 1

        self.seams.splitting = None
        seam = NOTHING
        if self.guide and (cut := self.guide(low, min(high, stop), stop > high)):
            seam = ranks.TOPIC, cut
        elif rank >= ranks.ROW and rank != ranks.SOFT_BOND and not rules.fills:
            # The rest of a paragraph that was cut does not share a chunk with the next ones.
            seam = self.seams.first(rules.blocks.kinds, low, min(high, stop), ranks.AFTERWORD)
        if seam is NOTHING and self.sections:
            seam = self._section_seam(start, low, high, stop)
        if seam is NOTHING:
            if stop <= high:
                return ranks.SECTION, stop
            seam = self._best(start, (low, high, top), sizes, again)
        return self._spare_crumb(
            seam, start, top if rules.joins_past_target else high, sizes, again
        )

    def _is_section(self, rank: int) -> bool:
        return rank == ranks.SECTION and self.outline.origin.has_headings

    def _section_seam(self, start: int, low: int, high: int, stop: int) -> Seam:
        """The heading at which to end the chunk, if there is one."""
        sections, text = self.sections, self.text
        first = bisect_right(self.section_starts, start)
        last = bisect_right(self.section_starts, min(high + 1, stop - 1), first)
        if first == last:
            return NOTHING
        # A chunk does not leave the section that holds its start, if it can help it. It may go on
        # from one whole section to a sibling.
        above = sections[first - 1] if first else self.outline.origin.section
        floor = above.depth + (above.start != start) if above else 0
        best, best_depth = 0, 99
        for section in sections[first:last]:
            depth, cut = section.depth, section.start
            follows_heading = above and cut - above.end < 8 and not text[above.end : cut].strip()
            above = section
            if cut <= low or follows_heading:
                floor = min(floor, depth) if floor else depth
            elif self.seams.block_at(cut):
                continue
            elif depth < floor or not self.rules.merges_sections:
                return ranks.SECTION, cut - 1
            elif depth <= best_depth:
                best, best_depth = cut, depth
        return (ranks.SECTION, best - 1) if best and stop > high else NOTHING

    def _best(self, start: int, window: tuple[int, int, int], sizes: Sizes, again: bool) -> Seam:
        """The best seam below the level of headings."""
        seams, rules = self.seams, self.rules
        low, high, top = window
        block = seams.block_at(top) if top < seams.stop else None
        stays_whole = block is not None and self._stays_whole(block, start, again)
        if block and stays_whole:
            if block.start <= start or (
                not (self.ruler.exact or again) and self.ruler.fits(start, block.end)
            ):
                return self._take_whole(block, start, sizes)
            high, top = min(high, block.start - 1), block.start - 1
        seam = self._in_tier(rules.blocks, NOTHING, start, (low, high, top), sizes)
        if block and stays_whole:
            beside = self._beside(block, seam, start, sizes)
            if beside is not NOTHING:
                return beside
            low, high, top = window
        elif seam[0] <= rules.blocks.worst:
            return seam

        if block := seams.block_at(high) or block:
            if block.end > top:
                seams.splitting = block
            late = high - int(sizes.aim * LATE) if not rules.fills else high + 1
            language = self.outline.origin.language
            if seams.splitting and (
                cut := row_cut(seams, block, (low, late, high), sizes.most, language)
            ):
                return ranks.ROW, cut
        if seam[0] <= ranks.SOFT_BOND:
            return seam
        for tier in rules.prose:
            seam = self._in_tier(tier, seam, start, (low, high, top), sizes)
            if seam[0] <= tier.worst:
                return seam
        return self._last_resort(seam, start, high, sizes)

    def _stays_whole(self, block: Block, start: int, again: bool) -> bool:
        first = skip_whitespace(self.text, block.start)
        if first < start or block is self.too_large or block.end > self.seams.stop:
            return False
        if block.kind in self.atomic and not self.ruler.hard:
            return True
        if block.start <= start:
            return not again and self.ruler.fits(start, block.end)
        return self.ruler.fits(self._start(block.start), block.end)

    def _in_tier(
        self, tier: Tier, best: Seam, start: int, window: tuple[int, int, int], sizes: Sizes
    ) -> Seam:
        """The best of a tier's seams and `best`. Past the target or short of the minimum, a seam
        counts only if it saves one of the tier's units from being cut."""
        seams = self.seams
        low, high, top = window
        late = high + 1 if self.rules.fills else start + sizes.aim - int(sizes.aim * LATE)
        for kind in tier.kinds:
            if best[0] <= kind.rank:
                break
            seam = seams.best(kind, low, high, late)
            if seam[0] < best[0]:
                best = seam
        if best[0] <= tier.worst:
            return best
        if top > high:
            seam = seams.first(tier.kinds, high + 1, min(top, seams.stop), tier.worst)
            if seam is not NOTHING:
                return seam
            if seams.stop <= top:
                return ranks.SECTION, seams.stop
        floor = start + (1 if tier.leaves_crumbs else min(sizes.least, sizes.most // CRUMB))
        if floor < low:
            early = (seams.best(kind, floor, min(low - 1, high), low) for kind in tier.kinds)
            seam = min(early, key=lambda seam: (seam[0] > tier.worst, -seam[1]))
            if seam[0] <= tier.worst and self._unit_fits(tier, seam[1], top, sizes, tier.worst):
                return seam
        return best

    def _unit_fits(self, tier: Tier, cut: int, top: int, sizes: Sizes, worst: int) -> bool:
        """Would a chunk that began at `cut` end at one of the tier's seams?"""
        seams = self.seams
        reach = skip_whitespace(self.text, cut) + sizes.most
        return seams.stop <= reach or seams.first(tier.kinds, top + 1, reach, worst) is not NOTHING

    def _beside(self, block: Block, seam: Seam, start: int, sizes: Sizes) -> Seam:
        """The window ends in a block that should stay whole; `seam` is the best one before it.

        Gives NOTHING if the block had better be cut after all.
        """
        seams, kinds = self.seams, self.rules.blocks.kinds
        lead, edge = block.start - start, block.start - 1
        if self.text[edge] != "\n":  # A user's pattern may begin anywhere.
            return seam if seam[0] <= ranks.SOFT_BOND else (ranks.WORD, block.start)
        if seam[0] <= self.rules.blocks.worst:
            return seam
        rank = max(seams.judge_line_end(edge), ranks.BLOCK)
        is_atomic = block.kind in self.atomic
        may_take = is_atomic and not self.ruler.hard and lead <= COMPANY * sizes.most
        is_oversize = block.end - block.start > sizes.most
        if may_take and is_oversize and (rank >= ranks.SOFT_BOND or lead < sizes.least):
            return self._take_whole(block, start, sizes)
        if seam[0] <= ranks.SOFT_BOND:
            return seam

        index = bisect_left(seams.starts, block.start) - 1
        above = seams.blocks[index]
        is_labelled = above.kind in (HEADING, CAPTION_ABOVE) and above.start >= start
        is_bare = is_labelled and not self.text[above.end : block.start].strip()
        if rank > ranks.SOFT_BOND:
            early = (seams.best(kind, start + 1, edge, edge + 1) for kind in kinds)
            seam = min(early, key=lambda seam: (seam[0] > ranks.SOFT_BOND, -seam[1]))
            if seam[0] <= ranks.SOFT_BOND and (is_bare or seam[1] - start >= sizes.most // CRUMB):
                return seam
        if is_labelled and (is_bare or lead < min(sizes.least, sizes.most // CRUMB)):
            if may_take:
                return self._take_whole(block, start, sizes)
            if not is_atomic and block.kind not in (HEADING, CAPTION_BELOW, GROUP):
                return NOTHING
        return min(rank, ranks.SOFT_BOND), edge

    def _take_whole(self, block: Block, start: int, sizes: Sizes) -> Seam:
        """End the chunk with a block that passes the window, and any caption or crumb after it."""
        seams, end = self.seams, block.end
        if self.ruler.hard or end - start <= sizes.most:
            return ranks.BLOCK, end
        limit = min(end + int(COMPANY * sizes.most) - max(block.start - start, 0), seams.stop)
        visible = skip_whitespace(self.text, end)
        later = seams.blocks[bisect_left(seams.starts, end)]
        if later.kind == CAPTION_BELOW and later.start == visible and later.end <= limit:
            end = later.end
        barrier = self._barrier(visible - 1, sizes.least)
        is_crumb = barrier - visible < min(sizes.least, sizes.most // CRUMB)
        if is_crumb and barrier <= limit and self._may_end(barrier):
            end = max(end, barrier)
        return ranks.BLOCK, end

    def _barrier(self, at: int, least: int) -> int:
        """Where the chunk that starts at `at` would like to end, if that is within `least`."""
        starts, stop = self.section_starts, self.seams.stop
        index = bisect_left(starts, at)
        if index < len(starts) and starts[index] == at:  # A section may go on with its siblings.
            depth = self.sections[index].depth
            while index < len(starts) and starts[index] < at + least:
                if self.sections[index].depth < depth:
                    break
                index += 1
        return min(starts[index] - 1, stop) if index < len(starts) else stop

    def _may_end(self, cut: int) -> bool:
        return cut == self.seams.stop or self.seams.judge_line_end(cut) < ranks.STRONG_BOND

    def _spare_crumb(self, seam: Seam, start: int, ceiling: int, sizes: Sizes, again: bool) -> Seam:
        """Move a cut that would leave too little for the next chunk."""
        seams, text = self.seams, self.text
        rank, cut = seam
        least, _, most = sizes
        following = skip_whitespace(text, cut)
        if following >= seams.stop or cut > start + most + 1:
            return seam
        crumb = min(least, most // CRUMB)
        barrier = self._barrier(following, least)
        if barrier - following >= least:
            # A few words and then a block that has no room for them.
            index = bisect_right(seams.starts, following)
            block = seams.blocks[index]
            if (
                block.start - following < crumb
                and block.end - block.start <= most < block.end - following
                and block.start <= min(ceiling + 1, barrier)
                and seams.blocks[index - 1].end <= cut
                and text[block.start - 1] == "\n"
                and self._may_end(block.start - 1)
            ):
                return ranks.SOFT_BOND, block.start - 1
            return seam
        if barrier <= ceiling:
            return (ranks.SECTION, barrier) if self._may_end(barrier) else seam
        is_crumb = barrier - following < crumb
        if rank == ranks.SECTION and not (is_crumb and barrier == seams.stop):
            return seam
        for room in (least, crumb) if is_crumb and crumb < least else (least,):
            high = min(barrier - room - 2, cut - 1)
            if high <= start + least or (
                seams.splitting is None
                and seams.block_at(high) is seams.block_at(start + 1) is not None
            ):
                continue
            other = self._best(start, (start + least, high, high), sizes, True)
            worst = ranks.WORD if is_crumb and rank != ranks.SECTION else max(rank, ranks.SOFT_BOND)
            if (
                other[0] <= worst
                and start + least <= other[1] <= high
                and barrier - other[1] <= most
            ):
                return other
        return seam

    def _last_resort(self, seam: Seam, start: int, high: int, sizes: Sizes) -> Seam:
        """Break a bond to save a word, else cut inside a link, else between graphemes."""
        seams, words = self.seams, self.rules.prose[-1]
        bonded = max(
            (seams.best(k, start + 1, high, high + 1) for k in words.kinds),
            key=lambda s: (s[0] == ranks.STRONG_BOND, s[1]),
        )
        if bonded[0] == ranks.STRONG_BOND and self._unit_fits(
            words, bonded[1], high, sizes, ranks.STRONG_BOND
        ):
            return bonded
        if seam[0] <= ranks.INLINE:
            return seam
        block = seams.block_at(high)
        if block and block is not seams.splitting and block.start > start:
            return ranks.BLOCK, block.start
        return ranks.GRAPHEME, prose.grapheme_start(
            self.text, skip_whitespace(self.text, start), high
        )


def _last_visible(text: str, start: int, end: int) -> int:
    """`trim_end` for a range that may be far too long to copy."""
    while end > start:
        tail = text[max(end - 256, start) : end]
        kept = len(tail.rstrip())
        end -= len(tail) - kept
        if kept:
            break
    return end
