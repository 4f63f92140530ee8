"""Count lost words, by the referee of the property tests."""

import re
from collections import Counter
from functools import lru_cache

from tests.property import words
from tests.property.cases import Case

_WORD = re.compile(r"[A-Za-zА-яЁё]+|\d+|[^\W_]")  # Chinese counts by character.


@lru_cache(maxsize=1)
def _visible(text):
    return Counter(word for seen in words.seen(Case(text)) for word in _WORD.findall(seen.text))


def lost_words(text, strings):
    """The words that the rendered page shows more often than the strings hold them."""
    return dict(
        _visible(text)
        - Counter(_WORD.findall(words.spanning(text)))
        - Counter(_WORD.findall("\n".join(strings)))
    )
