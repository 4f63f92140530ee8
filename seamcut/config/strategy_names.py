"""The strategies that a config may name."""

from __future__ import annotations

from enum import Enum
from typing import TYPE_CHECKING, Protocol, runtime_checkable

if TYPE_CHECKING:
    from seamcut.chunk import Chunk
    from seamcut.config.chunker import ChunkerConfig


class ChunkingMode(str, Enum):
    """The built-in strategies."""

    AUTO = "auto"
    CODE_AWARE = "code_aware"
    LIST_AWARE = "list_aware"
    STRUCTURAL = "structural"
    FALLBACK = "fallback"
    FIXED_SIZE = "fixed_size"
    PARAGRAPH = "paragraph"
    MARKDOWN_HEADER = "markdown_header"
    SENTENCE = "sentence"
    SEMANTIC = "semantic"

    def __str__(self) -> str:
        return self.value


@runtime_checkable
class ChunkingStrategy(Protocol):
    """A named way to cut text."""

    @property
    def name(self) -> str: ...

    def split(self, text: str, config: ChunkerConfig) -> list[Chunk]: ...


BUILT_IN = tuple(mode.value for mode in ChunkingMode)
V2_STRATEGIES = ("code_aware", "list_aware", "structural", "fallback")
REGISTERED: dict[str, ChunkingStrategy] = {}


def strategy_names() -> tuple[str, ...]:
    return (*BUILT_IN, *REGISTERED)
