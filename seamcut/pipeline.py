"""The native engine: the only code that runs scan, cut and describe."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice, tee

from seamcut.about import UNNAMED, About
from seamcut.analysis import ContentAnalysis, adaptive_metadata, analyze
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
from seamcut.errors import LimitError
from seamcut.plan import Plan
from seamcut.scan import Block, Origin, Outline, scan
from seamcut.scan.view import View
from seamcut.text import with_lf

log = logging.getLogger(__name__)

Measured = Callable[[int, int], str]  # Makes, of a span, a string that must obey a token limit.
Family = tuple[Chunk, list[Chunk]]  # A parent, and its children.


def check_text(text: str, config: ChunkerConfig) -> None:
    if not isinstance(text, str):
        raise TypeError(f"text must be a str, got {type(text).__name__}")
    check_size(len(text), config)


def check_size(size: int, config: ChunkerConfig) -> None:
    if size > config.max_input_size:
        raise LimitError(
            f"the document has more than max_input_size ({config.max_input_size}) characters; "
            "split it or raise that limit"
        )


def outline_of(
    text: str,
    config: ChunkerConfig,
    about: About = UNNAMED,
    origin: Origin | None = None,
    is_end: bool = True,
) -> Outline:
    """`origin` says that the text goes on with a stream, and `is_end` that no more follows."""
    outline = scan(with_lf(text), config, origin, about.name, is_end=is_end)
    if origin is None and (about.title or config.title_from_name):
        from_name = config.title_from_name and not outline.has_own_title()
        outline.origin.given_title = about.heading(from_name)
    return outline


def analysis_of(text: str, config: ChunkerConfig) -> ContentAnalysis:
    """It lists the headings of every level, whichever of them open a section."""
    every_level = ChunkerConfig(
        max_nesting_depth=config.max_nesting_depth, infer_headings=config.infer_headings
    )
    return analyze(scan(with_lf(text), every_level, lists_items=True))


def plan_for(text: str, config: ChunkerConfig, embed: Embed | None = None) -> Plan:
    """The plan for a text, or for the stream that it begins."""
    check_text(text, config)
    plan = Plan.of(config, embed)
    log.debug("strategy: %s", plan.strategy)
    if not config.use_adaptive_sizing:
        return plan
    found = adaptive_metadata(analysis_of(text, config), config)
    return plan._replace(
        max_size=max(min(plan.max_size, found["adaptive_size"]), 1), metadata=found
    )


class Cutting:
    """An outline, ready to be cut and described under one plan.

    `measured` replaces the embedding text as what a token limit applies to.
    """

    def __init__(self, plan: Plan, outline: Outline, measured: Sequence[Measured] = ()) -> None:
        self.plan = plan
        self.outline = outline
        self.context = Context(outline, plan)
        self.cutter = self._cutter(self._ruler(measured))
        if (
            plan.strategy == "markdown_header"
            and outline.is_start
            and not outline.origin.has_headings
        ):
            log.info("no headings: falling back to the paragraph strategy")

    def _cutter(self, ruler: Ruler) -> Cutter:
        plan, config = self.plan, self.plan.config
        view = View(self.outline) if self.outline.origin.is_markup else None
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
            if plan.rules and has_tables and not self.outline.origin.is_markup:
                return TableRuler(sizes, config.hard_limit, self.context.tables.room)
            return Ruler(sizes, config.hard_limit)
        texts = [*measured] or [self.context.text]
        if plan.measures_content:
            bare = shown if self.outline.origin.is_markup else content_of
            texts.append(partial(bare, self.outline))
        max_chars = config.max_chunk_size if config.hard_limit else None
        return TokenRuler(self.outline.text, sizes, plan.limit, texts, max_chars)

    def spans(
        self, start: int | None = None, stop: int | None = None, rank: int = ranks.SECTION
    ) -> Iterator[Span]:
        """The cuts in `start..stop`, or in all the text. `rank` is that of the seam at `start`."""
        outline = self.outline
        start = outline.origin.offset if start is None else start
        stop = len(outline.text) if stop is None else stop
        return self._with_content(self.cutter.spans(start, stop, rank, None))

    def cuts(self, rank: int, too_large: Block | None = None) -> Iterator[Span]:
        """A stream's spans. Even one that makes no chunk gives its rank to the next round."""
        outline = self.outline
        return self.cutter.spans(outline.origin.offset, len(outline.text), rank, too_large)

    def _with_content(self, spans: Iterable[Span]) -> Iterator[Span]:
        outline = self.outline
        if outline.stripped:
            return (span for span in spans if content_of(outline, span[0], span[1]).strip())
        return iter(spans)

    def describe(self, describer: Describer, raw: str, cuts: Iterable[Span]) -> Iterator[Described]:
        """One round of a stream. `raw` is the text with its own line ends."""
        return describer.describe(self.context, self.cutter, raw, self._with_content(cuts))

    def described(self, raw: str, spans: Iterable[Span]) -> list[Described]:
        """All of a document's chunks, each with its embedding text in parts."""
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


