"""Read the settings of the LangChain and LlamaIndex adapters, and shape chunks for them."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple
from uuid import NAMESPACE_OID, uuid5

from seamcut.api import MarkdownChunker
from seamcut.chunk import Chunk
from seamcut.config import ChunkerConfig, config_from_settings
from seamcut.config.checks import invalid
from seamcut.size import token_limit

Scalar = str | int | float | bool

# Loaders already use content_type, for a MIME type.
_RENAMED = {"content_type": "chunk_type", "strategy": "chunk_strategy"}


class Record(NamedTuple):
    text: str
    metadata: dict[str, Scalar]
    chunk: Chunk


def stable_id(*parts: object) -> str:
    """Return a UUID, since some stores take no other id."""
    return str(uuid5(NAMESPACE_OID, ascii(parts)))


def adapter_config(
    config: ChunkerConfig | Mapping[str, Any] | None,
    settings: Mapping[str, Any],
    *,
    for_users: bool = False,
    **defaults: Any,
) -> ChunkerConfig:
    """Return `config` with `settings` over it, which may use `chunk_size` and `chunk_overlap`."""
    given = config.to_dict() if isinstance(config, ChunkerConfig) else dict(config or {})
    aliases = {"chunk_size": "max_chunk_size", "chunk_overlap": "overlap_size"}
    given.update({aliases.get(k, k): v for k, v in settings.items() if v is not None})
    unset = {key: value for key, value in defaults.items() if given.get(key) is None}
    return config_from_settings({"overlap_size": 0, **given, **unset}, for_users=for_users)


def wants_context(config: ChunkerConfig, include_context: bool | None) -> bool:
    """Say whether to store the embedding text, as one must under a token limit, which bounds it."""
    if token_limit(config) is None:
        return bool(include_context)
    if include_context is False:
        raise invalid("include_context", "on under a token limit, which bounds that text", False)
    return True


def _flat_metadata(chunk: Chunk) -> dict[str, Scalar]:
    """Return the metadata as scalars, since many vector stores refuse lists and `None`."""
    values = {
        **chunk.metadata,
        "start_line": chunk.start_line,
        "end_line": chunk.end_line,
        "chunk_hash": chunk.chunk_hash,
        "content_hash": chunk.content_hash,
    }
    return {
        _RENAMED.get(k, k): v if isinstance(v, Scalar) else json.dumps(v, ensure_ascii=False)
        for k, v in values.items()
        if v is not None
    }


def record(chunk: Chunk, with_context: bool) -> Record:
    text = chunk.text_for_embedding if with_context else chunk.content
    return Record(text, _flat_metadata(chunk), chunk)


def records(chunker: MarkdownChunker, text: str, with_context: bool) -> Iterator[Record]:
    every = (record(chunk, with_context) for chunk in chunker.chunk(text))
    return (each for each in every if each.text)
