"""The table of formats, and the choice among them."""

from __future__ import annotations

import os

from seamcut.config import ChunkerConfig
from seamcut.scan.formats import asciidoc, data, html_page, rst, subtitles
from seamcut.scan.formats import csv_file as delimited
from seamcut.scan.formats.format import SAMPLE, FilePath, Format

FORMATS = (
    asciidoc.FORMAT,
    rst.FORMAT,
    delimited.FORMAT,
    data.JSON,
    data.JSON_LINES,
    data.YAML,
    html_page.FORMAT,
    subtitles.FORMAT,
)

_BY_EXTENSION = {f".{name}": row for row in FORMATS for name in row.extensions.split()}
_MARKDOWN = (".md", ".markdown", ".mdx")
_PLAIN_TEXT = (".txt", ".text", ".log")


def is_plain_text(name: FilePath | None) -> bool:
    """Say whether the file's extension is one of plain text."""
    return os.fspath(name or "").lower().endswith(_PLAIN_TEXT)


def format_of(text: str, name: FilePath | None, config: ChunkerConfig) -> Format | None:
    """By the file's extension or else by how the text begins. None is Markdown or bare text."""
    extension = os.path.splitext(name)[1].lower() if name else ""
    found = _BY_EXTENSION.get(extension)
    if not found and extension not in _MARKDOWN:
        sample = text[:SAMPLE].lstrip("\ufeff")
        found = next((row for row in FORMATS if row.shows and row.shows(sample)), None)
    return found if found and (not found.setting or getattr(config, found.setting)) else None
