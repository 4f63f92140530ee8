"""A table that runs on after a page break, where converters begin a new one with no header."""

from __future__ import annotations

import re
from bisect import bisect_left
from itertools import islice

from seamcut.scan.blocks import TABLE
from seamcut.scan.columns import column_names, filled, holds_values
from seamcut.scan.dialect import Dialect
from seamcut.scan.outline import Block, Outline
from seamcut.scan.table import TableRow, table_of
from seamcut.scan.titles import plain_title

_REACH = 2000  # Of the footers, headers and marks between the two parts.
# A line that may stand between them: "Table 2 (continued)", or a page number.
_BETWEEN = re.compile(
    r"[^\n|#]{0,120}(?i:continu|\bcont[.'’]|продолжение|окончание|fortsetzung|续|続き)[^\n|]{0,120}$"
    r"|[-– ]*[0-9]{1,4}[-– ]*$",
    re.M,
)
_ROWS = re.compile(r"\|[^\n]*\|(?:[ \t]*\n\|[^\n]*\|)*(?=[ \t]*$)", re.M)
# A row of bold cells, or one that begins with `<th>`.
_MARKED_AS_HEADER = re.compile(r"(?:\|(?: *(?:\*\*[^|\n]+\*\* *)?\|)+$)|<tr[^<>]*>\s*<th", re.M)


def _words(outline: Outline, block: Block, row: TableRow) -> list[str]:
    return filled([plain_title(cell.strip()) for cell in table_of(outline, block).texts(row)])


def _names(outline: Outline, block: Block) -> tuple[str, ...]:
    if block in outline.continued:
        return outline.continued[block]
    rows = table_of(outline, block).rows_in(*outline.head_of(block))
    names = column_names([_words(outline, block, row) for row in rows])
    return () if holds_values(names) else tuple(names)


def _table_at(outline: Outline, at: int) -> Block | None:
    """The table that begins at `at`. Rows with no line of dashes are not yet a block."""
    if block := outline.block_holding(at):
        return block if block.kind.content_type == "table" and block.start == at else None
    rows = _ROWS.match(outline.text, at) if outline.text[at - 1 : at] in "\n" else None
    return Block(*rows.span(), TABLE) if rows and not outline.blocks_in(*rows.span()) else None


def _on_next_page(outline: Outline, table: Block) -> Block | None:
    """The table that follows with only a page break between, and perhaps "(continued)"."""
    limit = min(table.end + _REACH, len(outline.text))
    at = outline.first_visible(table.end, limit)
    while between := _BETWEEN.match(outline.text, at, limit):
        at = outline.first_visible(between.end(), limit)
    edges = outline.page_edges
    is_broken = bisect_left(edges, (table.end,)) < bisect_left(edges, (at,))
    return _table_at(outline, at) if is_broken and at < limit else None


def _goes_on(outline: Outline, earlier: Block, later: Block, names: tuple[str, ...]) -> bool:
    """It does if it has as many columns, and its first row is like the others and no header."""
    rows = [*islice(table_of(outline, later).rows_in(later.start, later.end), 2)]
    if not (rows and any(names)) or len(rows[0].cells) != len(names):
        return False
    first, *second = (_words(outline, later, row) for row in rows)
    repeated = sum(bool(a) and a.lower() == b.lower() for a, b in zip(first, names, strict=True))
    is_marked = any(first) and _MARKED_AS_HEADER.match(outline.text, rows[0].start, rows[0].end)
    if 2 * repeated >= len(names) or is_marked:
        return False
    *_, last = table_of(outline, earlier).rows_in(earlier.end - _REACH, earlier.end)
    others = _words(outline, earlier, last), *second
    return holds_values(first) or not any(first) or not any(map(holds_values, others))


def _lend_headers(outline: Outline, _: list[int]) -> None:
    origin = outline.origin
    if origin.gaps_are_pages or not (outline.page_edges or origin.continued):
        return
    for start, names in origin.continued:
        if block := _table_at(outline, start):
            outline.continued[block] = names
    tables = {block for block in outline.blocks if block.kind.content_type == "table"}
    for table in sorted(tables | {*outline.continued}, key=lambda block: block.start):
        while (later := _on_next_page(outline, table)) and later.start >= origin.offset:
            names = _names(outline, table)
            if not _goes_on(outline, table, later, names):
                break
            outline.continued[later], table = names, later
            if later in tables:
                break
    if new := [block for block in outline.continued if block not in tables]:
        outline.set_blocks(sorted(outline.blocks + new, key=lambda block: block.start))


def lent_headers(
    outline: Outline, until: int, dropped: int
) -> tuple[tuple[int, tuple[str, ...]], ...]:
    """The lent names that a stream's next round needs, by where their tables will start."""
    near = (item for item in outline.continued.items() if item[0].end > dropped)
    return tuple((max(b.start - dropped, 0), names) for b, names in near if b.start < until)


DIALECT = Dialect(
    example="| Pier | Boats |\n|---|---|\n| Oban | 4 |\n\n<!-- page break -->\n\n| Mull | 2 |",
    nests=False,
    reach=2 * _REACH,
    finish=_lend_headers,
)
