"""Define and check the settings of one chunker."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field, fields
from typing import Any

from seamcut.config.checks import (
    AT_LEAST_ONE,
    NON_NEGATIVE,
    POSITIVE,
    SHARE,
    SOME_SHARE,
    Rule,
    check,
    check_types,
    invalid,
    quoted,
)
from seamcut.config.custom_rules import checked_rules
from seamcut.config.groups import AdaptiveSizeConfig, Group, TableGroupingConfig, TokenizerSpec
from seamcut.config.strategy_names import V2_STRATEGIES, ChunkingMode, strategy_names

LARGE_BLOCK = 4  # A block of more than this many times the maximum may overflow a model.
ENGINES = ("native", "v2")
OCR_MODES = ("off", "pages", "pictures")
GROUPS: dict[str, type[Group]] = {
    "adaptive_config": AdaptiveSizeConfig,
    "table_grouping_config": TableGroupingConfig,
    "tokenizer": TokenizerSpec,
}
_PRESETS = ("fixed_size", "paragraph", "markdown_header")
NATIVE_ONLY = (
    "target_chunk_size",
    "respect_word_boundaries",
    "preserve_whitespace",
    "hard_limit",
    "max_split_level",
    "custom_rules",
    "max_tokens",
    "tokenizer",
    "embedding_set_id",
    "max_nesting_depth",
    "max_block_size",
    "title_from_name",
    "infer_headings",
    "keep_link_targets",
    "keep_table_dashes",
    "chunk_per_row",
    "limit_counts_markup",
)


@dataclass
class ChunkerConfig:
    """Hold every setting that docs/settings.md explains. A bad value raises `ValueError` here."""

    # Sizes
    max_chunk_size: int = 4096
    min_chunk_size: int = 512
    overlap_size: int = 200
    _: KW_ONLY
    overlap_cap_ratio: float = 0.35
    target_chunk_size: int | None = None
    hard_limit: bool = False
    max_block_size: int | None = None
    max_tokens: int | None = None
    tokenizer: TokenizerSpec | Callable[[str], int] | str | None = None
    embedding_set_id: str | None = None
    use_adaptive_sizing: bool = False
    adaptive_config: AdaptiveSizeConfig | None = None

    # Engine and strategy
    engine: str = "native"
    strategy_override: str | None = None
    custom_rules: list[dict[str, str]] = field(default_factory=list)
    infer_headings: bool = True
    max_split_level: int = 6
    extract_preamble: bool = True
    respect_word_boundaries: bool = True
    preserve_whitespace: bool = False
    code_threshold: float = 0.3
    structure_threshold: int = 3
    list_ratio_threshold: float = 0.4
    list_count_threshold: int = 5

    # Code, formulas and tables
    preserve_atomic_blocks: bool = True
    enable_code_context_binding: bool = True
    max_context_chars_before: int = 500
    max_context_chars_after: int = 300
    related_block_max_gap: int = 5
    bind_output_blocks: bool = True
    preserve_before_after_pairs: bool = True
    preserve_latex_blocks: bool = True
    latex_max_context_chars: int = 300
    latex_display_only: bool = True
    chunk_per_row: bool = False
    group_related_tables: bool = False
    table_grouping_config: TableGroupingConfig | None = None

    # What a chunk holds
    title_from_name: bool = False
    keep_link_targets: bool = False
    keep_table_dashes: bool = False
    limit_counts_markup: bool = True
    include_document_summary: bool = True
    strip_obsidian_block_ids: bool = False

    # Files
    ocr: str = "pages"

    # Limits
    max_input_size: int = 500_000_000
    max_chunks: int = 2_000_000
    max_nesting_depth: int = 100

    def __post_init__(self) -> None:
        if self.engine not in ENGINES:
            raise invalid("engine", "native or v2", self.engine)
        self.ocr = self.ocr or "off"  # YAML reads `off` as false.
        if self.ocr not in OCR_MODES:
            raise invalid("ocr", "off, pages or pictures", self.ocr)
        if isinstance(self.strategy_override, ChunkingMode):
            self.strategy_override = self.strategy_override.value
        self.custom_rules = checked_rules(self.custom_rules)
        self._build_groups()
        # The v2 engine takes the values that v2 took, such as a float for a size.
        if self.engine == "native":
            check_types(self)
        self._check_shared_keys()
        if self.engine == "native":
            self._check_native_keys()
        else:
            self._refuse_native_keys()

    def _build_groups(self) -> None:
        if isinstance(self.tokenizer, os.PathLike):
            self.tokenizer = os.fspath(self.tokenizer)
        for key, group in GROUPS.items():
            value = getattr(self, key)
            if isinstance(value, Mapping):
                setattr(self, key, group.from_dict(value))
            elif key == "tokenizer" and (isinstance(value, str) or callable(value)):
                continue
            elif value is not None and not isinstance(value, group):
                raise invalid(key, f"a {group.__name__} or a dict of its keys", quoted(value))

    def _check_shared_keys(self) -> None:
        """Check the keys of both engines in v2's order, since the first failure is reported."""
        check(self, POSITIVE, "max_chunk_size", "min_chunk_size")
        if self.min_chunk_size > self.max_chunk_size:
            half = self.max_chunk_size // 2
            self.min_chunk_size = half if self.engine == "v2" else max(half, 1)
        check(self, NON_NEGATIVE, "overlap_size")
        if self.overlap_size >= self.max_chunk_size:
            if self.engine == "native":
                raise invalid("overlap_size", "less than max_chunk_size", self.overlap_size)
            raise ValueError(
                f"overlap_size ({self.overlap_size}) must be less than "
                f"max_chunk_size ({self.max_chunk_size})"
            )
        check(self, SHARE, "code_threshold")
        check(self, AT_LEAST_ONE, "structure_threshold")
        check(self, SHARE, "list_ratio_threshold")
        check(self, AT_LEAST_ONE, "list_count_threshold")
        names = V2_STRATEGIES if self.engine == "v2" else strategy_names()
        if self.strategy_override is not None and self.strategy_override not in names:
            rule = f"one of {{{', '.join(map(repr, names))}}}"
            raise invalid("strategy_override", rule, self.strategy_override)
        check(self, NON_NEGATIVE, "max_context_chars_before", "max_context_chars_after")
        check(self, AT_LEAST_ONE, "related_block_max_gap")
        check(self, NON_NEGATIVE, "latex_max_context_chars")
        check(self, SOME_SHARE, "overlap_cap_ratio")
        check(self, POSITIVE, "max_input_size", "max_chunks", "max_nesting_depth")

    def _check_native_keys(self) -> None:
        check(self, Rule("between 1 and 6", lambda level: not 1 <= level <= 6), "max_split_level")
        for key in ("max_tokens", "max_block_size"):
            if getattr(self, key) is not None:
                check(self, POSITIVE, key)
        spec_has_limit = isinstance(self.tokenizer, TokenizerSpec) and self.tokenizer.max_tokens
        has_limit = self.max_tokens or self.embedding_set_id or spec_has_limit
        if self.tokenizer is not None and not has_limit:
            raise invalid("max_tokens", "set when a tokenizer is", None)
        if (target := self.target_chunk_size) is None:
            return
        ceiling = "max_tokens" if self.max_tokens else "max_chunk_size"
        if not 1 <= target <= getattr(self, ceiling):
            raise invalid("target_chunk_size", f"between 1 and {ceiling}", target)
        if self.strategy_override == "fixed_size" and target <= self.overlap_size:
            raise invalid("target_chunk_size", "greater than overlap_size", target)

    def _refuse_native_keys(self) -> None:
        for key in NATIVE_ONLY:
            value, default = getattr(self, key), getattr(ChunkerConfig, key, [])
            if value != default:
                raise invalid(key, f"left at {default} with the v2 engine", value)

    @property
    def enable_overlap(self) -> bool:
        return self.overlap_size > 0

    @classmethod
    def default(cls) -> ChunkerConfig:
        return cls()

    @classmethod
    def for_strategy(cls, name: str) -> ChunkerConfig:
        """Return a config whose sizes suit `fixed_size`, `paragraph` or `markdown_header`."""
        if name not in _PRESETS:
            raise invalid("strategy", f"one of {', '.join(_PRESETS)}", name)
        return cls(
            max_chunk_size=2000,
            min_chunk_size=200,
            overlap_size=100,
            target_chunk_size=1000,
            strategy_override=name,
        )

    def to_dict(self) -> dict[str, Any]:
        """Return every field and `enable_overlap`. A tokenizer that is a function stays one."""
        data = {f.name: getattr(self, f.name) for f in fields(self)}
        data.update({key: data[key].to_dict() for key in GROUPS if isinstance(data[key], Group)})
        data["custom_rules"] = [dict(rule) for rule in self.custom_rules]
        data["enable_overlap"] = self.enable_overlap
        return data

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> ChunkerConfig:
        """Build a config. Missing keys take defaults; others and `enable_overlap` are ignored.

        Only with the v2 engine does a false `enable_overlap` turn overlap off, as it did in v2.
        """
        if data.get("engine") == "v2" and not data.get("enable_overlap", True):
            data = {**data, "overlap_size": 0}
        return cls(**{f.name: data[f.name] for f in fields(cls) if f.name in data})


ChunkConfig = ChunkerConfig
