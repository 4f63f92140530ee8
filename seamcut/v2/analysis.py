"""Measure a document: the figures that choose its strategy and scale its size limit."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property

from seamcut.v2.lists import ListBlock, ListItem, find_lists
from seamcut.v2.outline import Block, Outline


class Analysis(Outline):
    """An outline with the attribute names of `ContentAnalysis`, by v2's rules."""

    def share(self, parts: Iterable[Block | ListItem]) -> float:
        return sum(len(part.content) for part in parts) / max(len(self.text), 1)

    @cached_property
    def list_blocks(self) -> list[ListBlock]:
        return find_lists(self)

    @property
    def total_chars(self) -> int:
        return len(self.text)

    @property
    def total_lines(self) -> int:
        return self.last_line if self.text else 0

    @property
    def code_ratio(self) -> float:
        return self.share(self.code_blocks)

    @property
    def list_ratio(self) -> float:
        return self.share(item for block in self.list_blocks for item in block.items)

    @property
    def latex_ratio(self) -> float:
        return self.share(self.latex_blocks)

    @property
    def code_block_count(self) -> int:
        return len(self.code_blocks)

    @property
    def header_count(self) -> int:
        return len(self.headers)

    @property
    def table_count(self) -> int:
        return len(self.tables)

    @property
    def list_count(self) -> int:
        return len(self.list_blocks)

    @property
    def list_item_count(self) -> int:
        return sum(len(block.items) for block in self.list_blocks)

    @property
    def latex_block_count(self) -> int:
        return len(self.latex_blocks)

    @property
    def max_header_depth(self) -> int:
        return max((header.level for header in self.headers), default=0)

    @property
    def max_list_depth(self) -> int:
        return max((block.max_depth for block in self.list_blocks), default=0)

    @property
    def has_checkbox_lists(self) -> bool:
        return any(block.list_type == "checkbox" for block in self.list_blocks)

    @property
    def has_preamble(self) -> bool:
        return bool(self.headers and self.text[: self.headers[0].pos].strip())

    @property
    def preamble_end_line(self) -> int:
        return self.headers[0].line - 1 if self.has_preamble else 0

    @property
    def avg_sentence_length(self) -> float:
        sizes = [size for part in self.text.split(".") if (size := len(part.strip()))]
        return sum(sizes) / max(len(sizes), 1)
