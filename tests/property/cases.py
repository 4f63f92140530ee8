"""A text with its settings, and the settings that bytes stand for."""

from __future__ import annotations

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from seamcut import Chunk, ChunkerConfig, ChunkingMode, Document, MarkdownChunker
from seamcut.pipeline import outline_of
from seamcut.read.formats import as_document
from seamcut.scan import Outline
from tests.property.markdown import FRONT_MATTER, Dice, block, scraps

STRATEGIES = tuple(mode.value for mode in ChunkingMode)
V2_STRATEGIES = (None, "code_aware", "list_aware", "structural", "fallback")
SIZES = (200, 60, 100, 150, 400, 1000, 4096, 30, 12, 5, 2, 1)
STREAM_SIZES = (1000, 500, 2000, 4096, 9000)
SETTINGS_BYTES = 48  # As many as `settings_from` can read.

_RULES = [
    {"pattern": pattern, "action": action}
    for action in ("split_before", "keep_together")
    for pattern in (r"^Q:", r"seam", r"\d+", r"(?s)the.{0,80}?\.", r"^- .*\n", r"\s+", r"^")
]
# The values that an option may take besides its default.
_SHARED_OPTIONS: dict[str, tuple[Any, ...]] = {
    "preserve_atomic_blocks": (False,),
    "preserve_latex_blocks": (False,),
    "latex_display_only": (False,),
    "extract_preamble": (False,),
    "enable_code_context_binding": (False,),
    "bind_output_blocks": (False,),
    "preserve_before_after_pairs": (False,),
    "include_document_summary": (False,),
    "use_adaptive_sizing": (True,),
    "group_related_tables": (True,),
    "strip_obsidian_block_ids": (True,),
    "overlap_cap_ratio": (0.01, 0.1, 0.5, 1.0),
    "max_context_chars_before": (0, 20),
    "max_context_chars_after": (0, 20),
    "latex_max_context_chars": (0, 20),
    "related_block_max_gap": (1, 50),
    "adaptive_config": ({"base_size": 80},),
    "table_grouping_config": ({"max_group_size": 300, "require_same_section": False},),
}
_NATIVE_OPTIONS: dict[str, tuple[Any, ...]] = {
    "hard_limit": (True,),
    "preserve_whitespace": (True,),
    "respect_word_boundaries": (False,),
    "max_split_level": (1, 2, 4),
    "max_block_size": (1, 100, 400),
}


def _options(dice: Dice, options: dict[str, tuple[Any, ...]], odds: int) -> dict[str, Any]:
    rolls = {key: divmod(dice.roll(256), odds) for key in options}
    return {
        key: options[key][which % len(options[key])]
        for key, (which, roll) in rolls.items()
        if roll == odds - 1
    }


