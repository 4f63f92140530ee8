"""Open a file or a stream of bytes, by the table of formats."""

from __future__ import annotations

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import IO, NamedTuple

from seamcut.document import Document, FilePath
from seamcut.read.decoding import HOW_TO_CONVERT, TextReader, file_reader
from seamcut.read.formats import FileFormat, as_document, converted_format, format_names
from seamcut.read.job import Job

_HEAD = 1024  # A PDF's signature may lie this far in.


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


def _converted(row: FileFormat, file: IO[bytes], name: str, max_size: int) -> Opened:
    assert row.reader, "only a row with a reader is chosen"
    job = Job(file, name, max_size, _advice(), [])
    if not file.seek(0, os.SEEK_END):
        raise job.refusal("the file is empty; it may have been damaged in a download or a copy")
    file.seek(0)
    document = row.reader(job)
    if not document.text.strip():
        job.warn("it holds no text; pictures are not read")
    return Opened(replace(document, name=name, warnings=tuple(job.warnings)))


def open_stream(
    stream: IO[bytes], encoding: str, name: str, max_size: int, *, instead_of_converting: str = ""
) -> Opened:
    """Open a stream that may not seek, such as standard input.

    With `instead_of_converting`, only text is read. A PDF or an office file is refused with that
    advice, and no reader's library is needed.
    """
    head = stream.read(_HEAD)
    whole, row = _Rejoined(head, stream), converted_format(head, name)
    if not row or instead_of_converting:
        advice = instead_of_converting or _advice()
        reader = TextReader(whole, encoding, name, max_size, advice)  # type: ignore[arg-type]
        return Opened(as_document("", name), reader)
    job = Job(io.BytesIO(), name, max_size, "", [])
    while block := whole.read(1 << 16):
        job.file.write(block)
        job.check_size(job.file.tell(), "it is larger than")
    return _converted(row, job.file, name, max_size)


@contextmanager
def open_file(path: FilePath, encoding: str, max_size: int) -> Iterator[Opened]:
    """Open a file. One whose text passes `max_size` characters is refused at once."""
    name = os.fspath(path)
    with open(path, "rb") as file:
        if not file.seekable():
            yield open_stream(file, encoding, name, max_size)
        elif row := converted_format(file.read(_HEAD), name):
            yield _converted(row, file, name, max_size)
        else:
            file.seek(0)
            yield Opened(
                as_document("", name), file_reader(file, encoding, name, max_size, _advice())
            )
