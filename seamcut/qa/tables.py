"""The pairs in a table's rows."""

from __future__ import annotations

import re
from collections.abc import Iterator

from seamcut.qa.columns import Columns
from seamcut.qa.questions import REACH, Mark, cell_question, is_question, plain
from seamcut.scan import Block, Outline
from seamcut.scan.blocks import TABLE
from seamcut.scan.rows import Row

_HEADER_ROWS = 10  # A converter takes a sheet's title for its header, and the real one comes later.
_LINE_BREAK = re.compile(r"<br ?/?>", re.I)
_ESCAPE = re.compile(r"\\[*_<\[`]|&amp;")  # A converter wrote it, so the cell is not as typed.
_PLACEHOLDER = re.compile(r"NaN|nan|Unnamed: \d+")


def _other_cells(header: list[str], cells: list[str], used: tuple[int, int]) -> str:
    """A line for each, with its column's name."""
    lines = (
        f"{name}: {cell}" if name and not _PLACEHOLDER.fullmatch(name) else cell
        for at, (name, cell) in enumerate(zip(header, cells, strict=True))
        if at not in used and cell and not _PLACEHOLDER.fullmatch(cell)
    )
    return "\n".join(lines)


def _under_header(
    rows: list[Row], used: tuple[int, int], glue: str, is_typed: bool
) -> Iterator[Mark]:
    """Mark each row under a header whose `used` columns hold the question and the answer.

    `glue` rejoins an answer that the table's own delimiter has split.
    """
    (start, end, header), *body = rows
    yield Mark(start, end, "", answer="")
    question, answer = used
    for start, end, cells in body:
        cells = cells + [""] * (len(header) - len(cells))
        split = slice(answer, answer + 1 + len(cells) - len(header))
        cells[split] = [glue.join(filter(None, cells[split]))]
        asked = _LINE_BREAK.sub(" ", cells[question])
        if len(asked) <= REACH:  # A longer one is no question, and its row stays text.
            yield Mark(
                start,
                end,
                cell_question(asked, is_typed and not _ESCAPE.search(asked)),
                answer=_LINE_BREAK.sub("\n", cells[answer]),
                notes=_LINE_BREAK.sub("\n", _other_cells(header, cells, used)),
            )


def _asking(rows: list[Row], glue: str) -> Iterator[Mark]:
    """A table of two columns holds pairs if most of its rows ask, whatever its header says."""
    if len(rows[0][2]) != 2 or any(cells and len(cells[0]) > REACH for _, _, cells in rows):
        return
    asks = [bool(cells) and is_question(plain(cells[0])) for _, _, cells in rows]
    if 2 * sum(asks[1:]) >= len(rows):
        for start, end, cells in rows if asks[0] else rows[1:]:
            question, *rest = cells or [""]
            answer = _LINE_BREAK.sub("\n", glue.join(rest))
            yield Mark(start, end, cell_question(question, False), answer=answer)


def _marks(outline: Outline, table: Block, columns: Columns) -> Iterator[Mark]:
    rows = table.kind.rows.cells(outline.text, table)
    is_csv = table.kind.rows.is_delimited
    is_html = not is_csv and table.kind is not TABLE
    rows = [
        (start, end, [(cell if is_csv else cell.replace("\\|", "|")).strip() for cell in cells])
        for start, end, cells in rows
    ]
    if is_csv:  # A row takes in the empty ones below it, such as ",,".
        ends = [*(start for start, _, _ in rows[1:]), table.end]
        rows = [(start, end, cells) for (start, _, cells), end in zip(rows, ends, strict=False)]
    glue = ", " if is_csv else " | "
    for at, (_, _, header) in enumerate(rows[: min(_HEADER_ROWS, len(rows) - 1)]):
        if used := columns.among(header):
            # A merged cell would shift the others into the wrong columns.
            if not (is_html and any(len(cells) != len(header) for _, _, cells in rows[at:])):
                yield from _under_header(rows[at:], used, glue, not is_html)
            return
        if all(cell and not _PLACEHOLDER.fullmatch(cell) for cell in header):
            break  # A full row is no title.
    if rows and not (is_html and any(len(cells) != 2 for _, _, cells in rows)):
        yield from _asking(rows, glue)


def table_marks(outline: Outline, columns: Columns) -> Iterator[Mark]:
    for block in outline.blocks:
        if block.kind.content_type == "table":
            yield from _marks(outline, block, columns)
