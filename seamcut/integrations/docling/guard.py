"""Split a text that is over its limit: by paragraph, line, sentence, then overlapping window."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator

import regex

Fits = Callable[[str], bool]

# Each match ends where the next piece starts.
_SEAMS = (
    re.compile(r"\n[ \t]*\n"),
    re.compile(r"\n"),
    re.compile(r"[.!?…؟।][\"'”’»)\]]*[ \t]|[。！？][」』”）]*"),
)
_WORD_START = re.compile(r"(?<=\s)\S")
_GRAPHEME = regex.compile(r"\X")
_INK = re.compile(r"\S")
_TABLE_HEADER = re.compile(r"^\|.*\|\n\|[-:| ]+\|\n", re.MULTILINE)
OVERLAP_SHARE = 0.1


class NoRoomError(ValueError):
    """Not even one character fits; `args[0]` is that character."""


def _reach(text: str, start: int, fits: Fits) -> int:
    """An end that fits and cannot grow by one. No trial is much longer than the answer."""
    low, high = start, min(start + 256, len(text))
    while fits(text[start:high]):
        if high == len(text):
            return high
        low, high = high, min(2 * high - start, len(text))
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if fits(text[start:middle]) else (low, middle)
    return low


def _seam(text: str, start: int, reach: int, fits: Fits) -> int | None:
    for pattern in _SEAMS:
        ends = [match.end() for match in pattern.finditer(text, start, reach + 1)]
        if not ends or not fits(text[start : ends[-1]]):
            continue
        end, horizon = ends[-1], reach + 2 * (reach - start)
        following = pattern.search(text, end, horizon)
        # A short piece is worth it only if that keeps what follows whole.
        if end > (start + reach) // 2 or fits(
            text[end : following.end() if following else horizon]
        ):
            return end
    return None


def _window(text: str, start: int, reach: int, fits: Fits, overlap: bool) -> tuple[int, int]:
    """The end of a piece within one sentence, and the start of the next."""
    words = [m.start() for m in _WORD_START.finditer(text, start + 1, reach + 1)]
    if words and words[-1] > (start + reach) // 2:
        cuts = words
    else:
        cuts = [m.start() for m in _GRAPHEME.finditer(text, start, reach + 1)][1:]
    end = next((cut for cut in reversed(cuts) if fits(text[start:cut])), reach)
    back = end - OVERLAP_SHARE * (end - start)
    return end, max((cut for cut in cuts if cut <= back), default=end) if overlap else end


def split(text: str, fits: Fits, overlap: bool, may_repeat: Fits) -> Iterator[str]:
    """Pieces that each pass `fits`. Rows of a table get its header again if `may_repeat` it."""
    header = _TABLE_HEADER.search(text)
    repeated = header[0] if header and may_repeat(header[0]) else ""
    start = 0
    while ink := _INK.search(text, start):
        start = max(text.rfind("\n", start, ink.start()) + 1, start)  # Indentation stays.
        is_row = header and start >= header.end() and text.startswith("\n|", start - 1)
        lead = repeated if is_row else ""
        if not fits(lead + text[start : ink.end()]):
            lead, start = "", ink.start()
            if not fits(ink[0]):
                raise NoRoomError(ink[0])

        def with_lead(piece: str, lead: str = lead) -> bool:
            return fits((lead + piece).rstrip())

        reach = max(_reach(text, start, with_lead), ink.end())
        end = after = reach if reach == len(text) else _seam(text, start, reach, with_lead)
        if end is None or after is None:
            end, after = _window(text, start, reach, with_lead, overlap)
        if end > ink.start():
            yield (lead + text[start:end]).rstrip()
        start = after + (text[after : after + 1] == " " and text[after - 1] != "\n")
