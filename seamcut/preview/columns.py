"""Write the document as HTML: a column for each side, and in it a paragraph for each piece."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from seamcut.preview.escape import as_html
from seamcut.preview.labels import Labels
from seamcut.preview.locate import Piece
from seamcut.preview.reading import Reading
from seamcut.text import lazy_pattern

_INDENT = lazy_pattern(r"^[ \t]{2,}", re.M)
NO_CHUNK = -1  # The piece of a side that has no chunks.
# The browser lays out only the groups that are near the screen. One ends at either of these.
_GROUP_BANDS, _GROUP_CHARACTERS = 40, 20_000
_LINE_REACH = 400  # How far after a cut the end of its line is sought, to level the sides there.


class Column:
    def __init__(self, text: str, tiling: list[Piece], reading: Reading | None) -> None:
        self.tiling = tiling
        self._text = text
        self._reading = reading
        self._labels = Labels(text, reading)

    def cells(self, edges: list[int]) -> list[str]:
        """Return this side's HTML for each band, which is the text between two of `edges`."""
        cells: list[list[str]] = [[] for _ in edges[1:]]
        for start, end, index in self.tiling:
            kind = "class=dropped" if index is None else f"data-chunk={index}"
            band, at = bisect_right(edges, start) - 1, start
            while at == start or at < end:
                first = " data-cut" if at == start else ""
                body = "".join(self._with_badges(at, min(end, edges[band + 1])))
                cells[band].append(f"<p {kind} data-at={at}{first}>{body}</p>")
                band, at = band + 1, edges[band + 1]
        return [f"<div class=cell>{''.join(cell)}</div>" for cell in cells]

    def _with_badges(self, start: int, end: int) -> Iterator[str]:
        """Yield the HTML, with an empty element for each badge."""
        for badge in self._labels.badges(start, end):
            yield from self._struck(start, badge.at)
            yield badge.html
            start = badge.at
        yield from self._struck(start, end)

    def _struck(self, start: int, end: int) -> Iterator[str]:
        """Yield the text, with what is not embedded struck through, but for its indents."""
        for first, last, stand_in in self._reading.left_out(start, end) if self._reading else ():
            seen = f' data-as="{as_html(stand_in)}"' if stand_in else ""
            kind = " class=replaced" if stand_in.strip() else ""
            yield self._labels.html(start, first)
            hidden = _INDENT.sub(r"<span>\g<0></span>", self._labels.html(first, last))
            yield f"<s{kind}{seen}>{hidden}</s>"
            start = last
        yield self._labels.html(start, end)


def _level_at(text: str, cut: int) -> int:
    """Return where a row starts for a cut of one side: at the next line, if that is near."""
    return text.find("\n", cut - 1, cut + _LINE_REACH) + 1 or cut


def groups(text: str, columns: Sequence[Column]) -> Iterator[str]:
    """Yield groups of rows, one cell a side. Every cut starts a row, so the sides stay level."""
    starts = [{piece.start for piece in column.tiling} for column in columns]
    common = set.intersection(*starts)
    cuts = common | {_level_at(text, at) for at in set.union(*starts) - common}
    edges = [*sorted(cuts - {len(text)} | {0}), len(text) + 1]
    rows = zip(*(column.cells(edges) for column in columns), strict=True)
    bands = [f"<div class=band>{''.join(cells)}</div>" for cells in rows]
    first = 0
    while first < len(bands):
        beyond = bisect_right(edges, edges[first] + _GROUP_CHARACTERS)
        last = min(first + _GROUP_BANDS, beyond, len(bands))
        part = text[edges[first] : edges[last]]
        lines = part.count("\n") + len(part) // 150
        yield f'<div class=group style="--lines:{lines}">{"".join(bands[first:last])}</div>'
        first = last
