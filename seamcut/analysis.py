"""Count and list what a document is made of, from the scanner's outline."""

from __future__ import annotations

import re
from bisect import bisect_left
from dataclasses import dataclass, field
from typing import Any

from seamcut.config import AdaptiveSizeConfig, ChunkerConfig
from seamcut.scan import Block, Outline
from seamcut.scan.blocks import FENCE, HEADING, fence_opener
from seamcut.scan.dialects.math import MATH
from seamcut.scan.outline import Item
from seamcut.text import lazy_pattern


@dataclass
class Header:
    level: int
    text: str
    line: int
    pos: int = 0  # In the text with LF line ends.


@dataclass
class ListItem:
    content: str
    marker: str
    depth: int  # From 0.
    line_number: int
    list_type: str  # bullet, numbered or checkbox.
    is_checked: bool | None = None


@dataclass
class FencedBlock:
    language: str | None
    content: str  # Without the fence lines.
    start_line: int
    end_line: int
    fence_char: str = "`"
    fence_length: int = 3
    is_closed: bool = True


@dataclass
class TableBlock:
    content: str
    start_line: int
    end_line: int
    column_count: int = 0
    row_count: int = 0  # Without the header.


@dataclass
class LatexBlock:
    content: str
    latex_type: str  # display or environment.
    start_line: int
    end_line: int
    environment_name: str | None = None


@dataclass
class ListBlock:
    items: list[ListItem]
    start_line: int
    end_line: int
    list_type: str  # That of its first item.
    max_depth: int


@dataclass
class ContentAnalysis:
    """A document's counts and blocks. Ratios are of `total_chars`, in which a CRLF is one."""

    total_chars: int = 0
    total_lines: int = 0
    code_ratio: float = 0.0
    list_ratio: float = 0.0
    latex_ratio: float = 0.0
    code_block_count: int = 0
    header_count: int = 0
    table_count: int = 0
    list_count: int = 0
    list_item_count: int = 0
    latex_block_count: int = 0
    max_header_depth: int = 0
    max_list_depth: int = 0
    has_preamble: bool = False
    preamble_end_line: int = 0
    has_checkbox_lists: bool = False
    avg_sentence_length: float = 0.0
    headers: list[Header] = field(default_factory=list)
    code_blocks: list[FencedBlock] = field(default_factory=list)
    tables: list[TableBlock] = field(default_factory=list)
    latex_blocks: list[LatexBlock] = field(default_factory=list)
    list_blocks: list[ListBlock] = field(default_factory=list)


_CHECKBOX = lazy_pattern(r"\[([ xX])\]\s+")
_ENVIRONMENT = lazy_pattern(r"[^$\\]*\\begin\{(\w+)")


class _Reader:
    """Turns offsets into the records above."""

    def __init__(self, outline: Outline) -> None:
        self.text = outline.text
        self._line_ends = [match.start() for match in re.finditer("\n", self.text)]

    def line(self, at: int) -> int:
        return bisect_left(self._line_ends, at) + 1

    def lines(self, block: Block) -> tuple[int, int]:
        return self.line(block.start), self.line(block.end)

    def fence(self, block: Block) -> FencedBlock:
        opener = fence_opener(self.text, block)
        marker, language = opener.groups()
        body = self.text[block.head_end + 1 : FENCE.rows.body_end(self.text, block)]
        if margin := opener.start() - block.start:
            body = re.sub(rf"(?m)^[ >]{{1,{margin}}}", "", body)
        return FencedBlock(
            language or None, body, *self.lines(block), marker[0], len(marker), block.closed
        )

    def table(self, block: Block) -> TableBlock:
        shape = block.kind.rows.shape(self.text, block)
        return TableBlock(self.text[block.start : block.end], *self.lines(block), *shape)

    def formula(self, block: Block) -> LatexBlock:
        content = self.text[block.start : block.end]
        match = _ENVIRONMENT.match(content)
        kind, name = ("environment", match[1]) if match else ("display", None)
        return LatexBlock(content, kind, *self.lines(block), name)

    def item(self, item: Item) -> ListItem:
        line = self.line(item.line_end)
        if box := _CHECKBOX.match(item.text):
            text = item.text[box.end() :]
            return ListItem(text, item.marker, item.depth, line, "checkbox", box[1] != " ")
        kind = "numbered" if len(item.marker) > 1 else "bullet"
        return ListItem(item.text, item.marker, item.depth, line, kind)

    def lists(self, items: list[Item]) -> list[ListBlock]:
        lists: list[ListBlock] = []
        mark = ""
        for found in items:
            item = self.item(found)
            if found.first or (not found.depth and found.marker[-1] != mark):
                lists.append(ListBlock([], item.line_number, 0, item.list_type, 0))
                mark = found.marker[-1]
            block = lists[-1]
            block.items.append(item)
            block.end_line = self.line(found.end)
            block.max_depth = max(block.max_depth, item.depth)
        return lists


