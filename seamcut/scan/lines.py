"""Read lines one at a time, as CommonMark does, and record the blocks that matter to a cut."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from seamcut.scan import syntax
from seamcut.scan.blocks import FENCE, HEADING, HTML, INDENTED_CODE, RAW_HTML, TABLE
from seamcut.scan.containers import QUOTE, Containers, skip_spaces
from seamcut.scan.facts import HORIZON
from seamcut.scan.outline import Block, BlockKind, Heading, Label
from seamcut.scan.pairing import Closers, Groups
from seamcut.text import lazy_pattern

NO_PARAGRAPH = -1
MAX_UNDERLINED = 4096  # A longer paragraph above an underline is prose above a rule.

_STARTS_LEAF = frozenset("#`~<=-*_\f")
_STARTS_CONTAINER = frozenset(">-*+0123456789")
_BLANK_LINES = lazy_pattern(r"[ \t\n]*\n")


@dataclass(slots=True)
class Line:
    """A line, as a dialect's opener gets it."""

    text: str  # With tabs expanded.
    at: int  # The column after any prefix of quotes and list items.
    depth: int  # How many of those it is in.
    start: int  # Its offsets in the document.
    end: int


class Opener(NamedTuple):
    """A line that may start a dialect's block. `read` is called where `pattern` matches after
    the line's prefix, and returns the end of the last line that it took, or 0 for none."""

    initials: str
    pattern: re.Pattern[str]
    read: Callable[[LineReader, Line], int]
    closes_all: bool = False  # In the first column, it ends any open quote, list or paragraph.


class Indenter(NamedTuple):
    """A line under which Markdown is indented by four, and so is not code."""

    initials: str
    pattern: re.Pattern[str]  # It ends where the first line's own Markdown starts.
    opened: Callable[[LineReader, re.Match[str], int], None] | None = None  # Gets the line's end.


