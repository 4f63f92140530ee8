"""Define what the scanner finds. Every position is an offset into one string with LF line ends."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, fields, replace
from operator import attrgetter
from typing import Any, NamedTuple

from seamcut.document import Page
from seamcut.scan.facts import HORIZON, Facts
from seamcut.scan.records import Records
from seamcut.scan.roles import Roles
from seamcut.tables.index import Table
from seamcut.tables.rows import Rows
from seamcut.text import Range, line_end, skip_whitespace, trim_end

Heading = tuple[int, int, int, str]  # Start, end, level and inline source.


@dataclass(frozen=True, slots=True, eq=False)
class BlockKind:
    """All that later stages need to know about a kind of block."""

    name: str
    content_type: str = ""  # That of a chunk which is mostly such a block.
    oversize_reason: str = ""  # If it has one, the block stays whole even over the maximum,
    kept_by: str = ""  # as long as this setting, if there is one, is on.
    role: int = 0  # Its line roles, in bonds.
    verbatim: bool = False  # It is code, and nothing in it is hidden.
    rows: Rows = field(default_factory=Rows)  # How it is cut when it is too large.


@dataclass(slots=True, eq=False)
class Block:
    """Whole lines that belong together, with any quote or list prefix, less the last line end."""

    start: int
    end: int
    kind: BlockKind
    head_end: int = 0  # Where a fence's opener or a table's header ends.
    closed: bool = True
    records: Records | None = None  # Those of JSON or YAML. Ask `records_of` for a fence's.


def block_split_by(blocks: list[Block], starts: list[int], cut: int) -> Block | None:
    """Return the block that has text on both sides of `cut`. `starts` are those of `blocks`."""
    index = bisect_left(starts, cut) - 1
    return blocks[index] if index >= 0 and blocks[index].end > cut else None


@dataclass(slots=True, eq=False)
class Section:
    """A top-level heading, and its place among the others."""

    start: int  # The heading's, or that of a page mark or a comment just above it.
    end: int  # The heading's.
    level: int  # As written.
    depth: int  # The level, plus any nesting that the heading's number shows.
    source: str  # The title as written, with its inline markup.
    title: str  # Plain text.
    titles: list[str]  # Those that are not empty, from the outermost section to this one.
    path: str
    parent: Section | None
    number: str = ""  # If it is numbered, a text that begins with the number.
    is_inferred: bool = False
    last_numbered: Section | None = None  # An earlier sibling that may get subsections yet.


@dataclass(slots=True)
class Item:
    """An item of a list."""

    line_end: int  # Of its first line.
    marker: str
    text: str  # The rest of that line.
    depth: int
    first: bool  # No item was open before it.
    end: int  # Of its last line before the next item, at any depth.


@dataclass(slots=True)
class Label:
    """What a tab, a box or a speaker's turn is called, and the text after that which it names."""

    start: int
    end: int
    source: str  # With its inline markup.


class Cue(NamedTuple):
    at: int
    start: float  # In seconds.
    end: float


class Citation(NamedTuple):
    at: int
    note_start: int
    note_end: int


@dataclass(slots=True)
class Resume:
    """Where the text to be cut begins, and what holds there. A stream hands this on to its next
    round, in place of the text that it has dropped."""

    offset: int = 0
    continues: bool = False  # Chunks have been cut before `offset`.
    section: Section | None = None
    heading_end: int = -100  # That of `section`, whose own offsets may be of dropped text.
    page: int = 0  # The number of the page at `offset`, if it is known.
    page_index: int = 0  # How many pages come before that one.
    adornments: tuple[str, ...] = ()  # Those of reStructuredText's titles so far, by level.
    trail: tuple[Any, ...] = ()  # The steps by which headings were inferred just before `offset`.
    continued: tuple[tuple[int, tuple[str, ...]], ...] = ()  # Lent headers, by tables' starts.
    has_dropped_records: bool = False  # A stream could not hold a fence of JSON or YAML whole.
    read_on: Callable[[Outline, int], None] | None = None  # It goes on reading a format's table.


