"""List items, which only the analysis needs, so every line is read only for it."""

from __future__ import annotations

import re
from dataclasses import dataclass

from seamcut.scan.lines import LineReader


@dataclass(slots=True)
class Item:
    line_end: int  # Of its first line.
    marker: str
    text: str  # The rest of that line.
    depth: int
    first: bool  # No item was open before it.
    end: int  # Of its last line before the next item, at any depth.


class ItemReader(LineReader):
    reads_every_line = True

    def __init__(self, text: str, max_depth: int) -> None:
        super().__init__(text, max_depth)
        self.items: list[Item] = []
        self._open_items: list[int] = []  # Their places on the stack.
        self._was_in_item = False

    def _forget_closed(self) -> None:
        self._open_items = [place for place in self._open_items if place < len(self.stack)]

    def enter(self, depth: int) -> None:
        super().enter(depth)
        self._forget_closed()

    def read_line(self, line: str, start: int, end: int) -> int:
        self._was_in_item = bool(self._open_items)
        end = super().read_line(line, start, end)
        self._forget_closed()
        if self._open_items and line.strip(" >"):
            self.items[-1].end = end
        return end

    def opened_item(self, item: re.Match[str], end: int) -> None:
        text, depth = item.string[item.end() :].rstrip(), len(self._open_items)
        self.items.append(Item(end, item[1], text, depth, not (self._was_in_item or depth), end))
        self._open_items.append(len(self.stack))
