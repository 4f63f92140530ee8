"""Which rows of a table name its columns, and which cells a converter has filled in."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from itertools import dropwhile, islice, pairwise, zip_longest
from operator import not_

UNNAMED = r"Unnamed: [0-9]{1,5}(?:_level_[0-9])?"  # As pandas calls a column with no name.
MISSING = "NaN|NaT"
MAX_HEADER_ROWS = 5

_UNNAMED = re.compile(UNNAMED)
_PLACEHOLDER = re.compile(f"{UNNAMED}|{MISSING}")
_NUMBER = re.compile(r"[-+−$€£¥(]{0,2}[0-9][0-9.,' \xa0]*(?:[eE][-+]?[0-9]+)?[%€₽)]?")
_YEAR = re.compile("(?:1[89]|2[01])[0-9][0-9]")
_DATE = re.compile(r"[0-9]{1,4}[-./:][0-9]{1,2}(?:[-./:][0-9]{1,4})?(?:[ T][0-9][0-9:.+Z-]*)?")
_ADDRESS = re.compile(r"https?://\S+|[\w.+-]+@[\w-]+\.[\w.]+")

Cells = Sequence[str]


def filled(cells: Cells) -> list[str]:
    """The cells without their padding, and with nothing in place of a placeholder."""
    return ["" if _PLACEHOLDER.fullmatch(cell) else cell for cell in map(str.strip, cells)]


def holds_values(cells: Cells) -> bool:
    """Is this a row of data? Years, a run of dates and a count from 0 or 1 may name columns."""
    cells = [cell for cell in filled(cells) if cell]
    dates = [cell for cell in cells if _DATE.fullmatch(cell) and not _NUMBER.fullmatch(cell)]
    numbers = [cell for cell in cells if _NUMBER.fullmatch(cell) and not _YEAR.fullmatch(cell)]
    is_count = len(numbers) > 2 and any(
        numbers == [str(number) for number in range(first, first + len(numbers))]
        for first in (0, 1)
    )
    # Dates such as "1.2.2026" pass for numbers too.
    are_dates = (
        len(numbers) > 2 and all(map(_DATE.fullmatch, numbers)) and numbers[0].count(".") == 2
    )
    return (
        bool(numbers and not is_count and not are_dates)
        or 0 < len(dates) < 3
        or any(map(_ADDRESS.fullmatch, cells))
    )


def is_title(cells: Cells) -> bool:
    """Is at most one of several cells filled, as in the rows above a sheet's header?"""
    return len(cells) > 1 and sum(map(bool, cells)) < 2


def is_lower_header(upper: Cells, row: Cells) -> bool:
    """Is `row` a second row of names, as `,Width,Height` is under `Part,Size,`? One merged cell
    goes down through both rows, and another lies over two of the lower names."""
    columns = [*zip(upper, row, strict=False)]
    goes_down = any(above and not below for above, below in columns)
    parts_a_name = any(
        above and not next_above and below and next_below
        for (above, below), (next_above, next_below) in pairwise(columns)
    )
    return goes_down and parts_a_name and not holds_values(row)


def is_upper_header(row: Cells, lower: Cells) -> bool:
    """Has `row` merged cells, each over several names of `lower`?"""
    has_gap = any(not a and b for a, b in pairwise(dropwhile(not_, row)))
    return has_gap and len(row) == len(lower) and not holds_values(row)


def header_rows(rows: Iterable[Cells]) -> int:
    """How many of a table's first rows are its header. A converter takes a sheet's first row for
    the header, though that may be empty, a title, or the upper of two rows of names."""
    rows = iter(rows)
    first = next(rows)
    upper, is_sheet = filled(first), any(_UNNAMED.fullmatch(cell.strip()) for cell in first)
    is_empty = not any(upper)
    if not (is_sheet or is_empty or (is_title(upper) and upper[0] and len(upper) > 2)):
        return 1
    for count, row in enumerate(map(filled, islice(rows, MAX_HEADER_ROWS - 1)), 2):
        if is_empty and not is_sheet:  # MarkItDown writes a Word table's names in the first row.
            return 1 if holds_values(row) else count
        if not is_title(upper):
            return count if is_lower_header(upper, row) else 1
        if not is_title(row):
            return 1 if holds_values(row) else count
    return 1


def column_names(header: Sequence[Cells]) -> list[str]:
    """A name in an upper row holds for the columns after it that have none, as a merged cell."""
    *upper, lowest = [row for row in header[:-1] if not is_title(row)] + [*header[-1:]] or [[]]
    names = [*lowest]
    for row in reversed(upper):
        merged, lower, names = "", names, []
        for above, below in zip_longest(row, lower, fillvalue=""):
            merged = above or (merged if below else "")
            names.append(below if merged == below else f"{merged} {below}".strip())
    return names
