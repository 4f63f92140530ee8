"""Start a topic at a numbered clause, as "8.2 Exceptions", so that a cut falls between clauses. A
cross-reference, as "8.1 does not apply.", starts none."""

from __future__ import annotations

import re

from seamcut.scan import roles
from seamcut.scan.dialect import Dialect, Mark
from seamcut.scan.outline import Outline
from seamcut.text import lazy_pattern, trim_end

_DIGITS = "123456789"
_NUMBER = r"\d{1,3}(?:\.\d{1,3})+\.?[ \t\u3000]+"
# A row of a contents page ends in the number of a page.
_WORDS = rf"[^\W\d_][^\n]{{1,{roles.MAX_TITLE}}}$(?<![\d.。])"
_LINE = lazy_pattern(f"{_NUMBER}({_WORDS})", re.M)


def _is_title(outline: Outline, start: int) -> bool:
    text = outline.text
    line = _LINE.match(text, start)
    if not line or line[1][0].islower() or outline.block_holding(start):
        return False
    end = trim_end(text, start, line.end())
    return bool(outline.roles.of_line(text, start, end) & roles.TITLE)


def _add_topics(outline: Outline, marked: list[int]) -> None:
    text = outline.text
    # The first of the marked lines is the text's own first, above which nothing can be cut.
    if titles := [at for at in marked[1:] if text[at] in _DIGITS and _is_title(outline, at)]:
        line_ends = (start - 1 - (text[start - 2 : start] == "\n\n") for start in titles)
        outline.topics = sorted({*outline.topics, *line_ends})


DIALECT = Dialect(
    example="8.2 Exceptions\n\n8.1 does not apply on holidays.",
    nests=False,
    marks=(Mark(_DIGITS, _NUMBER + _WORDS),),
    finish=_add_topics,
)
