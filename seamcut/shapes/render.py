"""Turn chunks into the strings and records that users store."""

from __future__ import annotations

import json
from collections.abc import Iterable
from typing import Any

from seamcut.chunk import Chunk


def _json(metadata: dict[str, Any], *, sort_keys: bool = False) -> str:
    # The standard encoder, because stored v2 chunks hold its exact bytes.
    return json.dumps(metadata, ensure_ascii=False, indent=2, sort_keys=sort_keys)


def _is_noise(key: str, value: object) -> bool:
    return key in ("is_leaf", "is_root") or (key.startswith(("is_", "has_")) and not value)


def _joined(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


def render_dify_style(chunks: Iterable[Chunk], debug: bool = False) -> list[str]:
    """Return each content under a `<metadata>` block. `debug` keeps false flags and tree flags."""
    rendered = []
    for chunk in chunks:
        shown = {k: v for k, v in chunk.metadata.items() if debug or not _is_noise(k, v)}
        shown.update(start_line=chunk.start_line, end_line=chunk.end_line)
        rendered.append(f"<metadata>\n{_json(shown)}\n</metadata>\n{chunk.content}")
    return rendered


def render_with_embedded_overlap(chunks: Iterable[Chunk]) -> list[str]:
    """Return each content between the overlaps of both neighbours."""
    return [
        _joined(c.metadata.get("previous_content"), c.content, c.metadata.get("next_content"))
        for c in chunks
    ]


def render_with_prev_overlap(chunks: Iterable[Chunk]) -> list[str]:
    """Return each content after the overlap of the chunk before."""
    return [_joined(c.metadata.get("previous_content"), c.content) for c in chunks]


def render_json(chunks: Iterable[Chunk]) -> list[dict[str, Any]]:
    """Return each chunk's `to_dict()`."""
    return [chunk.to_dict() for chunk in chunks]


def render_inline_metadata(chunks: Iterable[Chunk]) -> list[str]:
    """Return each content under a `<metadata>` block with sorted keys and a blank line."""
    return [
        f"<metadata>\n{_json(c.metadata, sort_keys=True)}\n</metadata>\n\n{c.content}"
        for c in chunks
    ]


def json_line(record: object) -> bytes:
    """Return one line of JSON Lines in UTF-8, with its line end."""
    import orjson

    try:
        # Joining makes a copy of the right size. orjson's own result holds at least 4 KiB.
        return orjson.dumps(record) + b"\n"
    except orjson.JSONEncodeError:
        # UTF-8 cannot hold a lone surrogate, but a JSON escape can. Other faults fail again here.
        return json.dumps(record, separators=(",", ":")).encode("ascii") + b"\n"


def chunk_line(chunk: Chunk, source: str) -> bytes:
    """Return a chunk's line of JSON Lines: `to_dict()` plus `source`."""
    return json_line({**chunk.to_dict(), "source": source})
