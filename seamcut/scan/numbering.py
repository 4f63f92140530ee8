"""Read the nesting of headings from their numbers, for converters that put them on one level."""

from __future__ import annotations

import re
from functools import lru_cache

from seamcut.scan.dialects import topics as labels
from seamcut.scan.dialects.topics import HAN_NUMBER
from seamcut.text import lazy_pattern

_DOTTED = lazy_pattern(
    r"(?:[^\W\d]{2,12} |§ ?|第 ?)?((?:\d{1,3}|[A-Z](?![^\W_]))(?:[.．]\d{1,3})*)"
    r"(?:[.．]?(?:\s|$)|[:)章、]|[.．]?(?=[^\x00-\x7f])(?!\d))"
)
_NUMERAL = r" ?[\dIVXL]+\b"
# Numbers that show their depth by their form. In a ladder, each nests under the forms before it.
_LADDERS = (
    (
        rf"(?i:{labels.PART_WORDS}){_NUMERAL}|第{HAN_NUMBER}(?:编|篇|部分)",
        rf"(?i:{labels.CHAPTER_WORDS}){_NUMERAL}|第{HAN_NUMBER}章",
        rf"(?i:{labels.SECTION_WORDS}){_NUMERAL}|第{HAN_NUMBER}[节節]",
        rf"(?i:{labels.ARTICLE_WORDS}){_NUMERAL}|第{HAN_NUMBER}[条條]",
    ),
    (
        rf"第{HAN_NUMBER}(?:[章节節]|部分)",
        r"[一二三四五六七八九十]+、",
        r"[(（][一二三四五六七八九十]+[)）]",
        r"\d{1,2}[.．、](?!\d)",
    ),
    (r"[IVX]{1,5}\. ", r"[A-H]\. "),
)
_RUNGS = [lazy_pattern("|".join(f"({form})" for form in ladder)) for ladder in _LADDERS]
_HAN_CHAPTER = lazy_pattern("第([一二三四五六七八九]?十)?([一二三四五六七八九])?章")
_HAN_DIGITS = "十一二三四五六七八九"

BARE_NUMBER = lazy_pattern(
    rf"(?:[^\W\d]{{2,12}} |§ ?)?(?:\d{{1,3}}(?:\.\d{{1,3}})*|[IVXL]{{1,6}}|[A-Z])[.:]?"
    rf"|第 ?{HAN_NUMBER} ?[章节節]"
)
# A quick test that most titles fail.
MAY_BE_NUMBERED = lazy_pattern(
    r"[\d第(（§一二三四五六七八九十]|[^ ]{0,12} (?:\d|[A-Z]\b|[IVXL]+\b)|[A-Z]\b|[IVX]+\."
)


@lru_cache(maxsize=16)  # A title is compared with each of the few sections above it.
def _dotted(title: str) -> list[str]:
    if match := _DOTTED.match(title):
        return [str(int(n)) if n.isdecimal() else n for n in re.split("[.．]", match[1])]
    if match := _HAN_CHAPTER.match(title):
        tens = max(_HAN_DIGITS.index(match[1][0]), 1) if match[1] else 0
        return [str(10 * tens + _HAN_DIGITS.index(match[2] or "十"))]
    return []


def is_numbered(title: str) -> bool:
    return bool(_DOTTED.match(title)) or any(rungs.match(title) for rungs in _RUNGS)


def holds(outer: str, inner: str) -> bool:
    """Do the numbers say that the title `inner` is a subsection of `outer`?"""
    prefix, number = _dotted(outer), _dotted(inner)
    if 0 < len(prefix) < len(number) and number[: len(prefix)] == prefix:
        return True
    for rungs in _RUNGS:
        below = rungs.match(inner)
        above = below and rungs.match(outer)
        if below and above and (above.lastindex or 0) < (below.lastindex or 0):
            return True
    return False
