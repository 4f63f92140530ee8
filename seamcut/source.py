"""Bytes to text, for the library, the command line and Dify. A BOM outranks `encoding`."""

import codecs
import io
import logging
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from seamcut.errors import LimitError

__all__ = [
    "TextReader",
    "UnreadableError",
    "checked_encoding",
    "decode",
    "open_stream",
    "open_text",
    "read_text",
]

HOW_TO_CHOOSE = "save it as UTF-8, or name its encoding (--encoding NAME; in Python, encoding=NAME)"
HOW_TO_CONVERT = "convert it to Markdown first, with Docling, MarkItDown or the like"
PDF_START = rb"\s*%PDF-\d\.\d[ \t]*[\r\n%]"
_BLOCK_SIZE, _SAMPLE_SIZE = 1 << 16, 1 << 19
_CANDIDATES = """utf-8 ascii utf-16-le utf-16-be utf-32-le utf-32-be cp1250 cp1251 cp1252 cp1253
    cp1254 cp1255 cp1256 cp1257 cp866 cp874 cp932 cp949 gb18030 big5hkscs euc_jis_2004
    iso2022_jp_2 iso8859-2 iso8859-5 koi8-r koi8-u mac-cyrillic"""
_BOMS = {b"\xef\xbb\xbf": "utf-8", b"\xff\xfe\0\0": "utf-32", b"\0\0\xfe\xff": "utf-32"}
_BOMS |= {b"\xff\xfe": "utf-16", b"\xfe\xff": "utf-16"}  # Last: UTF-32's BOM starts the same.
_OFFICE_START = rb"PK\x03\x04|\xd0\xcf\x11\xe0|\{\\rtf1\\"
_IMAGE_START = rb"\x89PNG\r\n|\xff\xd8\xff|GIF8[79]a.{0,8}\0|II\*\0|MM\0\*"
_NOT_TEXT = {
    PDF_START: f"a PDF file, not text; {HOW_TO_CONVERT}",
    _OFFICE_START: f"a DOCX, ZIP or office file, not text; {HOW_TO_CONVERT}",
    _IMAGE_START: f"an image, not text; {HOW_TO_CONVERT}",
    rb"\x1f\x8b\x08|\xfd7zXZ\0|BZh\d1AY&SY|\x28\xb5\x2f\xfd": "a compressed file; unpack it first",
    rb"7z\xbc\xaf|Rar!\x1a\x07|.{256}\0ustar[\0 ]": "an archive; unpack it first",
}
_BINARY = (
    f"this is a binary file, or text in another encoding; {HOW_TO_CONVERT}, or {HOW_TO_CHOOSE}"
)


class UnreadableError(UnicodeDecodeError):
    """A binary file, or text in a wrong or unknown encoding. `reason` is the whole message."""

    def __str__(self) -> str:
        return self.reason


def checked_encoding(encoding: str) -> str:
    """Return `"auto"`, or Python's own name for a text encoding."""
    if encoding == "auto":
        return encoding
    try:
        io.TextIOWrapper(io.BytesIO(), encoding)  # Unlike lookup, this refuses "hex" and "zip".
        return codecs.lookup(encoding).name
    except (LookupError, TypeError):
        rule = "auto or the name of a text encoding, such as utf-8 or windows-1251"
        raise ValueError(f"encoding must be {rule}, got {encoding}") from None


def _is_plain(data: bytes) -> bool:
    """Whether `data` needs no choice of encoding: ASCII that is not ISO-2022 or UTF-16."""
    return data.isascii() and b"\x1b$" not in data and data.rstrip(b"\0").count(0) < 3


