"""Give the short children of a passage little context, since a long breadcrumb drowns their words.

The passage itself is a child too, and has all of it.
"""

from __future__ import annotations

from bisect import bisect_left
from itertools import zip_longest
from typing import Any

from seamcut.describe.breadcrumb import titles_around
from seamcut.describe.budget import NOTE, OPENING, SHORT_TITLE, TITLE, Part
from seamcut.describe.context import Context, Embedding, page_note, titles_of
from seamcut.describe.place import Place
from seamcut.describe.seen_table import SeenTable
from seamcut.plan import Plan
from seamcut.scan import Outline
from seamcut.text import Range

_BETWEEN = 15  # Characters of titles, enough for "Results" or "Methods".
_PADDING = ("", "$", "(", ")")  # A statement sets these in columns of their own, with no name.


def _values(seen: SeenTable, start: int, end: int) -> str:
    """Return a line for each row. An empty cell keeps its place under its column's name."""
    said: set[Range] = set()
    lines = []
    for row in seen.table.rows_in(start, end):
        cells = zip_longest(seen.cells(row, *row[:2], said), seen.names, fillvalue="")
        kept = [cell for cell, name in cells if name or cell not in _PADDING]
        while kept and not kept[-1]:
            kept.pop()
        lines.append(" | ".join(kept))
    return "\n".join(filter(None, lines))


class ChildContext(Context):
    """Describes the spans in `passages` as any chunk, and every other span as a piece of one.

    The pieces of a passage that is `too_long` to be a child must say all that it would have.
    """

    def __init__(self, outline: Outline, plan: Plan) -> None:
        super().__init__(outline, plan)
        self.passages: set[Range] = set()
        self.too_long: list[Range] = []  # In order.

    def _is_piece(self, place: Place) -> bool:
        index = bisect_left(self.too_long, (place.start + 1,))
        stands_in = index and place.start < self.too_long[index - 1][1]
        return not stands_in and (place.start, place.end) not in self.passages

    def gathered(self, place: Place, body: str, metadata: dict[str, Any]) -> list[Part]:
        """Leave a piece no page, and of its titles the document's, its own, and short ones
        just above that."""
        parts = super().gathered(place, body, metadata)
        if not self._is_piece(place):
            return parts
        titles = titles_of(parts)
        own = first = max(len(titles) - max(len(place.headings), 1), 1)
        while first > 1 and sum(map(len, titles[first - 1 : own])) <= _BETWEEN:
            first -= 1
        pages = [page_note(metadata.get("page_start", 0), metadata.get("page_end", 0))]
        rest = ((slot, texts) for slot, texts in parts if slot != TITLE and texts != pages)
        return [(TITLE, titles[:1] + titles[first:]), *rest]

    def embedding(
        self, place: Place, whole: str, metadata: dict[str, Any], lifted: int | None = None
    ) -> Embedding:
        """Write rows with their values first, and then the names of their columns."""
        seen = self.tables.holding_rows(place) if place.blocks and self._is_piece(place) else None
        if not seen or not (values := _values(seen, place.start, place.end)):
            return super().embedding(place, whole, metadata, lifted)
        place.titles, place.table_head = titles_around(place, 0), []
        parts = self.gathered(place, values, metadata)
        # With a long title, BM25 would find each short row for any question on the subject.
        titles = titles_of(parts)
        titles = [title for title in titles[:-1] if len(title) <= SHORT_TITLE] + titles[-1:]
        above = [] if seen.is_title_replaced(place.start) else seen.titles
        kept: list[Part] = [
            (TITLE, titles),
            *(part for part in parts if part[0] == NOTE),
            (OPENING, [*above, *seen.band(place.start)]),
        ]
        return self.fitted(kept, "")[0], "\n".join(filter(None, (values, seen.names_in_a_line)))
