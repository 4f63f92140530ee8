"""Find the members of JSON. The standard library's parser gives no positions.

Comments, trailing commas and `NaN` are read too, and so are documents that follow each other.
"""

from __future__ import annotations

from functools import lru_cache

from seamcut.scan.formats.escapes import unescaped
from seamcut.scan.formats.format import FormatError
from seamcut.scan.records import MAX_NAME, NAMING_KEYS, Records
from seamcut.text import lazy_pattern

_SPACE = r"\s*(?:(?://[^\n]*(?![^\n])|/\*[^*]*\*+(?:[^/*][^*]*\*+)*/)\s*)*"
_STRING = r'"[^"\\\n]*(?:\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4})[^"\\\n]*)*"'
_BARE = r"(?:-?[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?|true|false|null|NaN|-?Infinity)(?![\w.])"
# One step: a closer, or any key with a value or its opener. Then any comma, and the line's comment.
# A run of numbers counts as one member, or a vector would take a step for every few characters.
_STEP = lazy_pattern(
    rf"{_SPACE}(?:([\]}}])|(?:({_STRING}){_SPACE}:{_SPACE})?"
    rf"(?:([\[{{])|({_STRING}|(?(2){_BARE}|{_BARE}(?:,\s*{_BARE}){{0,7}}))))"
    rf"(?:{_SPACE}(,))?(?:[ \t]*//[^\n]*)?\s*"
)
_BLANK = lazy_pattern(_SPACE)
_CLOSERS = {"[": "]", "{": "}"}


def _words(value: str) -> str:
    return unescaped(value[1:-1]) if value[0] == '"' else value


_key = lru_cache(maxsize=1024)(_words)  # Records repeat their keys.


def json_records(text: str, at: int, end: int) -> Records:
    """Return the members of `at..end`, or raise `FormatError` unless all of it is JSON."""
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
