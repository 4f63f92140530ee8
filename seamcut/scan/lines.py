"""Read lines one at a time, as CommonMark does, and record the blocks that matter to a cut."""

from __future__ import annotations

import re

from seamcut.scan import dialects, syntax
from seamcut.scan.containers import QUOTE, Containers, line_end, skip_spaces
from seamcut.scan.outline import FENCE, HEADING, HORIZON, HTML, INDENTED_CODE, MATH, TABLE, Block

NO_PARAGRAPH = -1
MAX_UNDERLINED = 4096  # A longer paragraph above an underline is prose above a rule.

_STARTS_LEAF = frozenset("#`~<$\\:=-*_/{")
_STARTS_CONTAINER = frozenset(">-*+0123456789!?=:")
_HOLDS_MARKDOWN = ("<details", "<summary")
_INDENT = re.compile(r"\n{1,2}([ \t]+)\S")
_BLANK_LINES = re.compile(r"[ \t\n]*\n")

Heading = tuple[int, int, int, str]  # Start, end, level and inline source.


class LineReader:
    reads_every_line = False  # Otherwise the scanner skips the lines that start no block.

    def __init__(self, text: str, max_depth: int) -> None:
        self.text = text
        self.max_depth = max_depth
        self.blocks: list[Block] = []
        self.headings: list[Heading] = []
        self.groups = dialects.Groups()
        self.closers = dialects.Closers(text)
        self.containers = Containers(text)
        self.stack = self.containers.stack
        self.paragraph = NO_PARAGRAPH  # Where the open paragraph starts.
        self._empty_item_end = -2

    def enter(self, depth: int) -> None:
        """A new block begins inside the first `depth` containers."""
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
            if char in _STARTS_LEAF and (stop := self._leaf(line, at, depth, start, end)):
                return stop
            if char in _STARTS_CONTAINER and (inner := self._open(line, column, at, depth, end)):
                depth, column = depth + 1, inner
                at = skip_spaces(line, column)
                continue
            if self.paragraph == NO_PARAGRAPH:  # Otherwise a continuation, lazy or not.
                del self.stack[depth:]
                if char != "[" or not syntax.LINK_DEFINITION.match(line, at):
                    self.paragraph = start
            break
        return end

    def add(self, start: int, end: int, kind: str, head_end: int = 0, closed: bool = True) -> int:
        """Record a block, less its trailing whitespace, and return `end`."""
        stop = end
        if self.text[end - 1].isspace():
            stop = start + len(self.text[start:end].rstrip())
        if stop > start:
            self.blocks.append(Block(start, stop, kind, head_end, closed))
        return end

    def fence(self, marker: str, start: int, end: int) -> int:
        stop, closed = self.containers.fence_end(marker, end)
        return self.add(start, stop, FENCE, end, closed)

    def group_line(self, line: str, at: int, depth: int, start: int, end: int) -> bool:
        """Read the line if it opens or closes a group of blocks."""
        if not self.groups.read_line(line, at, start, end):
            return False
        self.enter(depth)
        # MDX has no indented code: what a component indents is Markdown.
        body = line.startswith("<", at) and line[at + 1] != "/" and _INDENT.match(self.text, end)
        if body and QUOTE not in self.stack and depth < self.max_depth:
            width = len(body[1].expandtabs(4)) - sum(self.stack)
            self.stack += [width] * (width > 0)
        return True

    def opened_item(self, item: re.Match[str], end: int) -> None:
        """A list item is about to go on the stack. Only the analysis needs to know."""

    def _blank(self, depth: int, line: str, start: int, end: int) -> int:
        # An item may begin with one blank line at most.
        self.enter(min(depth, len(self.stack) - (self._empty_item_end == start - 1)))
        run = ">" not in line and _BLANK_LINES.match(self.text, start)
        return run.end() - 1 if run else end

    def _open(self, line: str, column: int, at: int, depth: int, end: int) -> int:
        """Open a quote, item or admonition, and return the column of its content; else 0."""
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
        elif opener := dialects.INDENTING_OPENER.match(line, at):
            width, inner = at - column + 4, opener.end()
        else:
            return 0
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

    def _leaf(self, line: str, at: int, depth: int, start: int, end: int) -> int:
        """Read a block that holds no other, and return its end; else 0."""
        char = line[at]
        if char in "`~" and (opener := syntax.FENCE_OPENER.match(line, at)):
            self.enter(depth)
            return self.fence(opener[0], start, end)
        if char == "#" and (marks := syntax.ATX.match(line, at)):
            self.enter(depth)
            if not depth:
                source = syntax.atx_source(self.text[start:end])
                self.headings.append((start, end, len(marks[0]), source))
            return self.add(start, end, HEADING)
        if char == "=" and line[:at] in ("", " ") and (heading := dialects.wiki_heading(line, at)):
            self.enter(0)
            self.headings.append((start, end, *heading))
            return self.add(start, end, HEADING)
        if char in "=-*_":
            return self._underline_or_rule(line, at, depth, start, end)
        if line.startswith("$$", at) and (first := self._open_formula(start)) >= 0:
            self.enter(len(self.stack))
            return self.add(first, end, MATH)
        for dialect in dialects.DIALECTS.get(char, ()):
            found = dialect.opener.match(line, at) and dialect.opener.search(self.text, start, end)
            if found and (stop := dialect.end(self.closers, found, found.end())):
                self.enter(depth)
                return self.add(start, line_end(self.text, stop), dialect.kind)
        if char in "<:/{" and self.group_line(line, at, depth, start, end):
            return end
        return self._html(line, at, depth, start, end) if char == "<" else 0

    def _open_formula(self, start: int) -> int:
        """The line above `start` in whose middle a `$$` has opened a formula; else -1."""
        text, above = self.text, self.paragraph
        if above == NO_PARAGRAPH or start - above > MAX_UNDERLINED:
            return -1
        if not text.count("$$", above, start) % 2:
            return -1
        return max(text.rfind("\n", above, text.rindex("$$", above, start)) + 1, above)

    def _underline_or_rule(self, line: str, at: int, depth: int, start: int, end: int) -> int:
        above = self.paragraph
        if (
            above != NO_PARAGRAPH
            and depth == len(self.stack)
            and start - above <= MAX_UNDERLINED
            and syntax.UNDERLINE.match(line, at)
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

    def _html(self, line: str, at: int, depth: int, start: int, end: int) -> int:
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
        stop = self.containers.html_end(end, closer_at, line.startswith(_HOLDS_MARKDOWN, at))
        if closer_at is None:
            self.groups.read_html(self.text, start, stop)
        return self.add(start, stop, HTML)
