"""Part a page's words into runs, and tell the style of each."""

from __future__ import annotations

import math
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from itertools import compress, count, islice, repeat
from operator import gt, sub
from typing import Any

from seamcut.read.pdf import calls, fonts
from seamcut.read.pdf.drawn import Drawn
from seamcut.read.pdf.frame import SLANT
from seamcut.read.pdf.model import Box, Run, Style, Tag
from seamcut.read.pdf.words import Words, changes
from seamcut.read.symbols import symbols_of
from seamcut.text import lazy_pattern

_SPACES = lazy_pattern("[\0\t\n\r \xa0\u2000-\u200a\u2028\u2029\u3000]+")
_LINE_END = lazy_pattern("\n")
_DINGBATS = lazy_pattern("(?i)[bg]dings|dingbats")
_SPACED_OUT = lazy_pattern(r"[A-ZÀ-ÞА-Я](?: [A-ZÀ-ÞА-Я]){4,}")
_SPACING = 1.0  # Letters that are further apart than their own width are no word.
_SIGNS = 8  # No more characters of a symbol font stand together.
_GAP = 0.5  # Of a character's height. Few spaces between words are wider.
_LEAST_GAP, _MOST_GAP = 2.5, 12.0


def _tidy(text: str) -> str:
    """Return text with single spaces, and with each pair of surrogates as one character."""
    return _SPACES.sub(" ", text).encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _signs(text: str, font: str) -> str:
    """Return what a symbol font's characters show. A lone dingbat that has no sign is a bullet."""
    signs = text.translate(symbols_of(font))
    is_unknown = len(signs) == 1 and (signs.isascii() or not signs.isprintable())
    return "•" if is_unknown and _DINGBATS.search(font) else signs


def _closed_up(text: str, lefts: list[float], rights: list[float]) -> str:
    """Return spaced-out capitals as words, with a space only at a gap that is wider than most."""
    gaps = [*map(sub, lefts[1:], rights)]
    if len(letters := text.split()) != len(lefts) or min(gaps) > _SPACING * (rights[0] - lefts[0]):
        return text
    usual = sorted(gaps)[len(gaps) // 2]
    return letters[0] + "".join(
        " " * (gap > 1.4 * usual + 1) + letter
        for gap, letter in zip(gaps, letters[1:], strict=True)
    )


def _gaps(words: Words, down: list[Box]) -> Iterator[int]:
    """Yield each word that a wide gap or a vertical rule parts from the one before."""
    lefts, rights = words.lefts, words.rights
    gaps = [*map(sub, islice(lefts, 1, None), rights)]
    walls = sorted({(rule.left + rule.right) / 2 for rule in down})
    least = _LEAST_GAP if walls else 1.5 * _LEAST_GAP
    for at in compress(count(1), map(gt, map(abs, gaps), repeat(least))):
        gap = gaps[at - 1]
        if (
            abs(gap) > 4 * _MOST_GAP
            or not -1.5 * (h := words.height(at)) < gap < min(_GAP * h, _MOST_GAP)
            or (walls and bisect_left(walls, rights[at - 1]) < bisect_left(walls, lefts[at]))
        ):
            yield at


def _starts(words: Words, down: list[Box], forms: Mapping[int, int]) -> list[int]:
    """Return the words that begin a run: at a new font, mark or line, or after a gap."""
    starts = [0, *changes(words.objects)]
    objects = [*map(words.objects.__getitem__, starts)]
    origins = words.gathered(calls.char_origin, [*map(words.firsts.__getitem__, starts)], "d", 2)
    keys = zip(
        map(calls.font_of, objects),
        map(calls.mark_at, objects, map(sub, map(calls.mark_count, objects), repeat(1))),
        map(forms.get, objects),
        origins[1 - words.frame.turns % 2 :: 2],
        strict=True,
    )
    found = {0, *map(starts.__getitem__, changes([*keys])), *_gaps(words, down)}
    found.update([bisect_left(words.firsts, end.start()) for end in _LINE_END.finditer(words.text)])
    return sorted(found - {len(words.firsts)})


def _style(
    words: Words, index: int, font: int, mode: int, size: float, *more: Any
) -> tuple[Style, bool]:
    a, b, c, d, *colour = more
    along, down = words.frame.point(a * size, b * size)
    is_slanted = abs(math.atan2(down, along)) > SLANT and not words.is_vertical
    size, height = abs(size * (a * d - b * c)) / (math.hypot(a, b) or 1), words.height(index)
    if height > 0 and not (is_slanted or 0.3 * size < height < 6 * size):
        size = 1.3 * height  # A font that draws its own glyphs may have any unit.
    size = max(round(size, 1), 1.0) if math.isfinite(size) else 1.0
    return Style(size, *fonts.face(font, mode), (*colour,)), is_slanted


def _styles(
    words: Words, starts: list[int], firsts: list[int], objects: list[int]
) -> list[tuple[Style, bool]]:
    """Return each run's style, and whether it is slanted."""
    matrices = words.gathered(calls.char_matrix, firsts, "f", 6)
    colours = calls.gathered(calls.object_colour, "I", 4, len(objects), objects)
    looks = [
        *zip(
            map(calls.font_of, objects),
            map(calls.render_mode, objects),
            map(calls.char_size, repeat(words.handle), words.indices(firsts)),
            *(matrices[at::6] for at in range(4)),
            *(colours[at::4] for at in range(3)),
            strict=True,
        )
    ]
    known = {
        look: _style(words, at, *look) for look, at in dict(zip(looks, starts, strict=True)).items()
    }
    return [known[look] for look in looks]


def runs_of(words: Words, drawn: Drawn, tags: Mapping[int, Tag]) -> dict[Run, int]:
    """Return the runs in the order of drawing, each with its first object."""
    if not words.firsts:
        return {}
    starts = _starts(words, drawn.down, drawn.forms)
    firsts, objects = ([*map(each.__getitem__, starts)] for each in (words.firsts, words.objects))
    origins = words.gathered(calls.char_origin, firsts, "d", 2)
    text, lasts, lefts, rights = words.text, words.lasts, words.lefts, words.rights
    runs, before = [], 0
    for start, end, first, (_, base), (style, is_slanted), tag in zip(
        starts,
        [*starts[1:], len(lasts)],
        firsts,
        map(words.frame.point, origins[::2], origins[1::2]),
        _styles(words, starts, firsts, objects),
        map(tags.get, map(calls.content_id, objects)) if tags else repeat(None),
        strict=False,
    ):
        is_spaced, before = " " in text[before:first], lasts[end - 1] + 1
        if "  " in (own := text[first:before]) or not own.isprintable():
            own = _tidy(own)
        if len(own) < _SIGNS:
            own = _signs(own, style.font)
        elif (
            end - start > 4
            and own[1] == " "
            and _SPACED_OUT.fullmatch(own)
            and own.split() != sorted(own.split())
        ):
            own = _closed_up(own, lefts[start:end], rights[start:end])
        left, right = lefts[start], rights[end - 1]
        if right < left:
            sides = lefts[start:end] + rights[start:end]
            left, right = min(sides), max(sides)
        runs.append(Run(own, left, right, base, style, first, is_spaced, tag, False, is_slanted))
    return dict(zip(runs, objects, strict=True))
