"""Keep the stack of open quotes and list items, and find where a block inside them ends."""

from __future__ import annotations

import re

from seamcut.scan import syntax
from seamcut.text import lazy_pattern, line_end

QUOTE = 0  # On the stack. Any other entry is the width by which a container indents its content.

_SPACES = lazy_pattern(" *")
_NO_PIPE = lazy_pattern(r"\n(?!\|)")
_DELIMITER_AHEAD = lazy_pattern(r"\n[ \t>]*[-:|][-:| \t]+$", re.M)
_TABLE_OPENER = lazy_pattern(r" *<table(?![^\s>])", re.I)


def skip_spaces(line: str, at: int) -> int:
    return _SPACES.match(line, at).end()  # type: ignore[union-attr]


class Containers:
    """Lines are given with tabs expanded, so that an index into one is a column."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.stack: list[int] = []

    def continued(self, line: str) -> tuple[int, int, int]:
        """Return how many containers the line stays in, where their prefix ends, and its text
        begins."""
        column = depth = 0
        at = len(line) - len(line.lstrip(" "))
        for width in self.stack:
            if width:
                if at - column < width and at < len(line):
                    break
                column += width
            elif at - column < 4 and line.startswith(">", at):
                column = at + 1 + line.startswith(" ", at + 1)
                at = skip_spaces(line, column) if line.startswith(" ", column) else column
            else:
                break
            depth += 1
        return depth, column, at

    def next_line(self, end: int) -> tuple[str | None, int]:
        """Return the line after `end`, less its prefix, and its end. None if it leaves a
        container."""
        if end >= len(self.text):
            return None, end
        stop = line_end(self.text, end + 1)
        line = self.text[end + 1 : stop].expandtabs(4)
        depth, column, _ = self.continued(line)
        return (line[column:] if depth == len(self.stack) else None), stop

    def fence_end(self, marker: str, end: int) -> tuple[int, bool]:
        """Return the end of the fence whose opener ends here, and whether a closer ends it."""
        stop = None if QUOTE in self.stack else syntax.fence_stop(marker, sum(self.stack))
        while True:
            if stop:
                match = stop.search(self.text, end)
                if not match:
                    return len(self.text), False
                if match.lastindex:
                    return match.end(), True
                end = match.start()
            line, after = self.next_line(end)
            if line is None:
                return end, False
            end = after
            if syntax.closes_fence(line, marker):
                return end, True

    def indented_code_end(self, end: int) -> int:
        last = end
        while True:
            line, end = self.next_line(end)
            if line is None or line[:4].strip(" "):
                return last
            if line.strip(" "):
                last = end

    def table_header_end(self, header: str, end: int) -> int:
        """Return the end of the delimiter row, if the line that ends at `end` heads a table; else
        0."""
        if not _DELIMITER_AHEAD.match(self.text, end):
            return 0
        row, stop = self.next_line(end)
        opens = row and not row.startswith("    ") and syntax.opens_table(header, row)
        return stop if opens else 0

    def table_end(self, end: int) -> int:
        while True:
            if not self.stack:
                match = _NO_PIPE.search(self.text, end)
                end = match.start() if match else len(self.text)
            line, after = self.next_line(end)
            if line is None or syntax.ends_table(line):
                return end
            end = after

    def html_end(self, end: int, closer_at: int | None, holds_markdown: bool) -> int:
        """Find the end of an HTML block: on its closer's line or, with none, before a blank line.
        One that `holds_markdown` ends before a fence as well."""
        if closer_at is not None and not self.stack:
            return line_end(self.text, closer_at)
        while closer_at is None or end < closer_at:
            line, after = self.next_line(end)
            if line is None:
                break
            # A table inside a wrapper is a block of its own, with its own rules.
            if closer_at is None and (not line.strip(" ") or _TABLE_OPENER.match(line)):
                break
            if holds_markdown and syntax.FENCE_OPENER.match(line):
                break
            end = after
        return end
