"""Lay context out as text, and fit it into its share of a chunk."""

from __future__ import annotations

from collections.abc import Callable

from seamcut.size import TokenLimit

MIN_CONTEXT_CHARS = 1000  # Sized in characters, context may be this long or as long as a chunk.

# The slots in which a part of the context may stand.
TITLE = "title"  # A step of the breadcrumb.
NOTE = "note"  # A line under the breadcrumb. The later it is given, the higher it stands.
OPENING = "opening"  # Lines that the content goes on from.

Part = tuple[str, str]  # A slot and a text.


def laid_out(parts: list[Part]) -> str:
    """The breadcrumb and the notes, a blank line, and any opening."""
    titles: list[str] = []
    lines: list[str] = []
    opening = ""
    for slot, text in parts:
        if slot == TITLE:
            titles.append(text)
        elif slot == NOTE:
            lines.insert(0, text)
        else:
            opening += f"{text}\n"
    above = "\n".join([" > ".join(titles), *lines] if titles else lines)
    return f"{above}\n\n{opening}" if above else opening


def is_modest(context: str, max_size: int, limit: TokenLimit | None) -> bool:
    """Under a `limit`, `max_size` is in tokens, and context may take half."""
    if limit and context:
        return limit.count(context) <= max_size // 2
    return len(context) <= max(max_size, MIN_CONTEXT_CHARS)


def fitted(parts: list[Part], fits: Callable[[list[Part]], bool]) -> list[Part]:
    """Drop parts from the front until the rest fit. First goes any opening that is too long by
    itself, and any note that is too long beside the opening."""
    if fits(parts):
        return parts
    opening = [part for part in parts if part[0] == OPENING]
    if opening and not fits(opening):
        opening = []
    titles = [part for part in parts if part[0] == TITLE]
    notes = [part for part in parts if part[0] == NOTE and fits([part, *opening])]
    kept = titles + notes + opening
    while kept and not fits(kept):
        del kept[0]
    return kept
