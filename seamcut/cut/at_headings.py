"""Find seams at headings."""

from __future__ import annotations

from bisect import bisect_left, bisect_right

from seamcut.cut import ranks
from seamcut.cut.rules import Rules
from seamcut.cut.seams import Seam, Seams
from seamcut.cut.window import Window
from seamcut.scan.roles import OPENER


class Headings:
    def __init__(self, seams: Seams, rules: Rules) -> None:
        outline = seams.outline
        self.seams = seams
        self.merges = rules.merges_sections
        self.sections = outline.sections if rules.follows_sections else []
        starts = outline.section_starts if rules.follows_sections else []
        self.starts = [*starts, len(outline.text) + 3]
        # Only then can a heading lie inside something else.
        self.has_wrappers = bool(outline.groups) or seams.blocks[1:-1] != outline.blocks

    def seam(self, window: Window) -> Seam | None:
        """Return the heading at which the chunk ends, if there is one.

        A chunk does not leave the section that holds its start, if it can help it. It may go on
        from one whole section to a sibling, and then ends at the last of the shallowest headings.
        """
        start, target_end, stop = window.start, window.target_end, window.stop
        first = bisect_right(self.starts, start)
        last_start = target_end + 1 if target_end + 1 < stop else stop - 1
        if self.starts[first] > last_start:
            return None
        sections, text = self.sections, self.seams.text
        resume = self.seams.outline.resume
        above = sections[first - 1] if first else resume.section
        heading_end = sections[first - 1].end if first else resume.heading_end
        floor = above.depth + (start >= heading_end) if above else 0  # Shallower ends the chunk.
        best, best_depth = 0, 99
        for section in sections[first : bisect_right(self.starts, last_start, first)]:
            depth, cut = section.depth, section.start
            is_bare = cut - heading_end < 64 and text[heading_end:cut].isspace()
            if cut <= window.min_end or is_bare:
                if depth < floor or not floor:
                    floor = depth
            elif not self._is_enclosed(cut):
                if depth < floor or not self.merges:
                    return ranks.SECTION, cut - 1
                if depth <= best_depth:
                    best, best_depth = cut, depth
            heading_end = section.end
        return (ranks.SECTION, best - 1) if best and stop > target_end else None

    def _is_enclosed(self, at: int) -> bool:
        """Say whether the heading at `at` is inside a group that stays whole, or begins one."""
        if self.has_wrappers and self.seams.block_at(at):
            return True
        text = self.seams.text
        above = text.rfind("\n", 0, at - 2) + 1
        return text[above] in "<:/" and bool(self.seams.roles.of_start(text, above) & OPENER)

    def barrier(self, window: Window, at: int) -> int:
        """Return where a chunk that started at `at` would like to end, if that is within the
        minimum."""
        starts, sections = self.starts, self.sections
        index = bisect_left(starts, at, 0, len(sections))
        if starts[index] == at:  # A section may go on with its siblings.
            depth = sections[index].depth + (not self.merges)
            index += 1
            while index < len(sections) and starts[index] < at + window.sizes.min:
                if sections[index].depth < depth:
                    break
                index += 1
        return min(starts[index] - 1, window.stop)

    def may_end(self, window: Window, cut: int) -> bool:
        """Say whether a chunk can end at this barrier: not in a heading, nor inside a block."""
        if cut == window.stop:
            return True
        line_end = cut - self.seams.text.startswith("\n\f", cut - 1)  # A title may open a page.
        return self.seams.judge_line_end(window, line_end) < ranks.LINE
