"""CSV and TSV: the delimiter, a title above the header, and the tables of one file."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import islice, pairwise

from seamcut.scan import roles
from seamcut.scan.blocks import HEADING
from seamcut.scan.columns import filled, holds_values
from seamcut.scan.dialects.controls import control_ranges
from seamcut.scan.formats.delimited_rows import DelimitedRows, Syntax, syntax_of
from seamcut.scan.formats.format import Format, FormatError
from seamcut.scan.outline import HORIZON, Block, BlockKind, Outline
from seamcut.scan.table import table_of
from seamcut.text import Range

_DELIMITERS = "\t;|,"  # Of two that fit as well, the earlier is the less likely to be in a value.
_DECLARED = re.compile(r'"?sep=([^"\n])"?\n')  # Excel reads and some programs write this.
_NO_DELIMITER = "\x1f"  # For a file of one column.
_PROSE = re.compile(r"\s*(?:[#<{\[]|[^\n]*[.。]$|(?:[^ \n]+ ){7})", re.M)
_SAMPLE_ROWS = 200
_MAX_PREAMBLE = 30  # Rows above a header.
_MAX_TITLE = 200


def _fit(syntax: Syntax, sample: str, at: int) -> tuple[float, int]:
    """The share of rows that have the most common number of cells, if that is over one."""
    rows = islice(syntax.rows(sample, at), _SAMPLE_ROWS)
    widths = [len(syntax.cell_ranges(sample, *row)) for row in rows]
    counts = Counter(width for width in widths if width > 1)
    if not counts:
        return 0, 1
    width = max(counts, key=lambda width: (counts[width], width))
    # Some programs leave out the empty cells at a row's end, but never a part of the header.
    header = max(widths[:_MAX_PREAMBLE])
    is_ragged = widths[0] == header == max(widths)
    short = sum(counts.values()) - counts[width] if is_ragged else 0
    return (counts[width] + 0.9 * short) / len(widths), header if is_ragged else width


def _delimiter(text: str, at: int, candidates: str) -> tuple[Syntax, int]:
    """The syntax that fits the first rows best, and how many columns they have."""
    sample = text[:HORIZON]
    fits = {syntax: _fit(syntax, sample, at) for syntax in map(syntax_of, candidates)}
    best = max(fits, key=lambda syntax: fits[syntax][0])
    share, width = fits[best]
    if share < 0.5 and _PROSE.match(sample, at):
        raise FormatError("the rows have no common number of cells", at)
    return (best, width) if share >= 0.2 else (syntax_of(_NO_DELIMITER), 1)


def _header_index(syntax: Syntax, text: str, rows: list[Range], width: int) -> int:
    """The first row that fills most columns, or the first that is no title if it is as wide."""
    for index, row in enumerate(rows[:_MAX_PREAMBLE]):
        cells = syntax.cells(text, *row)
        count = sum(bool(cell.strip()) for cell in cells)
        is_index = count == 1 and len(cells) == 2 and not cells[0]  # pandas names no index.
        if is_index or (2 * count > width and len(cells) >= width - 1 and count >= min(width, 2)):
            return index
    return 0


def _next_table(syntax: Syntax, text: str, rows: list[Range], first: int) -> int | None:
    """If the rows from `first`, under a blank row, are a new table, the index of its header."""
    near = [filled(syntax.cells(text, *row)) for row in rows[first - 1 : first + 3]]
    above, *near = near
    header = int(sum(map(bool, near[0])) == 1)
    if len(near) < header + 2 or sum(map(bool, near[header])) < 2 or holds_values(near[header]):
        return None
    names, values = near[header : header + 2]
    has_other_width = len(names) == len(values) != len(above)
    is_over_values = holds_values(values) and all(
        b for a, b in zip(values, names, strict=False) if a
    )
    return first + header if has_other_width or is_over_values else None


def _tables(syntax: Syntax, text: str, rows: list[Range], header: int) -> list[tuple[int, int]]:
    """For each table, the index of the first row above it and that of its header."""
    found, last_gap = [(0, header)], -1
    for index, (above, row) in enumerate(pairwise(rows), 1):
        if row[0] > above[1] + 1:
            # In some files a blank line follows every row.
            is_apart = index > max(found[-1][1], last_gap) + 1
            if is_apart and (later := _next_table(syntax, text, rows, index)):
                found.append((index, later))
            last_gap = index
    return found


def _add_preamble(outline: Outline, syntax: Syntax, rows: list[Range], level: int) -> list[Range]:
    """The first row of one cell is a title. Return the empty cells, which nobody sees."""
    text, has_title = outline.text, False
    hidden: list[Range] = []
    for start, end in rows:
        cells = [
            cell for cell in syntax.cell_ranges(text, start, end) if text[slice(*cell)].strip()
        ]
        first, last = (cells[0][0], cells[-1][1]) if len(cells) == 1 else (start, end)
        if len(cells) == 1 and not has_title and last - first <= _MAX_TITLE:
            title = "".join(syntax.cells(text, start, end)).strip().removeprefix("# ")
            outline.blocks.append(Block(start, end, HEADING))
            outline.headings.append((start, end, level, title))
            has_title = True
        if len(cells) > 1:
            last = cells[-1][1] + text.startswith('"', cells[-1][1])
        hidden += (start, first), (last, end)
    return hidden


def _fill(outline: Outline, syntax: Syntax, rows: list[Range], header: int | None) -> list[Range]:
    """`header` is the index of the first table's, or None if it has none."""
    text, hidden = outline.text, []
    tables = [(0, 0)] if header is None else _tables(syntax, text, rows, header)
    for (above, first), (last, _) in pairwise([*tables, (len(rows), 0)]):
        hidden += _add_preamble(outline, syntax, rows[above:first], 1)
        kind = BlockKind(
            "csv", "table", role=roles.TABLE, rows=DelimitedRows(syntax, rows[first:last])
        )
        head_end = 0 if header is None else rows[first][1]
        outline.blocks.append(Block(rows[first][0], rows[last - 1][1], kind, head_end))
        gaps = pairwise([*rows[max(above - 1, 0) : first + 1]])
        hidden += ((a[1] + 1, b[0] - 1) for a, b in gaps)
    return [*hidden, (rows[-1][1], len(text))]


