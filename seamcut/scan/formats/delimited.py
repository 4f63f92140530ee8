"""CSV and TSV: the delimiter, a title above the header, and the tables of one file."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from dataclasses import replace
from functools import partial
from itertools import islice, pairwise

from seamcut.scan import roles
from seamcut.scan.blocks import HEADING
from seamcut.scan.columns import filled, holds_values, is_lower_header, is_upper_header
from seamcut.scan.dialects.controls import control_ranges
from seamcut.scan.formats.delimited_rows import DELIMITERS, DelimitedRows, Syntax, syntax_of
from seamcut.scan.formats.format import Format, FormatError
from seamcut.scan.outline import HORIZON, Block, BlockKind, Outline
from seamcut.scan.table import table_of
from seamcut.text import Range

_DECLARED = re.compile(r'"?sep=([^"\n])"?\n')  # Excel reads and some programs write this.
_NO_DELIMITER = "\x1f"  # For a file of one column.
# How markup, a sentence or a line of many words begins.
_PROSE = re.compile(r"\s*(?!\s)(?:[#<{\[]|[^\n]*[.。]$|(?:[^ \n]+ ){7})", re.M)
_TITLE = re.compile(r'[^"\n]+\n\n+(?=[^\n]+\n[^\n])')  # Its commas are no delimiters.
_SAMPLE_ROWS = 200
_MAX_PREAMBLE = 30  # Rows above a header.
_MAX_TITLE = 200


def _fit(syntax: Syntax, sample: str, at: int) -> float:
    """The share of rows that have the most common number of cells, if that is over one."""
    rows = islice(syntax.rows(sample, at), _SAMPLE_ROWS)
    widths = [len(syntax.cell_ranges(sample, *row)) for row in rows]
    counts = Counter(width for width in widths if width > 1)
    if not counts:
        return 0
    common = max(counts.values())
    # Some programs leave out the empty cells at a row's end, but never a part of the header.
    short = sum(counts.values()) - common if widths[0] == max(widths) else 0
    return (common + 0.9 * short) / len(widths)


def _syntax(text: str, at: int, delimiters: str) -> Syntax:
    """The one that fits the first rows best."""
    sample = text[:HORIZON]
    title = _TITLE.match(sample, at)
    start = title.end() if title else at
    fits = {syntax: _fit(syntax, sample, start) for syntax in map(syntax_of, delimiters)}
    best = max(fits, key=fits.__getitem__)
    if fits[best] < 0.5 and _PROSE.match(sample, at):
        raise FormatError("the rows have no common number of cells", at)
    return best if fits[best] >= 0.2 else syntax_of(_NO_DELIMITER)


def _first_header(syntax: Syntax, text: str, rows: list[Range]) -> range:
    """The indexes of the rows that name the first table's columns: the first row that fills most
    of them, with any upper or lower row of names. It is empty if the file has no header."""
    first_rows = (row for row in rows[: 2 * _MAX_PREAMBLE] if row[0] < HORIZON)
    near = [filled(syntax.cells(text, *row)) for row in first_rows] or [[]]
    counts = [sum(map(bool, cells)) for cells in near]
    width = sorted(counts)[3 * len(counts) // 4]
    # pandas leaves the name of its index empty.
    counts = [
        count + (len(row) == 2 and not row[0]) for count, row in zip(counts, near, strict=True)
    ]
    full = (i for i, count in enumerate(counts[:_MAX_PREAMBLE]) if 2 * count > width and count > 1)
    first = last = next((i for i in full if len(near[i]) >= width - 1), 0)
    if first and holds_values(near[first]):  # The row above may name only some columns.
        is_as_wide = counts[first - 1] > 1 and len(near[first - 1]) == len(near[first])
        first = last = first - (is_as_wide and rows[first - 1][1] + 1 == rows[first][0])
    if holds_values(near[first]):
        return range(0)
    while first and last - first < 2 and is_upper_header(near[first - 1], near[first]):
        first -= 1
    if last + 2 < len(near) and is_lower_header(near[last], near[last + 1]):
        last += 1
    return range(first, last + 1)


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


def _tables(syntax: Syntax, text: str, rows: list[Range], header: range) -> list[tuple[int, range]]:
    """For each table, the index of the first row above it, and those of its header."""
    found, last_gap = [(0, header)], -1
    for index, (above, row) in enumerate(pairwise(rows), 1):
        if row[0] > above[1] + 1:
            # In some files a blank line follows every row.
            is_apart = index > max(found[-1][1].stop, last_gap + 1)
            if is_apart and (later := _next_table(syntax, text, rows, index)):
                found.append((index, range(later, later + 1)))
            last_gap = index
    return found


def _add_preamble(outline: Outline, syntax: Syntax, rows: list[Range]) -> list[Range]:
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
            outline.headings.append((start, end, 1, title))
            has_title = True
        if len(cells) > 1:
            last = cells[-1][1] + text.startswith('"', cells[-1][1])
        hidden += (start, first), (last, end)
    return hidden


def _add_tables(outline: Outline, syntax: Syntax, rows: list[Range], header: range) -> list[Range]:
    """`header` is the first table's. Return what is hidden above the tables and after them."""
    text, hidden = outline.text, []
    tables = _tables(syntax, text, rows, header) if header else [(0, header)]
    for (above, names), (last, _) in pairwise([*tables, (len(rows), header)]):
        first = names.start
        hidden += _add_preamble(outline, syntax, rows[above:first])
        hidden += ((a[1] + 1, b[0] - 1) for a, b in pairwise(rows[max(above - 1, 0) : first + 1]))
        kind = BlockKind(
            "csv", "table", role=roles.TABLE, rows=DelimitedRows(syntax, rows[first:last])
        )
        head_end = rows[names[-1]][1] if names else 0
        outline.blocks.append(Block(rows[first][0], rows[last - 1][1], kind, head_end))
    return [*hidden, (rows[-1][1], len(text))]


