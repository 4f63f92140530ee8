"""Name what a text does not explain by itself: its signs, pages, furniture and guessed headings."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from seamcut.preview.escape import SHAPELESS, as_html
from seamcut.preview.reading import Reading

PAGE_BREAK = "page break"
# A PDF's text has U+FFFE for a hyphen and the line end after it.
SIGN_NAMES = {"\f": PAGE_BREAK, "\ufffe": "line-end hyphen"}


class Badge(NamedTuple):
    at: int
    html: str


def _badge(at: int, kind: str, name: str) -> Badge:
    return Badge(at, f'<i class={kind} data-name="{as_html(name)}"></i>')


class Labels:
    """Label one side's text. A label is drawn by the style sheet, and is no part of the text."""

    def __init__(self, text: str, reading: Reading | None) -> None:
        self._text = text
        self._form_feeds: dict[int, str] = {}
        self._badges = sorted(self._found(reading)) if reading else []

    def _found(self, reading: Reading) -> Iterator[Badge]:
        for heading in reading.headings:
            if heading.is_inferred:
                yield _badge(heading.end, "inferred", "inferred heading")
        for _, end in reading.outline.furniture:
            yield _badge(end, "furniture", "page furniture")
        kind = f"inferred {PAGE_BREAK}" if reading.outline.facts.gaps_are_pages else PAGE_BREAK
        for page, following in pairwise(reading.outline.pages):
            name = f"{kind} → {following.number}" if following.number else kind
            if self._text.startswith("\f", page.end):
                self._form_feeds[page.end] = name
            else:
                yield _badge(page.end, "page", name)

    def badges(self, start: int, end: int) -> list[Badge]:
        """Return the badges that follow a character of `start..end`."""
        first, last = (bisect_right(self._badges, at, key=lambda b: b.at) for at in (start, end))
        return self._badges[first:last]

    def html(self, start: int, end: int) -> str:
        """Return the escaped text of `start..end`, with a name for each character with no shape."""
        parts = []
        for sign in SHAPELESS.finditer(self._text, start, end):
            name = SIGN_NAMES.get(sign[0], f"U+{ord(sign[0]):04X}")
            name = self._form_feeds.get(sign.start(), name)
            parts.append(as_html(self._text[start : sign.start()]))
            parts.append(f'<b class=sign data-name="{name}">{as_html(sign[0])}</b>')
            start = sign.end()
        return "".join(parts) + as_html(self._text[start:end])
