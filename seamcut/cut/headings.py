"""Seams at headings."""

from __future__ import annotations

from bisect import bisect_left, bisect_right

from seamcut.cut import ranks
from seamcut.cut.rules import Rules
from seamcut.cut.seams import NOTHING, Seam, Seams
from seamcut.cut.traits import OPENER, start_traits
from seamcut.scan.outline import Outline


class Headings:
    def __init__(self, outline: Outline, seams: Seams, rules: Rules) -> None:
        self.outline = outline
        self.seams = seams
        self.merges = rules.merges_sections
        self.sections = outline.sections if rules.follows_sections else []
        starts = outline.section_starts if rules.follows_sections else []
        self.starts = [*starts, len(outline.text) + 3]
        # Only then can a heading lie inside something else.
        self.has_wrappers = bool(outline.groups) or seams.blocks[1:-1] != outline.blocks

    def seam(self, start: int, low: int, high: int) -> Seam:
        """The heading at which to end the chunk that begins at `start`, if there is one."""
        sections, seams = self.sections, self.seams
        first = bisect_right(self.starts, start)
        last_start = high + 1 if high + 1 < seams.stop else seams.stop - 1
        # A chunk does not leave the section that holds its start, if it can help it. It may go on
        # from one whole section to a sibling.
        origin = self.outline.origin
        above = sections[first - 1] if first else origin.section
        heading_end = sections[first - 1].end if first else origin.heading_end
        floor = above.depth + (start >= heading_end) if above else 0
        best, best_depth = 0, 99
        for section in sections[first : bisect_right(self.starts, last_start, first)]:
            depth, cut = section.depth, section.start
            if cut <= low or (cut - heading_end < 64 and seams.text[heading_end:cut].isspace()):
                if depth < floor or not floor:
                    floor = depth
            elif (self.has_wrappers and seams.block_at(cut)) or self._follows_opener(cut):
                pass
            elif depth < floor or not self.merges:
                return ranks.SECTION, cut - 1
            elif depth <= best_depth:
                best, best_depth = cut, depth
            heading_end = section.end
        return (ranks.SECTION, best - 1) if best and seams.stop > high else NOTHING

    def _follows_opener(self, at: int) -> bool:
        text = self.seams.text
        above = text.rfind("\n", 0, at - 2) + 1
        return text[above] in "<:/" and bool(start_traits(text, above) & OPENER)

    def barrier(self, at: int, least: int) -> int:
        """Where the chunk that starts at `at` would like to end, if that is within `least`."""
        starts, sections = self.starts, self.sections
        index = bisect_left(starts, at, 0, len(sections))
        if starts[index] == at:  # A section may go on with its siblings.
            depth = sections[index].depth + (not self.merges)
            index += 1
            while index < len(sections) and starts[index] < at + least:
                if sections[index].depth < depth:
                    break
                index += 1
        return min(starts[index] - 1, self.seams.stop)

    def may_end(self, cut: int) -> bool:
        """Can a chunk end at this barrier, or would it end in a heading or inside a block?"""
        return cut == self.seams.stop or self.seams.judge_line_end(cut) < ranks.LINE