def _sentence_length(text: str) -> float:
    lengths = [size for match in re.finditer(r"[^.]+", text) if (size := len(match[0].strip()))]
    return sum(lengths) / len(lengths) if lengths else 0.0


def analyze(outline: Outline) -> ContentAnalysis:
    """Return the analysis of an outline, which must list its items."""
    text = outline.text
    if not text:
        return ContentAnalysis()
    read, size = _Reader(outline), len(text)
    starts = {block.end: block.start for block in outline.blocks if block.kind is HEADING}
    placed = ((section, starts.get(section.end, section.start)) for section in outline.headed())
    headers = [Header(section.level, section.title, read.line(at), at) for section, at in placed]
    fences = [read.fence(block) for block in outline.blocks if block.kind is FENCE]
    tables = [read.table(block) for block in outline.blocks if block.kind.content_type == "table"]
    formulas = [read.formula(block) for block in outline.blocks if block.kind is MATH]
    lists = read.lists(outline.items)
    items = [item for block in lists for item in block.items]
    has_preamble = bool(headers and text[outline.resume.offset : headers[0].pos].strip())
    item_chars = sum(len(item.content) for item in items)
    item_chars += sum(item.end - item.line_end for item in outline.items)
    code_chars = size if outline.facts.language else sum(len(fence.content) for fence in fences)
    return ContentAnalysis(
        total_chars=size,
        total_lines=read.line(size),
        code_ratio=code_chars / size,
        list_ratio=min(item_chars / size, 1.0),
        latex_ratio=sum(len(formula.content) for formula in formulas) / size,
        code_block_count=len(fences),
        header_count=len(headers),
        table_count=len(tables),
        list_count=len(lists),
        list_item_count=len(items),
        latex_block_count=len(formulas),
        max_header_depth=max((header.level for header in headers), default=0),
        max_list_depth=max((item.depth for item in items), default=0),
        has_preamble=has_preamble,
        preamble_end_line=headers[0].line - 1 if has_preamble else 0,
        has_checkbox_lists=any(item.list_type == "checkbox" for item in items),
        avg_sentence_length=_sentence_length(text),
        headers=headers,
        code_blocks=fences,
        tables=tables,
        latex_blocks=formulas,
        list_blocks=lists,
    )


def adaptive_metadata(found: ContentAnalysis, config: ChunkerConfig) -> dict[str, Any]:
    """Return the size that suits a document's complexity, and the figures behind it."""
    scales = config.adaptive_config or AdaptiveSizeConfig()
    table_ratio = sum(len(table.content) for table in found.tables) / (found.total_chars or 1)
    complexity = min(
        found.code_ratio * scales.code_weight
        + table_ratio * scales.table_weight
        + found.list_ratio * scales.list_weight
        + min(found.avg_sentence_length / 100, 1.0) * scales.sentence_length_weight,
        1.0,
    )
    scale = scales.min_scale + complexity * (scales.max_scale - scales.min_scale)
    return {
        "adaptive_size": int(scales.base_size * scale),
        "content_complexity": complexity,
        "size_scale_factor": scale,
    }
