"""The settings that are tried, and the passages that each makes of a document."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from seamcut.api import MarkdownChunker
from seamcut.chunk import Chunk
from seamcut.config import ChunkerConfig, config_from_settings
from seamcut.parent_child import chunk_parent_child
from seamcut.tune.embedder import Embed
from seamcut.tune.score import Cutter, Passage

PARENT_CHILD = "parent-child"
_SIZES = (300, 500, 1000, 2000)
# These go with one size or engine, so they cannot be carried over to the others.
_NOT_CARRIED = ("min_chunk_size", "target_chunk_size", "overlap_size", "engine")


@dataclass(frozen=True)
class Candidate:
    """A strategy and a size on top of `base`. With no strategy, it is `base` as it stands."""

    strategy: str | None = None
    size: int = 0
    base: Mapping[str, Any] = field(default_factory=dict)

    @property
    def child_size(self) -> int:
        return max(self.size // 4, 1) if self.strategy == PARENT_CHILD else 0

    @property
    def label(self) -> str:
        if self.strategy is None:
            return "current settings"
        if self.child_size:
            return f"{PARENT_CHILD}, size {self.size}, children {self.child_size}"
        size = f"{self.size} tokens" if self.base.get("max_tokens") else f"size {self.size}"
        return f"{self.strategy}, {size}"

    @property
    def settings(self) -> dict[str, Any]:
        """What a file for `--config` would hold."""
        if self.strategy is None:
            return dict(self.base) or {"max_chunk_size": ChunkerConfig.max_chunk_size}
        kept = {key: value for key, value in self.base.items() if key not in _NOT_CARRIED}
        size_key = "max_tokens" if kept.get("max_tokens") else "max_chunk_size"
        return kept | {size_key: self.size, "strategy_override": self.strategy}

    def cutter(self, embed: Embed | None = None) -> Cutter:
        if self.child_size:
            return self._parents
        chunker = MarkdownChunker(config_from_settings(self.settings, for_users=True), embed=embed)
        return lambda text: (
            Passage(*_span(chunk, text), chunk.text_for_embedding) for chunk in chunker.chunk(text)
        )

    def _parents(self, text: str) -> Iterator[Passage]:
        """As in Dify: the children are embedded, and the parent's content is returned."""
        families = chunk_parent_child(text, parent_size=self.size, child_size=self.child_size)
        for parent, children in families:
            texts = [child.text_for_embedding for child in children]
            yield Passage(*_span(parent, text), parent.content, texts)


def _span(chunk: Chunk, text: str) -> tuple[int, int]:
    if chunk.start_offset is not None and chunk.end_offset is not None:
        return chunk.start_offset, chunk.end_offset
    lengths = [len(line) + 1 for line in text.split("\n", chunk.end_line)]  # v2 has only lines.
    return sum(lengths[: chunk.start_line - 1]), sum(lengths[: chunk.end_line])


def candidates(
    given: Mapping[str, Any], strategies: Sequence[str], sizes: Sequence[int] | None
) -> list[Candidate]:
    """The current settings, then each strategy at each size. Bad ones raise `ValueError` here."""
    config = config_from_settings(given)
    if limit := config.max_tokens:
        sizes = sizes or [max(limit // parts, 1) for parts in (4, 2, 1)]
        if max(sizes) > limit:
            raise ValueError(f"sizes must be at most max_tokens ({limit}), got {max(sizes)}")
        # Its sizes are characters, so it could not promise to keep the limit.
        strategies = [strategy for strategy in strategies if strategy != PARENT_CHILD]
    elif config.tokenizer or config.embedding_set_id:
        raise ValueError("set max_tokens too: under a token limit, it is the size that is tuned")
    tried = [
        Candidate(strategy, size, given)
        for strategy in dict.fromkeys(strategies)
        for size in dict.fromkeys(sizes or _SIZES)
    ]
    if not tried:
        raise ValueError(f"{PARENT_CHILD} cannot be tried under a token limit")
    for candidate in tried:
        if not candidate.child_size:
            config_from_settings(candidate.settings)
    return [Candidate(base=given), *tried]
