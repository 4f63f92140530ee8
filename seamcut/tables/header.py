"""Decide by one rule which rows of a table are its header, and which are bands.

A band is a row of one cell that labels the rows below it, down to the next band.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import compress, islice, pairwise
from typing import NamedTuple

from seamcut.tables.cells import SAMPLE, Cells, Row, filled, is_lone
from seamcut.tables.evidence import ENOUGH, HINT, STRONG, kind_of, shape_of, weight
from seamcut.text import lazy_pattern

LATER_SAMPLE = 12  # How many rows the rule reads after a blank row.
MAX_LABEL = 120  # Of a title or a band.

_MAX_PREAMBLE = 30  # Rows above a header.
_MAX_HEADER = 5
_MAX_CELL = 200  # What is read of one.
_BOLD = lazy_pattern(r"\*\*(.+)\*\*|__(.+)__", re.S)
_SENTENCE = lazy_pattern(r"(?:\S+ ){3}.*[.!?]|.*。", re.S)


class _Plain(NamedTuple):
    cells: list[str]  # With no padding, placeholders or bold.
    count: int  # type: ignore[assignment]  # Of those that are filled.
    mark: bool | None
    is_bold: bool


def _plain(row: Row) -> _Plain:
    cells, bold, joined = [*map(str.strip, row.cells)], 0, "".join(row.cells)
    if "Na" in joined or "nan" in joined or "Unnamed" in joined:
        cells = filled(cells)
    if "**" in joined or "__" in joined:
        found = [_BOLD.fullmatch(cell) for cell in cells]
        cells = [b[1] or b[2] if b else cell for b, cell in zip(found, cells, strict=True)]
        bold = sum(map(bool, found))
    if bold or len(joined) > _MAX_CELL:
        cells = [cell[:_MAX_CELL].strip() for cell in cells]
    count = len(cells) - cells.count("")
    return _Plain(cells, count, row.mark, 0 < count == bold)


class Layout(NamedTuple):
    """Holds what the rule finds in a table's first rows."""

    header: range  # Empty if it has none. The rows above it are titles and notes.
    opens_with_record: bool = False  # Evidently one of the table above.
    plain_band: str | None = None  # If bands need no mark in it, the shape of a record's key.

    def band(self, row: Row) -> str | None:
        """Return a band's label, and None for another row. A note across the table ends the band
        above it but labels nothing, and gives an empty string."""
        cells, count, mark, is_bold = _plain(row)
        if count != 1 or mark is False:
            return None
        label = "".join(cells)
        is_plain = self.plain_band is not None and cells[0] and _key(label) != self.plain_band
        if not (mark or is_bold or is_plain):
            return None
        return "" if len(label) > MAX_LABEL or _SENTENCE.fullmatch(label) else label

    def bands(self, rows: Iterable[Row]) -> Iterator[str | None]:
        """Yield what `band` returns for each row. Where bands are marked, a plain row with only its
        first cell may be a band too, and so it ends the one above."""
        is_open = False
        for row in rows:
            label = self.band(row)
            if label is None and is_open and self.plain_band is None and row.mark is None:
                cells = _plain(row).cells
                label = "" if is_lone(cells) and cells[0] else None
            is_open = is_open if label is None else bool(label)
            yield label


def _key(cell: str) -> str:
    """Return the shape of a cell that has digits, and a blank for words."""
    return " " if kind_of(cell) == "words" else shape_of(cell)


def _is_figure(cell: str) -> bool:
    return kind_of(cell) in ("number", "year", "date")


def _plain_band(body: Sequence[_Plain]) -> str | None:
    """Return `Layout.plain_band`. Unmarked rows of one cell are bands if the body opens with one,
    and they are unlike the records' keys or several of them head full rows."""
    if len(body) < 3 or body[0].count != 1 or not body[0].cells[0] or body[1].count < 2:
        return None
    first, key = _key(body[0].cells[0]), _key(body[1].cells[0])
    if first != key or not body[1].cells[0]:
        return key.strip()
    if body[0].mark or body[0].is_bold:
        return None
    lone = [at for at, row in enumerate(body) if row.count < 2]
    are_full = {row.count for row in body} == {1, len(body[1].cells)} and body[1].count > 2
    are_apart = min((b - a for a, b in pairwise(lone)), default=0) > 2
    return "" if key == " " and are_full and are_apart else None


def _repeats(cells: Cells, header: Cells) -> bool:
    """Say whether a row says the header again, as on each page of a printed table."""
    return cells[:2] == header[:2] and all(
        a == b for a, b in zip(cells, header, strict=False) if a and b
    )


