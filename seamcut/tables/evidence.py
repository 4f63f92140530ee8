"""Weigh whether a row that nothing marks names its columns, or is a record like those below it.

A record that is repeated over the others misleads, so in doubt there is no header. That can happen
to unusual names over columns of words, or over two columns that look like keys and values.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise

from seamcut.tables.cells import Cells
from seamcut.tables.usual_names import LANGUAGES, STAND_INS, is_usual_name
from seamcut.text import lazy_pattern

# A row names its columns if its weight is `ENOUGH`, and is evidently a record if that is negative.
HINT, ENOUGH, STRONG = 1, 2, 3

_KIND = lazy_pattern(
    r"(?P<year>(?:1[89]|2[01])\d\d)"
    r"|(?P<date>(?:\d{1,4}([-./])\d\d?\3\d{1,4}|\d{4}[-/]\d\d|\d\d?/\d{4})(?:[ T]\d[\d:.+Z-]*)?)"
    r"|(?P<number>[-+−$€£¥(]{0,2} ?\d[\d.,' \xa0]*(?:[eE][-+]?\d+)?[%€₽)]?)"
    r"|(?P<address>https?://\S+|[\w.+-]+@[\w-]+\.[\w.]+)"
    r"|(?P<code>\D*\d.*)",
    re.S,
)
_DIGITS, _LETTERS = lazy_pattern(r"\d+"), lazy_pattern(r"[^\W\d]+(?: [^\W\d]+)*")
_MANY = 30  # Different values in a table.
_DASHES = "-–— "  # A cell of these has no value.
_PLAIN_NUMBER = lazy_pattern(r"\d{1,9}(?:[.,]\d{1,9})?%?")


@lru_cache(1024)
def kind_of(cell: str) -> str:
    """Return "year", "date", "number", "address", "code" if it has any other digit, or "words"."""
    found = _KIND.fullmatch(cell)
    return (found and found.lastgroup) or "words"


@lru_cache(1024)
def shape_of(cell: str) -> str:
    """Return what `Bed A0` and `Bed C12` have in common."""
    return _DIGITS.sub("9", _LETTERS.sub("a", cell))


def _mostly(test: Callable[[str], object], values: Cells) -> bool:
    return bool(values) and 5 * sum(map(bool, map(test, values))) >= 4 * len(values)


def _is_key_and_value(row: Cells, below: Sequence[Cells]) -> bool:
    """Say whether two cells may open a list of keys and values, which have units or usual keys."""
    if len(row) < 2 or not (row[0] and row[1]) or any(row[2:]) or is_usual_name(row[1]):
        return False
    pairs = [cells for cells in below if len(cells) > 1 and cells[1]]
    measures = (kind_of(cells[1]) == "code" and not cells[1][0].isalpha() for cells in pairs)
    has_units = 2 * sum(measures) > len(pairs)
    return has_units or len({cells[0] for cells in pairs if is_usual_name(cells[0])}) > 1


def _words_weight(cell: str, values: Cells, may_be_value: bool, is_stray: bool = False) -> int:
    """Weigh words by how they differ from the values under them.

    A cell `is_stray` if it is the only one in lower case in its row."""
    if _mostly(lambda value: kind_of(value) != "words", values):
        if may_be_value:
            return 0
        if cell.lower() in STAND_INS:
            return -ENOUGH
        return -HINT if is_stray else ENOUGH
    if len(values) < 3:
        return 0
    if cell.islower() and all(value[0].isupper() for value in values):
        return ENOUGH
    for at in 0, -1:  # As "North wing" does over "South wing" and "East wing".
        if " " in cell and all(value.split()[at] == cell.split()[at] for value in values):
            return -ENOUGH
    is_odd = (
        (cell[0].isupper() and all(value[0].islower() for value in values))
        or (cell.isupper() and not any(map(str.isupper, values)))
        or (" " not in cell and all(" " in value for value in values))
        or all(len(value) > 2 * len(cell) for value in values)
        or 2 * len({*values}) <= len(values)  # The column has few values, and this is none of them.
    )
    return HINT * (is_odd and not may_be_value)


def _figure_weight(cell: str, kind: str, values: Cells) -> int:
    """Weigh a cell that has digits, or an address. Over others of its kind it is a value."""
    if kind == "code":
        is_alike = shape_of(cell) in map(shape_of, values)
        return -STRONG if is_alike else HINT * _mostly(lambda v: kind_of(v) != "words", values)
    if kind in ("number", "address"):
        return -STRONG
    # A few numbers of four digits among others are no years.
    alike = sum(
        kind_of(v) == kind or (kind == "year" and len(v) == 4 and v.isdigit()) for v in values
    )
    return -STRONG if 2 * alike >= len(values) else HINT


def _steps(cells: Cells) -> set[float]:
    """Return the differences between neighbours, if all are plain numbers and they rise."""
    if not all(map(_PLAIN_NUMBER.fullmatch, cells)):
        return set()
    numbers = (float(cell.rstrip("%").replace(",", ".")) for cell in cells)
    steps = {round(b - a, 6) for a, b in pairwise(numbers)}
    return steps if min(steps, default=0) > 0 else set()


def _series_weight(series: Cells, below: Sequence[Cells]) -> int:
    """Weigh rising numbers, such as sizes or years. They are names if the rows below are unlike."""
    forms = [
        {_DIGITS.sub(lambda run: "9" * len(run[0]), c) for c in row} for row in (series, *below)
    ]
    is_written_otherwise = forms[0].isdisjoint(set().union(*forms[1:]))
    if 2 * sum(bool(_steps(row)) for row in below) >= len(below):
        return ENOUGH if is_written_otherwise and kind_of(series[0]) == "year" else -HINT
    # Three numbers may be evenly spaced by chance, unless they are drawn from many.
    is_rare = len(set().union(*below)) >= _MANY and all(len(_steps(row)) != 1 for row in below)
    is_no_chance = is_rare or len(series) > 3 or kind_of(series[0]) == "year"
    is_even = len(_steps(series)) == 1 and is_no_chance
    return ENOUGH if is_written_otherwise or is_even else -HINT


def _are_languages(row: Cells) -> bool:
    return len(LANGUAGES.intersection(map(str.lower, row))) > 1


def weight(
    row: Cells, below: Sequence[Cells], may_be_values: bool = False, is_joined: bool = False
) -> int:
    """Return the evidence that `row` names the columns of the rows `below`.

    With `may_be_values`, the row may be an odd record in the midst of its table, as
    `Reel,none,on request` is, and so words count for nothing by standing over figures.
    A row that `is_joined` to names above it may hold units, which are in lower case.
    """
    if _are_languages(row) and not any(map(_are_languages, below)):
        return STRONG
    total, kinds = 0, [*map(kind_of, row)]
    numbers = [at for at, kind in enumerate(kinds) if kind in ("year", "number")]
    series = [row[at] for at in numbers]
    if below and len(series) > 2 - ("number" not in kinds) and _steps(series):
        total = _series_weight(series, [[r[at] for at in numbers if at < len(r)] for r in below])
    else:
        numbers = []
    for at in {at for at, cell in enumerate(row) if cell.strip(_DASHES)}.difference(numbers):
        cell = row[at]
        values = [cells[at] for cells in below if at < len(cells) and cells[at].strip(_DASHES)]
        if kinds[at] != "words":
            total += _figure_weight(cell, kinds[at], values)
        elif is_usual_name(cell) and not any(map(is_usual_name, values)):
            # `Name,Anna` may be the first of a list of keys and values.
            is_key = len(row) == 2 and not at
            total += max(HINT, _words_weight(cell, values, may_be_values)) if is_key else STRONG
        elif cell in values:
            total -= STRONG
        else:
            is_value = may_be_values or (at == 1 and _is_key_and_value(row, below))
            is_stray = row[0][:1].isupper() and {*filter(str.islower, row)} == {cell}
            total += _words_weight(cell, values, is_value, is_stray and not is_joined)
    return total
