"""Write a piece of a table so that it renders on its own, under one row of names."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from seamcut.describe.seen_table import SeenTable
from seamcut.scan.inline import without_padding
from seamcut.tables.cells import column_names, is_lone
from seamcut.tables.gfm import written
from seamcut.text import Range, lazy_pattern

_LINE_END = lazy_pattern(r"\s*[\n\r]\s*")


class _Piece(NamedTuple):
    titles: list[str]  # A caption, and the rows of one cell above the names.
    names: list[str]
    rows: list[list[str]]


def _on_one_line(cell: str) -> str:
    if "\n" in cell or "\r" in cell:
        cell = _LINE_END.sub(" ", cell)
    return without_padding(cell) if "  " in cell else cell


def _read(seen: SeenTable, start: int, end: int) -> _Piece:
    """Read the rows in a range. Words that are in no cell are a title, or else a row."""
    titles: list[str] = []
    header: list[list[str]] = []
    rows: list[list[str]] = []
    said: set[Range] = set()
    at = start

    def take_strays(until: int) -> None:
        if strays := _on_one_line(seen.outside_cells(at, until)):
            if rows:
                rows.append([strays])
            else:
                titles.append(strays)

    for row in seen.table.rows_in(start, end):
        first, last = max(row.start, start), min(row.end, end)
        take_strays(last)
        cells = [*map(_on_one_line, seen.cells(row, first, last, said))]
        if any(cells):
            (header if row.start < seen.body_start else rows).append(cells)
        at = last
    take_strays(end)
    titles += ["".join(row) for row in header[:-1] if is_lone(row)]
    return _Piece(titles, column_names(header), rows)


def _head(seen: SeenTable, start: int) -> _Piece:
    """Return the titles, the names and the band that stand above a later piece."""
    titles, names, _ = _read(seen, *seen.head_range)
    titles = [] if seen.is_title_replaced(start) else titles
    bands = [[_on_one_line(label)] for label in seen.band(start)]
    return _Piece(titles, [*seen.lent] or names, bands)


def _text(piece: _Piece, margin: str) -> str:
    titles, names, rows = piece
    if not names and len(rows) == 1 and len(cells := [*filter(None, rows[0])]) == 1:
        return "\n\n".join(titles + cells)  # A long cell that is cut reads better as prose.
    if rows and not names:  # The later piece of a row then needs no cells to keep its columns.
        empty = min(next(at for at, cell in enumerate(row) if cell) for row in rows)
        rows = [row[empty:] for row in rows]
    return "\n\n".join([*titles, *([written(names, rows, margin)] if names or rows else [])])


def rendered(seen: SeenTable, start: int, end: int, is_modest: Callable[[str], bool]) -> str:
    """Return the rows in a range as a table. A later piece repeats the header if that `is_modest`,
    and else has an empty one."""
    piece = _read(seen, start, end)
    if piece.rows and start >= seen.body_start:
        head = _head(seen, start)
        for kept in (head, head._replace(titles=[])):
            if is_modest(_text(kept, "")):
                piece = _Piece(kept.titles + piece.titles, kept.names, kept.rows + piece.rows)
                break
    is_cut = any(map(seen.table.row_split_by, (start, end)))
    if is_cut and not (piece.names and piece.rows):
        # An empty header and dashes would swell the piece of a wide row, and show nothing.
        lines = (" | ".join(filter(None, row)) for row in (piece.titles, piece.names, *piece.rows))
        return "\n\n".join(filter(None, lines))
    return _text(piece, seen.margin(start))
