"""Control characters, which a broken font or a terminal leaves in a text."""

from __future__ import annotations

import re

from seamcut.scan.dialect import Dialect
from seamcut.scan.inline import outside_code
from seamcut.scan.outline import HORIZON, Outline
from seamcut.text import CONTROL, Range

# What a broken font writes. NUL and ESC have other causes, and a form feed may be a page break.
GARBLE = re.compile(r"[\x01-\x08\x0b\x0e-\x1a\x1c-\x1f]")
_STRIDE = 32_768
_IS_TEXT = bytes(byte in b"\t\n" or 31 < byte != 127 for byte in range(256))
_C1_IN_UTF8 = re.compile(rb"\xc2[\x80-\x9f]")


def _has_any(text: str) -> bool:
    """Several times quicker than the pattern."""
    data = text.encode("utf-8", "surrogatepass")
    return 0 in data.translate(_IS_TEXT) or (0xC2 in data and bool(_C1_IN_UTF8.search(data)))


def _controls(text: str) -> list[re.Match[str]]:
    strides = [at for at in range(0, len(text), _STRIDE) if _has_any(text[at : at + _STRIDE])]
    return [match for at in strides for match in CONTROL.finditer(text, at, at + _STRIDE)]


def control_ranges(text: str) -> list[Range]:
    """For a format that has no code."""
    return [match.span() for match in _controls(text)]


def _find(outline: Outline, _: list[int]) -> list[Range]:
    if not (found := _controls(outline.text)):
        return []
    if outline.is_start:
        outline.origin.is_garbled = bool(GARBLE.search(outline.text, 0, HORIZON))
    text, spans = outline.text, (match.span() for match, _end in outside_code(outline, found))
    # A form feed on a line of its own takes the line with it.
    return [(at, end + text.startswith("\n\f\n", max(at - 1, 0))) for at, end in spans]


DIALECT = Dialect(example="The cover \x06\x07 was set in a broken font.", survey=_find)