@dataclass(slots=True)
class Outline:
    """A list of edges holds the start and the end of each range in turn, for bisecting."""

    text: str
    facts: Facts
    resume: Resume
    roles: Roles
    is_start: bool  # The text begins its document, and does not go on with a stream.
    reach: int = 0  # How far from a place the scanner may have looked, but for closers.
    blocks: list[Block] = field(default_factory=list)  # In order, and never overlapping.
    headings: list[Heading] = field(default_factory=list)  # Those at the top level, in order.
    guesses: list[Heading] = field(default_factory=list)  # Headings that a format only guesses.
    trail: list[Any] = field(default_factory=list)  # The steps by which headings were inferred.
    sections: list[Section] = field(default_factory=list)
    block_starts: list[int] = field(default_factory=list)  # Both for bisecting.
    section_starts: list[int] = field(default_factory=list)
    topics: list[int] = field(default_factory=list)  # Line ends before a question or a title.
    groups: list[Range] = field(default_factory=list)  # `<details>` and the like.
    captions: list[tuple[int, int, str]] = field(default_factory=list)  # With what they describe.
    # The names of the columns of each table that goes on from the page before.
    continued: dict[Block, tuple[str, ...]] = field(default_factory=dict)
    labels: list[Label] = field(default_factory=list)  # In no order.
    citations: list[Citation] = field(default_factory=list)  # Of footnotes.
    pages: list[Page] = field(default_factory=list)  # None, or they cover the text but for marks.
    margins: list[int] = field(default_factory=list)  # Edges of what parts two pages' bodies.
    furniture: list[Range] = field(default_factory=list)  # What of it is hidden, for the preview.
    hidden: list[int] = field(default_factory=list)  # Edges of what a reader does not see.
    stand_ins: dict[int, str] = field(default_factory=dict)  # What is seen for some, by start.
    stripped: list[int] = field(default_factory=list)  # Edges of what even `content` leaves out.
    items: list[Item] = field(default_factory=list)  # Only if they were asked for.
    memo: dict[object, Any] = field(default_factory=dict)  # What is worked out once, on demand.
    unclosed: int = 0  # The first opener whose closer may lie past the end of the text.
    is_end: bool = True  # The text ends its document. A stream's may break off anywhere.
    cues: list[Cue] = field(default_factory=list)  # Those of subtitles in which something is said.
    # These two follow from the text alone, so a copy that hides more shares them.
    _tables: dict[Block, Table] = field(default_factory=dict)
    _heads: dict[Block, Range] = field(default_factory=dict)

    def copy(self) -> Outline:
        """Return a copy that shares every field's value. `replace` takes several times as long."""
        return Outline(*_values_of(self))

    def replaced(self, start: int, end: int, seen: str) -> Range:
        """Return a range for a dialect to hide, as leader dots are, with `seen` to stand in its
        place."""
        self.stand_ins[start] = seen
        return start, end

    def hide(self, ranges: Iterable[Range]) -> None:
        """Hide these ranges too. Those that overlap become one."""
        ranges = [*zip(self.hidden[::2], self.hidden[1::2], strict=True), *ranges]
        edges = self.hidden = []
        for start, end in sorted(ranges):
            if start >= end:
                continue
            if not edges or start >= edges[-1]:
                edges += start, end
            elif end > edges[-1]:
                edges[-1] = end

    def block_holding(self, at: int) -> Block | None:
        """Return the block that holds the character `at`."""
        index = bisect_right(self.block_starts, at) - 1
        return self.blocks[index] if index >= 0 and self.blocks[index].end > at else None

    def blocks_in(self, start: int, end: int) -> list[Block]:
        """Return the blocks that have a character in `start..end`."""
        first = bisect_right(self.block_starts, start)
        last = bisect_left(self.block_starts, end, first)
        return self.blocks[first - (first and self.blocks[first - 1].end > start) : last]

    def add_headings(self, found: list[Block]) -> None:
        """Add blocks, in order. What is left of a block that holds one stays before and after."""
        text, blocks, waiting = self.text, [], found[::-1]
        for block in self.blocks:
            while waiting and waiting[-1].start < block.end:
                new = waiting.pop()
                if (end := trim_end(text, block.start, new.start)) > block.start:
                    blocks.append(replace(block, end=end))
                blocks.append(new)
                if new.end > block.start:
                    block = replace(block, start=min(line_end(text, new.end) + 1, block.end))
            if block.start < block.end:
                blocks.append(block)
        self.set_blocks(blocks + waiting[::-1])

    def set_blocks(self, blocks: list[Block]) -> None:
        self.blocks, self.block_starts = blocks, [block.start for block in blocks]

    def margin_around(self, at: int) -> Range | None:
        """Return the stretch between two pages' bodies that holds the character `at`."""
        index = bisect_right(self.margins, at)
        return (self.margins[index - 1], self.margins[index]) if index % 2 else None

    def table(self, block: Block) -> Table:
        """Return the index of a table's rows, which is made when it is first asked for."""
        if not (table := self._tables.get(block)):
            table = self._tables[block] = Table(self.text, block, block.kind.rows)
        return table

    def head_of(self, block: Block) -> Range:
        """Return the opener or header that a block's later pieces repeat. Each of them asks."""
        if not (head := self._heads.get(block)):
            head = self._heads[block] = block.kind.rows.head(self.text, block)
        return head

    def section_at(self, at: int) -> Section | None:
        index = bisect_right(self.section_starts, at)
        return self.sections[index - 1] if index else self.resume.section

    def heading_end(self, at: int) -> int:
        """Return where the heading of the section at `at` ends."""
        index = bisect_right(self.section_starts, at)
        return self.sections[index - 1].end if index else self.resume.heading_end

    def headed(self) -> list[Section]:
        """Return the sections that have a heading. One that goes on after a side box has none."""
        return [section for section in self.sections if section.start < section.end]

    def has_own_title(self) -> bool:
        """Say whether front matter gives a title, or the text opens with an H1 and no other is
        near."""
        near = self.sections[: bisect_left(self.section_starts, HORIZON)]
        marked = (each for each in near if each.title and not each.is_inferred)
        if not (first := next(marked, None)) or first.level > 1:
            return bool(self.facts.title)
        later = (each for each in near if each.title and each.start > first.start)
        return bool(self.facts.title) or all(each.level > 1 for each in later)

    def page_index(self, at: int) -> int:
        """Return how many pages end before `at`."""
        return bisect_left(self.pages, at, key=_page_end)

    def page_at(self, at: int) -> int:
        """Return the number of the page after every mark that begins before `at`, or 0."""
        return self.pages[self.page_index(at)].number if self.pages else 0

    def first_visible(self, at: int, end: int) -> int:
        """Return the first character from `at` that is neither hidden nor whitespace, or else
        `end`."""
        while (at := skip_whitespace(self.text, at)) < end:
            index = bisect_right(self.hidden, at)
            if not index % 2:
                return at
            at = self.hidden[index]
        return end


_page_end = attrgetter("end")
_values_of = attrgetter(*(each.name for each in fields(Outline)))
