"""Tell the style of text from its font."""

from __future__ import annotations

import ctypes
import re
from functools import lru_cache

from pypdfium2 import raw

from seamcut.read.pdf import calls
from seamcut.text import lazy_pattern

_BOLD = lazy_pattern(
    r"bold|black|heavy|demi(?!light)|semib|-medi(?:ital)?$|(?:cm|sf|ec|cms)[sb]?bx|cmb\d|-w[6-9]"
    r"|[-.,](?:b|bi|bd|bdit|bdcn|blk|sb)$|lin\w+[ot]bi?$",
    re.I,
)
_ITALIC = lazy_pattern(
    r"ital|oblique|slant|[-.,](?:b?i|(?:bd|bold)?it)$|(?:cm|sf)(?:bx)?ti\d", re.I
)
_MONO = lazy_pattern(
    r"courier|mono(?!type)|consol|menlo|monaco|typewriter|code(?:pro|-|$)|nimbusmon|lettergothic"
    r"|(?:cm|sf|ec)(?:sl|i)?tt\d|txtt",
    re.I,
)
_UNNAMED = lazy_pattern(r"(?:[A-Z]{1,3}[\dA-F_]*\d\w*)?$")
_HEAVY = 600
# A font with no bold face is made bold by drawing its outline too.
_STROKED = (raw.FPDF_TEXTRENDERMODE_FILL_STROKE, raw.FPDF_TEXTRENDERMODE_FILL_STROKE_CLIP)


@lru_cache(maxsize=512)
def _named(name: str) -> tuple[bool | None, bool, bool]:
    is_bold = None if _UNNAMED.match(name) else bool(_BOLD.search(name))
    return is_bold, bool(_ITALIC.search(name)), bool(_MONO.search(name))


def face(font: int, mode: int) -> tuple[bool, bool, bool, str]:
    """Return whether text is bold, italic and of fixed width, and its font. The weight that a
    file gives is often wrong, so it counts only where the font's name says nothing."""
    buffer = ctypes.create_string_buffer(128)
    calls.font_name(font, buffer, len(buffer))
    name = buffer.value.decode("latin-1").rpartition("+")[2]  # A subset has a prefix of its own.
    is_bold, is_italic, is_mono = _named(name)
    if is_bold is None:
        is_bold = calls.font_weight(font) >= _HEAVY
    return is_bold or mode in _STROKED, is_italic, is_mono, name
