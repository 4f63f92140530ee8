"""List the strategies that a config may name."""

from __future__ import annotations

from enum import Enum
from typing import Any


class ChunkingMode(str, Enum):
    """Name the built-in strategies."""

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


BUILT_IN = tuple(mode.value for mode in ChunkingMode)
V2_STRATEGIES = ("code_aware", "list_aware", "structural", "fallback")
REGISTERED: dict[str, Any] = {}  # Each is a `ChunkingStrategy`.


def strategy_names() -> tuple[str, ...]:
    return (*BUILT_IN, *REGISTERED)
