"""Open a file or a stream of bytes, by the table of formats."""

from __future__ import annotations

import io
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import IO, NamedTuple

from seamcut.document import Document, FilePath
from seamcut.read.decoding import HOW_TO_CONVERT, TextReader, file_reader
from seamcut.read.formats import FileFormat, as_document, converted_format, format_names, wrong_name
from seamcut.read.job import DEFAULT_OCR, Job, LinkPicture, Ocr

_HEAD = 1024  # A PDF's signature may lie this far in.
_HTML = rb"(?i)<(?:!doctype html|html|head|body|script|meta|div)[\s>]|\A\s*<table[\s>]"
# What is left of a PDF or an RTF file that has lost its start, or a file in base64.
_ENCODED = rb"\d 0 obj\b|\bendobj\b|\\pard\b|\A(?:data:\S{1,99},)?[A-Za-z0-9+/\r\n]{200}"


class Opened(NamedTuple):
    """A converted file is all in `document`. The text of any other is still to come from `rest`."""

    document: Document
    rest: TextReader | None = None

    def read(self, size: int = -1) -> Opened:
        """Return the file with `size` more characters of `rest` in `document`, or all of them."""
        if not self.rest:
            return self
        text = self.document.text + self.rest.read(size)
        return Opened(replace(self.document, text=text), self.rest)


class _Rejoined(io.RawIOBase):
    """A pipe, with the bytes that were taken from its start put back."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self._head, self._read = io.BytesIO(head), getattr(rest, "read1", rest.read)
        self._ended = len(head) < _HEAD  # A terminal would wait for a second end.

    def read(self, size: int = -1) -> bytes:
        return self._head.read(size) or (b"" if self._ended else self._read(size))


def _advice() -> str:
    return f"{HOW_TO_CONVERT}. seamcut reads {format_names()}"


def _converted(row: FileFormat, job: Job) -> Opened:
    if job.link_picture:
        from seamcut.read.pictures.links import Links

        links = Links(job.link_picture)
        document = links.noted(_read(row, job._replace(link_picture=links.link)))
    else:
        document = _read(row, job)
    return Opened(replace(document, name=job.name, warnings=tuple(job.warnings)))


def _read(row: FileFormat, job: Job) -> Document:
    assert row.reader, "only a row with a reader is chosen"
    if not job.file.seek(0, os.SEEK_END):
        raise job.refusal("the file is empty; it may have been damaged in a download or a copy")
    job.file.seek(0)
    document = row.reader(job._replace(read_attached=_read_attached))
    if not (document.text.strip() or (document.pages and job.warnings)):
        job.warn("it holds no text; pictures are not read")
    what = {"DOCX": "an office file", "PNG": "a picture"}.get(row.name, row.name)
    if warning := wrong_name(job.name, row, what):
        job.warn(warning)
    return document


def _text_to_come(head: bytes, job: Job) -> Document:
    """Return the empty document of a text file. If its name promised more, check what it holds."""
    document = as_document("", job.name)
    if not wrong_name(job.name, None, "text"):
        return document
    if re.search(_ENCODED, head):
        raise job.damaged("named as a document", "it holds only encoded data")
    syntax = "html" if re.search(_HTML, head) else "xml" if b"<?xml" in head[:9] else ""
    job.warn(wrong_name(job.name, None, {"html": "a web page", "xml": "XML"}.get(syntax, "text")))
    return replace(document, format=syntax, warnings=tuple(job.warnings))


def _read_attached(job: Job, encoding: str) -> Document:
    """Read a mail's attachment, with the mail's limits and settings."""
    head = job.file.read(_HEAD)
    if row := converted_format(head, job.name):
        return _read(row, job)
    job.file.seek(0)
    text = TextReader(job.file, encoding, job.name, job.max_size, job.advice).read()
    return replace(_text_to_come(head, job), text=text)


def needs_converting(file: IO[bytes], name: str) -> bool:
    """Say whether a file has a reader, or is only decoded. The file is left at its start."""
    file.seek(0)
    row = converted_format(file.read(_HEAD), name)
    file.seek(0)
    return row is not None


def open_stream(
    stream: IO[bytes],
    encoding: str,
    name: str,
    max_size: int,
    ocr: Ocr = DEFAULT_OCR,
    *,
    link_picture: LinkPicture | None = None,
) -> Opened:
    """Open a stream that may not seek, such as standard input."""
    head = stream.read(_HEAD)
    whole, row = _Rejoined(head, stream), converted_format(head, name)
    if not row:
        advice = _advice()
        reader = TextReader(whole, encoding, name, max_size, advice)  # type: ignore[arg-type]
        return Opened(_text_to_come(head, Job(stream, name, max_size, advice, [])), reader)
    job = Job(io.BytesIO(), name, max_size, _advice(), [], ocr, link_picture)
    while block := whole.read(1 << 16):
        job.file.write(block)
        job.check_size(job.file.tell(), "it is larger than")
    return _converted(row, job)


@contextmanager
def open_file(
    path: FilePath,
    encoding: str,
    max_size: int,
    ocr: Ocr = DEFAULT_OCR,
    *,
    link_picture: LinkPicture | None = None,
) -> Iterator[Opened]:
    """Open a file. One whose text passes `max_size` characters is refused at once.

    With `link_picture`, each picture of a converted file is linked where it stands.
    """
    name = os.fspath(path)
    with open(path, "rb") as file:
        if not file.seekable():
            yield open_stream(file, encoding, name, max_size, ocr, link_picture=link_picture)
        elif row := converted_format(head := file.read(_HEAD), name):
            yield _converted(row, Job(file, name, max_size, _advice(), [], ocr, link_picture))
        else:
            file.seek(0)
            reader = file_reader(file, encoding, name, max_size, _advice())
            yield Opened(_text_to_come(head, Job(file, name, max_size, "", [])), reader)
