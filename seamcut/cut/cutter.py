"""The spans of one outline, under any strategy."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from seamcut.config import ChunkerConfig
from seamcut.cut.binding import Binding
from seamcut.cut.fixed import fixed_spans
from seamcut.cut.layout import forced_cuts, is_atomic, whole_spans
from seamcut.cut.packer import Packer, Span, Step
from seamcut.cut.ruler import Ruler
from seamcut.cut.rules import Rules
from seamcut.cut.seams import Seams
from seamcut.cut.single_rows import row_walls
from seamcut.scan import Block, Outline
from seamcut.text import skip_whitespace


class Cutter:
    """With no `rules`, it cuts windows of a fixed size. `guide` makes the packer's first step."""

    def __init__(
        self,
        outline: Outline,
        config: ChunkerConfig,
        rules: Rules | None,
        ruler: Ruler,
        guide: Callable[[Seams], Step] | None,
    ) -> None:
        self.text = outline.text
        self.config = config
        self.ruler = ruler
        self.walls = forced_cuts(outline, config, ruler, bool(rules and rules.one_chunk_a_section))
        if config.chunk_per_row:
            self.walls = sorted({*self.walls, *self._row_walls(outline)})
        self.blocks, self.starts = outline.blocks, outline.block_starts
        self.is_atomic = partial(is_atomic, config=config)
        self.packer = None
        if rules:
            blocks = whole_spans(outline, config, ruler, self.walls)
            binding = Binding(outline.text, config, rules.binds_code)
            seams = Seams(outline, blocks, rules.bonds, binding, not config.latex_display_only)
            self.blocks, self.starts = seams.blocks, seams.starts
            self.packer = Packer(
                seams, rules, ruler, self.is_atomic, guide(seams) if guide else None
            )

    def _row_walls(self, outline: Outline) -> Iterable[int]:
        return row_walls(outline)

    def spans(self, start: int, stop: int, rank: int, too_large: Block | None) -> Iterator[Span]:
        """The cuts in `start..stop`. `rank` is that of the seam at `start`."""
        walls = [*self.walls[bisect_right(self.walls, start) : bisect_left(self.walls, stop)], stop]
        if self.packer is None:
            return fixed_spans(self.text, start, walls, self.config, self.ruler)
        spans = self.packer.spans(start, walls, rank, too_large)
        return self._padded(spans, start, stop) if self.config.preserve_whitespace else spans

    def size(self, start: int, end: int) -> int:
        """That of a span, in the unit of the limit."""
        return self.ruler.size(start, end)

    def oversize_reason(self, start: int, end: int) -> str:
        """Why a span passes the maximum: that of the largest block in it that may."""
        held = self.blocks[bisect_right(self.starts, start) - 1 : bisect_left(self.starts, end)]
        atomic = (block for block in held if self.is_atomic(block) and block.end > start)
        return max(atomic, key=lambda block: block.end - block.start).kind.oversize_reason

    def _padded(self, spans: Iterable[Span], at: int, stop: int) -> Iterator[Span]:
        """Give the whitespace between chunks to the earlier one, or else the later, if it fits."""
        text, ruler = self.text, self.ruler
        for start, end, rank in spans:
            following = min(skip_whitespace(text, end), stop)
            if following < stop:  # The next line keeps its indentation.
                following = text.rfind("\n", end, following) + 1 or following
            if ruler.fits(start, end):
                # The second try is what a stream makes, if it has dropped the text before `start`.
                tries = max(at, end - ruler.reach), start
                wide = ((low, min(following, low + ruler.reach)) for low in tries)
                start, end = next((span for span in wide if ruler.fits(*span)), (start, end))
            else:
                start, end = at, following
            yield start, end, rank
            at = end
