"""Find seams inside a block that is too large: at table rows, definitions and lines."""

from __future__ import annotations

from bisect import bisect_left

from seamcut.cut import ranks
from seamcut.cut.seams import Seam, Seams
from seamcut.cut.window import Window
from seamcut.scan import Block
from seamcut.tables.rows import CLEAN, HELD, POOR, RowEnd
from seamcut.text import lazy_pattern, skip_whitespace

_BORDER = lazy_pattern(r'(?i)</t[dh]>|(?:" *)?.?')  # What ends a cell.


def row_seam(seams: Seams, window: Window, block: Block, late: int) -> Seam | None:
    """Choose where to cut `block`. One that splits a definition, or leaves the block's head alone,
    ranks as a mere line."""
    head_end = seams.outline.head_of(block)[1]
    ends = _row_ends(seams.text, window, block, head_end)
    if not ends:
        return _cell_seam(seams, window, block)
    score, cut = _best_end(seams, ends, window.min_end, late)
    is_early = cut == ends[-1][1] and (cut < window.min_end or cut == head_end)
    if is_early and not _next_row_fits(seams.text, block, cut, window.sizes.max):
        return _cell_seam(seams, window, block)
    return ranks.LINE if score >= POOR else ranks.ROW, cut


def _cell_seam(seams: Seams, window: Window, block: Block) -> Seam | None:
    """Cut a row that is too long before the cell in which the window ends, if that cell fits."""
    if block.kind.content_type != "table":
        return None
    high = window.target_end
    for row in seams.outline.table(block).rows_in(high, high + 1):
        index = bisect_left(row.cells, (high + 1,)) - 1
        is_cut = index > 0 and high <= row.cells[-1][1]
        if is_cut and row.cells[index][1] - row.cells[index - 1][1] <= window.sizes.max:
            cut = _BORDER.match(seams.text, row.cells[index - 1][1]).end()  # type: ignore[union-attr]
            if window.start + window.sizes.crumb <= cut <= high:
                return ranks.ROW, cut
    return None


def _row_ends(text: str, window: Window, block: Block, head_end: int) -> list[RowEnd]:
    """Return the ends of the rows in the window or, with none, the end of the block's head."""
    rows = block.kind.rows
    low = max(skip_whitespace(text, window.start), head_end)
    high = min(window.target_end, rows.body_end(text, block) - 1)
    found = rows.ends(text, block, low, high) if low < high else []
    ends = [(score, cut) for score, cut in found if cut <= high]
    if not ends and max(window.start, block.start) < head_end <= high:
        return [(HELD, head_end)]
    return ends


def _best_end(seams: Seams, ends: list[RowEnd], min_end: int, late: int) -> RowEnd:
    """Return the best score. Of equals: by checksum from `late` on, else the last."""
    usable = [(score, cut) for score, cut in ends if cut >= min_end or score == CLEAN] or ends[-1:]
    best = min(usable)[0]
    equals = [cut for score, cut in reversed(usable) if score == best]
    return best, min((cut for cut in equals if cut >= late), key=seams.checksum, default=equals[0])


def _next_row_fits(text: str, block: Block, cut: int, size: int) -> bool:
    """Say whether the next row fits in a chunk. If not, an early cut before it gains nothing."""
    boundary = block.kind.rows.boundary
    return block.end - cut <= size or bool(boundary.search(text, cut + 2, cut + size + 2))
