"""Find running lines in a text that does not show where its pages end."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator

from seamcut.scan.bare.sheets import PAGE_WORD, REACH
from seamcut.scan.outline import Outline
from seamcut.text import Range

_APART = 80  # Two pages' lines have at least this much text between them.
_AROUND = 3

_NUMBERED = re.compile(
    rf"{PAGE_WORD}(\d{{1,4}})\b(?P<total> ?(?:of|/|von|de|sur|di|van|из|з) ?\d)?"
    r"|第 ?(\d{1,4}) ?[页頁]|^[-–—] ?(\d{1,4}) ?[-–—]$"
)
# A short line with a digit in it. The quicker tests come first.
_SHORT_LINE = re.compile(r"\n[ \t\f]{0,80}(?=\S)(?!.{122})(?=.*?\d)(.+)$(?<![.,;:。])", re.M)
_ALONE = re.compile(r"\n\n(?=([^\Wa-zа-я_][^\n]{0,100})(?:\n\n|\n?\Z))")
_DIGITS = re.compile(r"\d+")
_BROKEN = re.compile(r"[^\W\d_]{2},? *\Z")

Found = tuple[re.Match[str], int]  # A line, as group 1, and what is known of it.


def _with_neighbours(alike: list[Found]) -> Iterator[tuple[Found, list[int]]]:
    """Each line, and what is known of those like it that are a few pages away at most."""
    for index, line in enumerate(alike):
        near = alike[max(index - _AROUND, 0) : index + _AROUND + 1]
        at = line[0].start()
        yield line, [fact for other, fact in near if _APART < abs(other.start() - at) < REACH]


def _page_numbers(text: str) -> Iterator[re.Match[str]]:
    """Lines such as "Acme Ltd - page 3 of 9", which differ in a number that counts up."""
    groups: dict[tuple[str, bool], list[Found]] = defaultdict(list)
    for line in _SHORT_LINE.finditer(text):
        words = line[1].rstrip()
        if words[-1] not in ".,;:。" and (number := _NUMBERED.search(words)):
            page = int(number[1] or number[3] or number[4])
            groups[_DIGITS.sub("", words), bool(number["total"])].append((line, page))
    for (_, has_total), alike in groups.items():
        for (line, page), pages in _with_neighbours(alike):
            if {page - 1, page + 1} & {*pages} and (has_total or len({*pages} - {page}) > 1):
                yield line


def _interruptions(text: str) -> Iterator[re.Match[str]]:
    """Lines that stand alone, come again and again, and mostly break into a sentence."""
    groups: dict[str, list[Found]] = defaultdict(list)
    for line in _ALONE.finditer(text):
        start, end = line.start(), line.end(1)
        is_broken = bool(_BROKEN.search(text, max(start - 6, 0), start))
        interrupts = is_broken and text[end + 2 : end + 3].islower()
        if line[1][0].isupper() or line[1].strip().isdecimal():
            groups[_DIGITS.sub("", line[1].rstrip())].append((line, interrupts))
    for alike in groups.values():
        for (line, breaks_in), others in _with_neighbours(alike):
            if len(others) > 1 and breaks_in + sum(others) >= max(2, len(others) / 3):
                yield line


def loose_lines(outline: Outline) -> list[Range]:
    lines = (*_page_numbers(outline.text), *_interruptions(outline.text))
    spans = {(line.start(1), line.start(1) + len(line[1].rstrip())) for line in lines}
    return sorted(span for span in spans if not outline.block_holding(span[0]))
