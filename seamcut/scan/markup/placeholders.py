"""Hide what a spreadsheet's converter writes in empty cells and over columns with no name."""

from __future__ import annotations

from seamcut.scan.markup.edits import Edits
from seamcut.scan.outline import Block, Outline
from seamcut.tables.cells import MISSING, UNNAMED, is_from_pandas
from seamcut.text import lazy_pattern

# A row of nothing else, with the line end before it, or one cell.
_PLACEHOLDER = f"(?:{UNNAMED}|{MISSING})"
_CELLS = lazy_pattern(
    rf"\n\|(?: ?{_PLACEHOLDER} *\|)+(?=\n|$)"
    rf"|(?<=\|) *{_PLACEHOLDER}(?= *\|)|(?:(?<=<td>)|(?<=<th>)){_PLACEHOLDER}(?=</t)"
)


def has_placeholders(text: str, table: Block) -> bool:
    """Tell whether a table's first row shows that pandas wrote it. Elsewhere `NaN` is a value."""
    if text.find("Unnamed: ", table.start, table.end) < 0:
        return False
    rows = table.kind.rows
    first = rows.read(text, table, rows.sample(text, table)[:1])
    return any(is_from_pandas(row.cells) for row in first)


def hide_placeholders(outline: Outline, table: Block, edits: Edits) -> None:
    if has_placeholders(outline.text, table):
        found = _CELLS.finditer(outline.text, table.start, table.end)
        edits.edges += [at for cell in found for at in cell.span()]
