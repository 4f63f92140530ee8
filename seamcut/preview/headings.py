"""List the headings that the engine took, and say where each came from."""

from __future__ import annotations

from typing import NamedTuple

from seamcut.document import LAID_OUT, Document
from seamcut.scan import Outline, Section

_MARKED, _MARKED_IN_PDF = "marked in the file", "from the PDF's tags or bookmarks"
_BY_TYPE, _BY_WORDING = "inferred from size or weight", "inferred from wording or layout"


class Heading(NamedTuple):
    start: int
    end: int
    depth: int
    title: str
    path: tuple[str, ...]  # Empty if it has no plain text.
    is_inferred: bool
    origin: str


def headings_of(outline: Outline, document: Document) -> list[Heading]:
    """Return the headings. One with no plain text, such as an image, has its source for a title."""
    # A section with no heading only closes others, though it may have taken in a page's mark.
    written = {end for start, end, level, _ in outline.headings if start < end and level > 0}
    by_type = {element.end for element in document.elements if element.is_guessed}

    def origin(section: Section) -> str:
        if section.is_inferred:
            return _BY_TYPE if section.end in by_type else _BY_WORDING
        return _MARKED_IN_PDF if document.format == LAID_OUT else _MARKED

    return [
        Heading(
            section.start,
            section.end,
            section.depth,
            section.title or section.source or outline.text[section.start : section.end].strip(),
            tuple(section.titles) if section.title else (),
            section.is_inferred,
            origin(section),
        )
        for section in outline.headed()
        if section.end in written
    ]


def title_of(outline: Outline, document: Document) -> str:
    """Return the title that heads every context and where it came from, or "" if there is none."""
    if title := outline.facts.given_title:
        is_given = document.title and document.title.strip()
        return f"{title}, from --title" if is_given else f"{title}, from the file's name"
    return outline.facts.title and f"{outline.facts.title}, from the document"
