"""Clear the placeholders from a table's cells, name its columns, and write out a row."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from seamcut.text import lazy_pattern

SAMPLE = 50  # The header rule reads no more of a table's rows than these.
UNNAMED = r"Unnamed: [0-9]{1,5}(?:_level_[0-9])?"  # As pandas calls a column with no name.
MISSING = "NaN|NaT"

_UNNAMED = lazy_pattern(UNNAMED)
_PLACEHOLDER = lazy_pattern(f"{UNNAMED}|{MISSING}|nan")
_BAR = lazy_pattern(r"(?<!\\)\|")

Cells = Sequence[str]


class Row(NamedTuple):
    """Holds a cell for each column. A merged cell fills all of its own, unless it is alone.

    `mark` is true if the source sets the row apart, with `<th>`, `<thead>`, dashes below it or one
    cell across the table. It is false if the source says that the row is a record.
    """

    cells: Cells
    mark: bool | None = None


def is_from_pandas(first_row: Cells) -> bool:
    """Say whether pandas evidently wrote a table. Only then is `NaN` an empty cell."""
    return any(_UNNAMED.fullmatch(cell.strip()) for cell in first_row)


def filled(cells: Cells) -> list[str]:
    """Return the cells without their padding, and with nothing in place of a placeholder."""
    return ["" if _PLACEHOLDER.fullmatch(cell) else cell for cell in map(str.strip, cells)]


def is_lone(cells: Cells) -> bool:
    """Say whether at most one of several cells is filled, as in a title or a band."""
    return len(cells) > 1 and sum(map(bool, cells)) < 2


def column_names(header: Sequence[Cells]) -> list[str]:
    """Join a header's rows. A name in an upper row holds for the nameless columns after it."""
    *upper, lowest = [row for row in header[:-1] if not is_lone(row)] + [*header[-1:]] or [[]]
    names = [*lowest]
    for row in reversed(upper):
        merged, lower, names = "", names, []
        for above, below in zip_longest(row, lower, fillvalue=""):
            merged = above or (merged if below else "")
            names.append(below if merged == below else f"{merged} {below}".strip())
    return names


def laid_end_to_end(cells: Cells, at: int) -> list[tuple[int, int]]:
    """Return where cells stand, if the first is at `at` and one character parts each two."""
    ranges = []
    for cell in cells:
        end = at + len(cell)
        ranges.append((at, end))
        at = end + 1
    return ranges


def between_bars(cells: Cells) -> str:
    """Write a row as Markdown does. A bar inside a cell is escaped, so that it makes no column."""
    if "|" in "".join(cells):
        cells = [_BAR.sub(r"\\|", cell) for cell in cells]
    return f"| {' | '.join(cells)} |".replace("|  ", "| ")
