"""Bonds that settings control: code and formulas with the text and blocks around them."""

from __future__ import annotations

import re

from seamcut.config import ChunkerConfig
from seamcut.cut import ranks
from seamcut.scan import Block, BlockKind
from seamcut.scan.blocks import FENCE, fence_opener
from seamcut.scan.dialects.math import MATH
from seamcut.text import lazy_pattern

_MAX_BETWEEN = 400  # Characters between two fences that belong together.
_MAX_LINES_TO_OUTPUT = 6
_OUTPUT_LANGUAGES = ("output", "console", "stdout", "result", "error", "traceback")
_OUTPUT_LABEL = lazy_pattern(
    r"\n[*_ ]*(?:output|result|console|stdout|вывод|результат|输出|结果)[*_:： ]*$", re.I | re.M
)
_BEFORE = lazy_pattern(r"\b(?:before|old (?:code|version)|problematic|было|до)\b|修改前", re.I)
# It opens with the words' initials, so that the engine passes over other letters at a glance.
_AFTER = lazy_pattern(
    r"[AaNnFfСсПп修](?<=(?=(?i:\b(?:after|new (?:code|version)|fixed|стало|после)\b)|修改后).)"
)


class Binding:
    def __init__(self, text: str, config: ChunkerConfig, binds_code: bool) -> None:
        self.text = text
        self.config = config
        # For a kind of block, the longest paragraph before it and after it that it keeps.
        self.reach: dict[BlockKind, tuple[int, int]] = {}
        if binds_code and config.enable_code_context_binding:
            self.reach[FENCE] = config.max_context_chars_before, config.max_context_chars_after
        if binds_code and config.preserve_latex_blocks:
            self.reach[MATH] = config.latex_max_context_chars, config.latex_max_context_chars

    def rank_before(self, block: Block, prose_end: int) -> int:
        """Return the rank of the seam between a paragraph and the block that follows it."""
        start = prose_end - self.reach[block.kind][0] - 2
        is_short = start < 0 or self.text.find("\n\n", start, prose_end) >= 0
        return ranks.EXPLANATION if is_short else ranks.SECTION

    def rank_after(self, block: Block, next_start: int, later: Block) -> int:
        """Return the rank of the seam after a block. `later` is the next block, however far."""
        text = self.text
        is_near = block.kind is later.kind is FENCE and later.start - block.end <= _MAX_BETWEEN
        if is_near and (rank := self._rank_between(block, later)):
            return rank
        limit = next_start + self.reach[block.kind][1]
        end = text.find("\n\n", next_start, limit + 2)
        if end < 0:
            end = len(text) - text.endswith("\n")
        # A paragraph that the next block follows at once is more likely its lead-in.
        is_afterword = end <= limit and (later.start > end + 2 or later.kind not in self.reach)
        return ranks.AFTERWORD if is_afterword else ranks.SECTION

    def _rank_between(self, first: Block, second: Block) -> int | None:
        """Return the rank of the seam between two fences, if they belong together."""
        text, config = self.text, self.config
        between = text[first.end : second.start]
        lines = between.count("\n")
        if lines > config.related_block_max_gap and lines > _MAX_LINES_TO_OUTPUT:
            return None
        language = fence_opener(text, second)[2]
        if language.lower() in _OUTPUT_LANGUAGES or _OUTPUT_LABEL.search(between):
            is_bound = config.bind_output_blocks and lines <= _MAX_LINES_TO_OUTPUT
            return ranks.SOFT_BOND if is_bound else None
        if lines > config.related_block_max_gap:
            return None
        if _AFTER.search(between) and _BEFORE.search(text, max(first.start - 100, 0), first.start):
            return ranks.SOFT_BOND if config.preserve_before_after_pairs else None
        return ranks.NESTED if language == fence_opener(text, first)[2] else None
