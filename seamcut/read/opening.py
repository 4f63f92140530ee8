"""Tell a file that needs converting from one that is text, and read either."""

from __future__ import annotations

import io
import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO

from seamcut.read.decoding import PDF_START, TextReader, file_reader
from seamcut.read.job import Job
from seamcut.read.notebook import notebook_text
from seamcut.read.office import OLE, ZIP, office_text
from seamcut.read.pdf import pdf_text

EXTENSIONS = (".pdf", ".docx", ".xlsx", ".pptx", ".ipynb")
_HEAD = 1024  # A PDF's signature may lie this far in.

Converter = Callable[[Job], Iterator[str]]


class Converted:
    """A converted text, to be read like a `TextReader`."""

    encoding, guessed = "utf-8", False

    def __init__(self, convert: Converter, job: Job) -> None:
        parts, size = [], 0
        for part in convert(job):
            job.check_size(size := size + len(part), "its text is longer than")
            parts.append(part)
        self._text, self._at = "".join(parts), 0
        if not self._text.strip():
            job.warn("it holds no text; pictures are not read")

    def read(self, size: int = -1) -> str:
        part = self._text[self._at : None if size < 0 else self._at + size]
        self._at += len(part)
        return part


Reader = TextReader | Converted


class _Rejoined(io.RawIOBase):
    """A pipe, with the bytes that were taken from its start put back."""

    def __init__(self, head: bytes, rest: IO[bytes]) -> None:
        self._head, self._read = io.BytesIO(head), getattr(rest, "read1", rest.read)
        self._ended = len(head) < _HEAD  # A terminal would wait for a second end.

    def read(self, size: int = -1) -> bytes:
        return self._head.read(size) or (b"" if self._ended else self._read(size))


def _empty(job: Job) -> Iterator[str]:
    raise job.refusal("the file is empty; it may have been damaged in a download or a copy")


def _converter(head: bytes, name: str) -> Converter | None:
    """By content, so that a wrong extension does no harm. Only a notebook is known by its name."""
    extension = os.path.splitext(name)[1].lower()
    if not head and extension in EXTENSIONS:
        return _empty
    if head.startswith((ZIP, OLE)):
        return office_text
    if (re.search if extension == ".pdf" else re.match)(PDF_START, head):
        return pdf_text
    return notebook_text if extension == ".ipynb" else None


def reader_of(stream: IO[bytes], encoding: str, name: str, max_size: int) -> Reader:
    """Read a stream that may not seek, such as standard input."""
    head = stream.read(_HEAD)
    whole = _Rejoined(head, stream)
    if not (convert := _converter(head, name)):
        return TextReader(whole, encoding, name, max_size)  # type: ignore[arg-type]
    job = Job(io.BytesIO(), name, max_size)
    while block := whole.read(1 << 16):
        job.file.write(block)
        job.check_size(job.file.tell(), "it is larger than")
    job.file.seek(0)
    return Converted(convert, job)


@contextmanager
def open_document(path: str | os.PathLike[str], encoding: str, max_size: int) -> Iterator[Reader]:
    """Like `open_text`, but a PDF, an office file or a notebook is converted."""
    name = os.fspath(path)
    with open(path, "rb") as file:
        if not file.seekable():
            yield reader_of(file, encoding, name, max_size)
            return
        convert = _converter(file.read(_HEAD), name)
        file.seek(0)
        if convert:
            yield Converted(convert, Job(file, name, max_size))
        else:
            yield file_reader(file, encoding, name, max_size)


def read_document(path: str | os.PathLike[str], encoding: str, max_size: int) -> str:
    with open_document(path, encoding, max_size) as reader:
        return reader.read()