def settings_from(data: bytes, sizes: Sequence[int] = SIZES) -> dict[str, Any]:
    """Settings that are valid with every native strategy."""
    dice = Dice(data)
    most = dice.pick(*sizes)
    tokens = max(dice.pick(*sizes), 4)  # With no tokenizer they are bytes, four to a character.
    settings = {
        "max_chunk_size": most,
        "min_chunk_size": max(most // dice.pick(8, 4, 2, 1, 10_000), 1),
        **_options(dice, {"max_tokens": (tokens,)}, 5),
        **_options(dice, _SHARED_OPTIONS, 6),
        **_options(dice, _NATIVE_OPTIONS, 4),
    }
    target = max(settings.get("max_tokens", most) // dice.pick(2, 1, 4), 1)
    settings |= _options(dice, {"target_chunk_size": (target,)}, 3)
    room = min(most, settings.get("target_chunk_size", most))
    settings["overlap_size"] = dice.pick(0, room // 10, room // 4, room // 2)
    rules = [dice.pick(*_RULES), dice.pick(*_RULES)]
    return settings | _options(dice, {"custom_rules": (rules[:1], rules)}, 5)


def embed(texts: list[str]) -> list[list[float]]:
    """Counts of a few letters: enough to tell scripts and kinds of block apart."""
    return [[1.0, *(float(text.count(letter)) for letter in "ea|=т文 ")] for text in texts]


def with_lf(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def scan(
    text: str, config: ChunkerConfig | None = None, name: str | None = None, **options: Any
) -> Outline:
    """The outline of a text, with all that is guessed of it."""
    return outline_of(as_document(text, name), config or ChunkerConfig(), **options)


@dataclass
class Case:
    text: str
    settings: dict[str, Any] = field(default_factory=dict)
    name: str = ""  # The file's, whose extension may name a format.

    @cached_property
    def config(self) -> ChunkerConfig:
        # An endless run of chunks then fails at once, and does not fill the memory.
        return ChunkerConfig(max_chunks=len(self.text) + 100, **self.settings)

    @cached_property
    def chunker(self) -> MarkdownChunker:
        return MarkdownChunker(self.config, embed=embed)

    @cached_property
    def chunks(self) -> list[Chunk]:
        return self.chunker.chunk(self.text, name=self.name)

    @property
    def document(self) -> Document:
        return as_document(self.text, self.name)

    @property
    def strategy(self) -> str:
        return self.config.strategy_override or "auto"

    def brief(self) -> Case:
        """With no more text than a dozen chunks hold. Tiny sizes would take all the time."""
        sizes = ("max_chunk_size", "max_tokens", "target_chunk_size")
        least = min(self.settings.get(key, 4096) for key in sizes)
        return Case(self.text[: 12 * least + 20], self.settings, self.name)

    def using(self, **settings: Any) -> Case:
        return Case(self.text, self.settings | settings, self.name)

    def without(self, *keys: str) -> Case:
        kept = {k: v for k, v in self.settings.items() if k not in keys}
        return Case(self.text, kept, self.name)

    def native(self, *, but: Sequence[str] = ()) -> list[Case]:
        """This case under each strategy."""
        return [self.using(strategy_override=name) for name in STRATEGIES if name not in but]

    def v2(self) -> list[Case]:
        """This case under each strategy of the v2 engine, but where v2 itself gave an error."""
        shared = self.without(*_NATIVE_OPTIONS, "max_tokens", "target_chunk_size", "custom_rules")
        found = (shared.using(engine="v2", strategy_override=name) for name in V2_STRATEGIES)
        return [case for case in found if not _fails_as_v2_did(case)]


def _fails_as_v2_did(case: Case) -> bool:
    """v2 fails on a list item over the maximum, and on an overlap over its adaptive size."""
    config = case.config
    try:
        case.chunks  # noqa: B018
    except ValueError as error:
        if "list_hierarchy_integrity" in str(error):
            return True
        if config.use_adaptive_sizing and str(error).startswith("overlap_size"):
            return True
        raise
    return False


def long_case(data: bytes, length: int) -> Case:
    """A document for a stream, which holds 130,000 characters before it makes a cut."""
    dice, rng = Dice(data[SETTINGS_BYTES:]), random.Random(data[:SETTINGS_BYTES])
    opening, ending = dice.pick("", "\ufeff", *FRONT_MATTER), dice.pick("\n", "\n", "\r\n", "\r")
    rolls = [data[at : at + 16] for at in range(SETTINGS_BYTES + 2, len(data), 16)] or [b"a"]
    parts = [scraps(r) if r[-1] % 8 == 7 else f"\n\n{block(Dice(r))}\n" for r in rolls]
    pieces, size = [opening], 0
    while size < length:
        part = rng.choice(parts)
        if rng.random() < 0.002:  # A block, a line or a gap that outlasts a round of the stream.
            line = rng.choice([*part.splitlines(keepends=True), "word "])
            part = part.replace(line, line * (rng.randrange(length // 2) // len(line) + 1), 1)
        pieces.append(part)
        size += len(part)
    return Case("".join(pieces).replace("\n", ending), settings_from(data, STREAM_SIZES))
