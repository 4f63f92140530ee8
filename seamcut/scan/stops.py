"""The marks that end a sentence in any script: those with Unicode's property Sentence_Terminal."""

from __future__ import annotations

import unicodedata
from functools import cache

ASCII_STOPS = "!.?"  # A text in ASCII need not wait for the others to be looked up.
_PLANES = 0x20000  # Later planes hold no punctuation.


@cache
def stops() -> str:
    """All of them, in the order of their code points."""
    import regex

    return "".join(regex.findall(r"\p{Sentence_Terminal}", "".join(map(chr, range(_PLANES)))))


@cache
def _question_marks() -> str:
    return "".join(stop for stop in stops() if "QUESTION" in unicodedata.name(stop, ""))


def is_stop(char: str) -> bool:
    return char in (ASCII_STOPS if char.isascii() else stops())


def is_question_mark(char: str) -> bool:
    return char == "?" if char.isascii() else char in _question_marks()
