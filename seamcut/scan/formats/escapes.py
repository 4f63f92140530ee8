"""Read the escapes of a string between double quotes, in JSON, YAML or TOML."""

from __future__ import annotations

import re
import sys
from functools import lru_cache

from seamcut.scan.outline import Outline
from seamcut.text import lazy_pattern

# A surrogate pair counts as one escape, and so do `\r\n` and YAML's fold of a long line.
_ESCAPE = lazy_pattern(
    r"\\(?:u[dD][89abAB][0-9a-fA-F]{2}\\u[0-9a-fA-F]{4}|u[0-9a-fA-F]{4}|x[0-9a-fA-F]{2}"
    r"|U[0-9a-fA-F]{8}|r\\n|\n[ \t]*|.)"
)
_SHORT = {"/": "/", "t": "\t", "\n": ""} | dict.fromkeys("nrNLP", "\n") | dict.fromkeys(" _", " ")
_UNSEEN = lazy_pattern(r"[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")


@lru_cache(maxsize=4096)
def _seen(escape: str) -> str | None:
    """Return what the escape stands for, or None if it is to stay as written."""
    if escape[1] not in "uxU" or len(escape) == 2:
        return _SHORT.get(escape[1])
    if escape[1] == "u":
        seen = bytes.fromhex(escape.replace("\\u", "")).decode("utf-16-be", "surrogatepass")
    else:
        seen = chr(code) if (code := int(escape[2:], 16)) <= sys.maxunicode else "\0"
    return None if _UNSEEN.search(seen) else seen.replace("\r", " ")


def _character(escape: re.Match[str]) -> str:
    if escape[0] in ("\\\\", '\\"'):
        return escape[0][1]
    return escape[0] if (seen := _seen(escape[0])) is None else seen


def unescaped(string: str) -> str:
    """Return the characters of a string that is given without its quotes."""
    return _ESCAPE.sub(_character, string)


def show_escapes(outline: Outline, start: int, end: int) -> list[int]:
    r"""Let "é" stand in for `\u00e9`, and return the edges of the escapes."""
    edges: list[int] = []
    for escape in _ESCAPE.finditer(outline.text, start, end):
        if (seen := _seen(escape[0])) is not None:
            edges += outline.replaced(*escape.span(), seen)
    return edges
