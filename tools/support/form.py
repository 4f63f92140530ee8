"""Read a tool's parameters by its own declaration. The SDK applies no defaults or checks."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

from seamcut.config.checks import invalid, quoted

_BOOLEANS = {
    **dict.fromkeys(("true", "yes", "y", "1"), True),
    **dict.fromkeys(("false", "no", "n", "0"), False),
}

Declaration = Mapping[str, Any]


def _number(declared: Declaration, value: object) -> int:
    """Return a whole number, which may arrive as 500, 500.0 or "500"."""
    if isinstance(value, int | float | str) and not isinstance(value, bool):
        with suppress(ValueError, OverflowError):
            if (number := float(value)).is_integer():
                return int(number)
    raise invalid(declared["name"], "a whole number", quoted(value))


def _boolean(declared: Declaration, value: object) -> bool:
    if (flag := _BOOLEANS.get(str(value).strip().lower())) is None:
        raise invalid(declared["name"], "true or false", quoted(value))
    return flag


def _select(declared: Declaration, value: object) -> object:
    options = [option["value"] for option in declared["options"]]
    if value not in options:
        raise invalid(declared["name"], f"one of {', '.join(options)}", quoted(value))
    return value


_CASTS: dict[str, Callable[[Declaration, object], object]] = {
    "number": _number,
    "boolean": _boolean,
    "select": _select,
}


class Form:
    """Read the parameters that are declared in the YAML file beside a tool's module."""

    def __init__(self, module_file: str) -> None:
        text = Path(module_file).with_suffix(".yaml").read_text(encoding="utf-8")
        self._declared: list[Declaration] = yaml.safe_load(text)["parameters"]
        self.defaults = {declared["name"]: declared.get("default") for declared in self._declared}

    def read(self, sent: Mapping[str, Any]) -> dict[str, Any]:
        """Return every parameter's value. One that is absent, null or empty takes its default."""
        values = dict(self.defaults)
        for declared in self._declared:
            value = sent.get(declared["name"])
            if value is not None and value != "":
                cast = _CASTS.get(declared["type"])
                values[declared["name"]] = cast(declared, value) if cast else value
        return values

    def changed(self, values: Mapping[str, Any], name: str) -> Any:
        """Return the value, or None if it is the form's default, which Dify sends as if typed."""
        return None if values[name] == self.defaults[name] else values[name]
