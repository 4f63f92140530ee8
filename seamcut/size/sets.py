"""Resolve embedding sets: ids that the embedding side maps to a tokenizer and a limit."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from dataclasses import fields, replace
from functools import lru_cache
from typing import Any

from seamcut.config.checks import invalid, quoted
from seamcut.config.groups import TokenizerSpec
from seamcut.config.settings import load_yaml

Resolver = Callable[[str], TokenizerSpec | Mapping[str, Any] | None]

FILE_VARIABLE = "SEAMCUT_EMBEDDING_SETS"
_KEYS = [field.name for field in fields(TokenizerSpec)]
_source: Resolver | str | None = None


def use_embedding_sets(source: Resolver | str | os.PathLike[str] | None) -> None:
    """Say where this process looks up `embedding_set_id`: in a YAML file, or with a function.

    `None` goes back to the file that the environment variable SEAMCUT_EMBEDDING_SETS names.
    """
    global _source
    _source = source if source is None or callable(source) else os.path.abspath(source)


@lru_cache(maxsize=4)
def _parse(data: bytes) -> dict[str, object]:
    try:
        sets = load_yaml(data)
    except ValueError as error:
        raise ValueError(f"it is not valid YAML: {error}") from error
    if isinstance(sets, dict):
        sets = sets.get("embedding_sets", sets)
    if not isinstance(sets, dict):
        raise ValueError(f"it must map each id to its {', '.join(_KEYS)}")
    return {str(set_id): entry for set_id, entry in sets.items()}  # YAML reads 2024 as a number.


def _spec(entry: object) -> TokenizerSpec:
    if isinstance(entry, TokenizerSpec):
        return entry
    # Without `kind`, a spec would quietly count bytes.
    if not isinstance(entry, Mapping) or "kind" not in entry or not set(entry) <= set(_KEYS):
        raise invalid("an embedding set", f"a mapping of {', '.join(_KEYS)}", quoted(entry))
    return TokenizerSpec.from_dict(entry)


def _from_file(set_id: str, path: str) -> TokenizerSpec:
    try:
        with open(path, "rb") as file:
            sets = _parse(file.read())
        if set_id not in sets:
            raise ValueError(f"it has only {', '.join(sets) or 'an empty mapping'}")
        spec = _spec(sets[set_id])
    except (OSError, ValueError) as error:
        raise ValueError(f"cannot find embedding_set_id {set_id} in {path}: {error}") from error
    if spec.kind != "file":
        return spec
    folder = os.path.dirname(os.path.abspath(path))
    return replace(spec, name=os.path.join(folder, os.path.expanduser(spec.name)))


def resolve_set(set_id: str) -> TokenizerSpec:
    source = _source or os.environ.get(FILE_VARIABLE)
    if not source:
        raise ValueError(
            f"embedding_set_id {set_id} cannot be resolved: set {FILE_VARIABLE} to a YAML file "
            "of embedding sets, or call seamcut.use_embedding_sets()"
        )
    if isinstance(source, str):
        return _from_file(set_id, source)
    entry = source(set_id)
    if entry is None:
        raise invalid("embedding_set_id", "an id that the resolver knows", set_id)
    return _spec(entry)
