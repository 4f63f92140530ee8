"""Pack text into spans: open a window for each chunk, and try the steps in order. It opens a window
for each chunk, and tries its steps in order."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from functools import cache, partial

from seamcut.cut import ranks
from seamcut.cut.at_headings import Headings
from seamcut.cut.choice import Chooser
from seamcut.cut.crumbs import Crumbs
from seamcut.cut.ruler import Ruler
from seamcut.cut.rules import Rules
from seamcut.cut.seams import MAX_INDENT, Seam, Seams
from seamcut.cut.whole import WholeBlocks
from seamcut.cut.window import Sizes, Window
from seamcut.scan import Block
from seamcut.text import skip_whitespace, trim_end

Span = tuple[int, int, int]  # Start, end, and the rank of the seam at the end.
Step = Callable[[Window], Seam | None]  # Says where the chunk ends, or leaves it to the next step.


@cache
def _between_chunks(indent: int) -> re.Pattern[str]:
    """Match the whitespace after a cut. Up to `indent` of indentation shows nesting, so it is
    kept."""
    return re.compile(rf"(?:\s*\n|(?<![^\n\ufeff]))(?=[ \t]{{0,{indent}}}\S)|\s*")


def _rest_of_paragraph(seams: Seams, rules: Rules, window: Window) -> Seam | None:
    """End the chunk with the rest of a paragraph that was cut already."""
    if not window.mid_unit:
        return None
    high = min(window.target_end, window.stop)
    return seams.first(window, rules.blocks.kinds, window.min_end, high, ranks.AFTERWORD)


class Packer:
    """`atomic` blocks may pass the maximum. A `guide` is asked before the other steps."""

    def __init__(
        self,
        seams: Seams,
        rules: Rules,
        ruler: Ruler,
        atomic: Callable[[Block], bool],
        guide: Step | None,
    ) -> None:
        self.text = seams.text
        self.ruler = ruler
        headings = Headings(seams, rules)
        self._chooser = Chooser(seams, rules, ruler, WholeBlocks(headings, rules, ruler, atomic))
        self._crumbs = Crumbs(headings, self._chooser, rules.joins_past_target)
        steps = (
            guide,
            None if rules.fills else partial(_rest_of_paragraph, seams, rules),
            headings.seam if headings.sections else None,
        )
        self._steps: list[Step] = [step for step in steps if step]
        self._takes_sections = rules.one_chunk_a_section and seams.outline.facts.has_headings
        indent = min(MAX_INDENT, ruler.sizes.target // 4) if rules.keeps_indent else 0
        self._gap = _between_chunks(indent).match

    def spans(
        self, at: int, walls: list[int], rank: int, too_large: Block | None
    ) -> Iterator[Span]:
        """Cut from `at` to the last of `walls`. `rank` is that of the seam at `at`."""
        text, gap = self.text, self._gap
        start = gap(text, at).end()  # type: ignore[union-attr]
        for wall in walls:
            stop = trim_end(text, start, wall)
            while start < stop:
                _, end, rank = span = self._next_span(start, stop, rank, too_large)
                yield span
                start = end + 2  # Most often, one blank line follows.
                if start >= stop or text[end:start] != "\n\n" or text[start].isspace():
                    start = gap(text, end).end()  # type: ignore[union-attr]

    def _next_span(self, start: int, stop: int, rank: int, too_large: Block | None) -> Span:
        """Choose an end. Under a token limit, mend a poor guess once, and narrow the window until
        the chunk fits."""
        text, ruler = self.text, self.ruler
        sizes, refused, is_settled = ruler.guess(start, stop), 0, ruler.exact
        # With one chunk a section, a section may pass the target to stay whole.
        is_section = self._takes_sections and rank == ranks.SECTION
        while True:
            if stop - start <= (sizes.max if is_section else sizes.min):
                found, end = ranks.SECTION, stop
            else:
                found, end = self._seam(self._window(start, stop, sizes, rank, refused, too_large))
                end -= text[end - 1] == "\n"
                if text[end - 1].isspace():
                    end = trim_end(text, start, end)
            if end <= start:
                assert text[start].isspace(), "a step takes at least one character"
            elif not (ruler.exact or ruler.fits(start, end)):
                sizes, refused, is_settled = ruler.retreat(start, end), end, True
            elif is_settled or not (better := ruler.revise(start, end, stop)):
                return start, end, found
            else:
                sizes, is_settled = better, True
            if end <= start or sizes.max <= 2 * MAX_INDENT:  # No room for indentation.
                start = skip_whitespace(text, start)

    def _window(
        self, start: int, stop: int, sizes: Sizes, rank: int, refused: int, large: Block | None
    ) -> Window:
        """Whitespace at a chunk's end is dropped, so it takes no room."""
        text = self.text
        target_end, max_end = start + sizes.target, start + sizes.max
        if target_end < stop and text[target_end].isspace():
            target_end = skip_whitespace(text, target_end) - 1
        if max_end <= target_end:
            max_end = target_end
        elif max_end < stop and text[max_end].isspace():
            max_end = skip_whitespace(text, max_end) - 1
        mid_unit = rank == ranks.ROW or rank > ranks.SOFT_BOND
        min_end = start + sizes.min
        return Window(
            start, min_end, target_end, max_end, stop, sizes, mid_unit, refused > 0, large, refused
        )

    def _seam(self, window: Window) -> Seam:
        """Return the seam of the first step that names one. With none, the chunk takes the rest of
        the text if that fits, or else ends at the best seam below the level of headings."""
        for step in self._steps:
            if seam := step(window):
                break
        else:
            if window.stop <= window.target_end:
                return ranks.SECTION, window.stop
            seam = self._chooser.best(window)
        return self._crumbs.spare(window, seam) if self._crumbs.is_tight(window, seam[1]) else seam
