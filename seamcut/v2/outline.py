"""Find fences, headings, tables and formulas. The scans are independent, so they can overlap."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple

# These two begin with the line break, a literal that the search can skip to.
_FENCE = re.compile(r"\n[^\S\n]*(`{3,}|~{3,})(\w*)[^\S\n]*$", re.MULTILINE)
HEADING = re.compile(r"\n(#{1,6})[^\S\n](.+)")
_ENVIRONMENT = re.compile(r"\s*\\begin\{(equation|align|gather|multline|eqnarray)\*?\}")


class Fence(NamedTuple):
    marks: str
    language: str

    def closes(self, opener: Fence) -> bool:
        return not self.language and self.marks.startswith(opener.marks)


class Header(NamedTuple):
    level: int
    text: str
    line: int
    pos: int


@dataclass
class Block:
    """Lines that stay together. They count from 1, and both ends are included."""

    kind: ClassVar[str]
    start_line: int
    end_line: int
    content: str


@dataclass
class FencedBlock(Block):
    """`content` is the body, without the fences."""

    kind = "code"
    language: str | None
    fence_char: str
    fence_length: int
    is_closed: bool


@dataclass
class TableBlock(Block):
    kind = "table"
    column_count: int
    row_count: int


@dataclass
class LatexBlock(Block):
    kind = "latex"
    latex_type: str
    environment_name: str | None


def nest(open_fences: list[Fence], fence: Fence) -> None:
    """Masking sees fences as nested: one that does not close the innermost opens another."""
    if open_fences and fence.closes(open_fences[-1]):
        open_fences.pop()
    else:
        open_fences.append(fence)


class Outline:
    """A text with LF line ends. Each scan runs when it is first asked for."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._padded = "\n" + text
        self.lines = self._padded.split("\n")  # lines[n] is line n; lines[0] is padding.
        self.last_line = len(self.lines) - 1

    def span(self, first: int, last: int) -> str:
        """The text of a range of lines, as far as the document has them."""
        return "\n".join(self.lines[max(first, 1) : last + 1])

    def _matches(self, pattern: re.Pattern[str]) -> Iterator[tuple[int, re.Match[str]]]:
        line, counted = 1, 0
        for match in pattern.finditer(self._padded):
            line += self._padded.count("\n", counted, match.start())
            counted = match.start()
            yield line, match

    @cached_property
    def fences(self) -> dict[int, Fence]:
        return {line: Fence(match[1], match[2]) for line, match in self._matches(_FENCE)}

    @cached_property
    def _masked(self) -> set[int]:
        masked: set[int] = set()
        open_fences: list[Fence] = []
        start = 0
        for line, fence in self.fences.items():
            if not open_fences:
                start = line
            nest(open_fences, fence)
            if not open_fences:
                masked.update(range(start, line + 1))
        if open_fences:
            masked.update(range(start, self.last_line + 1))
        return masked

    @cached_property
    def code_blocks(self) -> list[FencedBlock]:
        blocks = []
        fences = iter(self.fences.items())
        for start, opener in fences:
            closer = next((line for line, fence in fences if fence.closes(opener)), None)
            end = closer or self.last_line
            body = self.span(start + 1, end - 1 if closer else end)
            marks, language = opener
            blocks.append(
                FencedBlock(start, end, body, language or None, marks[0], len(marks), bool(closer))
            )
        return blocks

    @cached_property
    def headers(self) -> list[Header]:
        return [
            Header(len(match[1]), match[2].strip(), line, match.start())
            for line, match in self._matches(HEADING)
            if line not in self._masked
        ]

    @cached_property
    def tables(self) -> list[TableBlock]:
        tables: list[TableBlock] = []
        lines, end = self.lines, 0
        for start in [n - 1 for n, line in enumerate(lines) if "|" in line and "---" in line]:
            if start <= end or "|" not in lines[start] or start in self._masked:
                continue
            end = start + 1
            while end < self.last_line and "|" in lines[end + 1]:
                end += 1
            columns, rows = max(lines[start].count("|") - 1, 1), end - start - 1
            tables.append(TableBlock(start, end, self.span(start, end), columns, rows))
        return tables

    @cached_property
    def latex_blocks(self) -> list[LatexBlock]:
        if "$$" not in self.text and "\\begin{" not in self.text:
            return []
        in_code = {n for b in self.code_blocks for n in range(b.start_line, b.end_line + 1)}
        blocks: list[LatexBlock] = []
        end = 0
        for start, line in enumerate(self.lines):
            if start <= end or start in in_code:
                continue
            if "$$" in line:
                name = None
                end = start if line.count("$$") > 1 else self._closing(start, r".*\$\$")
            elif "\\begin{" in line and (match := _ENVIRONMENT.match(line)):
                name = match[1]
                end = self._closing(start, rf"\s*\\end\{{{name}\*?\}}")
            else:
                continue
            latex_type = "environment" if name else "display"
            blocks.append(LatexBlock(start, end, self.span(start, end), latex_type, name))
        return blocks

    def _closing(self, start: int, pattern: str) -> int:
        closes = re.compile(pattern).match
        later = range(start + 1, self.last_line + 1)
        return next((n for n in later if closes(self.lines[n])), self.last_line)

    @cached_property
    def atomic_blocks(self) -> list[Block]:
        blocks = [*self.code_blocks, *self.tables, *self.latex_blocks]
        return sorted(blocks, key=lambda block: block.start_line)
