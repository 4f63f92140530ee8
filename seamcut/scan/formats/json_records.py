"""Find the members and the escapes of JSON. The standard library's parser gives no positions.

Comments, trailing commas and `NaN` are read too, and so are documents that follow each other.
"""

from __future__ import annotations

import json
import re
from functools import lru_cache

from seamcut.scan.formats.format import FormatError
from seamcut.scan.outline import Outline
from seamcut.scan.records import MAX_NAME, NAMING_KEYS, Records

_SPACE = r"\s*(?:(?://[^\n]*(?![^\n])|/\*[^*]*\*+(?:[^/*][^*]*\*+)*/)\s*)*"
_STRING = r'"[^"\\\n]*(?:\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4})[^"\\\n]*)*"'
_BARE = r"(?:-?[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?|true|false|null|NaN|-?Infinity)(?![\w.])"
# One step: a closer, or any key with a value or its opener. Then any comma, and the line's comment.
# A run of numbers counts as one member, or a vector would take a step for every few characters.
_STEP = re.compile(
    rf"{_SPACE}(?:([\]}}])|(?:({_STRING}){_SPACE}:{_SPACE})?"
    rf"(?:([\[{{])|({_STRING}|(?(2){_BARE}|{_BARE}(?:,\s*{_BARE}){{0,7}}))))"
    rf"(?:{_SPACE}(,))?(?:[ \t]*//[^\n]*)?\s*"
)
_BLANK = re.compile(_SPACE)
# A surrogate pair counts as one escape, and so does `\r\n`.
_ESCAPE = re.compile(r"\\(?:u[dD][89abAB][0-9a-fA-F]{2}\\u[0-9a-fA-F]{4}|u[0-9a-fA-F]{4}|r\\n|.)")
_UNSEEN = re.compile(r"[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff]")
_CLOSERS = {"[": "]", "{": "}"}


@lru_cache(maxsize=4096)
def _unescaped(escape: str) -> str | None:
    """None for what stays as it is written: a backslash, a quote, or no character to be seen."""
    if len(escape) < 6:  # It has no code point.
        return {"n": "\n", "t": "\t", "r": "\n", "/": "/"}.get(escape[1])
    seen: str = json.loads(f'"{escape}"')
    return None if _UNSEEN.search(seen) else seen.replace("\r", " ")


def _words(value: str) -> str:
    if value[0] != '"':
        return value
    return _ESCAPE.sub(lambda m: _unescaped(m[0]) or m[0], value[1:-1])


_key = lru_cache(maxsize=1024)(_words)  # Records repeat their keys.


def json_records(text: str, at: int, end: int) -> Records:
    """Raises `FormatError` unless all of `at..end` is JSON."""
    records, step = Records(end), _STEP.match
    add = records.add
    awaited: list[str] = []  # The closer of each open list and object.
    may_go_on = True
    while found := step(text, at, end):
        closer, key, opener, value, comma = found.groups()
        if closer:
            if not awaited or awaited.pop() != closer:
                raise FormatError(f"a stray {closer}", found.start(1))
        else:
            depth = len(awaited)
            if depth and not may_go_on:
                raise FormatError("a missing comma", at)
            if (key is None) == (depth > 0 and awaited[-1] == "}"):
                raise FormatError("a key outside an object" if key else "a missing key", at)
            key = key and _key(key)
            add(at, depth, key)
            if opener:
                awaited.append(_CLOSERS[opener])
            elif key in NAMING_KEYS and value != "null" and len(value) <= 6 * MAX_NAME:
                records.name(depth, key, _words(value))
        may_go_on, at = bool(comma or opener), found.end()
    at = _BLANK.match(text, at, end).end()  # type: ignore[union-attr]
    if at < end or awaited:
        raise FormatError("unexpected text" if at < end else f"a missing {awaited[-1]}", at)
    return records


def show_escapes(outline: Outline, start: int, end: int) -> list[int]:
    r"""Let "é" stand in for `\u00e9`. Returns the edges of the escapes."""
    edges: list[int] = []
    for escape in _ESCAPE.finditer(outline.text, start, end):
        if (seen := _unescaped(escape[0])) is not None:
            edges += outline.replaced(*escape.span(), seen)
    return edges
