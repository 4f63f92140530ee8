"""List the formats of files. A new format is one row here, and a reader if it is not text."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from seamcut.document import Document, FilePath
from seamcut.read.decoding import MAIL_START, PDF_START
from seamcut.read.job import Job
from seamcut.read.notebook import read_notebook
from seamcut.read.ocr import PICTURE_START, read_picture
from seamcut.read.office import OFFICE_START, misnamed, read_mail, read_office
from seamcut.read.pdf import read_pdf
from seamcut.scan.formats.languages import LANGUAGES

# When a folder gives its files of a format: always, with --all-formats, or only with --include.
ALWAYS, ON_REQUEST, IF_INCLUDED = range(3)


class FileFormat(NamedTuple):
    name: str  # For messages.
    extensions: str  # With spaces between them.
    syntax: str = ""  # The `Document.format` of a text that has such a name.
    reader: Callable[[Job], Document] | None = None  # Without one, the file is decoded as text.
    signature: bytes = b""  # A pattern for its first bytes. Without one, it is known by its name.
    taken: int = ON_REQUEST


FORMATS = (
    FileFormat("Markdown", "md markdown mdx mdown mkd qmd rmd", "markdown", taken=ALWAYS),
    FileFormat("text", "txt", "plain", taken=ALWAYS),
    FileFormat("text", "text log", "plain", taken=IF_INCLUDED),
    FileFormat("PDF", "pdf", "", read_pdf, PDF_START, ALWAYS),
    FileFormat("DOCX", "docx docm", "", read_office, OFFICE_START, ALWAYS),
    FileFormat("XLSX", "xlsx xlsm", "", read_office, OFFICE_START, ALWAYS),
    FileFormat("PPTX", "pptx pptm ppsx", "", read_office, OFFICE_START, ALWAYS),
    FileFormat("DOC", "doc", "", read_office, OFFICE_START, ALWAYS),
    FileFormat("XLS", "xls", "", read_office, OFFICE_START, ALWAYS),
    FileFormat("PPT", "ppt", "", read_office, OFFICE_START, ALWAYS),
    FileFormat("RTF", "rtf", "", read_office, OFFICE_START, ALWAYS),
    FileFormat("ODT", "odt", "", read_office, OFFICE_START, ALWAYS),
    FileFormat("ODS", "ods", "", read_office, OFFICE_START, ALWAYS),
    FileFormat("ODP", "odp", "", read_office, OFFICE_START, ALWAYS),
    FileFormat("EPUB", "epub", "", read_office, OFFICE_START, ALWAYS),
    FileFormat("MSG", "msg", "", read_office, OFFICE_START, ALWAYS),
    FileFormat("EML", "eml", "", read_mail, taken=ALWAYS),
    FileFormat("EML", "mbox", "", read_mail, MAIL_START, ALWAYS),
    FileFormat("EML", "mht mhtml", "", read_mail, MAIL_START),
    FileFormat("PNG", "png", "", read_picture, PICTURE_START),
    FileFormat("JPEG", "jpg jpeg", "", read_picture, PICTURE_START),
    FileFormat("TIFF", "tif tiff", "", read_picture, PICTURE_START),
    FileFormat("notebooks", "ipynb", "", read_notebook),
    FileFormat("HTML", "html htm xhtml", "html"),
    FileFormat("CSV", "csv tsv tab", "csv"),
    FileFormat("JSON", "json jsonc geojson", "json"),
    FileFormat("JSON", "jsonl ndjson", "jsonl"),
    FileFormat("YAML", "yaml yml", "yaml"),
    FileFormat("XML", "xml", "xml"),
    FileFormat("subtitles", "vtt srt", "subtitles"),
    FileFormat("AsciiDoc", "adoc asciidoc", "asciidoc"),
    FileFormat("reStructuredText", "rst rest", "rst"),
    *(
        FileFormat("source code", row.names, key, taken=IF_INCLUDED)
        for key, row in LANGUAGES.items()
    ),
)


def _row_of(extension: str) -> FileFormat | None:
    extension = extension.lstrip(".").lower()
    near = (row for row in FORMATS if extension in row.extensions) if extension else ()
    return next((row for row in near if extension in row.extensions.split()), None)


def syntax_of(extension: str) -> str:
    """Return the `Document.format` of a text file with this extension, or an empty string."""
    row = _row_of(extension)
    return row.syntax if row else ""


def converted_format(head: bytes, name: str) -> FileFormat | None:
    """Return the row whose reader takes a file that begins with `head`, or None for text.

    Content outranks the name, so a wrong extension does no harm. Under the right one, a signature
    may come after other bytes.
    """
    named = _row_of(os.path.splitext(name)[1])
    if named and named.signature and (not head or re.search(named.signature, head)):
        return named
    signed = (row for row in FORMATS if row.signature and re.match(row.signature, head))
    return next(signed, named if named and named.reader and not named.signature else None)


def wrong_name(name: str, found: FileFormat | None, what: str) -> str:
    """Return a warning if the name promises another reader than that of the row that was found."""
    extension = os.path.splitext(name)[1][1:].lower()
    named = _row_of(extension)
    is_wrong = named and named.reader is not (found and found.reader)
    return misnamed(extension, what) if is_wrong else ""


def suffixes(taken: int) -> tuple[str, ...]:
    """Return the extensions, with their dots, of the formats that a folder gives up to `taken`."""
    return tuple(
        f".{each}" for row in FORMATS if row.taken <= taken for each in row.extensions.split()
    )


def format_names() -> str:
    """Return the names of all formats, as a refusal lists them."""
    *names, last = dict.fromkeys(row.name for row in FORMATS)
    return f"{', '.join(names)} and {last}"


def as_document(
    text: str | Document, name: FilePath | None = None, title: str | None = None
) -> Document:
    """Return the document for a caller's text, whose format its file's `name` may give.

    A document keeps its format, and its name and title unless they are given.
    """
    name = os.fspath(name or "")
    if isinstance(text, Document):
        title = text.title if title is None else title
        return replace(text, name=name or text.name, title=title)
    return Document(text, name and syntax_of(os.path.splitext(name)[1]), name, title)
