"""Say where a span stands in a text with no headings: under which keys, or at what time."""

from __future__ import annotations

from bisect import bisect_left
from typing import Any

from seamcut.describe.place import Place
from seamcut.scan.formats.data import records_of
from seamcut.text import skip_whitespace, tidy_title


def key_path(place: Place, body: str) -> tuple[list[str], dict[str, Any]] | None:
    """Return the keys above the start of a later piece of JSON or YAML."""
    if not place.blocks or (block := place.blocks[0]).start >= place.start:
        return None
    records = records_of(place.outline, block)
    start = skip_whitespace(place.outline.text, place.start)
    path = [*filter(None, map(tidy_title, records.path(start)))] if records else []
    return (path, {"key_path": path[:]}) if path else None


def times(place: Place, body: str) -> tuple[list[str], dict[str, Any]] | None:
    """Return when the span's first cue begins and its last ends, in seconds. Neither is
    embedded."""
    outline, cues = place.outline, place.outline.cues
    visible = outline.first_visible(place.start, place.end)
    first = max(bisect_left(cues, (min(visible + 1, place.end),)) - 1, 0)
    last = max(bisect_left(cues, (place.end,)) - 1, first)
    return ([], {"start_time": cues[first].start, "end_time": cues[last].end}) if body else None
