"""One input of a command: its text, its chunks, and what there is to say about it."""

from __future__ import annotations

import logging
import re
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

from seamcut.chunk import Chunk
from seamcut.cli.console import warnings_to
from seamcut.cli.files import STDIN, Input
from seamcut.cli.settings import Settings
from seamcut.read import Reader, open_document, reader_of

STREAM_FROM = 10_000_000  # bytes of a file
_PIPE_STREAM_FROM = 1_000_000  # characters
_JSON_START = re.compile(r'\ufeff?\s*\{\s*"')


def label_of(name: str) -> str:
    """What a person is shown for an input's name."""
    return "standard input" if name == STDIN else name


class Source:
    """`name` is the path as it was given or found. `notes` gathers lines for standard error."""

    def __init__(self, source: Input, settings: Settings) -> None:
        self.name = source.name
        self.label = label_of(source.name)
        self.settings = settings
        self.notes: list[str] = []
        self._size = source.size

    def text(self) -> str:
        """For the commands that work on source text, of which a Docling document has none."""
        with self._open() as reader:
            text = reader.read()
        if _is_docling(text):
            raise ValueError("this command cannot read a Docling document; export it as Markdown")
        return text

    def chunks(self) -> Iterator[Chunk]:
        """A large file or a long pipe is streamed, and its chunks have no `total_chunks`."""
        about: dict[str, Any] = {"name": self.name, "title": self.settings.title}
        with self._open() as reader:
            fits = self._size is not None and self._size <= STREAM_FROM
            start = reader.read(-1 if fits else _PIPE_STREAM_FROM)
            if _is_docling(start):
                from seamcut.integrations.docling import ChunkerFactory

                yield from ChunkerFactory(self.settings.config).chunk(
                    start + reader.read(), **about
                )
            elif fits or len(start) < _PIPE_STREAM_FROM or self.settings.config.engine == "v2":
                yield from self.settings.chunker.chunk(start + reader.read(), **about)
            else:
                from seamcut.api import StringStream

                whole = StringStream(start, reader)
                yield from self.settings.chunker.chunk_stream(whole, **about)

    def noting_warnings(self) -> AbstractContextManager[None]:
        """Turn what the library logs meanwhile into notes."""
        return warnings_to(self._note)

    def _note(self, record: logging.LogRecord) -> None:
        message = record.getMessage().removeprefix(f"{self.label}: ")
        note = f"{self.label}: warning: {message}"
        if record.name != "seamcut.source" and note not in self.notes:  # `_open` words those.
            self.notes.append(note)

    @contextmanager
    def _open(self) -> Iterator[Reader]:
        encoding, limit = self.settings.encoding, self.settings.config.max_input_size
        with (
            nullcontext(reader_of(sys.stdin.buffer, encoding, self.label, limit))
            if self.name == STDIN
            else open_document(self.name, encoding, limit)
        ) as reader:
            yield reader
            if reader.encoding not in ("utf-8", encoding):
                advice = "; --encoding overrides" if reader.guessed else ""
                self.notes.append(f"{self.label}: read as {reader.encoding}{advice}")


def _is_docling(start: str) -> bool:
    if not _JSON_START.match(start):
        return False
    from seamcut.integrations.docling import is_docling_json

    return is_docling_json(start)
