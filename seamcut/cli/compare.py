"""Work out the settings that `--compare` asks for."""

from __future__ import annotations

import os
from collections.abc import Mapping, Sequence
from typing import Any

from seamcut.cli.settings import build_config, read_config_file
from seamcut.config import ChunkerConfig
from seamcut.config.chunker import ENGINES, NATIVE_ONLY
from seamcut.config.settings import load_yaml
from seamcut.config.strategy_names import V2_STRATEGIES

_FILE = "config file"  # Stands among the changes where a setting's name would.


def compared(values: Sequence[str], given: Mapping[str, Any]) -> ChunkerConfig:
    """Return the config of the second side, from the value of each --compare.

    It starts from the config file among `values`, or else from the first side's `given` settings.
    """
    changes: dict[str, Any] = {}
    said: dict[str, str] = {}
    for value in values:
        key, changed = _change(value, given)
        if changes.setdefault(key, changed) != changed:
            raise ValueError(
                f"--compare {said[key]} and --compare {value} ask for a third side, and a page "
                "has two; give the first side its settings by the other flags"
            )
        said[key] = value
    file = changes.pop(_FILE, None)
    base = read_config_file(file) if file else given
    if changes.get("engine") == "v2":
        base = _known_to_v2(base)
    return build_config({**base, **changes}, file)


def _change(value: str, given: Mapping[str, Any]) -> tuple[str, Any]:
    """Return a setting's name and its new value, or `_FILE` and a path."""
    if value in ENGINES:
        return "engine", value
    if os.path.exists(value):
        return _FILE, value
    key, equals, text = value.partition("=")
    if value.isdecimal():
        size = "max_tokens" if given.get("max_tokens") else "max_chunk_size"
        raise ValueError(f"--compare {value}: name the setting, as in --compare {size}={value}")
    if not key or not equals:
        raise ValueError(
            f"--compare {value}: expected v2, native, a config file that exists, "
            "or a setting such as max_chunk_size=500"
        )
    try:
        return key.replace("-", "_"), load_yaml(text)
    except ValueError as error:
        raise ValueError(f"--compare {value}: the value is not valid YAML: {error}") from error


def _known_to_v2(given: Mapping[str, Any]) -> dict[str, Any]:
    known = {key: value for key, value in given.items() if key not in (*NATIVE_ONLY, "delimiter")}
    if known.get("strategy_override") not in V2_STRATEGIES:
        known["strategy_override"] = None
    return known
