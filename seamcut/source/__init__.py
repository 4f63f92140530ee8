"""The one reader: bytes to text, for the library, the command line and Dify.

Line ends are never translated. The text is what Python's codec gives, so a UTF-8 BOM stays as
U+FEFF, while the BOMs of UTF-16 and UTF-32 are consumed. A BOM outranks `encoding`.
"""

from __future__ import annotations

import io
import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import IO

from seamcut.source.reader import TextReader, too_long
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
    stream: IO[bytes], encoding: str = "auto", name: str = "input", max_size: int | None = None
) -> Iterator[TextReader]:
    """Read a binary stream, such as standard input, as text. The stream is left open."""
    with closing(TextReader(stream, encoding, name, max_size)) as reader:
        yield reader


@contextmanager
def open_text(
    path: str | os.PathLike[str], encoding: str = "utf-8", max_size: int | None = None
) -> Iterator[TextReader]:
    """Open a file to be read piece by piece. Past `max_size` characters it is refused at once."""
    name = os.fspath(path)
    with open(name, "rb") as file:
        if max_size is not None and (size := os.fstat(file.fileno()).st_size) > max_size:
            # A character takes at most four bytes, and so does a BOM.
            if size > 4 * (max_size + 1):
                raise too_long(name, max_size)
            with open_stream(file, encoding, name, max_size) as counter:
                while counter.read(1 << 20):
                    pass
            file.seek(0)
        with open_stream(file, encoding, name, max_size) as reader:
            yield reader


def read_text(
    path: str | os.PathLike[str], encoding: str = "utf-8", max_size: int | None = None
) -> str:
    """A file's text. More than `max_size` characters raise `LimitError`."""
    with open_text(path, encoding, max_size) as reader:
        return reader.read()
