"""Run the native engine's stages: scan, recover, cut and describe."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice, tee
from typing import TYPE_CHECKING

from seamcut.chunk import Chunk
from seamcut.config import ChunkerConfig
from seamcut.cut import ranks
from seamcut.cut.cutter import Cutter
from seamcut.cut.packer import Span
from seamcut.cut.ruler import Ruler, TableRuler, TokenRuler
from seamcut.cut.seen import SeenCutter
from seamcut.cut.semantic import Embed, TopicShifts
from seamcut.cut.window import Sizes
from seamcut.describe.chunks import Described, Describer
from seamcut.describe.context import Context
from seamcut.describe.visible import content_of, shown
from seamcut.document import Document
from seamcut.errors import LimitError
from seamcut.plan import Plan
from seamcut.recover import recover
from seamcut.scan import Block, Outline, scan
from seamcut.scan.facts import Facts
from seamcut.scan.outline import Resume
from seamcut.scan.view import View

if TYPE_CHECKING:
    from seamcut.analysis import ContentAnalysis

log = logging.getLogger(__name__)

Measured = Callable[[int, int], str]  # Makes, of a span, a string that must obey a token limit.


def check_size(size: int, config: ChunkerConfig) -> None:
    if size > config.max_input_size:
        raise LimitError(
            f"the document has more than max_input_size ({config.max_input_size}) characters; "
            "split it or raise that limit"
        )


def outline_of(
    document: Document,
    config: ChunkerConfig,
    after: tuple[Facts, Resume] | None = None,
    *,
    is_end: bool = True,
    lists_items: bool = False,
) -> Outline:
    """Scan a document, and recover what it does not say. The other arguments are `scan`'s."""
    outline = scan(document, config, after, is_end=is_end, lists_items=lists_items)
    recover(outline, document, config)
    if outline.is_start and (document.title or config.title_from_name):
        from_name = config.title_from_name and not outline.has_own_title()
        outline.facts.given_title = document.heading(from_name, bool(outline.facts.language))
    return outline


def analysis_of(document: Document, config: ChunkerConfig) -> ContentAnalysis:
    """Analyse a document. The headings of every level count, whichever of them open a section."""
    from seamcut.analysis import analyze

    every_level = ChunkerConfig(
        max_nesting_depth=config.max_nesting_depth, infer_headings=config.infer_headings
    )
    return analyze(outline_of(document, every_level, lists_items=True))


def plan_for(document: Document, config: ChunkerConfig, embed: Embed | None = None) -> Plan:
    """Return the plan for a document, or for the stream that it begins."""
    check_size(len(document.text), config)
    plan = Plan.of(config, embed)
    log.debug("strategy: %s", plan.strategy)
    if not config.use_adaptive_sizing:
        return plan
    from seamcut.analysis import adaptive_metadata

    found = adaptive_metadata(analysis_of(Document(document.text), config), config)
    return plan._replace(
        max_size=max(min(plan.max_size, found["adaptive_size"]), 1), metadata=found
    )


