"""Tell one text that runs over its pages from a record on each."""

from __future__ import annotations

from collections import Counter
from itertools import pairwise

from seamcut.recover.pages.margins import EdgedPage, EdgeLine
from seamcut.recover.signs import RUNS_ON
from seamcut.recover.wording import FULL_LINE, width
from seamcut.text import lazy_pattern

_FLOWING = 0.05  # More than this share of page breaks fall inside a sentence, and not just one.
_DIGITS = lazy_pattern(r"[\d ]+")
_FIELD = lazy_pattern(r"[^:：]{1,25}[:：]")


def _inner_line(edge: list[EdgeLine], common: set[str]) -> str:
    """Return the outermost line that does not look like furniture."""
    lines = (line.words for line in edge if not line.words.isupper())
    return next((line for line in lines if _DIGITS.sub("", line) not in common), "")


def _runs_on(last: str, first: str) -> bool:
    """Say whether the first line of a page goes on with a sentence of the page before."""
    if not (last and first) or _FIELD.match(first):
        return False
    if first[0].islower() and width(first) >= FULL_LINE:
        return True
    has_no_capital = first[0].isalpha() and first[0] == first[0].lower()
    return has_no_capital and width(last) >= FULL_LINE and bool(RUNS_ON.search(last[-20:]))


def is_continuous(pages: list[EdgedPage]) -> bool:
    """Say whether the pages hold one text, since sentences run from one to the next."""
    full = [page for page in pages if page.has_body]
    lines = (line for page in full for line in {*page.top, *page.bottom})
    shapes = Counter(_DIGITS.sub("", line.words) for line in lines)
    common = {shape for shape, count in shapes.items() if count >= min(3, len(full))}
    count = sum(
        _runs_on(_inner_line(page.bottom, common), _inner_line(later.top, common))
        for page, later in pairwise(full)
    )
    return count > max(len(full) * _FLOWING, len(full) > 4)
