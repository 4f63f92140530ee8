"""Seams inside a block that is too large: table rows, definitions, lines."""

from __future__ import annotations

import re
from collections.abc import Iterator

from seamcut.cut import ranks
from seamcut.cut.code import DEFINITION, HELD_LINE, PLAIN_LINE, Score, code_cuts
from seamcut.cut.seams import NOTHING, Seam, Seams, skip_whitespace
from seamcut.scan.languages import language_named
from seamcut.scan.outline import FENCE, HTML_TABLE, SOURCE, Block
from seamcut.scan.parts import body_end, fence_opener, head_end, rows_spanned

_ROW_END = re.compile(r"</tr>(?!\s*</)", re.I)
_LINE_END = re.compile(r"\n(?:[ \t]*\n)*")
_LOOK_AHEAD = 2000  # For the definition under a comment, and the end of a string.


def _html_row_ends(text: str, start: int, end: int) -> Iterator[tuple[Score, int]]:
    """Rows that share a merged cell would lose their label apart."""
    owed = 0
    for row in _ROW_END.finditer(text, start, end):
        owed = max(owed, rows_spanned(text[start : row.end()])) - 1
        start = row.end()
        yield (0, owed > 0), start


def _cuts(
    text: str, block: Block, low: int, high: int, language: str | None
) -> list[tuple[Score, int]]:
    if block.kind in (FENCE, SOURCE):
        margin = fence_opener(text, block).start() - block.start if block.kind == FENCE else 0
        code = text[low : min(block.end, high + _LOOK_AHEAD)]
        return [(score, low + at) for score, at in code_cuts(code, high - low, language, margin)]
    if block.kind == HTML_TABLE:
        return list(_html_row_ends(text, low, min(high + 64, block.end)))
    ends = _LINE_END.finditer(text, low + 1, high + 2)
    return [((0, len(end[0]) == 1), end.start()) for end in ends]


def row_seam(
    seams: Seams, block: Block, window: tuple[int, int, int], reach: int, language: str | None
) -> Seam:
    """Where to cut `block`. `window` is the least, the late and the last offset for a cut.

    A seam before the least is taken only if a line or row of up to `reach` follows it. One that
    splits a definition, or leaves the block's head alone, ranks as a mere line.
    """
    text = seams.text
    least, late, last = window
    if block.kind == FENCE:
        language = language_named(fence_opener(text, block)[2])
    head, end = head_end(text, block), body_end(text, block)
    low, high = max(skip_whitespace(text, seams.start), head), min(last, end - 1)
    found = _cuts(text, block, low, high, language) if low < high else []
    cuts = [(score, cut) for score, cut in found if cut <= high]
    if not cuts and max(seams.start, block.start) < head <= high:
        cuts = [(HELD_LINE, head)]
    if not cuts:
        return NOTHING

    # Before the least size, only a definition is worth a small chunk.
    usable = [(s, cut) for s, cut in cuts if cut >= least or s == DEFINITION] or cuts[-1:]
    best = min(usable)[0]
    equals = [cut for score, cut in usable if score == best]
    cut = min((cut for cut in equals[::-1] if cut >= late), key=seams.checksum, default=equals[-1])
    if cut == cuts[-1][1] and (cut < least or cut == head) and block.end - cut > reach:
        next_end = _ROW_END if block.kind == HTML_TABLE else _LINE_END
        if not next_end.search(text, cut + 2, cut + reach + 2):
            return NOTHING
    is_poor = best == HELD_LINE or (language and best == PLAIN_LINE)
    return ranks.LINE if is_poor else ranks.ROW, cut
