"""Make a config from the few settings that a user typed into a form, a flag or a file."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import fields
from typing import Any

from seamcut.config.checks import clipped
from seamcut.config.chunker import GROUPS, LARGE_BLOCK, ChunkerConfig
from seamcut.config.custom_rules import checked_rules, delimiter_rule

_ALIAS_ALLOWANCE = 100_000  # characters


def load_yaml(text: str | bytes) -> Any:
    """Parse YAML, and raise `ValueError` if it is invalid or its aliases multiply its size.

    Ten lines that each repeat the line above ten times stand for billions of values, and PyYAML
    itself copies them all for a merge key. So the nodes are measured before they are built.
    """
    import yaml

    try:
        nodes, room = [yaml.compose(text, yaml.SafeLoader)], 2 * len(text) + _ALIAS_ALLOWANCE
        for node in filter(None, nodes):
            if (room := room - len(node.value)) < 0:
                raise ValueError("its aliases (*name) repeat too much; write the values out")
            if isinstance(node, yaml.MappingNode):
                nodes.extend(part for pair in node.value for part in pair)
            elif isinstance(node, yaml.SequenceNode):
                nodes.extend(node.value)
        return yaml.safe_load(text)
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise ValueError(clipped(" ".join(str(error).split()), 500)) from error


def _refuse_unknown(keys: Iterable[object], known: list[str], prefix: str = "") -> None:
    for key in keys:
        if key not in known:
            import difflib

            name = clipped(str(key))
            near = difflib.get_close_matches(name, known, n=1)
            hint = f"; did you mean {prefix}{near[0]}?" if near else ""
            raise ValueError(f"unknown setting {prefix}{name}{hint}")


def _number(settings: Mapping[str, Any], key: str) -> int:
    """Return a usable size, or 0. `ChunkerConfig` reports the ones that are not."""
    value = settings.get(key)
    return value if isinstance(value, int) and value > 0 else 0


def fitted_maximum(settings: Mapping[str, Any], default: int) -> int:
    """Return `default`, raised to make room for the overlap, minimum and target that were set."""
    overlap, least = _number(settings, "overlap_size"), _number(settings, "min_chunk_size")
    if overlap >= default or least > default:
        default = 2 * max(overlap, least)
    return max(default, _number(settings, "target_chunk_size"))


def config_from_settings(
    settings: Mapping[str, Any],
    max_chunk_size: int = ChunkerConfig.max_chunk_size,
    for_users: bool = False,
) -> ChunkerConfig:
    """Build a config in which what was left alone gives way to what was set.

    A value of `None` counts as left alone. Unlike `from_dict`, an unknown key is an error.
    `max_chunk_size` is the caller's default for that key. `for_users` gives the defaults of Dify
    and the command line, which bound blocks and take a title from the file's name.

    A `max_block_size` of 0 is none, and a `delimiter` becomes a custom rule.
    """
    _refuse_unknown(
        settings, [*(f.name for f in fields(ChunkerConfig)), "enable_overlap", "delimiter"]
    )
    given = {key: value for key, value in settings.items() if value is not None}
    for key, group in GROUPS.items():
        if isinstance(given.get(key), Mapping):
            _refuse_unknown(given[key], [f.name for f in fields(group)], f"{key}.")
    if given.get("enable_overlap") is False:
        given.setdefault("overlap_size", 0)
    if given.get("tokenizer") == "bytes" and "embedding_set_id" not in given:
        del given["tokenizer"]  # To name the default asks for no limit.

    given.setdefault("max_chunk_size", fitted_maximum(given, max_chunk_size))
    most, target = _number(given, "max_chunk_size"), _number(given, "target_chunk_size")
    size = _number(given, "max_tokens") or most
    if given.get("engine") != "v2":  # v2 keeps its own minimum, or its chunks would change.
        given.setdefault("min_chunk_size", max(size // 8, 1))
        if for_users:
            given.setdefault("max_block_size", LARGE_BLOCK * most)
            given.setdefault("title_from_name", True)
    if type(given.get("max_block_size")) is int and not given["max_block_size"]:
        del given["max_block_size"]
    if given.get("delimiter", "") != "":
        rules = checked_rules(given.get("custom_rules"))
        given["custom_rules"] = [*rules, delimiter_rule(given["delimiter"])]
    if given.get("strategy_override") == "fixed_size":
        given.setdefault("overlap_size", min(ChunkerConfig.overlap_size, (target or size) // 10))
    elif most <= ChunkerConfig.overlap_size:
        given.setdefault("overlap_size", most // 4)
    return ChunkerConfig.from_dict(given)
