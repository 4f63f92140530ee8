"""The rules that a setting can break, and the one form of their messages."""

from __future__ import annotations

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


def invalid(key: str, rule: str, value: object) -> ValueError:
    return ValueError(f"{key} must be {rule}, got {value}")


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
            raise invalid(field.name, rule, repr(value))
