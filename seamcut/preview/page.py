"""Build the page. A document's text enters it only through `_html` and `_json`."""

from __future__ import annotations

import base64
import hashlib
import html
import json
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from importlib.resources import files
from string import Template
from typing import Any, NamedTuple

from seamcut.api import analyze_markdown
from seamcut.chunk import Chunk
from seamcut.config import ChunkerConfig
from seamcut.preview.locate import LINE_END, Piece, ink, tile
from seamcut.preview.sizes import Scale, size_of
from seamcut.text import with_lf

# A browser would drop these, or reorder the text around them.
_HIDDEN = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_BANDS_IN_GROUP = 40  # The browser lays out only the groups that are near the screen.


class Side(NamedTuple):
    """One way to cut the document."""

    label: str
    config: ChunkerConfig
    chunks: Sequence[Chunk]


def build_page(name: str, text: str, sides: Sequence[Side]) -> str:
    """A self-contained page that shows `text` as each of one or two `sides` cuts it."""
    tilings = [tile(text, side.chunks) or [Piece(0, len(text), -1)] for side in sides]
    data = {
        "sides": [_side(text, side, tiling) for side, tiling in zip(sides, tilings, strict=True)],
        "outline": _outline(text, sides[0].config),
    }
    script = _asset("page.js")
    return Template(_asset("page.html")).substitute(
        name=_html(name),
        sides=len(sides),
        source="".join(_groups(text, tilings)),
        data=_json(data),
        style=_asset("page.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _asset(name: str) -> str:
    return files("seamcut.preview").joinpath(name).read_text("utf-8")


def _visible(text: str) -> str:
    """Control characters as their pictures, such as ␀."""
    plain = with_lf(text)
    return _HIDDEN.sub(lambda c: chr(0x2400 + ord(c[0])) if c[0] < " " else "\ufffd", plain)


def _html(text: str) -> str:
    return html.escape(_visible(text))


def _json(data: object) -> str:
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return re.sub("[<>&\u2028\u2029]", lambda c: f"\\u{ord(c[0]):04x}", text)


def _outline(text: str, config: ChunkerConfig) -> list[dict[str, Any]]:
    lines = [0, *(end.end() for end in LINE_END.finditer(text))]
    headings = analyze_markdown(text, ChunkerConfig(max_input_size=config.max_input_size)).headers
    return [
        {"level": h.level, "title": _visible(h.text), "at": lines[h.line - 1]} for h in headings
    ]


def _side(text: str, side: Side, tiling: list[Piece]) -> dict[str, Any]:
    scale = Scale.of(side.config)
    shown: Counter[int | None] = Counter()
    for start, end, index in tiling:
        shown[index] += len(ink(text[start:end]))
    return {
        "label": _visible(side.label),
        "unit": scale.unit,
        "limit": scale.limit,
        "dropped": shown[None],
        "histogram": scale.histogram(Counter(map(size_of, side.chunks))),
        "chunks": [
            {
                "size": size_of(chunk),
                "lines": [chunk.start_line, chunk.end_line],
                "path": [_visible(title) for title in _path(chunk)],
                "type": _visible(str(chunk.metadata.get("content_type", "text"))),
                "embedded": _visible(chunk.text_for_embedding),
                "shared": max(len(ink(chunk.content)) - shown[index], 0),
                "warnings": list(_warnings(chunk, scale, len(side.chunks))),
            }
            for index, chunk in enumerate(side.chunks)
        ],
    }


def _path(chunk: Chunk) -> list[str]:
    path = chunk.metadata.get("section_path", chunk.metadata.get("header_path")) or []
    return [title for title in (path.split("/") if isinstance(path, str) else path) if title]


def _warnings(chunk: Chunk, scale: Scale, count: int) -> Iterator[str]:
    if (size := size_of(chunk)) > scale.limit:
        reason = _visible(str(chunk.metadata.get("oversize_reason", "unknown")))
        yield f"Oversize by {size - scale.limit:,} {scale.unit}. Reason: {reason}."
    if scale.is_crumb(size, count):
        yield "A crumb: under a tenth of the limit, and so perhaps too little to be found."
    if not chunk.text_for_embedding:
        yield "Nothing to embed: a reader would see no text here."


def _groups(text: str, tilings: list[list[Piece]]) -> Iterator[str]:
    """Rows of one cell a side. A row starts at each cut between lines, which keeps sides level."""
    cuts = {piece.start for tiling in tilings for piece in tiling}
    if len(tilings) > 1:
        common = set.intersection(*({piece.start for piece in tiling} for tiling in tilings))
        cuts = {at for at in cuts if at in common or text[at - 1] in "\r\n"}
    edges = [*sorted(cuts - {len(text)} | {0}), len(text) + 1]
    columns = [_cells(text, tiling, edges) for tiling in tilings]
    bands = [f"<div class=band>{''.join(cells)}</div>" for cells in zip(*columns, strict=True)]
    for first in range(0, len(bands), _BANDS_IN_GROUP):
        part = text[edges[first] : edges[min(first + _BANDS_IN_GROUP, len(bands))]]
        lines = part.count("\n") + len(part) // 150
        group = "".join(bands[first : first + _BANDS_IN_GROUP])
        yield f'<div class=group style="--lines:{lines}">{group}</div>'


def _cells(text: str, tiling: list[Piece], edges: list[int]) -> list[str]:
    cells: list[list[str]] = [[] for _ in edges[1:]]
    for start, end, index in tiling:
        kind = "class=dropped" if index is None else f"data-chunk={index}"
        band, at = bisect_right(edges, start) - 1, start
        while at == start or at < end:
            first = " data-cut" if at == start else ""
            body = _html(text[at : min(end, edges[band + 1])])
            cells[band].append(f"<p {kind} data-at={at}{first}>{body}</p>")
            band, at = band + 1, edges[band + 1]
    return [f"<div class=cell>{''.join(cell)}</div>" for cell in cells]
