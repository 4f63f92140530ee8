"""Write a table that renders under GitHub Flavored Markdown, and keep other text clear of it."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import takewhile

from seamcut.tables.cells import Cells, between_bars
from seamcut.text import lazy_pattern

_MARK = r">|(?:[-*+]|[0-9]{1,9}[.)])(?=[ \t])"  # Of a quote or a list's item.
_MARKS = lazy_pattern(_MARK)
MARGIN = lazy_pattern(rf"(?:[ \t]*(?:{_MARK}))*[ \t]*")
_NO_QUOTE_MARK = lazy_pattern(r"[^>]")
_CODE_INDENT = 4
# A table as `written` gives it.
_TABLE = lazy_pattern(r"^(?P<head>[^\n|]*\|.*\n[ >]*(?:\|---)+\|$)(?:\n[ >]*\|.*)*", re.M)
_FENCE = lazy_pattern(r"(?:```|~~~).*")


def _code_indent(margin: str) -> str:
    """Return the margin's indent if it would make code of a table that has lost its list."""
    indent = margin[: len(margin) - len(margin.lstrip())]
    return indent if len(indent.expandtabs(_CODE_INDENT)) >= _CODE_INDENT else ""


def written(names: Cells, rows: Sequence[Cells], margin: str = "") -> str:
    """Write a table. The header is as wide as any row, since GFM drops the cells beyond it.

    `margin` is what stands before the header in the source: an indent, and any marks.
    """
    width = max(map(len, [names, *rows]))
    header = between_bars([*names, *[""] * (width - len(names))])
    first = "" if _code_indent(margin) else margin[: len(margin) - len(margin.lstrip())]
    first += "".join([f"{mark} " for mark in _MARKS.findall(margin)])
    below = "\n" + _NO_QUOTE_MARK.sub(" ", first)
    return first + below.join([header, "|---" * width + "|", *map(between_bars, rows)])


def outdented(after: str, margin: str) -> str:
    """Take the indent that a table lost from the text after it too, as far as that has it."""
    if not (indent := _code_indent(margin)):
        return after
    lines = after.split("\n")
    inner = [*takewhile(lambda line: line.startswith(indent) or not line.strip(), lines)]
    return "\n".join([line.removeprefix(indent) for line in inner] + lines[len(inner) :])


def through_dashes(text: str) -> str:
    """Return a text as far as the end of its first table's row of dashes, if it has a table."""
    table = _TABLE.search(text)
    return text[: table.end("head")] if table else ""


def set_apart(above: str, below: str) -> str:
    """Return `above`, which is whole lines, with a blank one after it if a table needs that."""
    if not above or above.endswith("\n\n") or "|" not in above + below:
        return above
    ends_in_table = any(table.end() == len(above) - 1 for table in _TABLE.finditer(above))
    return f"{above}\n" if ends_in_table or _TABLE.match(below) else above


def clear_tail(text: str, tail: str, below: str) -> str:
    """Shorten the `tail` of a text, which is to stand above `below`. It loses rows that it has
    without their header, and any fence that would make code of a table."""
    start = len(text) - len(tail)
    for table in _TABLE.finditer(text):
        if table.start() < start < table.end():
            start = table.end()
    if _TABLE.search(text, start) or _TABLE.search(below):
        start = max([start, *(fence.end() for fence in _FENCE.finditer(text, start))])
    is_in_line = start > 0 and "\n" not in text[start - 1 : start + 1]  # A bar there opens no row.
    return text[start:].lstrip().lstrip("| " * is_in_line)
