"""Join the words that a typesetter broke at the end of a line."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import cached_property

from seamcut.scan.inline import outside_code
from seamcut.scan.outline import Outline
from seamcut.text import Range, lazy_pattern

# pdfium writes U+FFFE for a hyphen and the line end after it, whether the hyphen is the word's own
# or not. U+00AD never is.
_SOFT = lazy_pattern("\xad(?:[ \t]*\n(?=[^\\W\\d]))?")
_MARKED = lazy_pattern("\ufffe")
_WRAPPED = lazy_pattern(r"-(?=[ \n])(?<=[^\W\d_]{2}-) ?\n[ \t]{0,8}(?=[^\W\d_])")
_AT_PAGE_END = lazy_pattern(r"(?<=[^\W\d_]{2})-")
_BEFORE = lazy_pattern(r"([^\W_]*)[\w/.=:@-]*")  # It reads backwards from the hyphen.
_AFTER = lazy_pattern(r"([^\W_]{0,40})(-?)")
_FIELD = lazy_pattern(r"(?:[:=|] |[：\t]) *[^\s:]+\Z")
# In an address or a command's option, a line ends only at a hyphen that belongs to it.
_ADDRESS = lazy_pattern(r"://|www\.|\w@\w|^\W?(?:--?|~?/)\w|\w\.[a-z]{2,4}/")
_SYMBOL = lazy_pattern("[B-DF-HJ-NP-TV-XZ][b-df-hj-np-tv-xz]{1,2}")  # "Rh" is no syllable.
_SHORT_LINE = 25  # No typesetter had to break a word on a line as short as this.
_WORD = lazy_pattern(r"[^\W_]+(?:-[^\W_]+)*")
_SPACELESS = lazy_pattern("[\u3040-\u9fff\uac00-\ud7af]")

_FIRST_PARTS = lazy_pattern("self|well|non|half|third|cross|open|long|short|high|low|кое")
_LAST_PARTS = lazy_pattern(
    "based|known|specific|related|free|friendly|oriented|driven|wide|only|defined|party|term"
    "|level|либо|нибудь|таки"
)
# "pre- and post-war", "Ein- und Ausgabe": the hyphen and the space after it are both meant.
_JOINERS = lazy_pattern("and|or|und|oder|bzw|sowie|och|eller|или")


class Spelling:
    """The words and compounds that the start of a document uses."""

    def __init__(self, opening: str) -> None:
        self.opening = opening

    @cached_property
    def words(self) -> set[str]:
        return {*_WORD.findall(" ".join({*self.opening.lower().split()}))}

    @cached_property
    def pairs(self) -> set[tuple[str, str]]:
        compounds = [word.split("-") for word in self.words if "-" in word]
        return {(parts[n], part) for parts in compounds for n, part in enumerate(parts[1:])}

    @cached_property
    def parts(self) -> tuple[set[str], set[str]]:
        return {first for first, _ in self.pairs}, {last for _, last in self.pairs}

    def has_hyphen(self, first: str, last: str, is_in_compound: bool) -> bool:
        """Say whether the hyphen between two halves is the word's own."""
        if (first + last).lower() in self.words:
            return False
        is_mixed = last[:1].isupper() != (len(first) > 1 and first.isupper())
        if is_mixed or not (first.isalpha() and last.isalpha()):
            return True  # "non-English", "PDF-based", "64-bit".
        first, last = first.lower(), last.lower()
        if (
            (first, last) in self.pairs
            or _FIRST_PARTS.fullmatch(first)
            or _LAST_PARTS.fullmatch(last)
        ):
            return True
        starts, ends = self.parts
        is_part = len(first) > 3 and first in starts, len(last) > 3 and last in ends
        return all(is_part) or (is_in_compound and any(is_part)) or len(first) < 2


def _breaks(outline: Outline) -> Iterator[Range]:
    """Yield each hyphen that ends a line, with all that parts it from the word's other half."""
    text = outline.text
    for sign, pattern in (("\ufffe", _MARKED), ("-", _WRAPPED)):
        if sign in text:
            yield from (match.span() for match, _ in outside_code(outline, pattern.finditer(text)))
    for start, end in zip(outline.margins[::2], outline.margins[1::2], strict=True):
        is_broken = start and _AT_PAGE_END.match(text, start - 1) and text[end : end + 1].islower()
        if is_broken and outline.first_visible(start, end) == end:  # No first copy lies between.
            yield start - 1, end


def _ends_a_value(spelling: Spelling, line: str, first: str, last: str) -> bool:
    """Say whether the sign may end a value, as in "Blood group: AB-", and so joins nothing. It may
    if the first half fills a field or looks like a symbol, or if the second half has a capital."""
    pair = first.lower(), last.lower()
    if "".join(pair) in spelling.words or pair in spelling.pairs or _FIRST_PARTS.fullmatch(pair[0]):
        return False
    if _LAST_PARTS.fullmatch(last) or (first.isdecimal() and last[:1].isdecimal()):
        return False
    is_grade = first.istitle() and len(first) < 4 and len(first) < len(line) < _SHORT_LINE
    is_symbol = first.isupper() or is_grade or _SYMBOL.fullmatch(first)
    return bool(is_symbol or last[:1].isupper() or _FIELD.search(line))


def _seen(spelling: Spelling, text: str, start: int, end: int) -> str | None:
    """Return what a reader would have between the halves, or None to leave them as they are."""
    before = _BEFORE.match(text[max(start - 40, 0) : start][::-1])
    after = _AFTER.match(text, end)
    assert before and after, "both patterns match nothing too"
    first, last = before[1][::-1], after[1]
    line = text[max(start - 80, 0) : start].rpartition("\n")[2]
    if (first + last).lower() not in spelling.words:
        if _ADDRESS.search(line.rpartition(" ")[2] + "".join(text[end : end + 60].split()[:1])):
            return "-"
        if _JOINERS.fullmatch(last):
            return "- "
    if _ends_a_value(spelling, line, first, last):
        return None if text[start] == "-" else "-\n"
    if _SPACELESS.match(last):
        return None if text[start] == "-" else "-"
    return "-" * spelling.has_hyphen(first, last, before[0] != before[1] or bool(after[2]))


def mended(spelling: Spelling, text: str) -> str:
    """Return a text whose lines are joined already, with its marked hyphens kept or dropped."""

    def seen(mark: re.Match[str]) -> str:
        goes_on = text[mark.end() : mark.end() + 1].isalnum()
        return _seen(spelling, text, *mark.span()) or "" if goes_on else "-"

    return _MARKED.sub(seen, text).replace("\xad", "") if not text.isascii() else text


def join_words(outline: Outline) -> None:
    """Hide what parts the halves of each broken word."""
    text, spelling, hidden = outline.text, Spelling(outline.facts.opening), []
    if "\xad" in text:
        hidden = [match.span() for match, _ in outside_code(outline, _SOFT.finditer(text))]
    for start, end in _breaks(outline):
        is_in_one_block = outline.block_holding(start) is outline.block_holding(end)
        seen = _seen(spelling, text, start, end) if is_in_one_block or end == start + 1 else None
        if seen is not None:
            hidden.append(outline.replaced(start, end, seen))
    if hidden:
        outline.hide(hidden)
