"""The one reader: bytes to text, for the library, the command line and Dify.

Line ends are never translated. The text is what Python's codec gives, so a UTF-8 BOM stays as
U+FEFF, while the BOMs of UTF-16 and UTF-32 are consumed. A BOM outranks `encoding`.
"""

from __future__ import annotations

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from seamcut.errors import LimitError
from seamcut.source.reader import TextReader
from seamcut.source.refusal import UnreadableError
from seamcut.source.sniff import checked_encoding

__all__ = [
    "TextReader",
    "UnreadableError",
    "checked_encoding",
    "decode",
    "open_stream",
    "open_text",
    "read_text",
]


def decode(data: bytes, encoding: str = "auto", name: str = "input") -> tuple[str, str]:
    """The text of `data` and the encoding that it was read in. `name` is for errors."""
    with open_stream(io.BytesIO(data), encoding, name) as reader:
        return reader.read(), reader.encoding


@contextmanager
def open_stream(
    stream: IO[bytes], encoding: str = "auto", name: str = "input"
) -> Iterator[TextReader]:
    """Read a binary stream, such as standard input, as text. The stream is left open."""
    reader = TextReader(stream, encoding, name)
    try:
        yield reader
    finally:
        reader.close()


@contextmanager
def open_text(
    path: str | os.PathLike[str], encoding: str = "utf-8", max_size: int | None = None
) -> Iterator[TextReader]:
    """Open a file to be read piece by piece.

    `max_size` refuses a file whose length in bytes shows that it has more characters than that.
    """
    name = os.fspath(path)
    with open(name, "rb") as file:
        # No encoding spends more than four bytes on a character, and one of them may be a BOM.
        if max_size is not None and os.fstat(file.fileno()).st_size > 4 * (max_size + 1):
            raise _too_long(name, max_size)
        with open_stream(file, encoding, name) as reader:
            yield reader


def read_text(
    path: str | os.PathLike[str], encoding: str = "utf-8", max_size: int | None = None
) -> str:
    """A file's text. More than `max_size` characters raise `LimitError`."""
    with open_text(path, encoding, max_size) as reader:
        if max_size is None:
            return reader.read()
        text = reader.read(max_size + 1)
    if len(text) > max_size:
        raise _too_long(reader.name, max_size)
    return text


def _too_long(name: str, max_size: int) -> LimitError:
    return LimitError(
        f"{name}: longer than max_input_size ({max_size:,} characters); "
        "raise that setting, or split the file"
    )