def _read_rows(
    outline: Outline, syntax: Syntax, rows: list[Range], header: int | None, hidden: list[Range]
) -> None:
    text = outline.text
    quote = syntax.unclosed_quote(text, rows)
    if quote is not None and outline.is_end and syntax.delimiter != "\t":
        raise FormatError("a quote is never closed", quote)
    # Whether a blank row begins a new table shows in the rows after it.
    outline.unclosed = min(rows[-5:][0][0], len(text) if quote is None else quote)
    outline.hide([*hidden, *_fill(outline, syntax, rows, header), *control_ranges(text)])


def _read_on(syntax: Syntax, has_header: bool, outline: Outline, at: int) -> None:
    rows = [*syntax.rows(outline.text, at)]
    _read_rows(outline, syntax, rows, 0 if has_header else None, [])


def _read(outline: Outline, at: int) -> None:
    text = outline.text
    declared = _DECLARED.match(text, at)
    start, candidates = (declared.end(), declared[1]) if declared else (at, _DELIMITERS)
    syntax, width = _delimiter(text, start, candidates)
    if not (rows := [*syntax.rows(text, start)]):
        return
    header = _header_index(syntax, text, rows, width)
    has_header = not holds_values(syntax.cells(text, *rows[header]))
    outline.origin.format = replace(FORMAT, read=partial(_read_on, syntax, has_header))
    _read_rows(outline, syntax, rows, header if has_header else None, [(at, rows[0][0])])


def _history(outline: Outline, near: int, until: int) -> str:
    """The header of the table at `near`, and the rows from there."""
    tables = [block for block in outline.blocks if block.kind is not HEADING]
    block = tables[max(bisect_right(tables, near, key=lambda table: table.start) - 1, 0)]
    # A few rows more, so that a table which begins at `near` follows one of several rows.
    start = table_of(outline, block).row_above(near, 3)
    if start <= block.head_end + 1:
        return outline.text[block.start : until]
    head = outline.text[block.start : block.head_end + 1] if block.head_end else ""
    return head + outline.text[start:until]


FORMAT = Format("csv tsv tab", _read, name="CSV", is_like_markdown=False, history=_history)
