"""Gather the figures that the page shows of one way to cut the document."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from seamcut.chunk import PREAMBLE_PATH, Chunk
from seamcut.config import ChunkerConfig
from seamcut.preview.advice import warning_for
from seamcut.preview.escape import visible
from seamcut.preview.headings import Heading
from seamcut.preview.locate import Piece, ink
from seamcut.preview.reading import Reading
from seamcut.preview.sizes import Scale, is_swollen
from seamcut.text import lazy_pattern

_V2_HEADING = lazy_pattern(r"^#{1,6}[^\S\n]+(.+)", re.M)
_MOST_SLASHES = 20  # In one title.


class Side(NamedTuple):
    """Hold one cut of the document. The v2 engine has no `reading`, and may have an `error`."""

    label: str
    config: ChunkerConfig
    chunks: Sequence[Chunk]
    reading: Reading | None = None
    error: str = ""


def side_data(text: str, side: Side, tiling: list[Piece]) -> dict[str, Any]:
    """Return what the page's script is told of a side."""
    scale = Scale.of(side.config)
    shown: defaultdict[int | None, list[str]] = defaultdict(list)
    for start, end, index in tiling:
        shown[index].append(text[start:end].strip())
    paths = _Paths(text, side.reading)
    return {
        "label": visible(side.label),
        "error": visible(side.error),
        "title": visible(side.reading.title) if side.reading else "",
        "unit": scale.unit,
        "limit": scale.limit,
        "dropped": sum(map(len, shown[None])),
        "histogram": scale.histogram(Counter(map(scale.measure, side.chunks))),
        "chunks": [
            {
                "size": scale.measure(chunk),
                "withMarkup": chunk.size if is_swollen(chunk) else 0,
                "lines": [chunk.start_line, chunk.end_line],
                "pages": [chunk.metadata.get(key) for key in ("page_start", "page_end")],
                "path": paths.of(chunk),
                "type": visible(str(chunk.metadata.get("content_type", "text"))),
                "shared": _repeated(chunk, "".join(shown[index])),
                "warning": warning_for(chunk, scale, side.config, len(side.chunks)),
                **_embedding(chunk, side.reading),
            }
            for index, chunk in enumerate(side.chunks)
        ],
    }


def _repeated(chunk: Chunk, shown: str) -> int:
    """Return how much of a chunk the page shows as part of others."""
    return max(chunk.size - len(shown), 0) if len(ink(chunk.content)) > len(ink(shown)) else 0


def _embedding(chunk: Chunk, reading: Reading | None) -> dict[str, Any]:
    runs, is_rewritten, left_out = ["", chunk.text_for_embedding], False, 0
    start, end, seen_at = chunk.start_offset, chunk.end_offset, None
    if reading and start is not None and end is not None:
        runs, is_rewritten = reading.embedded(chunk, start, end)
        left_out = sum(last - first for first, last, _ in reading.left_out(start, end))
        seen_at = reading.first_seen(start, end)
    return {
        "runs": [visible(run) for run in runs],
        "length": len(chunk.text_for_embedding),
        "added": sum(map(len, runs[::2])),
        "leftOut": left_out,
        "seenAt": seen_at,
        "isRewritten": is_rewritten,
    }


class _Paths:
    """Find the titles above each chunk, each with whether it is inferred and where it came from."""

    def __init__(self, text: str, reading: Reading | None) -> None:
        self._by_path: defaultdict[tuple[str, ...], list[Heading]] = defaultdict(list)
        for heading in reading.headings if reading else ():
            self._by_path[heading.path].append(heading)
        self._v2_titles = set() if reading else set(map(str.strip, _V2_HEADING.findall(text)))

    def of(self, chunk: Chunk) -> list[tuple[str, bool, str]]:
        titles = chunk.metadata.get("section_path")
        if titles is None:
            titles = self._split(chunk.metadata.get("header_path") or "")
        return [
            (visible(title), *self._origin(tuple(titles[: depth + 1]), chunk))
            for depth, title in enumerate(titles)
        ]

    def _origin(self, path: tuple[str, ...], chunk: Chunk) -> tuple[bool, str]:
        """Describe the last heading with this path that starts before the chunk ends."""
        same = self._by_path[path]
        count = bisect_left(same, chunk.end_offset or 0, key=lambda heading: heading.start)
        return (same[count - 1].is_inferred, same[count - 1].origin) if count else (False, "")

    def _split(self, path: str) -> list[str]:
        """Split a path of v2, such as "/Guide/CI/CD", at the slashes that no heading holds."""
        steps, titles = [] if path == PREAMBLE_PATH else path.split("/")[1:], []
        while steps:
            longest_first = range(min(len(steps), _MOST_SLASHES + 1), 1, -1)
            count = next((n for n in longest_first if "/".join(steps[:n]) in self._v2_titles), 1)
            titles.append("/".join(steps[:count]))
            del steps[:count]
        return [title for title in titles if title]
