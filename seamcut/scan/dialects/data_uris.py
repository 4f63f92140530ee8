"""Hide base64 data, as in an inline image. It may run on through many chunks."""

from __future__ import annotations

import re

from seamcut.scan.dialect import Dialect
from seamcut.scan.inline import outside_code
from seamcut.scan.outline import Outline
from seamcut.text import Range, contains, lazy_pattern

_DATA = lazy_pattern(r";base64,[\w+/=%-]+(?:\n[\w+/=]{40,})*", re.A)
_PREFIX = lazy_pattern(r"(?:(?:!\[\])?\()?data:[\w.+/;=-]{0,100}$")


def _find(outline: Outline, _: list[int]) -> list[Range]:
    """Return the ranges of data. An image with no words of its own is hidden whole."""
    text, end = outline.text, 0
    hidden: list[Range] = []
    if not contains(text, ";base64,"):  # Quicker than the pattern.
        return hidden
    for match, _end in outside_code(outline, _DATA.finditer(text)):
        if prefix := _PREFIX.search(text, max(match.start() - 120, end), match.start()):
            end = match.end() + ("(" in prefix[0] and text.startswith(")", match.end()))
            hidden.append((prefix.start(), end))
    return hidden


DIALECT = Dialect(example="![A tern](data:image/png;base64,iVBORw0K)", finish=_find)
