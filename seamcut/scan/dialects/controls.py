"""Hide the control characters that a broken font or a terminal leaves in a text."""

from __future__ import annotations

import re

from seamcut.scan.blocks import INDENTED_CODE
from seamcut.scan.dialect import Dialect
from seamcut.scan.facts import HORIZON
from seamcut.scan.inline import outside_code
from seamcut.scan.outline import Outline
from seamcut.text import CONTROL, Range, lazy_pattern

# What a broken font writes. NUL and ESC have other causes, and a form feed may be a page break.
GARBLE = lazy_pattern(r"[\x01-\x08\x0b\x0e-\x1a\x1c-\x1f]")
_MOVE = lazy_pattern(r"\x1b\[[\d;]*[A-Hdf]")
_STRIDE, _REACH = 32_768, 2100
_IS_TEXT = bytes(byte in b"\t\n" or 31 < byte != 127 for byte in range(256))
_C1_IN_UTF8 = lazy_pattern(rb"\xc2[\x80-\x9f]")


def _has_any(text: str) -> bool:
    """Say whether the text has a control character, several times as quickly as the pattern."""
    data = text.encode("utf-8", "surrogatepass")
    return 0 in data.translate(_IS_TEXT) or (0xC2 in data and bool(_C1_IN_UTF8.search(data)))


def _controls(text: str) -> list[re.Match[str]]:
    """Return the matches of `CONTROL`, which is tried only in strides that have a control."""
    found: list[re.Match[str]] = []
    for at in range(0, len(text), _STRIDE):
        stop = at + _STRIDE
        if _has_any(text[at : stop + 1]):
            matches = CONTROL.finditer(
                text, max(at, found[-1].end()) if found else at, stop + _REACH
            )
            found += (match for match in matches if match.start() < stop)
    return found


def _range(match: re.Match[str]) -> Range:
    """Return what is hidden. An underline goes with its backspace, and a form feed on a line of its
    own takes the line with it."""
    start, end = match.span()
    fills_line = match.string.startswith("\n\f\n", max(start - 1, 0))
    return start - (match["underlined"] is not None), end + fills_line


def control_ranges(text: str) -> list[Range]:
    """Return the ranges of control characters, for a format that has no code."""
    return [match.span() for match in _controls(text)]


def _is_in_output(outline: Outline, at: int) -> bool:
    """Say whether `at` is in text that only looks like code, as a log's indented lines do."""
    block = outline.block_holding(at)
    return outline.facts.is_plain or bool(block and block.kind is INDENTED_CODE)


def _parts_words(match: re.Match[str]) -> bool:
    """Say whether it moves a terminal's cursor, or parts two fields and is no letter of a word."""
    if match["terminal"] is not None:
        return bool(_MOVE.fullmatch(match[0]))
    text, (start, end) = match.string, match.span()
    sides = text[start - 1 : start] + text[end : end + 1]
    is_one_word = sides.isalpha() and not (sides[0].islower() and sides[-1].isupper())
    return len(sides) == 2 and sides.isalnum() and not is_one_word


def _find(outline: Outline, _: list[int]) -> list[Range]:
    if not (found := _controls(outline.text)):
        return []
    if outline.is_start:
        outline.facts.is_garbled = bool(GARBLE.search(outline.text, 0, HORIZON))
    unseen = [match for match, _end in outside_code(outline, found)]
    unseen += (m for m in found if m["terminal"] is not None and _is_in_output(outline, m.start()))
    outline.stand_ins |= {match.start(): " " for match in unseen if _parts_words(match)}
    return [*map(_range, unseen)]


DIALECT = Dialect(
    example="The cover \x06\x07 was set in a broken font.", reach=_REACH, survey=_find
)