def _is_alike(record: Cells, below: Sequence[Cells]) -> bool:
    """Say whether each cell of `record` is a figure, or is none, as some in its column `below`."""
    return all(
        any(_is_figure(value) == _is_figure(cell) for value in values)
        for at, cell in enumerate(record)
        if cell and (values := [cells[at] for cells in below if at < len(cells) and cells[at]])
    )


def _weight(
    row: _Plain, rest: Sequence[_Plain], above: Sequence[_Plain] = (), is_joined: bool = False
) -> int:
    """Return the evidence that `row` names the columns of `rest`."""
    if row.mark is not None:
        return STRONG if row.mark else -STRONG
    below = [other.cells for other in rest if other.count > 1 or len(row.cells) == 1]
    below = [cells for cells in below if not _repeats(cells, row.cells)]
    is_bold_name = row.is_bold and max(map(len, row.cells)) <= MAX_LABEL
    bonus = STRONG * (is_bold_name and not all(other.is_bold for other in rest))
    if not above:
        return bonus + weight(row.cells, below, False, is_joined)
    names, *records = (other.cells for other in above)
    records = records or [[""] * len(names)]  # A page may end just under the header.
    is_alike = _is_alike(records[-1], below)
    if below and len(row.cells) == len(below[0]) != len(records[-1]):
        is_alike, bonus = False, bonus + HINT
    bonus += ENOUGH * sum(a == b != "" for a, b in zip(names, row.cells, strict=False))
    return bonus + weight(row.cells, [*records, *below] if is_alike else below, is_alike, is_joined)


def _is_lower(upper: Cells, row: Cells) -> bool:
    """Say whether merged cells of `upper` lie over `row`, as `Part,Size,` does over `,Min,Max`."""
    columns = [*zip(upper, row, strict=False)]
    if any(above == below != "" for above, below in columns):
        return True
    goes_down = any(above and not below for above, below in columns)
    return any(
        above
        and low
        and next_low
        and low != next_low
        and (wide == above or (goes_down and not wide))
        for (above, low), (wide, next_low) in pairwise(columns)
    )


def _is_upper(row: Cells, lower: Cells) -> bool:
    """Say whether `row` has a few names with gaps between them, each over several of `lower`."""
    columns = pairwise(zip(row, lower, strict=False))
    has_gap = any(
        above and low and next_low and not gap for (above, low), (gap, next_low) in columns
    )
    is_figure = any(kind_of(cell) == "number" for cell in row)
    return has_gap and len(row) == len(lower) and not (is_figure or is_lone(row))


def _is_note(rows: Sequence[_Plain]) -> bool:
    """Say whether the first row stands above a fuller one that is more like a header."""
    if len(rows) < 3 or rows[1].count < rows[0].count or _is_lower(rows[0].cells, rows[1].cells):
        return False
    is_sparse = rows[0].count < len(rows[1].cells)
    return is_sparse and 0 <= _weight(rows[0], rows[1:]) < _weight(rows[1], rows[2:]) >= ENOUGH


