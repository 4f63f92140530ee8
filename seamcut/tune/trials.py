"""List the settings that are tried, and cut a document into passages by each."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from seamcut.api import MarkdownChunker
from seamcut.chunk import Chunk
from seamcut.config import ChunkerConfig, config_from_settings
from seamcut.document import Document
from seamcut.read.formats import as_document
from seamcut.search.embedder import Embed
from seamcut.shapes.parent_child import SHARED_SETTINGS, ParentChunk, chunk_parent_child
from seamcut.size import with_resolved_set
from seamcut.tune.score import Passage

PARENT_CHILD, PASSAGE = "parent-child", "passage"
_CHARACTERS_A_TOKEN = 4  # A parent's size is always in characters.
_SIZES = (300, 500, 1000, 2000)
# These go with one size or engine, so they cannot be carried over to the others.
_NOT_CARRIED = ("min_chunk_size", "target_chunk_size", "overlap_size", "engine")
_AS_THE_COMMAND: dict[str, Any] = {"title_from_name": True, "limit_counts_markup": False}
# The other settings that `chunk_parent_child` takes too.
_FOR_PARENTS = (
    "max_split_level",
    "limit_counts_markup",
    *(k for k in SHARED_SETTINGS if k != "tokenizer"),
)


@dataclass(frozen=True)
class Trial:
    """Try a strategy and a size on top of `base` or, with no strategy, `base` as it stands."""

    strategy: str | None = None
    size: int = 0
    base: Mapping[str, Any] = field(default_factory=dict)

    @property
    def has_parents(self) -> bool:
        return self.strategy in (PARENT_CHILD, PASSAGE)

    @property
    def arguments(self) -> dict[str, Any]:
        """Return what `chunk_parent_child` is given, if the candidate has parents."""
        limit = self.base.get("max_tokens")
        size = self.size * _CHARACTERS_A_TOKEN if limit else self.size
        if self.strategy == PASSAGE:
            arguments: dict[str, Any] = {"parent_mode": PASSAGE, "parent_size": size}
        else:
            arguments = {"parent_size": size, "child_size": max(size // 4, 1)}
        return arguments | {k: self.base[k] for k in _FOR_PARENTS if self.base.get(k) is not None}

    @property
    def label(self) -> str:
        if self.strategy is None:
            return "current settings"
        if self.has_parents:
            parent, child = map(self.arguments.get, ("parent_size", "child_size"))
            return f"{self.strategy}, size {parent}" + (f", children {child}" if child else "")
        size = f"{self.size} tokens" if self.base.get("max_tokens") else f"size {self.size}"
        return f"{self.strategy}, {size}"

    @property
    def settings(self) -> dict[str, Any]:
        """Return what a file for `--config` would hold."""
        if self.strategy is None:
            return dict(self.base) or {"max_chunk_size": ChunkerConfig.max_chunk_size}
        kept = {key: value for key, value in self.base.items() if key not in _NOT_CARRIED}
        size_key = "max_tokens" if kept.get("max_tokens") else "max_chunk_size"
        return kept | {size_key: self.size, "strategy_override": self.strategy}

    def cutter(self, embed: Embed | None = None) -> Callable[[str | Document], Iterable[Passage]]:
        """Return a function that cuts as `seamcut chunk` or `seamcut parent-child` would."""
        if self.has_parents:
            tokenizer = with_resolved_set(config_from_settings(self.base)).tokenizer
            arguments = {**_AS_THE_COMMAND, **self.arguments, "tokenizer": tokenizer}
            return lambda text: returned(chunk_parent_child(text, **arguments), text)
        chunker = MarkdownChunker(config_from_settings(self.settings, for_users=True), embed=embed)
        return lambda text: (
            Passage(*_span(chunk, text), chunk.text_for_embedding) for chunk in chunker.chunk(text)
        )


def returned(families: Iterable[ParentChunk], text: str | Document) -> Iterator[Passage]:
    """Yield each parent's string, to be found by those of its children, as in Dify."""
    for family in families:
        strings = family.to_dict()
        span = _span(family.parent, text)
        yield Passage(*span, strings["parent_content"], strings["child_contents"])


def _span(chunk: Chunk, text: str | Document) -> tuple[int, int]:
    if chunk.start_offset is not None and chunk.end_offset is not None:
        return chunk.start_offset, chunk.end_offset
    lines = as_document(text).text.split("\n", chunk.end_line)  # v2 has no offsets.
    lengths = [len(line) + 1 for line in lines]
    return sum(lengths[: chunk.start_line - 1]), sum(lengths[: chunk.end_line])


def candidates(
    given: Mapping[str, Any], strategies: Sequence[str], sizes: Sequence[int] | None
) -> list[Trial]:
    """Return the current settings, then each strategy at each size. Bad ones raise `ValueError`."""
    config = config_from_settings(given)
    if limit := config.max_tokens:
        sizes = sizes or [max(limit // parts, 1) for parts in (4, 2, 1)]
        if max(sizes) > limit:
            raise ValueError(f"sizes must be at most max_tokens ({limit}), got {max(sizes)}")
    elif config.tokenizer or config.embedding_set_id:
        raise ValueError("set max_tokens too: under a token limit, it is the size that is tuned")
    if PARENT_CHILD in strategies:  # Passages are one of its modes.
        strategies = [*strategies, PASSAGE]
    tried = [
        Trial(strategy, size, given)
        for strategy in dict.fromkeys(strategies)
        for size in dict.fromkeys(sizes or _SIZES)
    ]
    for candidate in tried:
        if not candidate.has_parents:
            config_from_settings(candidate.settings)
    return [Trial(base=given), *tried]
