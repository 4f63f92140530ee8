"""Give the short children of a passage little context, since a long breadcrumb drowns their words.

The passage itself is a child too, and has all of it.
"""

from __future__ import annotations

from typing import Any

from seamcut.describe.breadcrumb import titles_around
from seamcut.describe.budget import NOTE, OPENING, SHORT_TITLE, TITLE, Part
from seamcut.describe.context import Context, Embedding, page_note, titles_of
from seamcut.describe.place import Place
from seamcut.describe.seen_table import SeenTable
from seamcut.plan import Plan
from seamcut.scan import Outline
from seamcut.text import Range

_PADDING = ("", "$", "(", ")")  # A statement sets these in cells of their own.


def _values(seen: SeenTable, start: int, end: int) -> str:
    said: set[Range] = set()
    rows = (seen.cells(row, *row[:2], said) for row in seen.table.rows_in(start, end))
    lines = (" | ".join([cell for cell in cells if cell not in _PADDING]) for cells in rows)
    return "\n".join(filter(None, lines))


class ChildContext(Context):
    """Describes the spans in `passages` as any chunk, and every other span as a piece of one."""

    def __init__(self, outline: Outline, plan: Plan) -> None:
        super().__init__(outline, plan)
        self.passages: set[Range] = set()

    def gathered(self, place: Place, body: str, metadata: dict[str, Any]) -> list[Part]:
        """Leave a piece no page, and of its titles the document's and its own."""
        parts = super().gathered(place, body, metadata)
        if (place.start, place.end) in self.passages:
            return parts
        titles, own = titles_of(parts), max(len(place.headings), 1)
        pages = [page_note(metadata.get("page_start", 0), metadata.get("page_end", 0))]
        rest = ((slot, texts) for slot, texts in parts if slot != TITLE and texts != pages)
        return [(TITLE, titles[:1] + titles[1:][-own:]), *rest]

    def embedding(
        self, place: Place, whole: str, metadata: dict[str, Any], lifted: int | None = None
    ) -> Embedding:
        """Write rows with their values first, and then the names of their columns."""
        is_piece = place.blocks and (place.start, place.end) not in self.passages
        seen = self.tables.holding_rows(place) if is_piece else None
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
