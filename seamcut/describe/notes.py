"""Context from elsewhere in the text: the label that a piece is under, and the notes it cites."""

from __future__ import annotations

from bisect import bisect_left

from seamcut.describe.place import Place
from seamcut.describe.visible import shown
from seamcut.scan import Outline
from seamcut.scan.labelling import labels_at
from seamcut.text import head_of

MAX_NOTES = 3  # More would drown the passage that cites them.
MAX_NOTE = 300


def label(place: Place, body: str) -> tuple[list[str], None] | None:
    """For a later piece of a tab, a box or a speaker's turn, what that is called."""
    labels = labels_at(place.outline, place.start)
    return ([" > ".join(labels)], None) if labels else None


def _note(outline: Outline, start: int, end: int) -> str:
    """On one line. Many passages may cite it."""
    if (key := (_note, start)) not in outline.memo:
        words = " ".join(shown(outline, start, end).split())
        outline.memo[key] = words if len(words) <= MAX_NOTE else f"{head_of(words, MAX_NOTE, 1)}…"
    note: str = outline.memo[key]
    return note


def footnotes(place: Place, body: str) -> tuple[list[str], None] | None:
    """The first notes that the span cites and does not hold. The last is given, and goes, first."""
    citations, start, end = place.outline.citations, place.start, place.end
    cited = citations[bisect_left(citations, (start,)) : bisect_left(citations, (end,))]
    if not cited:
        return None
    notes = dict.fromkeys(c[1:] for c in cited if not start <= c.note_start < end)
    texts = [_note(place.outline, *note) for note in [*notes][:MAX_NOTES]]
    return [text for text in reversed(texts) if text], None
