"""Order text that runs from right to left.

PDFium's order for such a line depends on how it was drawn. So its characters are first put as they
stand on the page, from left to right, and each phrase is then turned into the order of reading.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import cycle, pairwise
from typing import NamedTuple
from unicodedata import combining

from seamcut.read.pdf.model import Box, Rule, Run, Sheet
from seamcut.text import lazy_pattern

_RTL = "\u0590-\u065f\u066d-\u06ef\u06fa-\u08ff\ufb1d-\ufdff\ufe70-\ufefc"
RIGHT_TO_LEFT = lazy_pattern(f"[{_RTL}]")
_LETTER = rf"[^\W\d_{_RTL}]"
_LETTERS = lazy_pattern(_LETTER)
_LEFTWARD = lazy_pattern(rf"[{_RTL}](?:(?:(?!{_LETTER}).)*[{_RTL}])?")
_RIGHTWARD = lazy_pattern(rf"\d*{_LETTER}(?:[^{_RTL}]*[^\W_{_RTL}])?|[$€£₪]?\d+(?:[.,:/٫٬-]\d+)*%?")
_BRACKET = lazy_pattern(r" ?[()]( ?)")
_WORD = lazy_pattern(r"[^\s\0]+")
_LINE = lazy_pattern(r"[^\r\n]+")


class _Placed(NamedTuple):
    middle: float
    tie: int  # It orders the letters of one glyph, and a letter's marks.
    place: int  # In PDFium's text.
    word: int


def _placed(text: str, word: re.Match[str], boxes: Sequence[Box]) -> Iterator[_Placed]:
    middles = {at: (boxes[at].left + boxes[at].right) / 2 for at in range(*word.span())}
    letters = [at for at in middles if not combining(text[at])] or [*middles]
    # Where PDFium has reversed a word, the letters of a ligature already stand from left to right.
    is_reversed = middles[letters[-1]] <= middles[letters[0]]
    for at, middle in middles.items():
        if combining(text[at]):
            near = (
                middles[each]
                for each in range(at - 3, at + 4)
                if each in middles and not combining(text[each])
            )
            base = min(near, key=lambda other: abs(other - middle), default=middle)
            yield _Placed(base, -len(text), at, word.start())
        else:
            is_as_is = is_reversed or not RIGHT_TO_LEFT.match(text, at)
            yield _Placed(middle, at if is_as_is else -at, at, word.start())


def as_they_stand(text: str, boxes: Sequence[Box]) -> tuple[str, list[int]]:
    """Return a page's text with such lines from left to right, and each character's old index."""
    letters: list[str] = []
    places: list[int] = []
    for line in _LINE.finditer(text):
        if not RIGHT_TO_LEFT.search(line[0]):
            letters += line[0], "\n"
            places += *range(*line.span()), line.start()
            continue
        words = _WORD.finditer(text, *line.span())
        found = sorted(each for word in words for each in _placed(text, word, boxes))
        for before, each in pairwise([found[0], *found]):
            box = boxes[each.place]
            gap = box.left - boxes[before.place].right
            is_spaced = each.word != before.word and gap > 0.05 * (box.bottom - box.top)
            letters.append(" " * is_spaced + text[each.place])
            places += [each.place] * (1 + is_spaced)
        letters.append("\n")
        places.append(line.start())
    return "".join(letters), places


def _reversed(match: re.Match[str]) -> str:
    return match[0][::-1]


def _is_leftward(text: str) -> bool:
    return 2 * len(RIGHT_TO_LEFT.findall(text)) > len(_LETTERS.findall(text))


def _with_brackets_paired(text: str) -> str:
    """Turn each bracket the right way. For a mirrored one, a file may give either of the pair."""
    count = len(_BRACKET.findall(text))
    opens = cycle((True, False))

    def turned(bracket: re.Match[str]) -> str:
        is_before_word = text[bracket.end() : bracket.end() + 1].isalnum() and not bracket[1]
        if is_before_word if count % 2 else next(opens):
            return " (" if bracket.start() else "("
        return f"){bracket[1]}"

    return _BRACKET.sub(turned, text)


def as_read(text: str) -> str:
    """Return a phrase that stands from left to right in the order in which it is read."""
    if not _is_leftward(text):
        return _LEFTWARD.sub(lambda part: _RIGHTWARD.sub(_reversed, part[0])[::-1], text)
    return _with_brackets_paired(_RIGHTWARD.sub(_reversed, text)[::-1])


def mirror(sheet: Sheet) -> None:
    """Mirror a page that is read from the right, so that later steps can take it as any other."""
    texts = (i.text if isinstance(i, Run) else " ".join(map(" ".join, i.rows)) for i in sheet.items)
    if not _is_leftward(" ".join(texts)):
        return
    width = sheet.box.left + sheet.box.right
    sheet.across = [Rule(at, width - end, width - start) for at, start, end in sheet.across]
    for figure in sheet.figures:
        left, top, right, bottom = figure.box
        figure.place = Box(width - right, top, width - left, bottom)
    for item in sheet.items:
        item.left, item.right = width - item.right, width - item.left
        if not isinstance(item, Run):
            is_rightward = item.spans[0] < item.spans[-1]  # Tags give the columns as they are read.
            item.spans = [(width - right, width - left) for left, right in item.spans]
            if is_rightward:
                item.rows, item.spans = [row[::-1] for row in item.rows], item.spans[::-1]