def _fill(outline: Outline, at: int, syntax: Syntax, rows: list[Range], header: range) -> None:
    text = outline.text
    quote = syntax.unclosed_quote(text, rows)
    if quote is not None and outline.is_end and syntax.delimiter != "\t":
        raise FormatError("a quote is never closed", quote)
    # Whether a blank row begins a new table shows in the rows after it.
    outline.unclosed = min(rows[-5:][0][0], len(text) if quote is None else quote)
    hidden = _add_tables(outline, syntax, rows, header)
    outline.hide([(at, rows[0][0]), *hidden, *control_ranges(text)])


def _read_on(syntax: Syntax, head: str, outline: Outline, at: int) -> None:
    """A stream's later round, which begins with `head` or with the header of a later table."""
    rows = [*syntax.rows(outline.text, at)]
    size = len(head) if outline.text.startswith(head) else 1
    _fill(outline, at, syntax, rows, range(bisect_left(rows, (size,))))


def _read(outline: Outline, at: int) -> None:
    text = outline.text
    declared = _DECLARED.match(text, at)
    start, delimiters = (declared.end(), declared[1]) if declared else (at, DELIMITERS)
    syntax = _syntax(text, start, delimiters)
    if rows := [*syntax.rows(text, start)]:
        header = _first_header(syntax, text, rows)
        head = text[rows[header[0]][0] : rows[header[-1]][1]] if header else ""
        outline.origin.format = replace(FORMAT, read=partial(_read_on, syntax, head))
        _fill(outline, at, syntax, rows, header)


def _history(outline: Outline, near: int, until: int) -> str:
    """The header of the table at `near`, and the rows from there."""
    text = outline.text
    tables = [block for block in outline.blocks if block.kind is not HEADING]
    if not tables:  # Only blank rows have come so far.
        return ""
    block = tables[max(bisect_right(tables, near, key=lambda table: table.start) - 1, 0)]
    # A few rows more, so that a table which begins at `near` follows one of several rows.
    start = table_of(outline, block).row_above(near, 3)
    if start <= block.head_end + 1:
        head, start = "", block.start
    else:
        head = text[block.start : block.head_end + 1] if block.head_end else ""
    line = text.rfind("\n", 0, near)
    if block is tables[-1] and line > block.end:  # A sheet may end in a million blank rows.
        return f"{head}{text[start : block.end]}\n{text[line:until]}"
    return head + text[start:until]


FORMAT = Format("csv tsv tab", _read, name="CSV", is_like_markdown=False, history=_history)
