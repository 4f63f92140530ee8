"""Read the few lines at the top and at the bottom of each page."""

from __future__ import annotations

import re
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from seamcut.scan.blocks import HTML, INDENTED_CODE
from seamcut.scan.outline import Outline

REACH = 20_000  # A page is compared with the pages this near,
_AROUND = 4  # and at most this many pages away.
LONGEST_PAGE = 8000
MIN_BODY = 60  # A page with less text than this does not show a line to be furniture.
_DEPTH = 4  # How many lines at each edge may be furniture.
_LONGEST = 200
_EDGE = 3000  # How far from an edge those lines are sought.
_LINE = re.compile(r"[^\s][^\n]*")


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
class Sheet:
    """One page. Both lists of lines run from the edge inwards, and may share a line."""

    index: int  # In the whole document, from 0.
    start: int
    end: int
    top: list[EdgeLine]
    bottom: list[EdgeLine]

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


def _sheet(outline: Outline, index: int, start: int, end: int) -> Sheet:
    text = outline.text
    first = [*islice(_LINE.finditer(text, start, end), _DEPTH)]
    tail = start if end - start <= _EDGE else text.find("\n", end - _EDGE, end) + 1 or end
    last = [*_LINE.finditer(text, tail, end)][::-1]
    top = _edge(outline, first, [])
    return Sheet(index, start, end, top, _edge(outline, last, top))


def sheets_of(outline: Outline) -> list[Sheet]:
    """Return the pages between the outline's page edges."""
    edges, origin = outline.page_edges, outline.origin
    first = origin.sheet - sum(start < origin.offset for start, _ in edges)
    starts, ends = [0, *(end for _, end in edges)], [*(s for s, _ in edges), len(outline.text)]
    spans = enumerate(zip(starts, ends, strict=True), first)
    return [_sheet(outline, index, *span) for index, span in spans]


def neighbours(sheets: list[Sheet], at: int) -> list[Sheet]:
    """Return the other pages near `sheets[at]` that have a body."""
    sheet = sheets[at]
    around = sheets[max(at - _AROUND, 0) : at + _AROUND + 1]
    near = (o for o in around if sheet.end - REACH < o.start and o.end < sheet.start + REACH)
    return [other for other in near if other is not sheet and other.has_body]
