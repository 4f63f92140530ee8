"""Escape a document's text, title or name, which enter the page in no other way."""

from __future__ import annotations

import html
import json
import re

from seamcut.text import lazy_pattern, with_lf

# A browser would drop these, or reorder the text around them.
_CONTROLS = "\0-\x08\x0b\r-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff"
_CONTROL = lazy_pattern(f"[{_CONTROLS}]")
SHAPELESS = lazy_pattern(f"[{_CONTROLS}\f\ufffe\uffff]")


def visible(text: str) -> str:
    """Replace control characters with their pictures, such as ␀."""
    plain = with_lf(text)
    return _CONTROL.sub(lambda c: chr(0x2400 + ord(c[0])) if c[0] < " " else "\ufffd", plain)


def as_html(text: str) -> str:
    """Escape an element's text, or an attribute's value between quotes."""
    return html.escape(visible(text))


def as_json(data: object) -> str:
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return re.sub("[<>&\u2028\u2029]", lambda c: f"\\u{ord(c[0]):04x}", text)
