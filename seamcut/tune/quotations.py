"""Find a quotation in documents, however it was retyped or copied."""

from __future__ import annotations

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate

from seamcut.text import lazy_pattern
from seamcut.tune.score import Evidence

_QUOTE_MARKS = "\"'`´′″„‚ʼ「」『』"
_EDGE_DOTS = lazy_pattern(r"\A\W*(?:\.{3}|…)|(?:\.{3}|…)\W*\Z")
# What is gone from text that was copied off the rendered page, or added to it (the bullet).
_MARKUP = lazy_pattern(
    r"\]\([^()\n]*\)|</?[A-Za-z][^<>\n]*>|^[ \t>]*\d+[.)] |[-–—+•*_~#>|\\\[\]]", re.MULTILINE
)


class _Folding(dict[int, str]):
    """Drop case, whitespace and quote marks, and unify dashes, as a table for `str.translate`."""

    def __missing__(self, code: int) -> str:
        char = chr(code)
        kind = unicodedata.category(char)
        if char.isspace() or char in _QUOTE_MARKS or kind in ("Pi", "Pf", "Cf"):
            folded = ""
        elif kind == "Pd" or char == "−":
            folded = "-"
        elif (plain := unicodedata.normalize("NFKD", char).casefold()) != char:
            folded = plain.translate(self)
        else:
            folded = char
        self[code] = folded
        return folded


_FOLD = _Folding()


def _without_markup(text: str) -> str:
    """Replace markup with blanks, which keep every offset."""
    return _MARKUP.sub(lambda match: " " * len(match[0]), text)


class _Folded:
    """Search a text in its folded form, and map what is found back to its offsets."""

    _STEP = 1024

    def __init__(self, text: str) -> None:
        self._text = text
        blocks = [
            text[i : i + self._STEP].translate(_FOLD) for i in range(0, len(text), self._STEP)
        ]
        self._folded = "".join(blocks)
        self._starts = [0, *accumulate(map(len, blocks))]

    def _offset(self, at: int) -> int:
        block = bisect_right(self._starts, at) - 1
        first = block * self._STEP
        ends = accumulate(len(_FOLD[ord(char)]) for char in self._text[first : first + self._STEP])
        return first + bisect_right(list(ends), at - self._starts[block])

    def spans(self, needle: str) -> Iterator[tuple[int, int]]:
        at = 0
        while needle and (at := self._folded.find(needle, at)) >= 0:
            yield self._offset(at), self._offset(at + len(needle) - 1) + 1
            at += len(needle)


class QuotationFinder:
    def __init__(self, documents: Mapping[str, str]) -> None:
        self._documents = documents
        self._folded: dict[tuple[str, bool], _Folded] = {}

    def places(self, quotation: str, names: Iterable[str]) -> list[Evidence]:
        """Return where the named documents hold it as written, or else with its markup left out."""
        names, quotation = list(names), _EDGE_DOTS.sub("", quotation)
        return self._search(quotation, names, False) or self._search(quotation, names, True)

    def _search(self, quotation: str, names: list[str], rendered: bool) -> list[Evidence]:
        prepare = _without_markup if rendered else str
        needle = prepare(quotation).translate(_FOLD)
        places = []
        for name in names:
            if (name, rendered) not in self._folded:
                self._folded[name, rendered] = _Folded(prepare(self._documents[name]))
            places += [Evidence(name, *span) for span in self._folded[name, rendered].spans(needle)]
        return places
