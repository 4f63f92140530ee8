"""Find the cuts that give each row of a table a chunk of its own."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from operator import itemgetter

from seamcut.scan import Block, Outline, roles
from seamcut.text import Range, lazy_pattern

_ABOVE = roles.HEADING | roles.CAPTION_ABOVE
_HAS_WORD = lazy_pattern(r"\w")


def records(outline: Outline, block: Block, start: int, end: int) -> Iterator[Range]:
    """Yield each row with values that is in a range, but no header, band or empty row."""
    table, text = outline.table(block), outline.text
    body = block.start if block in outline.continued else outline.head_of(block)[1]
    heads, rows = table.later_heads, table.rows
    first = bisect_right(rows, max(start, body), key=itemgetter(1))
    for row in rows[first : bisect_left(rows, (end,), first)]:
        head = bisect_left(heads, (row[1],))
        is_label = (head and heads[head - 1][1] > row[0]) or table.band_above(row[1])[0] == row
        if not is_label and _HAS_WORD.search(text, *row):
            yield row


def row_walls(outline: Outline) -> Iterator[int]:
    """Yield the offsets around each row. A table's headings and captions stay with its rows,
    and a header or a band joins the row under it."""
    blocks, text = outline.blocks, outline.text
    for index, block in enumerate(blocks):
        is_table = block.kind.content_type == "table"
        rows = records(outline, block, block.start, block.end) if is_table else ()
        if not (ends := [end for _, end in rows]):
            continue
        start, first = block.start, index
        while first and (above := blocks[first - 1]).kind.role & _ABOVE:
            if text[above.end : start].strip():
                break
            start, first = above.start, first - 1
        below = blocks[index + 1] if index + 1 < len(blocks) else block
        is_caption = (
            below.kind.role & roles.CAPTION_BELOW and not text[block.end : below.start].strip()
        )
        yield from (start, *ends[:-1], below.end if is_caption else block.end)
