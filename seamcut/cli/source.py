"""Read one input of a command, as a document or as chunks, and gather its warnings."""

from __future__ import annotations

import logging
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace

from seamcut.chunk import Chunk
from seamcut.cli.console import progress_bar, warnings_to
from seamcut.cli.files import STDIN, Input
from seamcut.cli.settings import Settings
from seamcut.document import Document
from seamcut.read.job import Ocr
from seamcut.read.opening import Opened, open_file, open_stream
from seamcut.text import lazy_pattern

STREAM_FROM = 10_000_000  # bytes of a file
_PIPE_STREAM_FROM = 1_000_000  # characters
_JSON_START = lazy_pattern(r'\ufeff?\s*\{\s*"')


def label_of(name: str) -> str:
    """Return an input's name as a person is shown it."""
    return "standard input" if name == STDIN else name


class Source:
    """Read the input whose path is `name`. `notes` gathers lines for standard error."""

    def __init__(self, source: Input, settings: Settings, is_watched: bool = True) -> None:
        self.name = source.name
        self.label = label_of(source.name)
        self.settings = settings
        self.notes: list[str] = []
        self._size, self._is_watched = source.size, is_watched

    def document(self) -> Document:
        """Read all of it, for the commands that need a text. A Docling document has none."""
        with self._open() as opened:
            document = opened.read().document
        if _is_docling(document.text):
            raise ValueError("this command cannot read a Docling document; export it as Markdown")
        return document

    def chunks(self) -> Iterator[Chunk]:
        """Yield its chunks. A large file or a long pipe is streamed, with no `total_chunks`."""
        config, chunker = self.settings.config, self.settings.chunker
        with self._open() as opened:
            fits = self._size is not None and self._size <= STREAM_FROM
            start, rest = opened = opened.read(-1 if fits else _PIPE_STREAM_FROM)
            is_whole = fits or not rest or len(start.text) < _PIPE_STREAM_FROM
            if _is_docling(start.text):
                from seamcut.integrations.docling import ChunkerFactory

                yield from ChunkerFactory(config).chunk(opened.read().document)
            elif is_whole or config.engine == "v2":
                yield from chunker.chunk(opened.read().document)
            else:
                from seamcut.api import StreamingChunker

                yield from StreamingChunker(config, embed=chunker.embed).chunk_rest(start, rest)

    def noting_warnings(self) -> AbstractContextManager[None]:
        """Turn what the library logs meanwhile into notes."""
        return warnings_to(self._note)

    def _note(self, record: logging.LogRecord) -> None:
        message = record.getMessage().removeprefix(f"{self.label}: ")
        note = f"{self.label}: warning: {message}"
        if record.name != "seamcut.source" and note not in self.notes:  # `_open` words those.
            self.notes.append(note)

    def _with_bar(self, pages: list[int]) -> Iterator[int]:
        with progress_bar(len(pages), "page", not self._is_watched) as bar:
            bar.set_description("OCR")
            for page in pages:
                yield page
                bar.update()

    @contextmanager
    def _open(self) -> Iterator[Opened]:
        encoding, limit = self.settings.encoding, self.settings.config.max_input_size
        ocr = Ocr(self.settings.config.ocr, track=self._with_bar)
        with (
            nullcontext(open_stream(sys.stdin.buffer, encoding, self.label, limit, ocr))
            if self.name == STDIN
            else open_file(self.name, encoding, limit, ocr)
        ) as (document, reader):
            yield Opened(replace(document, name=self.name, title=self.settings.title), reader)
            if reader and reader.encoding not in ("utf-8", encoding):
                advice = "; --encoding overrides" if reader.guessed else ""
                self.notes.append(f"{self.label}: read as {reader.encoding}{advice}")


def _is_docling(start: str) -> bool:
    if not _JSON_START.match(start):
        return False
    from seamcut.integrations.docling import is_docling_json

    return is_docling_json(start)
