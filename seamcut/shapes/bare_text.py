"""Give a chunk's text without its context, and cut so that the limits hold for that text."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from itertools import groupby

from seamcut.cut.packer import Span
from seamcut.describe.context import Context
from seamcut.describe.visible import content_of, shown
from seamcut.pipeline import Cutting
from seamcut.plan import Plan
from seamcut.scan import Outline

_TINY = 32  # A span this short stays as it is written if its table would pass a limit.


class BareText:
    """Gives the content or, as the source of a web page is no text to embed, what is seen of it.
    With `keep_table_dashes`, its tables are written to render."""

    def __init__(self, plan: Plan, outline: Outline) -> None:
        self._plan, self._outline = plan._replace(measures_content=True), outline
        self._as_written = partial(shown if outline.facts.is_markup else content_of, outline)
        self._cuttings: dict[int, Cutting] = {}
        self.cutting = self._cutting(plan.max_size)

    def text(self, start: int, end: int) -> str:
        if not self._plan.config.keep_table_dashes:
            return self._as_written(start, end)
        text = self._context.tables.rendered(start, end, self._as_written)
        if len(written := self._as_written(start, end)) <= _TINY and self._is_over(text):
            return written
        return text

    def spans(self) -> Iterator[Span]:
        config = self._plan.config
        spans = self.cutting.spans()
        may_swell = config.hard_limit and config.keep_table_dashes
        return self._within_maximum(spans, self._plan.max_size) if may_swell else spans

    @cached_property
    def _context(self) -> Context:
        """Return a context that is there before any cutter is, as one may measure at once."""
        return Cutting(self._plan, self._outline).context

    def _is_over(self, text: str) -> bool:
        config, limit = self._plan.config, self._plan.limit
        is_long = config.hard_limit and len(text) > config.max_chunk_size
        return is_long or bool(limit and not limit.is_within(text, self._plan.max_size))

    def _cutting(self, size: int) -> Cutting:
        if size not in self._cuttings:
            plan = self._plan._replace(max_size=size)
            measured = (self._context.text, self.text) if plan.config.keep_table_dashes else ()
            self._cuttings[size] = Cutting(plan, self._outline, measured)
        return self._cuttings[size]

    def _within_maximum(self, spans: Iterable[Span], size: int) -> Iterator[Span]:
        """Cut again, and smaller, each run of spans that their tables swell past the maximum."""
        most = self._plan.config.max_chunk_size
        smaller = size * 3 // 4
        for is_long, group in groupby(spans, lambda span: len(self.text(*span[:2])) > most):
            run = [*group]
            if is_long and smaller:
                again = self._cutting(smaller).spans(run[0][0], run[-1][1])
                yield from self._within_maximum(again, smaller)
            else:
                yield from run
