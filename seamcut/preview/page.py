"""Put the page together. A document's text enters it only through `escape.py`."""

from __future__ import annotations

import base64
import hashlib
from collections.abc import Sequence
from importlib.resources import files
from string import Template
from typing import Any

from seamcut.config import ChunkerConfig
from seamcut.document import Document
from seamcut.pipeline import outline_of
from seamcut.preview.columns import NO_CHUNK, Column, groups
from seamcut.preview.escape import as_html, as_json, visible
from seamcut.preview.headings import headings_of
from seamcut.preview.labels import SIGN_NAMES
from seamcut.preview.locate import Piece, tile
from seamcut.preview.side import Side, side_data

# They are joined into one script. The last starts the page.
_SCRIPTS = ("base", "overview", "details", "selection", "find", "search", "page")


def build_page(name: str, text: str, sides: Sequence[Side]) -> str:
    """Return a self-contained page of how one or two `sides` cut `text`, whose lines end in LF."""
    columns = [Column(text, _tiling(text, side), side.reading) for side in sides]
    data = {
        "sides": [side_data(text, side, columns[n].tiling) for n, side in enumerate(sides)],
        "outline": _outline(text, sides),
        "signNames": SIGN_NAMES,
    }
    script = "\n".join(_asset(f"{stem}.js") for stem in _SCRIPTS)
    return Template(_asset("page.html")).substitute(
        name=as_html(name),
        sides=len(sides),
        source="".join(groups(text, columns)),
        data=as_json(data),
        style=_asset("page.css") + _asset("source.css"),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _asset(name: str) -> str:
    return files("seamcut.preview").joinpath(name).read_text("utf-8")


def _tiling(text: str, side: Side) -> list[Piece]:
    pieces = [] if side.error else tile(text, side.chunks)
    return pieces or [Piece(0, len(text), NO_CHUNK)]


def _outline(text: str, sides: Sequence[Side]) -> list[dict[str, Any]]:
    """Return the headings of the first native side. The v2 engine infers none."""
    if reading := next((side.reading for side in sides if side.reading), None):
        headings = reading.headings
    else:
        document = Document(text)
        headings = headings_of(outline_of(document, ChunkerConfig(infer_headings=False)), document)
    return [
        {
            "depth": h.depth,
            "title": visible(h.title),
            "at": h.start,
            "isInferred": h.is_inferred,
            "origin": h.origin,
        }
        for h in headings
    ]
