"""Find the pairs in a table's rows."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from seamcut.scan import Block, Outline
from seamcut.scan.markup.placeholders import has_placeholders
from seamcut.shapes.qa.asking import REACH, Prompt, cell_question, is_question, plain
from seamcut.shapes.qa.columns import Columns
from seamcut.tables.cells import filled
from seamcut.tables.html import slots
from seamcut.text import lazy_pattern

Row = tuple[int, int, list[str]]  # Its start, its end and its cells.

_LINE_BREAK = lazy_pattern(r"<br ?/?>", re.I)
_ESCAPE = lazy_pattern(r"\\[*_<\[`]|&amp;")  # A converter wrote it, so the cell is not as typed.


def _other_cells(header: list[str], cells: list[str], used: tuple[int, int]) -> str:
    """Return a line for each cell outside the `used` columns, with its column's name."""
    lines = (
        f"{name}: {cell}" if name else cell
        for at, (name, cell) in enumerate(zip(header, cells, strict=True))
        if at not in used and cell
    )
    return "\n".join(lines)


def _under_header(
    rows: list[Row], used: tuple[int, int], glue: str, is_typed: bool
) -> Iterator[Prompt]:
    """Yield a prompt for each row. The `used` columns hold the question and the answer.

    `glue` rejoins an answer that the table's own delimiter has split.
    """
    (start, end, header), *body = rows
    yield Prompt(start, end, "", answer="")
    question, answer = used
    for start, end, cells in body:
        cells = cells + [""] * (len(header) - len(cells))
        split = slice(answer, answer + 1 + len(cells) - len(header))
        cells[split] = [glue.join(filter(None, cells[split]))]
        asked = _LINE_BREAK.sub(" ", cells[question])
        if len(asked) <= REACH:  # A longer one is no question, and its row stays text.
            yield Prompt(
                start,
                end,
                cell_question(asked, is_typed and not _ESCAPE.search(asked)),
                answer=_LINE_BREAK.sub("\n", cells[answer]),
                notes=_LINE_BREAK.sub("\n", _other_cells(header, cells, used)),
            )


def _asking(rows: list[Row], glue: str) -> Iterator[Prompt]:
    """Yield the rows of a table of two columns if most of them ask, whatever its header says."""
    if len(rows[0][2]) != 2 or any(cells and len(cells[0]) > REACH for _, _, cells in rows):
        return
    asks = [bool(cells) and is_question(plain(cells[0])) for _, _, cells in rows]
    if 2 * sum(asks[1:]) >= len(rows):
        for start, end, cells in rows if asks[0] else rows[1:]:
            question, *rest = cells or [""]
            answer = _LINE_BREAK.sub("\n", glue.join(rest))
            yield Prompt(start, end, cell_question(question, False), answer=answer)


def _rows(text: str, table: Block) -> list[Row]:
    """Return the rows with their cells as written. A merged cell is in each that it covers."""
    reader = table.kind.rows
    ranges = [*reader.row_ranges(text, table)]
    if reader.merges_cells:
        grid = [[cell[2] if cell else "" for cell in row] for row in slots(text, ranges)]
    else:
        grid = [[*row.cells] for row in reader.read(text, table, ranges)]
    if reader.is_delimited:  # A row takes in the empty ones below it, such as ",,".
        ranges = [*pairwise([*(start for start, _ in ranges), table.end])]
    else:
        grid = [[cell.replace("\\|", "|") for cell in cells] for cells in grid]
    is_filled = has_placeholders(text, table)
    grid = [filled(cells) if is_filled else [*map(str.strip, cells)] for cells in grid]
    return [(*row, cells) for row, cells in zip(ranges, grid, strict=True)]


def _marks(outline: Outline, table: Block, columns: Columns) -> Iterator[Prompt]:
    from seamcut.tables.header import layout

    text, reader = outline.text, table.kind.rows
    rows, glue = _rows(text, table), ", " if reader.is_delimited else " | "
    near = [*reader.read(text, table, reader.sample(text, table))]
    # Where nothing else shows a header, the names of the two columns mark one.
    marked = (row._replace(mark=True) if columns.among(row.cells) else row for row in near)
    for at in layout(near).header or layout(marked).header:
        if used := columns.among(rows[at][2]):
            yield from _under_header(rows[at:], used, glue, not reader.merges_cells)
            return
    if rows:
        yield from _asking(rows, glue)


def table_marks(outline: Outline, columns: Columns) -> Iterator[Prompt]:
    for block in outline.blocks:
        if block.kind.content_type == "table":
            yield from _marks(outline, block, columns)
