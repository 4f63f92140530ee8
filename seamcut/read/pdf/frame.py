"""Turn a page so that its text is upright."""

from __future__ import annotations

import math
from collections import Counter
from itertools import repeat
from typing import Any, NamedTuple

from pypdfium2 import raw

from seamcut.read.pdf import calls
from seamcut.read.pdf.model import Box

SLANT = 0.12  # In radians. The lines of a crooked scan slope less.
_SAMPLES = 25


class Frame(NamedTuple):
    turns: int  # Quarter turns anticlockwise, from the page's x axis to the text's direction.

    def point(self, x: float, y: float) -> tuple[float, float]:
        if not self.turns:
            return x, -y
        return (y, x) if self.turns == 1 else (-x, y) if self.turns == 2 else (-y, -x)

    def box(self, left: float, bottom: float, right: float, top: float) -> Box:
        (x0, y0), (x1, y1) = self.point(left, top), self.point(right, bottom)
        return Box(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))


def _direction(text_page: Any) -> int | None:
    """Return the quarter turns of most of a sample of the characters."""
    count, handle = raw.FPDFText_CountChars(text_page), calls.address(text_page.raw)
    sample = [
        at for at in range(0, count, count // _SAMPLES + 1) if calls.char_code(handle, at) > 32
    ]
    matrices = calls.gathered(
        calls.char_matrix, "f", 6, len(sample), repeat(handle), sample, is_struct=True
    )
    votes: Counter[int] = Counter()
    for at, a, b in zip(sample, matrices[::6], matrices[1::6], strict=True):
        turns = math.atan2(b, a) / (math.pi / 2) + 2 * (calls.char_size(handle, at) < 0)
        if math.isfinite(turns) and abs(turns - round(turns)) < SLANT:
            votes[round(turns) % 4] += 1
    return votes.most_common(1)[0][0] if votes else None


def upright(page: Any) -> tuple[Any, Frame]:
    """Return a page's text and frame. PDFium finds spaces and lines only in upright text."""
    text_page, shown = page.get_textpage(), raw.FPDFPage_GetRotation(page)
    turns = _direction(text_page)
    if turns is None or turns == shown:
        return text_page, Frame(shown)
    text_page.close()
    raw.FPDFPage_SetRotation(page, turns)
    return page.get_textpage(), Frame(turns)
