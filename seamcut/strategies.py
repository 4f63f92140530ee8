"""Look up, register and suggest strategies."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Protocol, runtime_checkable

from seamcut.chunk import Chunk
from seamcut.config import ChunkerConfig, ChunkingMode
from seamcut.config.checks import invalid, quoted
from seamcut.config.strategy_names import BUILT_IN, REGISTERED, strategy_names
from seamcut.document import Document
from seamcut.pipeline import cut_document, outline_of
from seamcut.read.formats import syntax_of
from seamcut.scan.facts import HORIZON
from seamcut.size import token_limit
from seamcut.text import lazy_pattern, with_lf

_LONG_TEXT = 1000
_PARAGRAPH_BREAK = lazy_pattern(r"\n[ \t]*\n")


@runtime_checkable
class ChunkingStrategy(Protocol):
    """Cut text in a way that a config can name."""

    @property
    def name(self) -> str: ...

    def split(self, text: str, config: ChunkerConfig) -> list[Chunk]: ...


@dataclass(frozen=True)
class _BuiltIn:
    name: str

    def split(self, text: str, config: ChunkerConfig | None = None) -> list[Chunk]:
        return cut_document(
            Document(text), replace(config or ChunkerConfig(), strategy_override=self.name)
        )


def get_strategy(name: str) -> ChunkingStrategy:
    """Return a built-in or registered strategy. An unknown name raises `ValueError`."""
    if name in BUILT_IN:
        return _BuiltIn(ChunkingMode(name).value)
    if name not in REGISTERED:
        raise invalid("strategy", f"one of {', '.join(strategy_names())}", name)
    registered: ChunkingStrategy = REGISTERED[name]
    return registered


def register_strategy(strategy: ChunkingStrategy) -> None:
    """Make a strategy selectable by its name. A later one of the same name replaces it."""
    if not isinstance(strategy, ChunkingStrategy) or isinstance(strategy, type):
        raise TypeError(f"a strategy must be an object with name and split, got {quoted(strategy)}")
    name = strategy.name
    if not isinstance(name, str) or not name or name in BUILT_IN:
        raise invalid("a strategy's name", "a string that no built-in strategy has", quoted(name))
    REGISTERED[name] = strategy


def detect_strategy(text: str, file_extension: str | None = None) -> str:
    """Return the one of `markdown_header`, `fixed_size` and `paragraph` that suits a text."""
    syntax = syntax_of((file_extension or "").rpartition(".")[2])
    if syntax == "markdown":
        return "markdown_header"
    sample = with_lf(text[:HORIZON])
    facts = outline_of(Document(sample, syntax), ChunkerConfig()).facts
    if facts.has_headings:
        return "markdown_header"
    is_unbroken = len(sample) > _LONG_TEXT and not _PARAGRAPH_BREAK.search(sample.strip())
    return "fixed_size" if facts.language or is_unbroken else "paragraph"


def split_registered(strategy: ChunkingStrategy, text: str, config: ChunkerConfig) -> list[Chunk]:
    """Run a caller's strategy, number its chunks, and hold them to any hard or token limit."""
    chunks = strategy.split(text, config) if text.strip() else []
    if not isinstance(chunks, list) or not all(isinstance(chunk, Chunk) for chunk in chunks):
        raise TypeError(f"the strategy {strategy.name} must return a list of Chunk")
    limit = token_limit(config)
    for index, chunk in enumerate(chunks):
        chunk.metadata.update(chunk_index=index, total_chunks=len(chunks), strategy=strategy.name)
        chunk.metadata.setdefault("header_path", "")
        chunk.metadata.setdefault("section_path", [])
        too_long = config.hard_limit and chunk.size > config.max_chunk_size
        if too_long or (limit and not limit.fits(chunk.text_for_embedding)):
            key = "max_chunk_size" if too_long else "max_tokens"
            raise ValueError(f"chunk {index} of the strategy {strategy.name} passes {key}")
    return chunks
