"""Lend a table's header to the part of it that a converter begins anew after a page break."""

from __future__ import annotations

import re

from seamcut.scan.blocks import TABLE
from seamcut.scan.outline import Block, Outline
from seamcut.scan.titles import plain_title
from seamcut.tables.cells import Row, column_names, filled
from seamcut.text import lazy_pattern

_REACH = 2000  # Of the footers, headers and marks between the two parts. A stream keeps twice that.
# A line that may stand between them: "Table 2 (continued)", or a page number.
_BETWEEN = lazy_pattern(
    r"[^\n|#]{0,120}(?i:continu|\bcont[.'’]|продолжение|окончание|fortsetzung|续|続き)[^\n|]{0,120}$"
    r"|[-– ]*[0-9]{1,4}[-– ]*$",
    re.M,
)
_ROWS = lazy_pattern(r"\|[^\n]*\|(?:[ \t]*\n\|[^\n]*\|)*(?=[ \t]*$)", re.M)


def _rows(outline: Outline, block: Block, start: int, end: int) -> list[Row]:
    rows = [row[:2] for row in outline.table(block).rows_in(start, end)]
    return [*block.kind.rows.read(outline.text, block, rows)]


def _names(outline: Outline, block: Block) -> tuple[str, ...]:
    if block in outline.continued:
        return outline.continued[block]
    header = _rows(outline, block, *outline.head_of(block))
    return tuple(column_names([filled([*map(plain_title, row.cells)]) for row in header]))


def _table_at(outline: Outline, at: int) -> Block | None:
    """Return the table that begins at `at`, making a block of rows that have no line of dashes."""
    if block := outline.block_holding(at):
        return block if block.kind.content_type == "table" and block.start == at else None
    rows = _ROWS.match(outline.text, at) if outline.text[at - 1 : at] in "\n" else None
    return Block(*rows.span(), TABLE) if rows and not outline.blocks_in(*rows.span()) else None


def _on_next_page(outline: Outline, table: Block) -> Block | None:
    """Return the table that follows with only a page break between, and perhaps "(continued)"."""
    limit = min(table.end + _REACH, len(outline.text))
    at = outline.first_visible(table.end, limit)
    while between := _BETWEEN.match(outline.text, at, limit):
        at = outline.first_visible(between.end(), limit)
    is_broken = outline.page_index(table.end) < outline.page_index(at)
    return _table_at(outline, at) if is_broken and at < limit else None


def _goes_on(outline: Outline, earlier: Block, later: Block, names: tuple[str, ...]) -> bool:
    """Say whether `later` has as many columns, and begins with a record like those above."""
    from seamcut.tables.header import layout

    rows = _rows(outline, later, later.start, later.start + _REACH)
    if not (rows and any(names)) or len(rows[0].cells) != len(names):
        return False
    body = earlier.start if earlier in outline.continued else outline.head_of(earlier)[1]
    above = _rows(outline, earlier, max(body, earlier.end - _REACH), earlier.end)
    is_unnamed = later.kind is TABLE and not (later.head_end and any(rows[0].cells))
    if later.kind is TABLE:  # A converter puts dashes under the first row of every page.
        rows[0] = Row(rows[0].cells)
    found = layout([row for row in rows if any(row.cells)], [Row(names), *above])
    return not found.header if is_unnamed else found.opens_with_record


def lend_headers(outline: Outline) -> None:
    """Give each table that goes on from the page before the names of its columns there."""
    resume = outline.resume
    if outline.facts.gaps_are_pages or not (outline.pages or resume.continued):
        return
    for start, names in resume.continued:
        if block := _table_at(outline, start):
            outline.continued[block] = names
    tables = {block for block in outline.blocks if block.kind.content_type == "table"}
    for table in sorted(tables | {*outline.continued}, key=lambda block: block.start):
        while (later := _on_next_page(outline, table)) and later.start >= resume.offset:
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
    """Return the lent names that a stream's next round needs, with their tables' new starts."""
    near = (item for item in outline.continued.items() if item[0].end > dropped)
    return tuple((max(b.start - dropped, 0), names) for b, names in near if b.start < until)
