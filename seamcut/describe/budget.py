"""Lay context out as text, and fit it into its share of a chunk."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from seamcut.size import TokenLimit
from seamcut.text import head_of

SHORT_TITLE = 60
MIN_CONTEXT_CHARS = 1000  # Sized in characters, context may be this long or as long as a chunk.

# The slots in which a part of the context may stand.
TITLE = "title"  # A step of the breadcrumb.
NOTE = "note"  # A line under the breadcrumb. The later it is given, the higher it stands.
ASIDE = "aside"  # A note that is the first to go when room is short.
OPENING = "opening"  # Lines that the content goes on from.

Part = tuple[str, Sequence[str]]  # A slot, and texts for it.


def laid_out(parts: list[Part]) -> str:
    """The breadcrumb and the notes, a blank line, and any opening."""
    titles: list[str] = []
    notes = opening = ""
    for slot, texts in parts:
        if slot == TITLE:
            titles += texts
        elif slot != OPENING:
            notes = "".join([f"{text}\n" for text in reversed(texts)]) + notes
        else:
            opening += "".join([f"{text}\n" for text in texts])
    above = f"{' > '.join(titles)}\n{notes}" if titles else notes
    return f"{above}\n{opening}" if above else opening


def with_short_titles(parts: list[Part], spared: int) -> list[Part]:
    """Shorten each long title but the last `spared`, to leave a reader's room for the text."""
    titles = [text for slot, texts in parts if slot == TITLE for text in texts]
    outer = [
        t if len(t) <= SHORT_TITLE else f"{head_of(t, SHORT_TITLE)}…" for t in titles[:-spared]
    ]
    return [(TITLE, outer + titles[-spared:]), *(part for part in parts if part[0] != TITLE)]


def is_modest(context: str, max_size: int, limit: TokenLimit | None) -> bool:
    """Under a `limit`, `max_size` is in tokens, and context may take half."""
    if limit and context:
        return limit.is_within(context, max_size // 2)
    return len(context) <= max(max_size, MIN_CONTEXT_CHARS)


def fitted(parts: list[Part], fits: Callable[[list[Part]], bool]) -> list[Part]:
    """Drop texts until the rest fit: any that is too long beside the opening, then the asides,
    the outer titles, the notes in order, and the innermost title."""
    if fits(parts):
        return parts
    parts = [(slot, [text]) for slot, texts in parts for text in texts]
    opening = [part for part in parts if part[0] == OPENING and fits([part])]
    asides, titles, notes = (
        [part for part in parts if part[0] == slot and fits([part, *opening])]
        for slot in (ASIDE, TITLE, NOTE)
    )
    kept = asides + titles[:-1] + notes + titles[-1:] + opening
    while kept and not fits(kept):
        del kept[0]
    return kept
