"""Define what the steps hand to each other. Lengths are in points, and y grows down the page."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


def common(a: Box, b: Box) -> Box:
    return Box(*map(max, a[:2], b[:2]), *map(min, a[2:], b[2:]))


def area(box: Box) -> float:
    return max(box.right - box.left, 0) * max(box.bottom - box.top, 0)


class Rule(NamedTuple):
    at: float  # Its y if it is horizontal, or else its x.
    start: float
    end: float


class Style(NamedTuple):
    size: float
    is_bold: bool = False
    is_italic: bool = False
    is_mono: bool = False
    font: str = ""
    colour: tuple[int, ...] = (0, 0, 0)


class Tag(NamedTuple):
    """What the author's tags say of a piece of text."""

    paragraph: int  # The same for all of one paragraph, on one page.
    level: int = 0  # That of a heading.
    is_aside: bool = False  # It is in a contents page, a caption, a note or a figure.
    cell: tuple[int, int, int, int] | None = None  # Table, row, column, and the row's length.


@dataclass(slots=True, eq=False)
class Run:
    """Text on one baseline with no wide gap in it: as read, in one style; once joined, mostly."""

    text: str
    left: float
    right: float
    base: float
    style: Style
    order: int  # Its place in the order of drawing.
    is_spaced: bool = False  # A space is drawn before it.
    tag: Tag | None = None
    is_artifact: bool = False  # The file says that it is no content.
    is_slanted: bool = False  # It does not run along the page's lines.
    is_even: bool = True  # Nearly all of it is in its style.

    @property
    def top(self) -> float:
        return self.base - 0.7 * self.style.size

    @property
    def bottom(self) -> float:
        return self.base + 0.1 * self.style.size


@dataclass(slots=True, eq=False)
class Table:
    """A merged cell has its text in each place that it covers."""

    rows: list[list[str]]
    left: float
    top: float
    right: float
    bottom: float
    order: int
    spans: list[tuple[float, float]]  # The left and right of each column.
    style: Style  # That of a run in its midst.
    is_headed: bool = False  # Its first row is in other type than most of the rest.
    ends_low: bool = False  # Its last row is in the lower half of its page.
    page: int = 0
    turns: list[tuple[int, int]] = field(default_factory=list)  # Rows that begin a page, and which.


Item = Run | Table


@dataclass(slots=True, eq=False)
class Paragraph:
    text: str
    style: Style
    page: int
    first: Run  # Its first line.
    last: Run
    lines: int = 1
    is_even: bool = True
    is_tight: bool = False  # It begins a new line, with no gap above it.
    is_open: bool = False  # Its last line is full, so it may go on in the next column or page.
    is_code: bool = False
    is_aside: bool = False  # It is a footnote, or the one copy of a running line.
    is_on_cover: bool = False
    is_centred: bool = False
    level: int = 0  # That of a heading.
    is_guessed: bool = False
    turns: list[int] = field(default_factory=list)  # The page after each form feed in `text`.


Block = Paragraph | Table


@dataclass(slots=True, eq=False)
class Figure:
    """A picture that is to be linked."""

    box: Box
    place: Box  # The same, but mirrored with a page that is read from the right.
    checksums: set[int]  # Of its pieces.
    scale: float  # Its own pixels to a point.
    alt: str
    target: str = ""  # Of its link.
    page: int = 0


@dataclass(slots=True, eq=False)
class Sheet:
    """One page, upright."""

    number: int
    box: Box
    items: list[Item]
    across: list[Rule]  # Its horizontal rules.
    asides: list[Run] = field(default_factory=list)  # What stands outside its flow of text.
    unplaced: list[Block] = field(default_factory=list)  # Recognised with no boxes. It comes last.
    figures: list[Figure] = field(default_factory=list)
