"""One text, scanned and ready to be cut under one config."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from seamcut.config import ChunkerConfig
from seamcut.context import Context
from seamcut.cut import ranks
from seamcut.cut.fixed import fixed_spans
from seamcut.cut.layout import forced_cuts
from seamcut.cut.packer import Packer, Span
from seamcut.cut.ruler import Ruler, TokenRuler, sizes_within
from seamcut.cut.rules import RULES
from seamcut.cut.seams import skip_whitespace
from seamcut.cut.semantic import Embedder, TopicShifts
from seamcut.scan import Outline
from seamcut.size import TokenLimit


class Cutting:
    """`most` is the maximum size, in tokens if there is a `limit`."""

    def __init__(
        self,
        outline: Outline,
        config: ChunkerConfig,
        most: int,
        limit: TokenLimit | None,
        embedder: Embedder | None,
        measures_content: bool,
    ) -> None:
        self.outline = outline
        self.config = config
        self.context = Context(outline, config, most, limit)
        sizes = sizes_within(config, most)
        self.ruler = Ruler(sizes, config.hard_limit)
        if limit:
            max_chars = config.max_chunk_size if config.hard_limit else None
            texts = [self.context.text, *[self.context.visible.content] * measures_content]
            self.ruler = TokenRuler(sizes, limit, texts, max_chars)
        self.packer = None
        if rules := RULES.get(config.strategy_override or "auto"):
            self.packer = Packer(outline, config, rules, self.ruler)
            if embedder:
                self.packer.guide = TopicShifts(
                    self.packer.seams, embedder, self.context.visible.shown
                )

    def spans(self, start: int, stop: int, rank: int = ranks.SECTION) -> Iterator[Span]:
        """The cuts in `start..stop`. `rank` is that of the seam at `start`."""
        config = self.config
        if self.packer is None:
            walls = forced_cuts(self.outline, config, self.ruler, at_every_heading=False)
            spans = fixed_spans(self.outline.text, start, stop, config, self.ruler, walls)
        else:
            spans = self.packer.spans(start, stop, rank)
            if config.preserve_whitespace:
                spans = self._padded(spans, start, stop)
        if config.strip_obsidian_block_ids:
            content = self.context.visible.content
            return (span for span in spans if content(span[0], span[1]).strip())
        return spans

    def _padded(self, spans: Iterable[Span], at: int, stop: int) -> Iterator[Span]:
        """Give the whitespace between chunks to the earlier one, or else the later, if it fits."""
        text, ruler = self.outline.text, self.ruler
        for start, end, rank in spans:
            following = min(skip_whitespace(text, end), stop)
            if following < stop:  # The next line keeps its indentation.
                following = text.rfind("\n", end, following) + 1 or following
            if ruler.fits(start, end):
                room = ruler.reach - (end - start)
                wider = max(at, start - room)
                wide = wider, min(following, wider + ruler.reach)
                start, end = wide if ruler.fits(*wide) else (start, end)
            else:
                start, end = at, following
            yield start, end, rank
            at = end
