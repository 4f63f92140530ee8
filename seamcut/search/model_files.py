"""Find a model's files, in a folder or on the Hugging Face hub, and read its settings."""

from __future__ import annotations

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from seamcut.errors import require

DEFAULT = "Xenova/all-MiniLM-L6-v2"
# What is known of it, so that loading it asks the hub for nothing more.
_DEFAULT_SETTINGS = {
    "config.json": {"max_position_embeddings": 512},
    "1_Pooling/config.json": {"pooling_mode": "mean"},
}


def unloadable(name: str, why: object) -> ValueError:
    return ValueError(f"cannot load the model {name}: {why}")


def settings(name: str, file: str, kind: type = dict) -> Any:
    """Return one of a model's JSON files, or an empty `kind` if it has none."""
    if name == DEFAULT:
        return _DEFAULT_SETTINGS.get(file, kind())
    if not (path := _find(name, file)):
        return kind()
    try:
        found = json.loads(path.read_bytes())
    except ValueError as error:
        raise unloadable(name, f"{file} is not JSON: {error}") from error
    if not isinstance(found, kind):
        raise unloadable(name, f"{file} holds no JSON {'object' if kind is dict else 'array'}")
    return found


def needed(name: str, files: Sequence[str]) -> Path:
    """Return the first of `files` that the model has."""
    for file in files:
        if path := _find(name, file):
            return path
    advice = f"Name a folder or a hub model with an ONNX export, such as {DEFAULT}"
    raise unloadable(name, f"found no {' or '.join(files)}. {advice}")


def _find(name: str, file: str) -> Path | None:
    """Return the model's file, or None if it is known to have none of that name."""
    if Path(name).is_dir():
        return Path(name, file) if Path(name, file).is_file() else None
    hub = require("huggingface_hub", "tune")
    try:
        return Path(hub.hf_hub_download(name, file))
    except require("huggingface_hub.utils", "tune").EntryNotFoundError as error:
        # The hub's client raises this for an outage too. Only a 404, now or in its cache, counts.
        replies = (getattr(each, "response", None) for each in (error, error.__cause__))
        if any(reply is not None and reply.status_code == 404 for reply in replies):
            return None
        if hub.try_to_load_from_cache(name, file) is hub._CACHED_NO_EXIST:
            return None
        why = f"the hub cannot be asked for its {file} ({_first_line(error.__cause__ or error)})"
        raise unloadable(name, f"{why}; try again, or name a folder that holds it") from error
    except (OSError, ValueError) as error:
        why = f"it is no folder, and the hub says: {_first_line(error)}"
        raise unloadable(name, why) from error


def _first_line(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0]