def cut_text(
    text: str,
    config: ChunkerConfig,
    embed: Embed | None = None,
    about: About = UNNAMED,
    outline: Outline | None = None,
) -> list[Chunk]:
    """A caller that has the `outline` gives it."""
    cutting = Cutting(plan_for(text, config, embed), outline or outline_of(text, config, about))
    if not log.isEnabledFor(logging.DEBUG):
        return cutting.chunks(text, cutting.spans())
    spans, logged = tee(cutting.spans())
    chunks = cutting.chunks(text, spans)
    _log_details(cutting, [*logged], chunks)
    return chunks


def _nested(text: str, outer: Cutting, inner: Cutting) -> list[tuple[Span, Chunk, list[Chunk]]]:
    spans, parent_spans, kept = tee(outer.spans(), 3)
    parents = outer.chunks(text, spans)
    families, counted = tee([*inner.spans(start, end)] for start, end, _ in parent_spans)
    children = iter(inner.chunks(text, (span for family in families for span in family)))
    return [
        (span, parent, [next(children) for _ in family])
        for span, parent, family in zip(kept, parents, counted, strict=True)
    ]


def cut_nested(
    text: str, parent_config: ChunkerConfig, child_config: ChunkerConfig, about: About = UNNAMED
) -> list[Family]:
    """Each parent with its children, which cover it. The parent's config decides the headings."""
    outer = Cutting(plan_for(text, parent_config), outline_of(text, parent_config, about))
    inner = Cutting(plan_for(text, child_config), outer.outline)
    return [(parent, children) for _, parent, children in _nested(text, outer, inner)]


def cut_indexed(
    text: str, parent_config: ChunkerConfig, child_config: ChunkerConfig, about: About = UNNAMED
) -> list[Family]:
    """As `cut_nested`, for parents that are passages. One of several children has one more before
    them, which is all of it, unless that would pass the children's token limit."""
    outline = outline_of(text, parent_config, about)
    outer = Cutting(plan_for(text, parent_config)._replace(shortens_titles=True), outline)
    inner = Cutting(plan_for(text, child_config), outline)
    families, limit = [], inner.plan.limit
    for (start, end, _), parent, children in _nested(text, outer, inner):
        if len(children) > 1:
            whole = inner.context.text(start, end)
            counted = {"token_count": limit.count(whole)} if limit else {}
            if not limit or counted["token_count"] <= limit.max_tokens:
                place = parent.start_line, parent.end_line, parent.metadata | counted
                offsets = parent.start_offset, parent.end_offset
                children.insert(0, Chunk(parent.content, *place, *offsets, whole))
        families.append((parent, children))
    every = [child for _, children in families for child in children]
    for index, child in enumerate(every):
        child.metadata.update(chunk_index=index, total_chunks=len(every))
    return families
