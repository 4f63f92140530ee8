"""Cut passages as a new Dify node does, for the commands that take the settings of `chunk`."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from seamcut.cli.settings import DIFY_DEFAULTS
from seamcut.cli.source import Source
from seamcut.dify.text import harmless
from seamcut.document import Document
from seamcut.shapes.parent_child import SHARED_SETTINGS, ParentChunk, chunk_parent_child

PassageCutter = Callable[[Document], list[ParentChunk]]

_TAKEN = (*SHARED_SETTINGS, "max_chunk_size", "ocr", "max_input_size")
# The settings that it has no parameter for, with the one value that describes a passage.
_IMPLIED = DIFY_DEFAULTS | {"hard_limit": True, "engine": "native", "strategy_override": "auto"}


def passage_cutter(given: Mapping[str, Any], child_size: int | None) -> PassageCutter:
    given = {key: value for key, value in given.items() if value is not None}
    for key, value in given.items():
        if key not in _TAKEN and value != _IMPLIED.get(key):
            raise ValueError(f"{key} cannot be set for passages")
    shared = {key: given[key] for key in SHARED_SETTINGS if key in given}
    shared.setdefault("title_from_name", True)
    cut: Callable[..., list[ParentChunk]] = partial(
        chunk_parent_child,
        parent_size=given.get("max_chunk_size"),
        parent_mode="passage",
        child_size=child_size,
        limit_counts_markup=False,
        **shared,
    )
    cut("")  # A bad size is one error, not one a file.
    return cut


def document_for_dify(source: Source) -> Document:
    """Read a document, and make it harmless before it is cut, so that limits hold as sent."""
    document = source.document()
    title = document.title and harmless(document.title)
    return replace(document, text=harmless(document.text), title=title)
