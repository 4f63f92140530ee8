"""v2's order of work: prepare, size, choose a strategy, cut, merge, finish."""

from __future__ import annotations

import re

from seamcut.chunk import Chunk
from seamcut.config import AdaptiveSizeConfig, ChunkerConfig
from seamcut.results import HierarchicalChunkingResult
from seamcut.v2 import code_aware, fallback, hierarchy, list_aware, structural
from seamcut.v2.analysis import Analysis
from seamcut.v2.cutter import Cutter
from seamcut.v2.finish import add_overlap, describe, flag_oversize
from seamcut.v2.losses import warn_of
from seamcut.v2.merging import merge_small

_STRATEGIES = {
    "code_aware": code_aware.split,
    "list_aware": list_aware.split,
    "structural": structural.split,
    "fallback": fallback.split,
}
# The whitespace before an id is stripped apart: as `\s+` here, a long run would be quadratic.
_BLOCK_ID = re.compile(r"\^(?<=\s\^)[A-Za-z0-9]+\s*$", re.MULTILINE)


def chunk(text: str, config: ChunkerConfig) -> list[Chunk]:
    if not text.strip():
        return []
    document, losses = _prepare(text, config)
    sizing = _adaptive_sizing(document, config) if config.use_adaptive_sizing else {}
    cutting = _resized(config, int(sizing["adaptive_size"])) if sizing else config
    chunks = merge_small(_cut(document, cutting, losses), config)
    add_overlap(chunks, config)
    describe(chunks, sizing)
    flag_oversize(chunks, config)
    return chunks


def chunk_hierarchical(text: str, config: ChunkerConfig) -> HierarchicalChunkingResult:
    return hierarchy.build(chunk(text, config), config.include_document_summary)


def chunk_with_analysis(
    text: str, config: ChunkerConfig
) -> tuple[list[Chunk], str, Analysis | None]:
    """As in v2, these are not `chunk`'s chunks: they are not resized, merged or numbered."""
    if not text.strip():
        return [], "none", None
    document, losses = _prepare(text, config)
    chunks = _cut(document, config, losses)
    add_overlap(chunks, config)
    flag_oversize(chunks, config)
    return chunks, _strategy(document, config), document


def _with_lf(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _prepare(text: str, config: ChunkerConfig) -> tuple[Analysis, list[str]]:
    """The text that line numbers refer to, and the code that stripping block ids damaged."""
    whole = Analysis(_with_lf(text))
    if not config.strip_obsidian_block_ids or not _BLOCK_ID.search(text):
        return whole, []
    *parts, rest = _BLOCK_ID.split(text)
    stripped = "".join(part.rstrip() for part in parts) + rest
    losses = [
        f"what looks like a block id in the code at line {block.start_line}"
        for block in whole.code_blocks
        if _BLOCK_ID.search("\n" + block.content)
    ]
    return Analysis(_with_lf(stripped)), losses


def _adaptive_sizing(document: Analysis, config: ChunkerConfig) -> dict[str, float]:
    """The floats are stored, so the order of the arithmetic matters."""
    rules = config.adaptive_config or AdaptiveSizeConfig()
    complexity = min(
        min(document.code_ratio, 1.0) * rules.code_weight
        + min(document.share(document.tables), 1.0) * rules.table_weight
        + min(document.list_ratio, 1.0) * rules.list_weight
        + min(document.avg_sentence_length / 100, 1.0) * rules.sentence_length_weight,
        1.0,
    )
    scale = rules.min_scale + complexity * (rules.max_scale - rules.min_scale)
    size = int(rules.base_size * min(scale, rules.max_scale))
    return {"adaptive_size": size, "content_complexity": complexity, "size_scale_factor": scale}


def _resized(config: ChunkerConfig, size: int) -> ChunkerConfig:
    """v2 carries over only these settings, and checks them again."""
    return ChunkerConfig(
        engine="v2",
        max_chunk_size=min(size, config.max_chunk_size),
        min_chunk_size=config.min_chunk_size,
        overlap_size=config.overlap_size,
        strategy_override=config.strategy_override,
        enable_code_context_binding=config.enable_code_context_binding,
    )


def _strategy(document: Analysis, config: ChunkerConfig) -> str:
    if config.strategy_override:
        return config.strategy_override
    if document.code_blocks or document.tables or config.code_threshold == 0:
        return "code_aware"
    is_headed = document.header_count >= config.structure_threshold
    is_headed = is_headed and document.max_header_depth > 1
    signs_of_lists = (
        document.list_ratio > config.list_ratio_threshold,
        document.list_count >= config.list_count_threshold,
    )
    needs_both = is_headed and document.header_count > 5 * document.list_count
    if all(signs_of_lists) if needs_both else any(signs_of_lists):
        return "list_aware"
    return "structural" if is_headed else "fallback"


def _cut(document: Analysis, config: ChunkerConfig, losses: list[str]) -> list[Chunk]:
    cutter = Cutter(document, config, _strategy(document, config), losses)
    chunks = _STRATEGIES[cutter.strategy](cutter)
    warn_of(cutter.losses)
    return chunks
