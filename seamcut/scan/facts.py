"""Hold what is true of all of a document. Its start decides, so a stream knows it after one
round."""

from __future__ import annotations

from dataclasses import dataclass, field

# A rule that asks whether a document has something looks this far, and so does a long search
# for a closer.
HORIZON = 100_000


@dataclass(slots=True)
class Facts:
    opening: str = ""  # The document as far as `HORIZON`.
    title: str = ""  # Its own, as from the front matter.
    given_title: str = ""  # From the caller, or from the file's name.

    # Its syntax:
    format: str = ""  # A key of the table in `scan/formats/choice.py`, or empty for Markdown.
    language: str | None = None  # Set when the text is source code.
    is_like_markdown: bool = True  # Dialects, inline markup and lists count in it.
    is_plain: bool = False  # It is a text file, whose reader sees every mark.
    is_laid_out: bool = False  # Its reader gave its blocks, and took its furniture out.
    is_markup: bool = False  # Most of it is hidden, so it is cut and sized by what is seen.
    is_garbled: bool = False  # A broken font has left control characters in it.
    has_headings: bool = False
    link_labels: frozenset[str] = frozenset()  # Those that its opening defines.

    # What `recover/` takes it for:
    is_bare: bool = False  # It has too few headings of its own for them to be its structure.
    is_typeset: bool = False  # It is a PDF's bare text, in which little is meant as Markdown.
    gaps_are_pages: bool = False  # A blank line in it parts two pages, and not two paragraphs.
    has_furniture: bool = False  # It has pages, whose edges must be searched for furniture.
    contents: str = ""  # Its printed contents page.
    is_continuous: bool = False  # Its pages hold one text.
    pages_are_records: bool = False  # Most begin with the same field, such as an invoice's number.
    # The lines at the top or bottom of most pages, each with the index of its first page.
    running: dict[tuple[bool, str], int] = field(default_factory=dict)
    families: frozenset[str] | None = None  # The forms of title that are headings in it.
    may_have_speakers: bool = False
