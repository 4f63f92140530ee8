"""Hide what a spreadsheet's converter writes in empty cells and over columns with no name."""

from __future__ import annotations

import re

from seamcut.scan.columns import MISSING, UNNAMED
from seamcut.scan.markup.edits import Edits
from seamcut.scan.outline import Block, Outline

_SAMPLE = 4000  # Of a table's start. A stream keeps as much of one that is too large to hold.
_NAN_IN_PROSE = re.compile(r'NaN(?:(?! *"?(?:[|,;\t\n]|</td>|$))|(?<=[\w`] NaN))')
_ARITHMETIC = re.compile(r"`|Infinity|∞|[Nn]ot a [Nn]umber")


def _cells(placeholder: str) -> re.Pattern[str]:
    """A row of nothing else, with the line end before it, or one cell."""
    return re.compile(
        rf"\n\|(?: ?(?:{placeholder}) *\|)+(?=\n|$)"
        rf"|(?<=\|) *(?:{placeholder})(?= *\|)|(?:(?<=<td>)|(?<=<th>))(?:{placeholder})(?=</t)"
    )


_ALL, _NAMES = _cells(f"{UNNAMED}|{MISSING}"), _cells(UNNAMED)


def has_missing_values(outline: Outline, table: Block) -> bool:
    """Does `NaN` stand for an empty cell? Not in a text that speaks of it, or of arithmetic."""
    start = outline.text[table.start : min(table.start + _SAMPLE, table.end)]
    if _NAN_IN_PROSE not in outline.memo:
        outline.memo[_NAN_IN_PROSE] = _NAN_IN_PROSE.search(outline.origin.opening)
    is_meant = (
        outline.memo[_NAN_IN_PROSE] or _NAN_IN_PROSE.search(start) or _ARITHMETIC.search(start)
    )
    return "Unnamed: " in start or not is_meant


def hide_placeholders(outline: Outline, table: Block, edits: Edits) -> None:
    text, start, end = outline.text, table.start, table.end
    if any(text.find(sign, start, end) >= 0 for sign in ("NaN", "NaT", "Unnamed: ")):
        pattern = _ALL if has_missing_values(outline, table) else _NAMES
        edits.edges += [at for found in pattern.finditer(text, start, end) for at in found.span()]
