"""The rows and cells of a table that is written in HTML."""

from __future__ import annotations

import html
import re
from collections.abc import Iterable, Iterator

from seamcut.tables.cells import Row
from seamcut.text import Range

MAX_COLUMNS = 30  # Of those that are filled in for merged cells.

# A row or a cell may be left open, as it is in a minified page.
ROW = re.compile(r"<t[rdh][\s>].*?(?:</tr>|(?=<tr[\s>]|</table)|\Z)", re.I | re.S)
CELL = re.compile(r"(<t[dh](?:\s[^<>]*)?>)(.*?)(?=</?t[dhr][\s>]|\Z)", re.I | re.S)
_SPAN = re.compile(r"""(row|col)span\s?=\s?["']?([0-9]{1,4})""", re.I)
_IMAGE = re.compile(r"<(?:img|svg|input)\b", re.I)
_TAG = re.compile(r"<[^<>]*>")
_BOLD = re.compile(r"\s*(?:<[^<>]*>\s*){0,3}<(?:b|strong)[\s>][^<]*(?:<[^<>]*>\s*)*$", re.I)

Slots = list[re.Match[str] | None]  # The cell that covers each column of a row.


def spans(tag: str) -> tuple[int, int]:
    """Return how many rows and how many columns a cell covers."""
    found = {kind.lower(): int(count) for kind, count in _SPAN.findall(tag)}
    return found.get("row") or 1, found.get("col") or 1


def slots(text: str, rows: Iterable[Range]) -> Iterator[Slots]:
    """Yield the cells that cover each row, with those that reach down from above."""
    reaching: dict[int, tuple[int, re.Match[str]]] = {}  # By column: its last row, and the cell.
    for number, row in enumerate(rows):
        found = {at: cell for at, (last, cell) in reaching.items() if last >= number}
        at = 0
        for cell in CELL.finditer(text, *row):
            while at in found:
                at += 1
            height, width = spans(cell[1]) if len(cell[1]) > 4 else (1, 1)
            for column in range(at, max(min(at + width, MAX_COLUMNS), at + 1)):
                found[column] = cell
                if height > 1 and column < MAX_COLUMNS:
                    reaching[column] = number + height - 1, cell
        yield [*map(found.get, range(max(found, default=-1) + 1))]


def _words(cell: re.Match[str] | None) -> str:
    source = cell[2] if cell else ""
    words = " ".join(html.unescape(_TAG.sub(" ", source)).split())
    if words and _BOLD.match(source):
        return f"**{words}**"
    return words or "?" * bool(_IMAGE.search(source))  # A picture fills its cell too.


def as_row(cells: Slots, is_in_head: bool) -> Row:
    """Return a row as the header rule takes it."""
    words = [*map(_words, cells)]
    full = dict.fromkeys(cell for cell, word in zip(cells, words, strict=True) if cell and word)
    are_names = [cell[1][2] in "hH" for cell in full]
    if len(full) == 1 and sum(map(bool, words)) > 1:  # One cell across the table.
        at = next(column for column, word in enumerate(words) if word)
        return Row([word * (column == at) for column, word in enumerate(words)], True)
    if full and (is_in_head or all(are_names)):
        return Row(words, True)
    return Row(words, False if are_names == [True, False] else None)
