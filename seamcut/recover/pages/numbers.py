"""Tell the number that a page prints of itself from an invoice's, a date or a year."""

from __future__ import annotations

import re
from collections.abc import Iterator

from seamcut.recover.pages.margins import EdgedPage, EdgeLine, Printed, neighbours
from seamcut.recover.signs import CALLED_PAGE
from seamcut.scan.outline import Outline
from seamcut.text import lazy_pattern

BESIDE_WORDS, ALONE, CALLED_A_PAGE = range(3)  # The forms of a number, from the least sure.

_DIGIT = lazy_pattern(r"\d")
_WORD_BEFORE = 10  # No word for "page" begins further from its number.
_ONES = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN = ["x" * tens + ones for tens in range(3) for ones in _ONES]
_NUMBER = r"(\d{1,4}|[ivx]{1,6})(?: ?/ ?\d{1,3})?"
_FIRST = lazy_pattern(rf"{_NUMBER}(?=\s|$)")
_LAST = lazy_pattern(rf"(?<=\s){_NUMBER}$")
# "Step 3", "Invoice No. 3" and "3 March 2026" say what they count.
_COUNTED = lazy_pattern(
    r"[^\W\d]+\s\d+|.*(?:\b(?i:n[or]|number|id)\.?|[#№:])\s*\d+|\d+\.?\s+\w+\.?,?\s+\d{4}.*"
)
# "It is shown on page 23." and "Register, vol. 7, p. 212" cite a page.
_BEFORE_CITED = lazy_pattern(r"(?:[,;:(]|\b(?:[a-zà-ÿа-я]+\.?|See)) ?$|[ぁ-鿿]$")
_AFTER_CITED = lazy_pattern(r"[.,;)。，）ぁ-鿿]| [a-zà-ÿа-я]")
_FOOTER = lazy_pattern(r"\S+ \S.* [|•·] +\d+|\d+ +[|•·] \S+ \S.*")  # "Acme Water | 7"
SEPARATORS = " -–—|·•,"
_HIGHEST = 999  # A number above this that outruns the pages may be a year, or a record's.


def printed_numbers(line: str) -> Iterator[tuple[re.Match[str], int, bool]]:
    """Yield each number that may be the page's, its value, and whether the line calls it that."""
    digit = _DIGIT.search(line)
    if digit and (called := CALLED_PAGE.search(line, digit.start() - _WORD_BEFORE)):
        yield called, int(called[called.lastindex or 0]), True
        return
    for end in _FIRST.match(line), _LAST.search(line, len(line) - 14):
        if end and (end[1].isdecimal() or end[1] in _ROMAN) and not _COUNTED.fullmatch(line):
            yield end, int(end[1]) if end[1].isdecimal() else _ROMAN.index(end[1]), False


def is_cited(number: re.Match[str]) -> bool:
    """Say whether a page's number is part of a phrase, and so may be that of another page."""
    line, has_total = (
        number.string,
        any(map(str.isdecimal, number.string[number.end(number.lastindex or 0) : number.end()])),
    )
    is_in_phrase = _BEFORE_CITED.search(line, 0, number.start()) or _AFTER_CITED.match(
        line, number.end()
    )
    return bool(is_in_phrase) and not has_total


def _numbers(outline: Outline, line: EdgeLine, index: int, is_top: bool) -> Iterator[Printed]:
    """Yield the numbers of a line that the document allows to be page numbers.

    Where each page is a record, a record's number counts up with the pages too. So a number that
    is not called a page's needs a continuous text or, if it stands alone, a page that it does not
    outrun, or else a footer's form. Above lines between blank ones, it may be a verse's number.
    """
    text = outline.text[line.start : line.end]
    facts = outline.facts
    for match, value, is_called in printed_numbers(text):
        number = match[match.lastindex or 0]
        words = " ".join(f"{text[: match.start()]} {text[match.end() :]}".split())
        words, is_low = words.strip(SEPARATORS), value <= index + 1
        form = CALLED_A_PAGE if is_called else BESIDE_WORDS if words else ALONE
        if is_called:
            is_last = value == index + 1 and match.end() == len(text)
            is_allowed = is_last or not (words and is_cited(match))
        elif facts.is_continuous:
            is_allowed = is_low or value <= _HIGHEST
        elif words:
            is_allowed = is_low and not is_top and bool(_FOOTER.fullmatch(text))
        else:
            is_allowed = is_low and not (is_top and facts.gaps_are_pages)
        if is_allowed:
            series = not number.isdecimal(), value - index
            yield Printed(form, series, line.start + match.start(), line.start + match.end(), words)


def mark_numbers(outline: Outline, pages: list[EdgedPage]) -> None:
    """Set `number` on the line of each page that best goes on from its neighbours' numbers."""
    found = {
        page: [
            (printed, depth, line)
            for is_top, edge in page.edges
            for depth, line in enumerate(edge)
            for printed in _numbers(outline, line, page.index, is_top)
        ]
        for page in pages
    }
    series = {page: {printed.series for printed, _, _ in found[page]} for page in pages}
    for at, page in enumerate(pages):
        others = neighbours(pages, at) if found[page] else []
        best: tuple[int, ...] = ()
        for printed, depth, line in found[page]:
            support = sum(printed.series in series[other] for other in others)
            needed = 1 if printed.form == CALLED_A_PAGE or len(others) < 3 else 2
            if support >= needed and (score := (printed.form, support, -depth)) > best:
                best, carrier, number = score, line, printed
        if best:
            carrier.number, carrier.words = number, number.words


def counting_headers(pages: list[EdgedPage]) -> Iterator[EdgeLine]:
    """Yield the top lines that differ from a neighbour's only in a number that counts with the
    pages. They stay in the text, as the number may be a record's, but they are no titles."""
    shapes = {
        page: {
            (line.words[: m.start()], line.words[m.end() :], int(m[1]) - page.index)
            for line in page.top[:1]
            for m, _, is_called in printed_numbers(line.words)
            if not (is_called or line.number) and m[1].isdecimal()
        }
        for page in pages
    }
    for at, page in enumerate(pages):
        if shapes[page] and any(shapes[page] & shapes[other] for other in neighbours(pages, at)):
            yield page.top[0]


def page_numbers(pages: list[EdgedPage], printed: dict[EdgedPage, Printed]) -> Iterator[int]:
    """Yield each page's number, or 0 if it is not sure. A chapter's first page often prints none,
    and takes it from the pages on both sides."""
    for at, page in enumerate(pages):
        series = printed[page].series if page in printed else None
        if not series:
            near = [other for other in neighbours(pages, at) if other in printed]
            before = [printed[other].series for other in near if other.index < page.index]
            after = [printed[other].series for other in near if other.index > page.index]
            series = after[0] if after and before[-1:] == after[:1] else None
        yield max(series[1] + page.index, 0) if series and not series[0] else 0
