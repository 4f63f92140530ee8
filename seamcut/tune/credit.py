"""Find which characters of a document count as evidence, and which a retrieved text shows."""

from __future__ import annotations

from collections.abc import Iterator
from difflib import SequenceMatcher

from seamcut.text import lazy_pattern

_UNSPACED = r"\u3040-\u30ff\u3400-\u9fff"  # Each kana or Han character is a word of its own.
_WORD = lazy_pattern(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+")
_TARGET_OR_TAG = r"\]\([^()\s]*\)|</?[A-Za-z][^<>\n]*>"
_SEEN_WORD = lazy_pattern(rf"{_TARGET_OR_TAG}|({_WORD.pattern})")
_LOOKAHEAD = 4000  # characters past the cut, which tell a word of the body from one of its context


def ink(text: str, start: int, end: int) -> list[int]:
    """Return the offsets of the characters that are not whitespace."""
    return [at for at, char in enumerate(text[start:end], start) if not char.isspace()]


def counted(document: str, start: int, end: int) -> list[int]:
    """Return the offsets of letters and digits outside link targets and tags. Evidence that has
    none, such as `<br>` or `->`, is counted by all its characters."""
    words = _SEEN_WORD.finditer(document, start, end)
    return [at for word in words for at in range(*word.span(1))] or ink(document, start, end)


def shown(document: str, start: int, end: int, text: str, room: int) -> Iterator[int]:
    """Yield the offsets from `start` to `end` that the first `room` characters of `text` show."""
    if (at := text.rfind(document[start:end])) >= 0:
        yield from range(start, min(start + room - at, end))
        return
    # Something was dropped or added, so a word counts if both have it, in the same order.
    written = list(_WORD.finditer(document, start, end))
    # The text may be a huge table, of which only the start is ever read.
    given = list(_WORD.finditer(text, 0, room + _LOOKAHEAD))
    matcher = SequenceMatcher(None, [w[0] for w in written], [w[0] for w in given], autojunk=False)
    for source, copy, length in matcher.get_matching_blocks():
        for step in range(length):
            if given[copy + step].end() <= room:
                yield from range(*written[source + step].span())