class Cutting:
    """An outline, ready to be cut and described under one plan.

    `measured` replaces the embedding text as what a token limit applies to.
    """

    def __init__(
        self,
        plan: Plan,
        outline: Outline,
        measured: Sequence[Measured] = (),
        context: type[Context] = Context,
    ) -> None:
        self.plan = plan
        self.outline = outline
        self.context = context(outline, plan)
        self.cutter = self._cutter(self._ruler(measured))
        if (
            plan.strategy == "markdown_header"
            and outline.is_start
            and not outline.facts.has_headings
        ):
            log.info("no headings: falling back to the paragraph strategy")

    def _cutter(self, ruler: Ruler) -> Cutter:
        plan, config = self.plan, self.plan.config
        view = View(self.outline) if self.outline.facts.is_markup else None
        seen = partial(shown, view.outline if view else self.context.outline)
        guide = partial(TopicShifts, plan.embedder, seen) if plan.embedder else None
        if not view:
            return Cutter(self.outline, config, plan.rules, ruler, guide)
        counts_markup = config.hard_limit and config.limit_counts_markup
        return SeenCutter(view, config, plan.rules, ruler, guide, counts_markup)

    def _ruler(self, measured: Sequence[Measured]) -> Ruler:
        plan, config = self.plan, self.plan.config
        sizes = Sizes.within(config, plan.max_size)
        if not plan.limit:
            has_tables = any(b.kind.content_type == "table" for b in self.outline.blocks)
            if plan.rules and has_tables and not self.outline.facts.is_markup:
                return TableRuler(sizes, config.hard_limit, self.context.tables.room)
            return Ruler(sizes, config.hard_limit)
        texts = [*measured] or [self.context.text]
        if plan.measures_content:
            bare = shown if self.outline.facts.is_markup else content_of
            texts.append(partial(bare, self.outline))
        max_chars = config.max_chunk_size if config.hard_limit else None
        return TokenRuler(self.outline.text, sizes, plan.limit, texts, max_chars)

    def spans(
        self, start: int | None = None, stop: int | None = None, rank: int = ranks.SECTION
    ) -> Iterator[Span]:
        """Yield the cuts in `start..stop`, or in all the text. `rank` is that of the seam at
        `start`."""
        outline = self.outline
        start = outline.resume.offset if start is None else start
        stop = len(outline.text) if stop is None else stop
        return self._with_content(self.cutter.spans(start, stop, rank, None))

    def cuts(self, rank: int, too_large: Block | None = None) -> Iterator[Span]:
        """Yield a stream's spans. Even one that makes no chunk gives its rank to the next round."""
        outline = self.outline
        return self.cutter.spans(outline.resume.offset, len(outline.text), rank, too_large)

    def _with_content(self, spans: Iterable[Span]) -> Iterator[Span]:
        outline = self.outline
        if outline.stripped:
            return (span for span in spans if content_of(outline, span[0], span[1]).strip())
        return iter(spans)

    def describe(self, describer: Describer, raw: str, cuts: Iterable[Span]) -> Iterator[Described]:
        """Describe one round of a stream. `raw` is the text with its own line ends."""
        return describer.describe(self.context, self.cutter, raw, self._with_content(cuts))

    def described(self, raw: str, spans: Iterable[Span]) -> list[Described]:
        """Return all of a document's chunks, each with its embedding text in parts."""
        # One stage at a time is quicker. One span too many is enough to refuse the document.
        spans = [*islice(spans, self.plan.config.max_chunks + 1)]
        describer = Describer(self.plan)
        found = [*describer.describe(self.context, self.cutter, raw, spans)]
        found += describer.finish(self.outline.text)
        for chunk, _ in found:
            chunk.metadata["total_chunks"] = len(found)
        return found

    def chunks(self, raw: str, spans: Iterable[Span]) -> list[Chunk]:
        return [chunk for chunk, _ in self.described(raw, spans)]


def _log_details(cutting: Cutting, spans: list[Span], chunks: list[Chunk]) -> None:
    text = cutting.outline.text
    log.debug("input length %d, target size %d", len(text), cutting.cutter.ruler.sizes.target)
    log.debug("%d headings found", len(cutting.outline.sections))
    found = sum(bool(piece.strip()) for piece in text.split("\n\n"))
    split = sum(rank >= ranks.CLOSED_LINE for _, _, rank in spans)
    merged = max(found + split - len(spans), 0)
    log.debug("paragraphs: %d found, %d merged, %d split", found, merged, split)
    for index, chunk in enumerate(chunks):
        if chunk.heading:
            log.debug("chunk %d: heading %r, level %d", index, chunk.heading, chunk.heading_level)
    log.debug("%d chunks, overlap %d", len(chunks), cutting.plan.config.overlap_size)


def cut_document(
    document: Document,
    config: ChunkerConfig,
    embed: Embed | None = None,
    outline: Outline | None = None,
) -> list[Chunk]:
    """Return a document's chunks. A caller that has its `outline` gives it."""
    text = document.text
    cutting = Cutting(plan_for(document, config, embed), outline or outline_of(document, config))
    if not log.isEnabledFor(logging.DEBUG):
        return cutting.chunks(text, cutting.spans())
    spans, logged = tee(cutting.spans())
    chunks = cutting.chunks(text, spans)
    _log_details(cutting, [*logged], chunks)
    return chunks
