"""The native engine: scan, cut and describe, for one config."""

from __future__ import annotations

import logging
from collections.abc import Iterable
from typing import Any

from seamcut.analysis import adaptive_metadata
from seamcut.chunk import Chunk
from seamcut.config import ChunkerConfig
from seamcut.cut import ranks
from seamcut.cut.packer import Span
from seamcut.cut.rules import RULES
from seamcut.cut.semantic import Embed, Embedder
from seamcut.cutting import Cutting
from seamcut.describe import Describer
from seamcut.errors import LimitError
from seamcut.scan import Origin, Outline, scan, with_lf
from seamcut.scan.languages import language_of_file
from seamcut.size import token_limit

log = logging.getLogger(__name__)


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


class Run:
    """The cutting of one document. `sample` is its text, or the start of a stream."""

    def __init__(self, config: ChunkerConfig, sample: str, embed: Embed | None = None) -> None:
        strategy = config.strategy_override or "auto"
        if config.engine != "native":
            raise ValueError("this needs the native engine; the v2 engine cuts whole texts only")
        if strategy not in RULES and strategy != "fixed_size":
            raise ValueError(f"this needs a built-in strategy, got {strategy}")
        if strategy == "semantic" and embed is None:
            raise ValueError(
                "the semantic strategy needs an embedder: pass embed, a function from texts to "
                "vectors, as in MarkdownChunker(config, embed=...)"
            )
        self.config = config
        self.embedder = Embedder(embed) if embed and strategy == "semantic" else None
        self.limit = token_limit(config)
        self.most = self.limit.max_tokens if self.limit else config.max_chunk_size
        self.measures_content = False  # The bare content must obey a token limit as well.
        extra: dict[str, Any] = {}
        if config.use_adaptive_sizing:
            extra = adaptive_metadata(with_lf(sample), config)
            self.most = max(min(self.most, extra["adaptive_size"]), 1)
        self.describer = Describer(config, extra)
        log.debug("strategy: %s", strategy)

    def scan(self, text: str, origin: Origin | None = None, language: str | None = None) -> Outline:
        config = self.config
        outline = scan(
            text,
            origin,
            max_level=config.max_split_level,
            max_depth=config.max_nesting_depth,
            strips_block_ids=config.strip_obsidian_block_ids,
            language=language,
        )
        if config.strategy_override == "markdown_header" and not (
            origin or outline.origin.has_headings
        ):
            log.info("no headings: falling back to the paragraph strategy")
        return outline

    def cutting(self, outline: Outline) -> Cutting:
        return Cutting(
            outline, self.config, self.most, self.limit, self.embedder, self.measures_content
        )

    def chunks(self, cutting: Cutting, raw: str, spans: Iterable[Span]) -> list[Chunk]:
        """Describe all of a document's spans."""
        describer = self.describer
        chunks = [*describer.describe(cutting, raw, spans), *describer.finish(cutting.outline.text)]
        for chunk in chunks:
            chunk.metadata["total_chunks"] = len(chunks)
        return chunks


def _log_details(cutting: Cutting, spans: list[Span], chunks: list[Chunk]) -> None:
    text = cutting.outline.text
    log.debug("input length %d, target size %d", len(text), cutting.ruler.sizes.aim)
    log.debug("%d headings found", len(cutting.outline.sections))
    found = sum(bool(piece.strip()) for piece in text.split("\n\n"))
    split = sum(rank >= ranks.CLOSED_LINE for _, _, rank in spans)
    merged = max(found + split - len(spans), 0)
    log.debug("paragraphs: %d found, %d merged, %d split", found, merged, split)
    for index, chunk in enumerate(chunks):
        if chunk.heading:
            log.debug("chunk %d: heading %r, level %d", index, chunk.heading, chunk.heading_level)
    log.debug("%d chunks, overlap %d", len(chunks), cutting.config.overlap_size)


def cut_text(
    text: str, config: ChunkerConfig, embed: Embed | None = None, language: str | None = None
) -> list[Chunk]:
    """`language` says that the text is source code."""
    check_text(text, config)
    run = Run(config, text, embed)
    outline = run.scan(with_lf(text), language=language)
    cutting = run.cutting(outline)
    spans: Iterable[Span] = cutting.spans(outline.origin.offset, len(outline.text))
    if not log.isEnabledFor(logging.DEBUG):
        return run.chunks(cutting, text, spans)
    spans = list(spans)
    chunks = run.chunks(cutting, text, spans)
    _log_details(cutting, spans, chunks)
    return chunks


def cut_nested(
    text: str, parent_config: ChunkerConfig, child_config: ChunkerConfig, name: str = ""
) -> list[tuple[Chunk, list[Chunk]]]:
    """Each parent with its children, which cover it. The parent's config decides the headings."""
    check_text(text, parent_config)
    outer, inner = Run(parent_config, text), Run(child_config, text)
    outline = outer.scan(with_lf(text), language=language_of_file(name))
    parent_cutting, child_cutting = outer.cutting(outline), inner.cutting(outline)
    spans = list(parent_cutting.spans(outline.origin.offset, len(outline.text)))
    families = [list(child_cutting.spans(start, end)) for start, end, _ in spans]
    children = iter(inner.chunks(child_cutting, text, (s for family in families for s in family)))
    parents = outer.chunks(parent_cutting, text, spans)
    return [
        (parent, [next(children) for _ in family])
        for parent, family in zip(parents, families, strict=True)
    ]
