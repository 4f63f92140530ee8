"""What the scanner finds. Every position is an offset into one string with LF line ends."""

from __future__ import annotations

from bisect import bisect_right
from dataclasses import dataclass, field

# The kinds of block.
HEADING = "heading"
FENCE = "fence"
INDENTED_CODE = "indented_code"
SOURCE = "source"  # A whole file of source code.
TABLE = "table"
HTML_TABLE = "html_table"
HTML = "html"
MATH = "math"
FRONT_MATTER = "front_matter"
CAPTION_ABOVE = "caption_above"
CAPTION_BELOW = "caption_below"

CODE_KINDS = frozenset({FENCE, INDENTED_CODE, SOURCE})
TABLE_KINDS = frozenset({TABLE, HTML_TABLE})

# A rule that asks whether a document has something looks this far, and so does a long search
# for a closer.
HORIZON = 100_000


@dataclass(slots=True, eq=False)
class Block:
    """Whole lines that belong together, with any quote or list prefix, less the last line end."""

    start: int
    end: int
    kind: str
    head_end: int = 0  # Where a fence's opener or a table's header ends.
    closed: bool = True


@dataclass(slots=True, eq=False)
class Section:
    """A top-level heading, and its place among the others."""

    start: int  # The heading's, or that of a page mark or a comment just above it.
    end: int  # The heading's.
    level: int  # As written.
    depth: int  # The level, plus any nesting that the heading's number shows.
    title: str  # Plain text.
    titles: list[str]  # Those that are not empty, from the outermost section to this one.
    path: str
    parent: Section | None
    is_numbered: bool = False
    last_numbered: Section | None = None  # An earlier sibling that may get subsections yet.


@dataclass(slots=True)
class PageMark:
    start: int
    end: int
    page: int  # The page that follows.


@dataclass(slots=True)
class Origin:
    """What holds at `offset`. A stream hands this on in place of the text it has dropped."""

    offset: int = 0
    section: Section | None = None
    heading_end: int = -100  # That of `section`, whose own offsets may be of dropped text.
    page: int | None = None
    title: str = ""  # From the front matter.
    continues: bool = False  # Chunks have been cut before `offset`.
    has_headings: bool = False
    language: str | None = None  # Set when the text is source code and not Markdown.


@dataclass(slots=True)
class Outline:
    text: str
    origin: Origin
    blocks: list[Block] = field(default_factory=list)  # In order, and never overlapping.
    sections: list[Section] = field(default_factory=list)
    block_starts: list[int] = field(default_factory=list)  # Both for bisecting.
    section_starts: list[int] = field(default_factory=list)
    topics: list[int] = field(default_factory=list)  # Line ends before a question or a title.
    groups: list[tuple[int, int]] = field(default_factory=list)  # `<details>` and the like.
    captions: list[tuple[int, int, str]] = field(default_factory=list)  # With what they describe.
    pages: list[PageMark] = field(default_factory=list)
    unclosed: int = 0  # The first opener whose closer may lie past the end of the text.

    def block_holding(self, at: int) -> Block | None:
        """The block that holds the character `at`."""
        index = bisect_right(self.block_starts, at) - 1
        return self.blocks[index] if index >= 0 and self.blocks[index].end > at else None
