"""Define the groups of settings that are nested in `ChunkerConfig` or passed beside it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import asdict, dataclass, fields
from typing import Any, TypeVar

from seamcut.config.checks import (
    AT_LEAST_ONE,
    NON_NEGATIVE,
    POSITIVE,
    SOME_SHARE,
    Rule,
    check,
    check_types,
    invalid,
)

G = TypeVar("G", bound="Group")
TOKENIZER_KINDS = ("huggingface", "tiktoken", "file", "bytes")


@dataclass
class Group:
    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_dict(cls: type[G], data: Mapping[str, Any]) -> G:
        """Build the group. Missing keys take their defaults, and unknown keys are ignored."""
        return cls(**{f.name: data[f.name] for f in fields(cls) if f.name in data})


@dataclass
class AdaptiveSizeConfig(Group):
    """Set how a document's complexity scales the chunk size."""

    base_size: int = 1500
    min_scale: float = 0.5
    max_scale: float = 1.5
    code_weight: float = 0.4
    table_weight: float = 0.3
    list_weight: float = 0.2
    sentence_length_weight: float = 0.1

    def __post_init__(self) -> None:
        check_types(self)
        check(self, POSITIVE, "base_size", "min_scale", "max_scale")
        if self.min_scale >= self.max_scale:
            raise ValueError(
                f"min_scale ({self.min_scale}) must be less than max_scale ({self.max_scale})"
            )
        weights = ("code_weight", "table_weight", "list_weight", "sentence_length_weight")
        check(self, NON_NEGATIVE, *weights)
        code, table, items, sentence = (getattr(self, key) for key in weights)
        total = code + table + items + sentence
        if abs(total - 1.0) > 0.001:
            raise ValueError(
                f"Weights must sum to 1.0 (±0.001), got {total:.4f}. "
                f"Weights: code={code}, table={table}, list={items}, sentence={sentence}"
            )


@dataclass
class TableGroupingConfig(Group):
    """Set when nearby tables share a chunk."""

    max_distance_lines: int = 10
    max_grouped_tables: int = 5
    max_group_size: int = 5000
    require_same_section: bool = True

    def __post_init__(self) -> None:
        check_types(self)
        check(self, NON_NEGATIVE, "max_distance_lines")
        check(self, AT_LEAST_ONE, "max_grouped_tables")
        check(self, Rule(">= 100", lambda size: size < 100), "max_group_size")


@dataclass
class StreamingConfig(Group):
    """Set how a stream is read.

    Streamed cuts are exact, so `overlap_lines` and `safe_split_threshold` have no effect.
    """

    buffer_size: int = 100_000
    overlap_lines: int = 20
    max_memory_mb: float = 100
    safe_split_threshold: float = 0.8

    def __post_init__(self) -> None:
        check_types(self)
        check(self, POSITIVE, "buffer_size", "max_memory_mb")
        check(self, NON_NEGATIVE, "overlap_lines")
        check(self, SOME_SHARE, "safe_split_threshold")


@dataclass(unsafe_hash=True)
class TokenizerSpec(Group):
    """Name an embedding model's tokenizer and limit, in a form that can be stored."""

    kind: str = "bytes"
    name: str = ""
    max_tokens: int | None = None

    def __post_init__(self) -> None:
        check_types(self)
        if self.kind not in TOKENIZER_KINDS:
            raise invalid("kind", f"one of {', '.join(TOKENIZER_KINDS)}", self.kind)
        if self.kind != "bytes" and not self.name:
            raise invalid("name", f"given for a {self.kind} tokenizer", repr(self.name))
        if self.max_tokens is not None:
            check(self, POSITIVE, "max_tokens")
