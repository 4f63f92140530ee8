"""Hide the rows of dots between an entry of a printed contents page and its page number."""

from __future__ import annotations

import re

from seamcut.scan.inline import outside_code
from seamcut.scan.outline import Outline
from seamcut.text import contains, lazy_pattern

_FULL_STOPS = lazy_pattern(r"\.(?:\.\.\.| \. \. )")
_DOTS = lazy_pattern(r"[.·…](?: ?[.·…]){2,} ?")
_PAGE_NUMBER = lazy_pattern(r"[ \t]*(?:\d{1,4}|[ivxIVX]{1,6})\b[^\w\n]{0,8}(?:$|\d)|[ \t]*\|", re.M)
_LONG = 10  # So many dots are no ellipsis, wherever they stand.


def _is_leader(dots: re.Match[str]) -> bool:
    count = len(dots[0].replace("…", "...").replace(" ", ""))
    return count >= _LONG or (count > 4 and bool(_PAGE_NUMBER.match(dots.string, dots.end())))


def hide_leaders(outline: Outline) -> None:
    text = outline.text
    if not (_FULL_STOPS.search(text) or contains(text, "………") or contains(text, "····")):
        return
    found = outside_code(outline, filter(_is_leader, _DOTS.finditer(text)))
    spans = (dots.span() for dots, _ in found)
    outline.hide([outline.replaced(a, b, " " * (text[a - 1] != " ")) for a, b in spans])
