"""The ends of a text that its neighbours repeat."""

from __future__ import annotations

from seamcut.cut.prose import LAST_SPACE, SPACE, grapheme_start


def tail_of(text: str, most: int, ratio: float = 1.0) -> str:
    """Up to `most` final characters and `ratio` of the text, from a word's start if one is near."""
    size = min(most, int(len(text) * ratio))
    at = len(text) - size
    if space := at and SPACE.search(text, at - 1, at + size // 2):
        return text[space.end() :].lstrip()
    while at and grapheme_start(text, max(at - 32, 0), at) != at:
        at += 1
    return text[at:].lstrip()


def head_of(text: str, most: int, ratio: float = 1.0) -> str:
    """As `tail_of`, from the other end."""
    size = min(most, int(len(text) * ratio))
    if 0 < size < len(text) and (space := LAST_SPACE.match(text, size // 2, size + 1)):
        return text[: space.end()].rstrip()
    return text[: size and grapheme_start(text, 0, size)].rstrip()
