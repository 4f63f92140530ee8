"""Check settings against rules, and word every failure in one form."""

from __future__ import annotations

import reprlib
from collections.abc import Callable
from dataclasses import fields
from typing import Any, NamedTuple


class Rule(NamedTuple):
    text: str
    broken: Callable[[Any], bool]


POSITIVE = Rule("positive", lambda value: value <= 0)
NON_NEGATIVE = Rule("non-negative", lambda value: value < 0)
AT_LEAST_ONE = Rule(">= 1", lambda value: value < 1)
SHARE = Rule("between 0 and 1", lambda value: not 0 <= value <= 1)
SOME_SHARE = Rule("between 0 and 1", lambda value: not 0 < value <= 1)

_TYPES: dict[str, tuple[str, tuple[type, ...]]] = {
    "int": ("a whole number", (int,)),
    "float": ("a number", (int, float)),
    "bool": ("true or false", (bool,)),
    "str": ("a string", (str,)),
}

_BRIEF = reprlib.Repr()
_BRIEF.maxlevel, _BRIEF.maxstring, _BRIEF.maxother = 3, 200, 200


def clipped(text: str, most: int = 200) -> str:
    """Return `text`, without its middle if it is over `most` characters long."""
    return text if len(text) <= most else f"{text[: most // 2]}...{text[-most // 2 :]}"


def quoted(value: object) -> str:
    """Return a short `repr`, which reads only the first few items and levels of a container."""
    return clipped(_BRIEF.repr(value))


def invalid(key: str, rule: str, value: object) -> ValueError:
    """Return the error for a bad value. Pass `quoted(value)` to show a string in quotes."""
    shown = quoted(value) if isinstance(value, list | tuple | dict | set) else clipped(str(value))
    return ValueError(f"{key} must be {clipped(rule, 1000)}, got {shown}")


def check(config: object, rule: Rule, *keys: str) -> None:
    for key in keys:
        if rule.broken(value := getattr(config, key)):
            raise invalid(key, rule.text, value)


def check_types(config: Any) -> None:
    """Hold each plain field of a dataclass to its annotation."""
    for field in fields(config):
        annotation = str(field.type)
        value = getattr(config, field.name)
        expected = _TYPES.get(annotation.removesuffix(" | None"))
        if not expected or (value is None and annotation.endswith(" | None")):
            continue
        rule, types = expected
        is_nan = value != value
        if not isinstance(value, types) or isinstance(value, bool) != (bool in types) or is_nan:
            raise invalid(field.name, rule, quoted(value))
