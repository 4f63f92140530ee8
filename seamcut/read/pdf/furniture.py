"""Take out page numbers, running lines and watermarks. One copy of their words stays."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from itertools import chain

from seamcut.read.pdf.lines import by_base
from seamcut.read.pdf.margins import Edge, edges_of, is_artifact, take_numbers, text_of_item
from seamcut.read.pdf.model import Item, Run, Sheet, Style
from seamcut.read.pdf.section_headers import take_section_headers
from seamcut.recover.pages.repeats import field_of, may_repeat, repeats_titles
from seamcut.recover.wording import ends_sentence
from seamcut.scan.heading_numbers import CHAPTER, PART, WORDED, split_label
from seamcut.scan.titles import title_key

_MAX_TITLES = 40  # Of the latest lines in display type, which a header may repeat.
_LABEL = 14  # No line that is only "Chapter 12" or the like is longer.


def _is_nearly_all(count: int, pages: int) -> bool:
    return count >= 0.85 * pages or count == pages - 1 > 3


def _running(edges: list[Edge], pages: int) -> dict[tuple[bool, str], int]:
    """Return the lines that are on most pages, or on most left or right ones, with the number of
    pages that each runs through. One whose field has another value on some page is content."""

    def is_one_side(found: set[int]) -> bool:
        return len(found) > 2 and len({number % 2 for number in found}) == 1

    holders: dict[tuple[bool, str], set[int]] = defaultdict(set)
    fields: dict[tuple[bool, str], set[int]] = defaultdict(set)
    for edge in edges:
        holders[edge.is_top, edge.words].add(edge.sheet.number)
        fields[edge.is_top, field_of(edge.words)].add(edge.sheet.number)
    return {
        (is_top, words): count * (2 if is_one_side(found) else 1)
        for (is_top, words), found in holders.items()
        if (count := len(found)) > 1 and may_repeat(words.capitalize())
        if 2 * count > pages or (4 * count > pages and is_one_side(found))
        if len(fields[is_top, field_of(words)]) == count
    }


def _drop_watermarks(sheets: list[Sheet]) -> None:
    """Keep one copy of what lies across the text of nearly all pages, or many times across one. A
    stamp that only some pages have is content."""
    pages = Counter(text for sheet in sheets for text in {run.text for run in sheet.asides})
    said: set[str] = set()
    for sheet in sheets:
        copies = Counter(run.text for run in sheet.asides)
        kept: dict[str | Run, Run] = {}
        for run in sheet.asides:
            is_everywhere = _is_nearly_all(pages[run.text], len(sheets))
            is_mark = (is_everywhere or copies[run.text] > 2) and any(map(str.isalpha, run.text))
            if not (is_mark and is_everywhere and run.text in said):
                kept[run.text if is_mark else run] = run
        sheet.asides = [*kept.values()]
        said.update(copies)


def _is_display(item: Item, body: Style) -> bool:
    return isinstance(item, Run) and (item.style.size > 1.1 * body.size or item.style.is_bold)


def _is_bare_label(words: str) -> bool:
    label, rest = split_label(words)
    return bool(label and label.family in WORDED and not rest)


def _body_extent(by_sheet: dict[Sheet, list[Edge]]) -> tuple[float, float]:
    """Return the top and bottom of the area in which the pages have their other text."""
    tops, bottoms = [], []
    for sheet, edges in by_sheet.items():
        outer = {edge.item for edge in edges}
        if inner := [item for item in sheet.items if item not in outer]:
            tops.append(min([item.top for item in inner]))
            bottoms.append(max([item.bottom for item in inner]))
    if not tops:
        return -math.inf, math.inf
    return sorted(tops)[len(tops) // 10], sorted(bottoms, reverse=True)[len(tops) // 10]


class _Judge:
    """Goes through the pages in order, and remembers the words and titles that they have shown."""

    def __init__(self, by_sheet: dict[Sheet, list[Edge]], body: Style) -> None:
        edges = [*chain(*by_sheet.values())]
        pages = self._pages = sum(bool(sheet.items) for sheet in by_sheet)
        take_numbers(edges, pages)
        self._running = _running([e for e in edges if e.is_outer or e.is_numbered], pages)
        self._places = Counter(edge.place for edge in edges if edge.is_outer)
        self._top, self._bottom = _body_extent(by_sheet)
        self._body = body
        self._said: set[str] = set()
        self._above: set[tuple[str, int]] = set()  # What the page before had beyond its body.
        self._titles: list[str] = []
        self._numbers: dict[str, tuple[int, ...]] = {}  # Of the latest title of each family.
        self._open: Run | None = None  # The latest title, unless a larger one came before it.

    def _is_running(self, edge: Edge) -> bool:
        """Say whether a line runs through the pages. A slide's large title may stand on many, and
        so may a sentence that is not the outermost, in a batch of letters."""
        if not (count := self._running.get((edge.is_top, edge.words))):
            return False
        size = edge.item.style.size if isinstance(edge.item, Run) else 0
        if size > 1.25 * self._body.size and not (edge.is_numbered or is_artifact(edge.item)):
            return _is_nearly_all(count, self._pages)
        return not (edge.is_inner and size == self._body.size and ends_sentence(edge.words))

    def _is_outside(self, edge: Edge) -> bool:
        """Say whether a line is in small type beyond the body, and looks like a running one."""
        item = edge.item
        if not isinstance(item, Run) or item.style.size > 1.1 * self._body.size:
            return False
        is_beyond = item.bottom < self._top or item.top > self._bottom
        is_echo = self._places[edge.place] > 1
        is_title = item.tag and item.tag.level
        return not is_title and (
            edge.is_numbered or is_artifact(edge.item) or (is_beyond and is_echo)
        )

    def _repeats_open_title(self, edge: Edge) -> bool:
        """Say whether a page begins with the large title of the page before, and it is open."""
        item, title = edge.item, self._open
        if not (title and isinstance(item, Run) and edge.is_top):
            return False
        return (item.text, item.style) == (title.text, title.style) and abs(
            item.base - title.base
        ) < 2

    def take(self, sheet: Sheet, edges: list[Edge]) -> None:
        gone: set[Item] = set()
        outside = {edge.item for edge in edges if self._is_outside(edge)}
        shown = [i for i in sheet.items if _is_display(i, self._body) and i not in outside]
        self._titles = [*self._titles, *map(text_of_item, shown)][-_MAX_TITLES:]
        labels = (split_label(text)[0] for text in map(text_of_item, shown) if len(text) < _LABEL)
        self._numbers.update(filter(None, labels))
        for edge in edges:
            item, key = edge.item, title_key(edge.words)
            is_echo = item in outside and self._places[edge.place] > 1
            is_running = self._is_running(edge)
            if is_running or (is_echo and (is_artifact(edge.item) or edge.is_numbered)):
                is_needed = key not in self._said
                self._said.add(key)
            elif item in outside:  # "Item 8" is said on the first page that it heads.
                is_needed = not (edge.place in self._above and _is_bare_label(edge.words))
            elif (edge.is_numbered and not key) or self._repeats_open_title(edge):
                is_needed = False
            else:
                continue
            if item in outside and isinstance(item, Run) and self._opens_division(edge):
                item.style = self._body._replace(is_bold=True)
                self._titles.append(item.text)
                self._numbers.update(filter(None, split_label(item.text)[:1]))
                continue
            gone.add(item)
            if is_needed and key and not (item in outside and self._names_title(edge)):
                sheet.asides.append(Run(edge.words, item.left, item.right, item.top, self._body, 0))
        sheet.items = [item for item in sheet.items if item not in gone]
        self._above = {edge.place for edge in edges if edge.item in outside}
        for run in sorted((i for i in shown if isinstance(i, Run) and i not in gone), key=by_base):
            if run.style.size > 1.1 * self._body.size and (
                not self._open or run.style.size >= self._open.style.size or run.base < self._top
            ):
                self._open = run

    def _opens_division(self, edge: Edge) -> bool:
        """Say whether a header is only "Part IV" or the like, whose title the page does not show,
        though earlier pages showed others of its kind. It then stands in for that title."""
        label, words = split_label(edge.words)
        if not (edge.is_top and label and label.family in (PART, CHAPTER)) or words:
            return False
        return self._numbers.get(label.family) == (label.number[0] - 1,)

    def _names_title(self, edge: Edge) -> bool:
        if repeats_titles(edge.words, edge.is_top, self._titles):
            self._titles.append(edge.words)  # So that it is known for as long as it runs.
            return True
        return False


def take_furniture(sheets: list[Sheet], body: Style) -> None:
    """Take the lines in the margins out of the flow. Those that say something new become asides."""
    _drop_watermarks(sheets)
    by_sheet = {sheet: edges_of(sheet, body.size) for sheet in sheets}
    judge = _Judge(by_sheet, body)
    for sheet, edges in by_sheet.items():
        judge.take(sheet, edges)
    take_section_headers(sheets, body)
