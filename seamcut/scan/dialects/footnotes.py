"""Tie each citation, as `[^1]`, to its footnote.

The note is the next of that name, or else one above. Chapters may use a name again, so the one
above comes first if only it is under the same heading. The bare numbers of a PDF's text are none.
"""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right

from seamcut.scan.dialect import Dialect
from seamcut.scan.inline import outside_code
from seamcut.scan.outline import Citation, Outline
from seamcut.text import lazy_pattern

BELOW = 50_000  # How far from a citation its note is looked for.
ABOVE = 8000
_MAX_NAME = 60
_MAX_NOTE = 2000
_MARGIN = 10_000  # A note, and what decides whether it is code.

_MARK = lazy_pattern(rf"\[\^([^\s\[\]]{{1,{_MAX_NAME}}})\](?!\()")
_LINE_START = lazy_pattern(r"(?:\n|\A\ufeff?)[ \t>]*\Z")
# A note's first paragraph. In a quote, a line of `>` alone ends it too.
_NOTE = lazy_pattern(r"[^\n]*(?:\n(?![ \t>]*(?:$|\[\^|#|```|~~~))[^\n]*)*", re.M)


def _is_note(text: str, mark: re.Match[str]) -> bool:
    """Say whether a mark opens a note: it begins its line, and a colon follows it."""
    start, end = mark.span()
    return text.startswith(":", end) and bool(_LINE_START.search(text, max(start - 20, 0), start))


def _nearest(outline: Outline, notes: list[int], at: int) -> int | None:
    """Return the next note with the citation's name, since each chapter may count from 1 again. One
    above comes first if only it is under the citation's heading."""
    index = bisect_left(notes, at)
    above = notes[index - 1] if index and at - notes[index - 1] <= ABOVE else None
    if index == len(notes) or notes[index] - at > BELOW:
        return above
    if above is None:
        return notes[index]
    first, own, last = (bisect_left(outline.headings, (x,)) for x in (above, at, notes[index]))
    return above if first == own != last else notes[index]


def _first_mark(text: str) -> int:
    """Return where `[^` first stands, or -1. One rare character is found faster than two."""
    at = text.find("^", 1)
    while at > 0 and text[at - 1] != "[":
        at = text.find("^", at + 1)
    return max(at, 0) - 1


def _tie(outline: Outline, _: list[int]) -> None:
    text = outline.text
    if (first := _first_mark(text)) < 0:
        return
    marks = _MARK.finditer(text, first, text.rfind("^") + _MAX_NAME + 3)
    cited: list[re.Match[str]] = []
    notes: dict[str, list[int]] = {}
    ends: dict[int, int] = {}
    for mark, _end in outside_code(outline, marks):
        at = mark.start()
        if bisect_right(outline.hidden, mark.start(1)) % 2:
            continue
        if _is_note(text, mark):
            notes.setdefault(mark[1].casefold(), []).append(at)
            ends[at] = _NOTE.match(text, at, at + _MAX_NOTE).end()  # type: ignore[union-attr]
        else:
            cited.append(mark)
    # A stream waits at a citation until it has read all that may hold the note.
    unsure = outline.unclosed - BELOW - _MARGIN
    for mark in cited:
        at = mark.start()
        if at > unsure:
            outline.unclosed = min(outline.unclosed, at)
        if (note := _nearest(outline, notes.get(mark[1].casefold(), []), at)) is not None:
            outline.citations.append(Citation(at, note, ends[note]))


DIALECT = Dialect(
    example="Dogs travel free.[^1]\n\n[^1]: On a lead.",
    reach=ABOVE + _MAX_NOTE,
    finish=_tie,
)