class LineReader:
    reads_every_line = False  # Otherwise the scanner skips the lines that start no block.
    is_plain = False  # In plain text, a row of dashes may be under anything.

    def __init__(
        self,
        text: str,
        max_depth: int,
        openers: Mapping[str, Sequence[Opener]],
        indenters: Mapping[str, Sequence[Indenter]],
    ) -> None:
        """Take the dialects' `openers` and `indenters`, by their first character."""
        self.text = text
        self.max_depth = max_depth
        self.openers = openers
        self.indenters = indenters
        self.blocks: list[Block] = []
        self.headings: list[Heading] = []
        self.groups = Groups()
        self.labels: list[Label] = []
        self.closers = Closers(text)
        self.containers = Containers(text)
        self.stack = self.containers.stack
        self.paragraph = NO_PARAGRAPH  # Where the open paragraph starts.
        self._empty_item_end = -2

    def enter(self, depth: int) -> None:
        """Begin a new block inside the first `depth` containers."""
        del self.stack[depth:]
        self.paragraph = NO_PARAGRAPH

    def read(self, start: int, until: int) -> int:
        """Read from `start` through the line at `until`; return the end of the last line read."""
        text = self.text
        end = start - 1
        while end < until:
            start = end + 1
            end = text.find("\n", start)
            if end < 0:
                end = len(text)
            line = text[start:end]
            end = self.read_line(line.expandtabs(4) if "\t" in line else line, start, end)
        return end

    def read_line(self, line: str, start: int, end: int) -> int:
        depth = column = at = 0
        if self.stack or line[:1] == " ":
            depth, column, at = self.containers.continued(line)
        if at == len(line):
            return self._blank(depth, line, start, end)
        while at < len(line):
            if at - column > 3:
                if self.paragraph != NO_PARAGRAPH:
                    return end
                self.enter(depth)
                return self.add(start, self.containers.indented_code_end(end), INDENTED_CODE)
            char = line[at]
            if "|" in line and (stop := self._table(line, at, depth, start, end)):
                return stop
            if char in self.openers and (stop := self.dialect(line, at, depth, start, end)):
                return stop
            if char in _STARTS_LEAF and (stop := self._leaf(line, at, depth, start, end)):
                return stop
            may_open = char in _STARTS_CONTAINER or char in self.indenters
            if may_open and (inner := self._open(line, column, at, depth, end)):
                depth, column = depth + 1, inner
                at = skip_spaces(line, column)
                continue
            if self.paragraph == NO_PARAGRAPH:  # Otherwise a continuation, lazy or not.
                del self.stack[depth:]
                if char != "[" or not syntax.LINK_DEFINITION.match(line, at):
                    self.paragraph = start
            break
        return end

    def add(
        self, start: int, end: int, kind: BlockKind, head_end: int = 0, closed: bool = True
    ) -> int:
        """Record a block, less its trailing whitespace, and return `end`."""
        stop = end
        if self.text[end - 1].isspace():
            stop = start + len(self.text[start:end].rstrip())
        if stop > start:
            self.blocks.append(Block(start, stop, kind, head_end, closed))
        return end

    def opened_item(self, item: re.Match[str], end: int) -> None:
        """Note a list item that is about to go on the stack. Only the analysis needs to know."""

    def _blank(self, depth: int, line: str, start: int, end: int) -> int:
        # An item may begin with one blank line at most.
        self.enter(min(depth, len(self.stack) - (self._empty_item_end == start - 1)))
        run = ">" not in line and _BLANK_LINES.match(self.text, start)
        return run.end() - 1 if run else end

    def _open(self, line: str, column: int, at: int, depth: int, end: int) -> int:
        """Open a quote, item or indenter, and return the column of its content; else 0."""
        if depth >= self.max_depth:
            return 0
        item = None
        if line[at] == ">":
            width, inner = QUOTE, at + 1 + line.startswith(" ", at + 1)
        elif item := syntax.ITEM.match(line, at):
            is_empty = item.end() == len(line)
            interrupts = self.paragraph != NO_PARAGRAPH and depth == len(self.stack)
            if interrupts and (is_empty or int(item[1][:-1] or 1) != 1):
                return 0
            inner = item.end(1) + 1 if is_empty or len(item[2]) > 4 else item.end()
            width = inner - column
            if is_empty:
                self._empty_item_end = end
        else:
            for row in self.indenters.get(line[at], ()):
                if opener := row.pattern.match(line, at):
                    break
            else:
                return 0
            width, inner = at - column + 4, opener.end()
            if row.opened:
                row.opened(self, opener, end)
        self.enter(depth)
        if item:
            self.opened_item(item, end)
        self.stack.append(width)
        return min(inner, len(line))

    def _table(self, line: str, at: int, depth: int, start: int, end: int) -> int:
        containers = self.containers
        if depth < len(self.stack):
            if syntax.ITEM.match(line, at):
                return 0
            if self.paragraph == NO_PARAGRAPH:
                del self.stack[depth:]
        head_end = line.find("|", at) >= 0 and containers.table_header_end(line[at:], end)
        if not head_end:
            return 0
        self.enter(depth)
        return self.add(start, containers.table_end(head_end), TABLE, head_end)

    def dialect(self, line: str, at: int, depth: int, start: int, end: int) -> int:
        """Let the first dialect that wants the line read it, and return the end; else 0."""
        for _, pattern, read, _ in self.openers[line[at]]:
            if pattern.match(line, at) and (stop := read(self, Line(line, at, depth, start, end))):
                return stop
        return 0

    def _leaf(self, line: str, at: int, depth: int, start: int, end: int) -> int:
        """Read a block that holds no other, and return its end; else 0."""
        char = line[at]
        if char in "`~" and (opener := syntax.FENCE_OPENER.match(line, at)):
            self.enter(depth)
            stop, closed = self.containers.fence_end(opener[0], end)
            return self.add(start, stop, FENCE, end, closed)
        # A converter may put a page's form feed right before a heading.
        if char in "#\f" and (marks := syntax.ATX.match(line, at or line.startswith("\f"))):
            self.enter(depth)
            if not depth:
                source = syntax.atx_source(self.text[start:end])
                self.headings.append((start, end, len(marks[0]), source))
            return self.add(start, end, HEADING)
        if char in "=-*_":
            return self._underline_or_rule(line, at, depth, start, end)
        return self.html(line, at, depth, start, end) if char == "<" else 0

    def _underline_or_rule(self, line: str, at: int, depth: int, start: int, end: int) -> int:
        above = self.paragraph
        if (
            above != NO_PARAGRAPH
            and depth == len(self.stack)
            and start - above <= MAX_UNDERLINED
            and syntax.UNDERLINE.match(line, at)
            and (not self.is_plain or syntax.PLAIN_TITLE.match(self.text, above, end))
        ):
            self.enter(depth)
            if not depth:
                level = 1 if line[at] == "=" else 2
                self.headings.append((above, end, level, self.text[above:start].strip()))
            return self.add(above, end, HEADING)
        if syntax.is_rule(line, at):
            self.enter(depth)
            return end
        return 0

    def html(
        self, line: str, at: int, depth: int, start: int, end: int, holds_markdown: bool = False
    ) -> int:
        """Read an HTML block, and return its end; else 0."""
        kind = syntax.html_kind(line, at)
        if not kind or not (kind.interrupts or self.paragraph == NO_PARAGRAPH):
            return 0
        closer_at = None
        if kind.closer:
            closer = self.closers.find(kind.closer, self.text.index("<", start), HORIZON)
            if not closer:
                return 0
            closer_at = closer.start()
        self.enter(depth)
        stop = self.containers.html_end(end, closer_at, holds_markdown)
        return self.add(start, stop, RAW_HTML if kind.closer else HTML)
