"""Find lists."""

from __future__ import annotations

import re
from dataclasses import dataclass

from seamcut.v2.outline import Fence, Outline, nest

_ITEM = re.compile(
    r"(\s*)(?:(?P<checkbox>[-*+]\s+\[[ xX]\])|(?P<numbered>\d+\.)|(?P<bullet>[-*+]))(?=\s.)"
)


@dataclass
class ListItem:
    content: str
    marker: str
    depth: int
    line_number: int
    list_type: str
    is_checked: bool | None


@dataclass
class ListBlock:
    items: list[ListItem]
    start_line: int
    end_line: int
    list_type: str

    @property
    def max_depth(self) -> int:
        return max(item.depth for item in self.items)


def _item(lines: list[str], number: int) -> ListItem | None:
    if number >= len(lines) or not (match := _ITEM.match(lines[number])):
        return None
    kind = str(match.lastgroup)
    rest = lines[number][match.end() :]
    content = rest.lstrip() or rest[-1]  # An item of whitespace alone still weighs 1.
    checked = match[kind][-2] != " " if kind == "checkbox" else None
    marker = match[kind] if checked is None else f"{match[kind][0]} {match[kind][-3:]}"
    return ListItem(content, marker, len(match[1]) // 2, number, kind, checked)


def _continuation(lines: list[str], item: ListItem) -> tuple[int, ListItem | None]:
    """Add the lines that continue an item. Give the last of them, and the item after them."""
    parts = [item.content]
    number = item.line_number + 1
    while not (following := _item(lines, number)):
        if number == len(lines) or not (part := lines[number].strip()):
            following = _item(lines, number + 1)  # One blank line may lie between items.
            break
        parts.append(part)
        number += 1
    item.content = "\n".join(parts)
    return number - 1, following


def _list_from(lines: list[str], first: ListItem) -> ListBlock:
    block = ListBlock([], first.line_number, first.line_number, first.list_type)
    item: ListItem | None = first
    while item and item.list_type == block.list_type:
        block.items.append(item)
        block.end_line, item = _continuation(lines, item)
    return block


def find_lists(outline: Outline) -> list[ListBlock]:
    """This scan masks fences by itself, since a fence line taken into a list opens nothing."""
    blocks = []
    open_fences: list[Fence] = []
    lines, fences, end = outline.lines, outline.fences, 0
    for number, line in enumerate(lines):
        if not line or number <= end:
            continue
        if number in fences:
            nest(open_fences, fences[number])
        elif not open_fences and (item := _item(lines, number)):
            blocks.append(_list_from(lines, item))
            end = blocks[-1].end_line
    return blocks
