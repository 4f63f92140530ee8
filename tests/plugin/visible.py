"""Count lost words, by the referee of the property tests."""

import re
from collections import Counter
from functools import lru_cache

from tests.property import words
from tests.property.cases import Case

_WORD = re.compile(r"[A-Za-zА-яЁё]+|\d+|[^\W_]")  # Chinese counts by character.
_FIRST_ROWS = re.compile(r"^(\|.*)\n[|: -]+\n(\|.*)", re.M)


def _spanning(text):
    """The words of header cells that span two rows. A table that renders says them once."""
    rows = ([row.split("|") for row in pair] for pair in _FIRST_ROWS.findall(text))
    cells = (a for pair in rows for a, b in zip(*pair, strict=False) if a.strip() == b.strip())
    return Counter(_WORD.findall(" ".join(cells)))


@lru_cache(maxsize=1)
def _visible(text):
    return Counter(word for seen in words.seen(Case(text)) for word in _WORD.findall(seen.text))


def lost_words(text, strings):
    """The words that the rendered page shows more often than the strings hold them."""
    return dict(_visible(text) - _spanning(text) - Counter(_WORD.findall("\n".join(strings))))
