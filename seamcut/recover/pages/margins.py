"""Read the few lines at the top and at the bottom of each page."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from seamcut.document import Page
from seamcut.scan.blocks import HTML, INDENTED_CODE
from seamcut.scan.outline import Outline
from seamcut.text import lazy_pattern

REACH = 20_000  # A page is compared with the pages this near,
_AROUND = 4  # and at most this many pages away.
LONGEST_PAGE = 8000
MIN_BODY = 60  # A page with less text than this does not show a line to be furniture.
_DEPTH = 4  # How many lines at each edge may be furniture.
_LONGEST = 200
_EDGE = 3000  # How far from an edge those lines are sought.
_LINE = lazy_pattern(r"[^\s][^\n]*")


class Printed(NamedTuple):
    """A number in a line that may be its page's."""

    form: int  # A higher one is surer.
    series: tuple[bool, int]  # Whether it is Roman, and its value less its page's index.
    start: int  # Both ends take in its own words, as in "Page 3 of 9".
    end: int
    words: str  # The rest of the line.


@dataclass(slots=True, eq=False)
class EdgeLine:
    start: int
    end: int
    words: str  # With single spaces, and less the `number`.
    number: Printed | None = None  # Set on the one line of a page that counts up with the pages.


@dataclass(slots=True, eq=False)
class EdgedPage(Page):
    """A page with its outer lines. Both lists run from the edge inwards, and may share a line."""

    index: int  # In the whole document, from 0.
    top: list[EdgeLine]
    bottom: list[EdgeLine]

    __eq__, __hash__ = object.__eq__, object.__hash__

    @property
    def has_body(self) -> bool:
        return self.end - self.start > MIN_BODY

    @property
    def edges(self) -> tuple[tuple[bool, list[EdgeLine]], ...]:
        """Return each edge's lines, after whether it is the top."""
        return (True, self.top), (False, self.bottom)


def _edge(outline: Outline, lines: list[re.Match[str]], known: list[EdgeLine]) -> list[EdgeLine]:
    """Return the lines at an edge, as far as the first that cannot be furniture."""
    edge = []
    # Dify's extractor adds a page's images under its last line.
    for found in islice((m for m in lines if not m[0].startswith("![")), _DEPTH):
        start, text = found.start(), found[0].rstrip()
        block = outline.block_holding(start)
        if len(text) > _LONGEST or (block and block.kind not in (HTML, INDENTED_CODE)):
            break
        shared = next((line for line in known if line.start == start), None)
        edge.append(shared or EdgeLine(start, start + len(text), " ".join(text.split())))
    return edge


def _edged(outline: Outline, page: Page, index: int) -> EdgedPage:
    text, start, end = outline.text, page.start, page.end
    first = [*islice(_LINE.finditer(text, start, end), _DEPTH)]
    tail = start if end - start <= _EDGE else text.find("\n", end - _EDGE, end) + 1 or end
    last = [*_LINE.finditer(text, tail, end)][::-1]
    top = _edge(outline, first, [])
    return EdgedPage(start, end, page.number, index, top, _edge(outline, last, top))


def edged_pages(outline: Outline) -> list[EdgedPage]:
    """Return the outline's pages with their outer lines."""
    first = outline.resume.page_index - outline.page_index(outline.resume.offset)
    return [_edged(outline, page, index) for index, page in enumerate(outline.pages, first)]


def neighbours(pages: list[EdgedPage], at: int) -> list[EdgedPage]:
    """Return the other pages near `pages[at]` that have a body."""
    page = pages[at]
    around = pages[max(at - _AROUND, 0) : at + _AROUND + 1]
    near = (o for o in around if page.end - REACH < o.start and o.end < page.start + REACH)
    return [other for other in near if other is not page and other.has_body]