def _first_full(near: Sequence[_Plain]) -> int:
    """Return the first row that is marked and no title, or that fills most columns."""
    width = sorted(row.count for row in near)[3 * len(near) // 4]
    for at, (cells, count, mark, _) in enumerate(near[:_MAX_PREAMBLE]):
        count += len(cells) == 2 and count == 1 and not cells[0]  # A corner may have no name.
        if count > 1 and (mark or (2 * count > width and len(cells) >= width - 1)):
            return at + (not mark and _is_note(near[at:]))
    return 0


def _header_from(near: Sequence[_Plain], first: int, above: Sequence[_Plain]) -> range:
    """Return the header that has the row `first`, with the rows that merged cells join to it."""
    cells, _, mark, _ = near[first]
    if is_lone(cells) and cells[0] and (len(cells) > 2 or mark):
        return range(0)
    last = first
    for upper, row in pairwise(near[first : min(first + _MAX_HEADER, len(near) - 1)]):
        if is_lone(row.cells) or not (row.mark or _is_lower(upper.cells, row.cells)):
            break
        last += 1
    # Records that share a value look joined too, so none of the rows may be one.
    while _weight(near[last], rest := near[last + 1 :], above, last > first) < ENOUGH or any(
        _weight(row, rest, above, row is not near[first]) < 0 for row in near[first:last]
    ):
        if (last := last - 1) < first:
            return range(0)
    while first and last - first < 2 and _is_upper(near[first - 1].cells, near[first].cells):
        first -= 1
    return range(first, last + 1)


def has_simple_header(rows: Iterable[Row]) -> bool:
    """Say whether a table's first two rows already show that the first alone is its header."""
    near = [*map(_plain, rows)]
    if len(near) < 2 or not near[0].mark or near[0].count < 2:
        return False
    return not (near[1].mark or _is_lower(near[0].cells, near[1].cells))


def layout(rows: Iterable[Row], above: Sequence[Row] = ()) -> Layout:
    """Find a table's header and its bands. What the source marks decides. A row that nothing marks
    is a header only on evidence, since a record repeated above the others would be false context.

    If the rows follow a blank row or a page break, `above` has the names and some last records of
    the table before them, which they may go on with.
    """
    near, earlier = [*map(_plain, islice(rows, SAMPLE))], [*map(_plain, above)]
    if not near:
        return Layout(range(0))
    first = _first_full(near)
    has_figures = earlier and any(map(_is_figure, earlier[-1].cells))
    is_titled = has_figures and first and near[0].count == 1  # Words under it are no odd record.
    header = _header_from(near, first, () if is_titled else earlier)
    if not header and first and near[first - 1].count > 1:  # It may name only some columns.
        is_as_wide = len(near[first - 1].cells) == len(near[first].cells)
        header = _header_from(near, first - 1, earlier) if is_as_wide else header
    is_record = (
        bool(earlier) and not header and _weight(near[first], near[first + 1 :], earlier) < 0
    )
    if is_record and len(earlier) > 1:  # `Revenue,2024` is like its own rows, and not like those.
        is_record = weight(near[first].cells, [row.cells for row in earlier[1:]], True) < 0
    body = [row for row in near[header.stop :] if row.count]
    return Layout(header, is_record, _plain_band(body))


def stacked(
    read: Callable[[int, int], Sequence[Row]], edges: Sequence[int], lone: set[int], header: range
) -> Iterator[tuple[int, range]]:
    """Yield the first row and the header of each table that stands below another in one file.

    `read` gives a slice of the rows that are not blank, and `header` is the first table's. `edges`
    has the index of each row that follows a blank one, and then the number of rows. `lone` has
    those of the rows of one cell, which begin a table if the header follows them again.
    """
    yield 0, header
    gaps = {start: at for at, start in enumerate(edges[:-1])}
    for start in sorted(lone.union(gaps)):
        if start <= header.stop:
            continue
        names = read(header.stop - 1, header.stop) if header else [Row(())]
        if (at := gaps.get(start)) is None:
            is_repeated = read(start + 1, start + 2) == names and start + 2 < edges[-1]
            found = range(1, 2) if is_repeated else None
        else:
            is_one_row = edges[at + 1] == start + 1  # It may be a title, and the table come next.
            if is_one_row and start - 1 in gaps:  # In some files a blank line follows every row.
                continue
            end = min(edges[min(at + 1 + is_one_row, len(gaps))], start + LATER_SAMPLE)
            record, first = read(start - 1, start + 1)
            if _goes_on(names[0], record, first):
                continue
            found = _next_header(read(start, end), [*names, record])
        if found is not None:
            header = range(start + found.start, start + found.stop)
            yield start, header


def _goes_on(names: Row, record: Row, row: Row) -> bool:
    """Say whether `row` is so like the `record` above it that no more rows need be read."""
    before, after = _plain(record), _plain(row)
    if after.mark or after.is_bold or after.count != before.count or after.count < 2:
        return False
    kinds = [*map(kind_of, after.cells)]
    if "number" not in kinds or kinds != [*map(kind_of, before.cells)]:
        return False
    is_new = {*filter(None, after.cells)}.isdisjoint(map(str.strip, names.cells))
    return is_new and weight(after.cells, [before.cells], True) <= -STRONG


def _has_other_columns(rows: Sequence[Row], above: Sequence[Row]) -> bool:
    """Say whether several rows have another width than the names and the record `above`. Empty
    cells at their ends count only if the rows also have other kinds of values."""
    below = [row.cells for row in map(_plain, rows) if row.count > 1]
    names, record = (_plain(row).cells for row in above)
    if len(below) < 3 or not names:
        return False
    if len(names) == len(record) and len(names) not in map(len, below):
        return True
    widths = {max(compress(range(len(cells)), cells), default=0) for cells in (names, record)}
    is_other = widths.isdisjoint(max(compress(range(len(cells)), cells)) for cells in below)
    return is_other and not _is_alike(record, below)


def _next_header(rows: Sequence[Row], above: Sequence[Row]) -> range | None:
    """Return the header of the table that begins with `rows`, which may be empty, or None if they
    go on with the table `above`. A header has records below it, and only titles above."""
    found = layout(rows, above).header
    is_apart = all(is_lone(filled(row.cells)) or len(row.cells) < 2 for row in rows[: found.start])
    if found and is_apart and found.stop < len(rows):
        return found
    return range(0) if _has_other_columns(rows, above) else None
