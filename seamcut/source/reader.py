"""Decode a binary stream piece by piece."""

from __future__ import annotations

import codecs
import logging
from collections.abc import Iterator
from contextlib import ExitStack
from typing import IO

from seamcut.errors import LimitError
from seamcut.source.refusal import HOW_TO_CHOOSE, UnreadableError, refusal
from seamcut.source.sniff import HEAD_SIZE, checked_encoding, sniff, start_of

_BLOCK_SIZE = 1 << 16
_JIS_ESCAPE = b"\x1b$B"  # ISO-2022-JP is all ASCII bytes, and so also valid UTF-8.

logger = logging.getLogger("seamcut.source")


class TextReader:
    """The text of a binary stream, in bounded memory.

    `encoding` is the one in use. With `"auto"` on a pipe, it stays `"utf-8"` until the first
    byte outside ASCII has come, which may be long after the first text was handed out.
    `guessed` says that it is neither UTF-8, nor marked by a BOM, nor the one asked for.
    """

    def __init__(self, stream: IO[bytes], encoding: str, name: str, max_size: int | None) -> None:
        self.name = name
        self._max_size = max_size
        self._stream = stream
        self._cleanup = ExitStack()
        self._text, self._taken = "", 0
        self._lines = self._size = 0
        self._ended = False
        asked = checked_encoding(encoding)
        self._ahead = self._read_bytes(HEAD_SIZE)
        chosen = sniff(self._ahead, asked, name)
        self._undecided = chosen == "auto"
        self.guessed = asked == "auto" and chosen.endswith(("-le", "-be"))
        self._use("utf-8" if self._undecided else chosen)
        if self._undecided and stream.seekable():
            stream.seek(-len(self._ahead), 1)
            self._ahead = b""
            self._decide()

    def read(self, size: int | None = -1) -> str:
        """The next `size` characters, or all the rest. Fewer come only at the end."""
        wanted = None if size is None or size < 0 else size
        parts = []
        while wanted != 0 and (self._taken < len(self._text) or self._refill()):
            part = self._text[self._taken : wanted and self._taken + wanted]
            parts.append(part)
            self._taken += len(part)
            wanted = wanted and wanted - len(part)
        return "".join(parts)

    def close(self) -> None:
        self._cleanup.close()

    def _use(self, encoding: str) -> None:
        self.encoding = encoding
        self._decoder = codecs.getincrementaldecoder(encoding)()

    def _read_bytes(self, size: int) -> bytes:
        """A pipe may give less than it was asked for, long before its end."""
        # A buffered `read` loops in C, where a Ctrl-C goes unheeded until more input comes.
        read = getattr(self._stream, "read1", self._stream.read)
        data = b""
        while len(data) < size and not self._ended:
            more = read(size - len(data))
            self._ended = not more
            data += more
        return data

    def _refill(self) -> bool:
        """Decode the next block. False at the end of the stream."""
        block, self._ahead = self._ahead or self._read_bytes(_BLOCK_SIZE), b""
        if self._undecided and (not block.isascii() or b"\x1b" in block):
            block = self._decide_on_pipe(block + self._read_bytes(_BLOCK_SIZE))
        try:
            self._text, self._taken = self._decoder.decode(block, final=not block), 0
        except UnicodeDecodeError as error:
            raise self._invalid(error) from None
        self._lines += self._text.count("\n")
        self._size += len(self._text)
        if self._max_size is not None and self._size > self._max_size:
            raise too_long(self.name, self._max_size)
        return bool(block)

    def _decide_on_pipe(self, block: bytes) -> bytes:
        """Settle the encoding at `block`, and return the bytes to decode next."""
        if _JIS_ESCAPE not in block and start_of(block, "utf-8") is not None:
            self._undecided = block.isascii()
            return block
        import shutil
        import tempfile

        # The evidence may lie anywhere in the rest, so that has to be read twice.
        spool = self._cleanup.enter_context(tempfile.SpooledTemporaryFile(16 * _BLOCK_SIZE))  # noqa: SIM115
        spool.write(block)
        if not self._ended:
            shutil.copyfileobj(self._stream, spool)
        spool.seek(0)
        self._stream, self._ended = spool, False
        self._decide()
        return self._read_bytes(_BLOCK_SIZE)

    def _decide(self) -> None:
        """Settle the encoding by the whole rest of a stream that can seek."""
        start = self._stream.tell()

        def blocks() -> Iterator[bytes]:
            self._stream.seek(start)
            yield from iter(lambda: self._stream.read(_BLOCK_SIZE), b"")

        if all(map(bytes.isascii, blocks())):
            if any(_JIS_ESCAPE in block for block in blocks()) and _fits(blocks(), "iso2022_jp"):
                self._use("iso2022_jp")
        elif not _fits(blocks(), "utf-8"):
            from seamcut.source.detect import detect

            self._use(detect(blocks, lambda encoding: _fits(blocks(), encoding), self.name))
        if self.encoding != "utf-8":
            self.guessed = True
            logger.info("%s: read as %s", self.name, self.encoding)
        self._stream.seek(start)
        self._undecided = self._ended = False

    def _invalid(self, error: UnicodeDecodeError) -> UnreadableError:
        bad = error.object[error.start : error.end]
        line = self._lines + error.object.count(b"\n", 0, error.start) + 1
        why = f"line {line} is not valid {self.encoding} (byte 0x{bad[:1].hex()})"
        advice = f"if the file is not damaged there, {HOW_TO_CHOOSE}"
        return refusal(self.name, f"{why}; {advice}", self.encoding, bad)


def too_long(name: str, max_size: int) -> LimitError:
    return LimitError(
        f"{name}: longer than max_input_size ({max_size:,} characters); "
        "raise that setting, or split the document"
    )


def _fits(blocks: Iterator[bytes], encoding: str) -> bool:
    try:
        for _ in codecs.iterdecode(blocks, encoding):
            pass
    except UnicodeDecodeError:
        return False
    return True
