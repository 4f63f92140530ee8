"""Check a config against the native engine, and resolve it into what each stage needs."""

from __future__ import annotations

from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from seamcut.config import ChunkerConfig
from seamcut.cut.rules import RULES, Rules
from seamcut.cut.semantic import Embed, Embedder
from seamcut.size import TokenLimit, token_limit


def strategy_of(config: ChunkerConfig) -> str:
    return config.strategy_override or "auto"


def overlap_of(config: ChunkerConfig) -> int:
    """Return how much of its neighbours a chunk is given. Fixed-size windows hold their own."""
    return 0 if config.strategy_override == "fixed_size" else config.overlap_size


class Plan(NamedTuple):
    """Hold the resolved settings of one document, as a caller may change a config between two."""

    config: ChunkerConfig
    strategy: str
    rules: Rules | None  # None for `fixed_size`.
    limit: TokenLimit | None
    max_size: int  # In tokens if there is a limit. It may be below the config's.
    overlap: int
    embedder: Embedder | None = None
    measures_content: bool = False  # The content, or a page's words, must obey a token limit too.
    metadata: Mapping[str, Any] = MappingProxyType({})  # For every chunk.
    shortens_titles: bool = False  # The long outer titles of a breadcrumb lose their ends.

    @classmethod
    def of(cls, config: ChunkerConfig, embed: Embed | None = None) -> Plan:
        strategy = strategy_of(config)
        if config.engine != "native":
            raise ValueError("this needs the native engine; the v2 engine cuts whole texts only")
        if strategy not in RULES and strategy != "fixed_size":
            raise ValueError(f"this needs a built-in strategy, got {strategy}")
        if strategy == "semantic" and embed is None:
            raise ValueError(
                "the semantic strategy needs an embedder: pass embed, a function from texts to "
                "vectors, as in MarkdownChunker(config, embed=...)"
            )
        limit = token_limit(config)
        max_size = limit.max_tokens if limit else config.max_chunk_size
        embedder = Embedder(embed) if embed and strategy == "semantic" else None
        rules = RULES.get(strategy)
        return cls(config, strategy, rules, limit, max_size, overlap_of(config), embedder)
