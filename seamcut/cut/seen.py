"""Cut a text that is mostly markup by what a reader sees of it, and give each chunk its markup."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, pairwise

from seamcut.config import ChunkerConfig
from seamcut.cut import ranks
from seamcut.cut.cutter import Cutter
from seamcut.cut.packer import Span, Step
from seamcut.cut.ruler import Ruler, TokenRuler
from seamcut.cut.rules import Rules
from seamcut.cut.seams import Seams
from seamcut.cut.single_rows import row_walls
from seamcut.cut.window import Sizes
from seamcut.scan import Block, Outline
from seamcut.scan.view import View
from seamcut.text import Range, grapheme_start, skip_whitespace, trim_end

MARKUP = "hidden_markup"  # Why a chunk passes the maximum, if what is seen of it does not.


def _core(view: View, start: int, end: int, most: int) -> Range:
    """The source of a span of the view, with the markup that opens it unless that passes `most`."""
    opening, first = view.opening(start), view.character(start)[0]
    return opening if first - opening <= most else first, view.character(max(end - 1, start))[1]


class _SourceRuler(Ruler):
    """Measures a span of the view by its source, markup and all."""

    def __init__(self, view: View, ruler: Ruler) -> None:
        super().__init__(ruler.sizes, hard=True)
        self.exact, self.reach = False, ruler.reach
        self._view, self._ruler = view, ruler
        self.core = partial(_core, view, most=ruler.sizes.max // 2)

    def guess(self, start: int, stop: int) -> Sizes:
        first, last = self.core(start, stop)
        return self._in_view(start, first, self._ruler.guess(first, max(last, first + 1)))

    def revise(self, start: int, end: int, stop: int) -> Sizes | None:
        (first, cut), last = self.core(start, end), self.core(start, stop)[1]
        sizes = self._ruler.revise(first, max(cut, first + 1), last)
        return sizes and self._in_view(start, first, sizes)

    def _in_view(self, start: int, first: int, sizes: Sizes) -> Sizes:
        """A window that begins at `first` in the source, and so at `start` in the view."""
        return sizes.scaled(min(self._view.seen_at(first + sizes.max) - start, sizes.max))

    def size(self, start: int, end: int) -> int:
        return self._ruler.size(*self.core(start, end))

    def fits(self, start: int, end: int) -> bool:
        is_short = not self._ruler.exact or end - start <= self.sizes.max
        return end - start <= 1 or (is_short and self._ruler.fits(*self.core(start, end)))

    def retreat(self, start: int, end: int) -> Sizes:
        return self.sizes.scaled((end - start) * 7 // 8)


class SeenCutter(Cutter):
    """Takes and gives offsets into the source, which `ruler` measures. The packer cuts the view.

    With `counts_markup`, the limit holds for `content`, and so some chunks may be markup alone.
    """

    def __init__(
        self,
        view: View,
        config: ChunkerConfig,
        rules: Rules | None,
        ruler: Ruler,
        guide: Callable[[Seams], Step] | None,
        counts_markup: bool,
    ) -> None:
        self._view, self._counts_markup = view, counts_markup
        self._core = partial(_core, view, most=len(view.source))
        inner = ruler
        if counts_markup:
            inner = _SourceRuler(view, ruler)
            self._core = inner.core
        elif isinstance(ruler, TokenRuler):
            texts = [partial(self._of_source, text) for text in ruler.texts]
            inner = TokenRuler(view.outline.text, ruler.sizes, ruler.limit, texts, ruler.reach)
        super().__init__(view.outline, config, rules, inner, guide)
        self._source_ruler = ruler

    def _row_walls(self, outline: Outline) -> Iterable[int]:
        """Find the rows in the source, since the view has only lines."""
        return map(self._view.seen_at, row_walls(self._view.source_outline))

    def _of_source(self, text: Callable[[int, int], str], start: int, end: int) -> str:
        first, last = self._core(start, end)
        return text(first, max(last, first + 1))

    def _seen(self, start: int, end: int) -> Range:
        """A span of the source in the view, less its outer whitespace."""
        start = self._view.seen_at(start)
        end = trim_end(self.text, start, self._view.seen_at(end))
        return min(skip_whitespace(self.text, start), end), end

    def size(self, start: int, end: int) -> int:
        ruler = self._source_ruler
        return ruler.size(*self._seen(start, end)) if ruler.exact else ruler.size(start, end)

    def oversize_reason(self, start: int, end: int) -> str:
        start, end = self._seen(start, end)
        held = (b for b in self._view.outline.blocks_in(start, end) if self.is_atomic(b))
        is_over = end - start > self.config.max_chunk_size and any(held)
        return super().oversize_reason(start, end) if is_over else MARKUP

    def _fits(self, start: int, end: int) -> bool:
        """A stand-in is never cut, so a span may show more than the packer gave it."""
        ruler = self._source_ruler
        if self._counts_markup and not ruler.fits(start, end):
            return False
        return not ruler.hard or self.size(start, end) <= ruler.sizes.max

    def spans(self, start: int, stop: int, rank: int, too_large: Block | None) -> Iterator[Span]:
        view, at = self._view, start
        seen_stop = view.seen_at(stop)
        seen = super().spans(view.seen_at(start), seen_stop, rank, None)
        for (low, high, found), (later, _, _) in pairwise(chain(seen, [(-1, 0, 0)])):
            first, last = self._core(low, high)
            first, last = max(first, start), min(last, stop)
            following = min(view.opening(later), stop) if later >= 0 else stop
            if last <= at:  # All of it was in a stand-in that the chunk before has taken.
                continue
            if first > at and not self._fits(at, last):
                yield from self._pieces(at, first, ranks.WORD)
                at = first
            if following > last and self._fits(at, following):
                last = following
            yield from self._pieces(at, last, found)
            at = min(last, following) if 0 <= later < high else last  # Fixed windows overlap.
        yield from self._pieces(at, stop, ranks.SECTION)

    def _pieces(self, start: int, stop: int, rank: int) -> Iterator[Span]:
        """The range less its outer whitespace or, if that does not fit, as many pieces as do."""
        text, ruler = self._view.source, self._source_ruler
        while (visible := skip_whitespace(text, start)) < stop:
            is_indent = text[start - 1 : start] == "\n" and self._view.is_verbatim(start)
            start = start if is_indent and self._fits(start, visible + 1) else visible
            end = trim_end(text, start, stop)
            while not self._fits(start, end):
                if end <= visible + 1:
                    if isinstance(ruler, TokenRuler) and not ruler.fits(start, end):
                        raise ruler.limit.too_small(ruler.texts[-1](start, end))
                    break
                cut = start + min((end - start) * 7 // 8, ruler.reach)
                cut = text.rfind(">", (start + cut) // 2, cut) + 1 or grapheme_start(
                    text, start, cut
                )
                end = trim_end(text, start, max(cut, visible + 1))
            yield start, end, rank
            start = end
