"""Read a page's text from PDFium as words, each with its object and its place."""

from __future__ import annotations

import ctypes
import re
from array import array
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, compress, count, islice, repeat
from operator import ne, neg, sub
from typing import Any

from pypdfium2 import raw

from seamcut.read.pdf import calls
from seamcut.read.pdf.bidi import RIGHT_TO_LEFT, as_they_stand
from seamcut.read.pdf.frame import Frame
from seamcut.text import lazy_pattern

_WORD = lazy_pattern("[^\0\t\n\r \xa0\u2000-\u200a\u2028\u2029\u3000]+")
_SAMPLES = 40


def changes(values: Sequence[Any]) -> Iterator[int]:
    """Yield each index whose value differs from the one before."""
    return compress(count(1), map(ne, values, islice(values, 1, None)))


def _text(text_page: Any, handle: int) -> str:
    """Return one character for each of PDFium's, so that their indices agree."""
    size = raw.FPDFText_CountChars(text_page)
    buffer = (ctypes.c_ushort * (size + 1))()
    raw.FPDFText_GetText(text_page, 0, size, buffer)
    text = bytes(buffer)[:-2].decode("utf-16-le", "surrogatepass")
    if len(text) != size or text.endswith("\0"):
        codes = map(calls.char_code, repeat(handle), range(size))
        text = "".join([chr(code) if 0 <= code <= 0x10FFFF else "\ufffd" for code in codes])
        text = text.replace("\x02", "\ufffe")
    return text.replace("\f", "\x0e")  # A broken font's form feed would count as a page.


class Words:
    """Those of one page, in lists that have one entry for each. A word that several objects draw
    counts as several. PDFium puts a space in every gap, so only a word's ends need measuring."""

    def __init__(self, text_page: Any, frame: Frame) -> None:
        self.handle = calls.address(text_page.raw)
        self.text = text = _text(text_page, self.handle)
        self.has_rtl = not text.isascii() and bool(RIGHT_TO_LEFT.search(text))
        self._places: list[int] = []  # PDFium's index of each character, if that differs.
        if self.has_rtl:
            sides = iter(self.boxes(range(len(text))))
            boxes = [*map(frame.box, sides, sides, sides, sides)]
            self.text, self._places = as_they_stand(text, boxes)
        self._split()
        self._first_boxes, self._last_boxes = self.boxes(self.firsts), self.boxes(self.lasts)
        # Columns of Chinese or Japanese run down and follow each other leftwards, as the lines of
        # a page that is turned clockwise do.
        self.is_vertical = not text.isascii() and self._stand_in_columns(frame)
        self.frame = Frame((frame.turns + 3) % 4) if self.is_vertical else frame
        self._measure()
        if "\xad" in text:
            self.text = re.sub("\xad", self._soft_hyphen, self.text)

    def indices(self, places: Iterable[int]) -> Iterable[int]:
        return map(self._places.__getitem__, places) if self._places else places

    def gathered(
        self, call: calls.Call, places: Sequence[int], kind: str, width: int
    ) -> array[Any]:
        """Return the numbers that a function writes for the characters at these places."""
        given = repeat(self.handle), self.indices(places)
        return calls.gathered(call, kind, width, len(places), *given, is_struct=width > 2)

    def boxes(self, places: Sequence[int]) -> array[float]:
        """Return each character's left, top, right and bottom, in the page's own space."""
        return self.gathered(calls.char_box, places, "f", 4)

    def _objects(self, places: Sequence[int]) -> list[int]:
        return [*map(calls.char_object, repeat(self.handle), self.indices(places))]

    def _split(self) -> None:
        found = [*_WORD.finditer(self.text)]
        firsts = [*map(re.Match.start, found)]
        lasts = [*map(sub, map(re.Match.end, found), repeat(1))]
        objects = self._objects(firsts)
        if mixed := [*compress(found, map(ne, objects, self._objects(lasts)))]:
            places = [*chain.from_iterable([range(*word.span()) for word in mixed])]
            inner = self._objects(places)
            object_at = dict(zip(firsts, objects, strict=True))
            more = {places[at]: inner[at] for at in changes(inner) if places[at] not in object_at}
            firsts, lasts = sorted([*firsts, *more]), sorted(lasts + [at - 1 for at in more])
            objects = [*map((object_at | more).__getitem__, firsts)]
        self.firsts, self.lasts, self.objects = firsts, lasts, objects

    def _stand_in_columns(self, frame: Frame) -> bool:
        """Say whether most of a sample of the characters have the next one right under them."""
        text = self.text
        sample = range(0, len(text) - 1, len(text) // _SAMPLES + 1)
        wide = [at for at in sample if min(text[at : at + 2]) > "\u3000"]
        if len(wide) < max(len(sample) / 2, 5):
            return False
        own, following = (self.boxes([at + step for at in wide]) for step in (0, 1))
        side = frame.turns % 2
        steps = map(sub, own[side::4], following[side::4])
        return sum(abs(step) < 1 for step in steps) > 0.7 * len(wide)

    def _measure(self) -> None:
        """Set each word's left, right and height in the upright frame."""
        first, last, turns = self._first_boxes, self._last_boxes, self.frame.turns
        # The sides of a box at which upright text begins and ends.
        start, end = ((0, 2), (3, 1), (2, 0), (1, 3))[turns]
        lefts, rights = first[start::4].tolist(), last[end::4].tolist()
        self.lefts, self.rights = (
            [*map(neg, side)] if turns > 1 else side for side in (lefts, rights)
        )

    def height(self, index: int) -> float:
        left, top, right, bottom = self._first_boxes[4 * index : 4 * index + 4]
        return right - left if self.frame.turns % 2 else top - bottom

    def _soft_hyphen(self, match: re.Match[str]) -> str:
        """Take a soft hyphen that is drawn for a plain one. Some fonts give that code to both."""
        left, top, right, bottom = self.boxes([match.start()])
        return "-" if min(right - left, top - bottom) > 0.5 else match[0]
