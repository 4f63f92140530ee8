"""Read the tables that the author tagged."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from seamcut.read.pdf.grid import MAX_CELL, Columns, table_of, text_of
from seamcut.read.pdf.lines import by_left, phrases
from seamcut.read.pdf.model import Run, Table

Row = dict[int, list[Run]]  # By column.


def _as_one(runs: list[Run]) -> Run:
    left, right = min(map(by_left, runs)), max(run.right for run in runs)
    return replace(runs[0], text=text_of(phrases(runs)), left=left, right=right)


def _table(rows: list[Row], sizes: set[int], runs: list[Run]) -> Table | None:
    """Return the table if each cell lies where its tag says. Where cells are merged, rows differ
    in length, and then only their places on the page give the columns."""
    lines = [[_as_one(row[at]) for at in sorted(row)] for row in rows]
    if max(map(len, lines)) < 2 or max(len(cell.text) for cell in chain(*lines)) > MAX_CELL:
        return None
    if len(sizes) > 1:
        columns = Columns([line for line in lines if len(line) > 1])
        texts = [
            [" ".join(run.text for run in cell) for cell in columns.cells(line)] for line in lines
        ]
        return table_of(texts, runs, columns.spans)
    places = range(max(sizes))
    texts = [[""] * len(places) for _ in rows]
    held: list[list[Run]] = [[] for _ in places]
    for text, row, line in zip(texts, rows, lines, strict=True):
        for at, cell in zip(sorted(row), line, strict=True):
            text[at] = cell.text
            held[at].append(cell)
    spans = [(min(map(by_left, c)), max(r.right for r in c)) if c else (0.0, 0.0) for c in held]
    return table_of(texts, runs, spans)


def tagged_tables(runs: list[Run], are_even: bool) -> Iterator[tuple[Table, list[Run]]]:
    """Yield each table with its runs: those whose rows are all as long, or else the others."""
    tables: dict[int, list[Run]] = defaultdict(list)
    for run in runs:
        if run.tag and run.tag.cell:
            tables[run.tag.cell[0]].append(run)
    for held in tables.values():
        rows: dict[int, Row] = defaultdict(lambda: defaultdict(list))
        sizes = set()
        for run in held:
            _, row, column, size = run.tag.cell  # type: ignore[union-attr,misc]
            rows[row][column].append(run)
            sizes.add(size)
        is_wanted = len(rows) > 1 and (len(sizes) == 1) == are_even
        if is_wanted and (table := _table([*rows.values()], sizes, held)):
            yield table, held
