"""Find the delimiter of a CSV or TSV file, its tables, and the titles above them."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import Counter
from functools import partial
from itertools import islice, pairwise

from seamcut.scan import roles
from seamcut.scan.blocks import HEADING
from seamcut.scan.dialects.controls import control_ranges
from seamcut.scan.facts import HORIZON
from seamcut.scan.formats.format import Format, FormatError
from seamcut.scan.outline import Block, BlockKind, Outline
from seamcut.tables.cells import SAMPLE, Row
from seamcut.tables.delimited import DELIMITERS, DelimitedRows, Syntax, syntax_of
from seamcut.tables.header import LATER_SAMPLE, layout, stacked
from seamcut.text import Range, lazy_pattern

_DECLARED = lazy_pattern(r'"?sep=([^"\n])"?\n')  # Excel reads and some programs write this.
_NO_DELIMITER = "\x1f"  # For a file of one column.
# How markup, a sentence or a line of many words begins.
_PROSE = lazy_pattern(r"\s*(?!\s)(?:[#<{\[]|[^\n]*[.。]$|(?:[^ \n]+ ){7})", re.M)
_TITLE = lazy_pattern(r'[^"\n]+\n\n+(?=[^\n]+\n[^\n])')  # Its commas are no delimiters.
_SAMPLE_ROWS = 200
_MAX_TITLE = 200


def _fit(syntax: Syntax, sample: str, at: int) -> float:
    """Return the share of rows that have the most common number of cells, if that is over one."""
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
    """Return the syntax that fits the first rows best."""
    sample = text[:HORIZON]
    title = _TITLE.match(sample, at)
    start = title.end() if title else at
    fits = {syntax: _fit(syntax, sample, start) for syntax in map(syntax_of, delimiters)}
    best = max(fits, key=fits.__getitem__)
    if fits[best] < 0.5 and _PROSE.match(sample, at):
        raise FormatError("the rows have no common number of cells", at)
    return best if fits[best] >= 0.2 else syntax_of(_NO_DELIMITER)


def _add_preamble(outline: Outline, syntax: Syntax, rows: list[Range]) -> list[Range]:
    """Add the first row of one cell as a heading, and return the empty cells to hide."""
    text, has_title = outline.text, False
    hidden: list[Range] = []
    for start, end in rows:
        cells = [(a, b) for a, b in syntax.cell_ranges(text, start, end) if text[a:b].strip()]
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
    """Add the tables, given the first one's `header`. Return what to hide around them."""
    text, hidden = outline.text, []
    gaps = [at for at, (above, row) in enumerate(pairwise(rows), 1) if row[0] > above[1] + 1]
    if gaps and gaps[-1] + LATER_SAMPLE > len(rows):  # Later rows may show that it begins a table.
        outline.unclosed = min(outline.unclosed, rows[max(gaps[-2:][0], gaps[-1] - 1) - 1][0])

    def read(first: int, last: int) -> list[Row]:
        return [Row(syntax.cells(text, *row)) for row in rows[first:last]]

    is_lone, is_wide = syntax.one_cell.fullmatch, syntax.delimiter != _NO_DELIMITER
    lone = {at for at, row in enumerate(rows) if is_wide and is_lone(text, *row)}
    tables = stacked(read, [*gaps, len(rows)], lone, header)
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
    outline.unclosed = min(rows[-5:][0][0], len(text) if quote is None else quote)
    hidden = _add_tables(outline, syntax, rows, header)
    outline.hide([(at, rows[0][0]), *hidden, *control_ranges(text)])


def _read_on(syntax: Syntax, header_rows: int, outline: Outline, at: int) -> None:
    """Read a stream's later round, which begins with the header of the table that it is in."""
    _fill(outline, at, syntax, [*syntax.rows(outline.text, at)], range(header_rows))


def _read(outline: Outline, at: int) -> None:
    text = outline.text
    declared = _DECLARED.match(text, at)
    start, delimiters = (declared.end(), declared[1]) if declared else (at, DELIMITERS)
    syntax = _syntax(text, start, delimiters)
    if rows := [*syntax.rows(text, start)]:
        near = [row for row in rows[:SAMPLE] if row[0] < HORIZON]
        header = layout(Row(syntax.cells(text, *row)) for row in near).header
        _fill(outline, at, syntax, rows, header)


def _history(outline: Outline, near: int, until: int) -> str:
    """Return the first rows of the table at `near`, its band there, and the rows from there."""
    text = outline.text
    tables = [block for block in outline.blocks if block.kind is not HEADING]
    if not tables:  # Only blank rows have come so far.
        return ""
    block = tables[max(bisect_right(tables, near, key=lambda table: table.start) - 1, 0)]
    table, rows = outline.table(block), block.kind.rows
    assert isinstance(rows, DelimitedRows), "a file has only headings and tables"
    # A few rows more, so that a table which begins at `near` follows one of several rows.
    start = table.row_above(near, 3)
    first = table.rows[: len(rows.sample(text, block)) + 1]  # The last shows where the sample ends.
    kept = sorted({row for row in (*first, table.band_above(start)[0]) if row[0] < row[1] < start})
    head = "".join(text[first:last] + "\n" for first, last in kept)
    header_rows = sum(end <= block.head_end for _, end in table.rows[:SAMPLE])
    outline.resume.read_on = partial(_read_on, rows.syntax, header_rows)
    line = text.rfind("\n", 0, near)
    if block is tables[-1] and line > block.end:  # A sheet may end in a million blank rows.
        return f"{head}{text[start : block.end]}\n{text[line:until]}"
    return head + text[start:until]


FORMAT = Format(_read, name="CSV", is_like_markdown=False, history=_history)