class TextReader:
    """A binary stream's text, in bounded memory.

    `guessed` is true once chardet has chosen an encoding other than UTF-8.
    """

    def __init__(self, stream: IO[bytes], encoding: str, name: str, max_size: int | None) -> None:
        self.name, self.encoding, self.guessed = name, "utf-8", False
        self._stream, self._ended = stream, False
        head = self._read_bytes(_BLOCK_SIZE)
        for signature, what in _NOT_TEXT.items():
            if re.match(signature, head, re.DOTALL):
                raise self._refusal(f"this is {what}")
        self._pieces = self._decode(head, checked_encoding(encoding), max_size)
        self._rest = next(self._pieces)
        start = self._rest[:8192].rstrip("\0") or self._rest  # A crash can pad a text with NULs.
        if len(re.findall("[\0-\x08]", start)) > max(len(start) // 4, 7):
            raise self._refusal(_BINARY)

    def read(self, size: int | None = -1) -> str:
        """Return the next `size` characters, or all the rest. Fewer come only at the end."""
        size = sys.maxsize if size is None or size < 0 else size
        parts, held = [self._rest], len(self._rest)
        while held < size and (piece := next(self._pieces, None)) is not None:
            parts.append(piece)
            held += len(piece)
        text = "".join(parts)
        self._rest = text[size:]
        return text[:size]

    def close(self) -> None:
        self._pieces, self._rest = iter(()), ""

    def _read_bytes(self, size: int) -> bytes:
        # A buffered `read` loops in C, where a Ctrl-C goes unheeded until more input comes.
        read, data = getattr(self._stream, "read1", self._stream.read), b""
        while len(data) < size and not self._ended:
            data += (more := read(size - len(data)))
            self._ended = not more
        return data

    def _decode(self, block: bytes, asked: str, max_size: int | None) -> Iterator[str]:
        """Yield each block's text. With `"auto"`, plain ASCII passes before chardet is asked."""
        decoder, line, size = None, 1, 0
        marked = next((name for bom, name in _BOMS.items() if block.startswith(bom)), None)
        while True:
            if decoder is None and not (asked == "auto" and _is_plain(block)):
                self.encoding = marked if marked and asked != f"{marked}-sig" else asked
                if not marked and asked in ("auto", "utf-16", "utf-32"):
                    self._detect(block := block + self._read_bytes(_SAMPLE_SIZE), asked)
                if self.encoding not in ("utf-8", asked):
                    logging.getLogger(__name__).warning("%s: read as %s", self.name, self.encoding)
                decoder = codecs.getincrementaldecoder(self.encoding)()
            try:
                text = decoder.decode(block, final=not block) if decoder else block.decode()
            except UnicodeDecodeError as error:
                line += error.object.count(b"\n", 0, error.start)
                bad = error.object[error.start : error.end]
                why = f"line {line} is not valid {self.encoding} (byte 0x{bad[:1].hex()})"
                raise self._refusal(f"{why}; unless it is damaged, {HOW_TO_CHOOSE}", bad) from None
            line, size = line + text.count("\n"), size + len(text)
            if max_size is not None and size > max_size:
                limit = f"max_input_size ({max_size:,} characters)"
                raise LimitError(f"{self.name}: longer than {limit}; raise it, or split the text")
            yield text
            if not block:
                return
            block = self._read_bytes(_BLOCK_SIZE)

    def _detect(self, data: bytes, asked: str) -> None:
        """Let chardet choose the encoding, or the byte order of one that has no BOM."""
        import chardet

        # chardet weighs only the start, so English lines are left out, unless NULs suggest UTF-16.
        # The leading line end stops it from taking a text that starts with "BMW" for a bitmap.
        if asked == "auto" and b"\0" not in data:
            data = b"\n" + b"".join(x for x in data.splitlines(True) if not _is_plain(x))
        names = _CANDIDATES.split() if asked == "auto" else [f"{asked}-le", f"{asked}-be"]
        found = chardet.detect(
            data, compat_names=False, include_encodings=names, no_match_encoding=names[0]
        )["encoding"]
        if found is None:
            raise self._refusal(_BINARY)
        self.encoding = found.replace("ascii", "utf-8").replace("cp125", "windows-125")
        self.guessed = asked == "auto" and self.encoding != "utf-8"

    def _refusal(self, why: str, bad: bytes = b"") -> UnreadableError:
        return UnreadableError(self.encoding, bad, 0, len(bad), f"{self.name}: {why}")


def decode(data: bytes, encoding: str = "auto", name: str = "input") -> tuple[str, str]:
    """Return the text of `data` and the encoding that it was read in. `name` is for messages."""
    reader = TextReader(io.BytesIO(data), encoding, name, None)
    return reader.read(), reader.encoding


@contextmanager
def open_stream(
    stream: IO[bytes], encoding: str = "auto", name: str = "input", max_size: int | None = None
) -> Iterator[TextReader]:
    """Read a binary stream, such as standard input, as text. The stream is left open."""
    yield TextReader(stream, encoding, name, max_size)


def file_reader(file: IO[bytes], encoding: str, name: str, max_size: int | None) -> TextReader:
    """Read an open file from its start. Past `max_size` characters it is refused at once."""
    if max_size is not None and os.fstat(file.fileno()).st_size > max_size:
        counter = TextReader(file, encoding, name, max_size)
        while counter.read(_BLOCK_SIZE):
            pass
        file.seek(0)
    return TextReader(file, encoding, name, max_size)


@contextmanager
def open_text(
    path: str | os.PathLike[str], encoding: str = "utf-8", max_size: int | None = None
) -> Iterator[TextReader]:
    """Open a file to be read piece by piece. Past `max_size` characters it is refused at once."""
    with open(path, "rb") as file:
        yield file_reader(file, encoding, os.fspath(path), max_size)


def read_text(
    path: str | os.PathLike[str], encoding: str = "utf-8", max_size: int | None = None
) -> str:
    """Return a file's text. More than `max_size` characters raise `LimitError`."""
    with open_text(path, encoding, max_size) as reader:
        return reader.read()
