"""The rows of dots that lead from an entry of a printed contents page to its page number."""

from __future__ import annotations

import re

from seamcut.scan.dialect import Dialect
from seamcut.scan.inline import outside_code
from seamcut.scan.outline import Outline
from seamcut.text import Range, contains

_FULL_STOPS = re.compile(r"\.(?:\.\.\.| \. \. )")
_DOTS = re.compile(r"[.·…](?: ?[.·…]){2,} ?")
_PAGE_NUMBER = re.compile(r"[ \t]*(?:\d{1,4}|[ivxIVX]{1,6})\b[^\w\n]{0,8}(?:$|\d)|[ \t]*\|", re.M)
_LONG = 10  # So many dots are no ellipsis, wherever they stand.


def _is_leader(dots: re.Match[str]) -> bool:
    count = len(dots[0].replace("…", "...").replace(" ", ""))
    return count >= _LONG or (count > 4 and bool(_PAGE_NUMBER.match(dots.string, dots.end())))


def _find(outline: Outline, _: list[int]) -> list[Range]:
    text = outline.text
    if not (_FULL_STOPS.search(text) or contains(text, "………") or contains(text, "····")):
        return []
    found = outside_code(outline, filter(_is_leader, _DOTS.finditer(text)))
    spans = (dots.span() for dots, _ in found)
    return [outline.replaced(start, end, " " * (text[start - 1] != " ")) for start, end in spans]


DIALECT = Dialect(example="Tides .............. 7", finish=_find)
