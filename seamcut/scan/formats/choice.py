"""List the text formats that the scanner knows, and choose among them."""

from __future__ import annotations

from functools import cache
from importlib import import_module

from seamcut.config import ChunkerConfig
from seamcut.scan.formats.format import Format
from seamcut.scan.formats.languages import SAMPLE

INVALID = "invalid"  # Stands in for a format whose rules the text breaks.
# Each `Document.format`, with its module in `scan` and its row there. A module is loaded
# only for a text of its format.
FORMATS = {
    "asciidoc": "formats.asciidoc.FORMAT",
    "rst": "formats.rst.FORMAT",
    "csv": "formats.csv_file.FORMAT",
    "json": "formats.data.JSON",
    "jsonl": "formats.data.JSON_LINES",
    "yaml": "formats.data.YAML",
    "xml": "formats.xml_records.FORMAT",
    "html": "web.page.FORMAT",
    "subtitles": "formats.subtitles.FORMAT",
    INVALID: "formats.format.PLAIN",
}
_SHOWN_BY_THEIR_START = ("asciidoc", "rst")


@cache
def format_named(key: str) -> Format:
    module, row = FORMATS[key].rsplit(".", 1)
    found: Format = getattr(import_module(f"seamcut.scan.{module}"), row)
    return found


def _shows(key: str, sample: str) -> bool:
    shows = format_named(key).shows
    return bool(shows and shows(sample))


def chosen_format(text: str, given: str, config: ChunkerConfig) -> str:
    """Return the given format or, if nothing is known, the one that the text's start shows.
    An empty string stands for Markdown and bare text."""
    key = given if given in FORMATS else ""
    if given in ("", "plain"):
        sample = text[:SAMPLE].lstrip("\ufeff")
        key = next((key for key in _SHOWN_BY_THEIR_START if _shows(key, sample)), "")
    setting = key and format_named(key).setting
    return "" if setting and not getattr(config, setting) else key
