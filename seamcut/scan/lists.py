"""Find the line that introduces a list, and the items that the analysis counts."""

from __future__ import annotations

import re
from bisect import bisect_left
from functools import lru_cache
from itertools import pairwise
from typing import Any

from seamcut.scan.blocks import HEADING
from seamcut.scan.lines import LineReader
from seamcut.scan.outline import Item, Outline
from seamcut.scan.roles import MAX_LEAD_IN
from seamcut.scan.syntax import ITEM_INITIALS, ITEM_MARK
from seamcut.text import Range, lazy_pattern, line_end

MAX_LIST_REACH = 6000  # How far up a list its introduction is looked for.
_NEXT_IS_ITEM = lazy_pattern(rf"\s*{ITEM_MARK}")
_ITEM = lazy_pattern(rf"^[ \t]*{ITEM_MARK}", re.M)
_HAS_ITEM = lazy_pattern(rf"\n[ \t]*{ITEM_MARK}")  # A line end is found more quickly than `^`.
_COUNTER = lazy_pattern(r"\w+")
_OPEN_ENDED = lazy_pattern(r"(?:.[\w,]|[\w,] )\n[^•●▪*+]")  # No sentence has a bullet in it.
_FULL_LINE = 40
# A PDF's text has no blank lines, so a paragraph ends with a sentence or a short line.
_ENDED_LINES = lazy_pattern(r"(?s:.*)(?:[.!?。]|^[^\n]{1,25}(?<![,:]))\n(?=[A-ZА-ЯЁ一-鿿])", re.M)
_SIBLINGS = 1000  # How far from an item the next is looked for.
_MAY_START = frozenset(f"{ITEM_INITIALS} \t\n")
_LAST_UNLISTED = lazy_pattern(rf"(?:(?s:.*)\n|\A)(?!{ITEM_MARK})\S[^\n]*")


def item_follows(text: str, at: int, end: int) -> bool:
    """Say whether the first visible text of `at..end` is a list item."""
    return at < end and text[at] in _MAY_START and bool(_NEXT_IS_ITEM.match(text, at, end))


def is_wrapped_item(text: str, end: int) -> bool:
    """Say whether only the page's width put what looks like an item after this line end, as in "as
    set out in paragraph" and "(2) of this rule". A true item has others near it."""
    if not _OPEN_ENDED.match(text, max(end - 2, 0)):
        return False
    above = text[max(end - _SIBLINGS, 0) : end].rpartition("\n\n")[2]
    if len(above) - above.rfind("\n") <= _FULL_LINE or _HAS_ITEM.search(f"\n{above}"):
        return False
    return not _HAS_ITEM.search(text, end + 1, end + _SIBLINGS)


@lru_cache(maxsize=16)
def _outer_lines(margin: int) -> re.Pattern[str]:
    """Match each line that is not indented past `margin`, with its mark unless it is a rule."""
    return re.compile(rf"\n[ \t]{{0,{margin}}}(?=\S)((?!- +- -|\* +\* \*){ITEM_MARK})?", re.M)


@lru_cache(maxsize=256)
def _style(mark: str) -> str:
    return _COUNTER.sub("", mark)


def _is_one_list(text: str, start: int, item: int) -> bool:
    """Say whether the list that begins after `start` goes on to the item at `item`. It ends at a
    rule, at other text on its margin, at a first number, and at an item of another kind."""
    end = line_end(text, item)
    opener = _ITEM.search(text, start, end)
    margin = len(opener[0]) - len(opener[0].lstrip(" \t")) if opener else 0
    outer = _outer_lines(margin).findall(text, start - 1, end)
    if not outer or "" in outer:
        return False
    first, style = outer[0].strip(), _style(outer[0].strip())
    marks = [mark.strip() for mark in outer if _style(mark.strip()) == style]
    restarts = any(mark == first != before for before, mark in pairwise(marks))
    return outer[-1].strip() == marks[-1] and not restarts


def introduction(outline: Outline, start: int) -> Range | None:
    """Return the text that introduces the list whose item begins at `start`: the paragraph above it
    if that is short, or else its last sentence."""
    text = outline.text
    if text[start] not in _MAY_START or not _ITEM.match(text, start):
        return None
    line = _LAST_UNLISTED.match(text, max(start - MAX_LIST_REACH, 0), start)
    if not line or ((own := outline.block_holding(start)) and own.kind is HEADING):
        return None
    end = line.end()
    block = bisect_left(outline.block_starts, end) - 1
    floor = max(start - MAX_LIST_REACH, outline.blocks[block].end if block >= 0 else 0)
    paragraph = text[floor:end].rpartition("\n\n")[2]
    above = _ENDED_LINES.match(paragraph, max(len(paragraph) - 2 * MAX_LEAD_IN, 0))
    lead_in = paragraph[above.end() :] if above else paragraph
    if len(lead_in) > MAX_LEAD_IN:
        _, found, lead_in = lead_in[-MAX_LEAD_IN - 2 :].rpartition(". ")
        lead_in = lead_in if found else ""
    # Under an item, the line only goes on with that item, unless it ends in a colon.
    is_in_item = _HAS_ITEM.search("\n" + (lead_in if lead_in.endswith((":", "：")) else paragraph))
    introduces = lead_in.strip() and not is_in_item and _is_one_list(text, end + 1, start)
    return (end - len(lead_in), end) if introduces else None


class ItemReader(LineReader):
    """Records every item, at the price of reading every line."""

    reads_every_line = True

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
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
