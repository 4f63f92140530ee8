"""Offer the library's functions, and choose between the two engines."""

from __future__ import annotations

import logging
import os
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Protocol

from seamcut.chunk import Chunk
from seamcut.config import ChunkerConfig, StreamingConfig
from seamcut.config.checks import quoted
from seamcut.config.strategy_names import REGISTERED
from seamcut.cut.semantic import Embed
from seamcut.document import Document, FilePath
from seamcut.errors import LimitError
from seamcut.pipeline import analysis_of, check_size, cut_document, outline_of
from seamcut.plan import strategy_of
from seamcut.read.formats import as_document
from seamcut.read.job import Ocr, Recognise
from seamcut.read.opening import open_file
from seamcut.results import ChunkingMetrics, ChunkingResult, HierarchicalChunkingResult
from seamcut.scan import Outline
from seamcut.text import with_lf

if TYPE_CHECKING:
    from seamcut.analysis import ContentAnalysis

log = logging.getLogger(__name__)


class TextStream(Protocol):
    def read(self, size: int, /) -> str: ...


def _checked(config: ChunkerConfig | None) -> ChunkerConfig:
    if config is not None and not isinstance(config, ChunkerConfig):
        raise TypeError(f"config must be a ChunkerConfig, got {type(config).__name__}")
    return config or ChunkerConfig()


def _bounded(
    text: str | Document, config: ChunkerConfig, name: FilePath | None, title: str | None
) -> Document:
    document = as_document(text, name, title)
    check_size(len(document.text), config)
    return document


class StreamingChunker:
    """Cuts files and streams of any size in bounded memory. The native engine only."""

    def __init__(
        self,
        config: ChunkerConfig | None = None,
        streaming_config: StreamingConfig | None = None,
        *,
        embed: Embed | None = None,
    ) -> None:
        self.config = _checked(config)
        self.streaming_config = streaming_config or StreamingConfig()
        self.embed = embed
        if not isinstance(self.streaming_config, StreamingConfig):
            found = quoted(streaming_config)
            raise TypeError(f"streaming_config must be a StreamingConfig, got {found}")
        if self.config.engine != "native":
            raise ValueError("streaming needs the native engine; the v2 engine cuts whole texts")
        if self.config.strategy_override in REGISTERED:
            name = self.config.strategy_override
            raise ValueError(f"streaming needs a built-in strategy; {name} cuts whole texts")

    def chunk_stream(
        self, stream: TextStream, *, name: FilePath | None = None, title: str | None = None
    ) -> Iterator[Chunk]:
        """Cut a stream in bounded memory. `name` and `title` are those of
        `MarkdownChunker.chunk`."""
        if not hasattr(stream, "read"):
            raise TypeError(
                f"stream must be a text file or have read(), got {type(stream).__name__}"
            )
        return self.chunk_rest(as_document("", name, title), stream)

    def chunk_rest(self, start: Document, rest: TextStream | None) -> Iterator[Chunk]:
        """Cut a document whose text goes on in `rest`. A converted one has none, and is cut whole,
        since its structure is known by offsets."""
        from seamcut.streaming import cut_stream

        if rest:
            return cut_stream(start, rest.read, self.config, self.streaming_config, self.embed)
        chunks = cut_document(start, self.config, self.embed)
        for chunk in chunks:
            del chunk.metadata["total_chunks"]
        return iter(chunks)

    def chunk_file(
        self, path: FilePath, encoding: str = "utf-8", *, title: str | None = None
    ) -> Iterator[Chunk]:
        os.stat(path)  # A missing file fails here, and not at the first chunk.

        def chunks() -> Iterator[Chunk]:
            limit, ocr = self.config.max_input_size, Ocr(self.config.ocr)
            with open_file(path, encoding, limit, ocr) as (start, rest):
                yield from self.chunk_rest(as_document(start, title=title), rest)

        return chunks()


class MarkdownChunker:
    """A reusable chunker. It keeps nothing from one document to the next.

    `embed` maps a list of texts to their vectors, for the semantic strategy. `on_chunked`
    receives the result for each document that is cut whole.
    """

    def __init__(
        self,
        config: ChunkerConfig | None = None,
        *,
        embed: Embed | None = None,
        on_chunked: Callable[[ChunkingResult], object] | None = None,
    ) -> None:
        self.config = _checked(config)
        self.embed = embed
        self.on_chunked = on_chunked

    def chunk(
        self, text: str | Document, *, name: FilePath | None = None, title: str | None = None
    ) -> list[Chunk]:
        """Cut a text or a document into chunks. `name` is the file's, whose extension may show that
        it is source code.

        `title` heads the context of every chunk, and is said once if the document has the same.
        """
        return self._chunk(_bounded(text, self.config, name, title))

    def _chunk(self, document: Document, outline: Outline | None = None) -> list[Chunk]:
        text, config, began = document.text, self.config, time.perf_counter()
        self._check_title(document.title)
        if config.engine == "v2":
            from seamcut import v2

            chunks = v2.chunk(text, config)
        elif config.strategy_override in REGISTERED:
            from seamcut.strategies import split_registered

            chunks = split_registered(REGISTERED[config.strategy_override], text, config)
        else:
            chunks = cut_document(document, config, self.embed, outline)
        self._finished(text, chunks, began)
        return chunks

    def chunk_hierarchical(
        self, text: str | Document, *, title: str | None = None
    ) -> HierarchicalChunkingResult:
        config, began = self.config, time.perf_counter()
        document = _bounded(text, config, None, title)
        if config.engine != "v2":
            from seamcut.shapes.hierarchy import tree_of

            chunks = self._chunk(document, outline := outline_of(document, config))
            return tree_of(chunks, document.text, outline, config.include_document_summary)
        from seamcut import v2

        self._check_title(document.title)
        tree = v2.chunk_hierarchical(document.text, config)
        self._finished(document.text, tree.chunks, began)
        return tree

    def chunk_with_metrics(
        self, text: str | Document, *, title: str | None = None
    ) -> tuple[list[Chunk], ChunkingMetrics]:
        chunks, config = self.chunk(text, title=title), self.config
        return chunks, ChunkingMetrics.from_chunks(
            chunks, config.min_chunk_size, config.max_chunk_size
        )

    def chunk_with_analysis(
        self, text: str | Document, *, title: str | None = None
    ) -> tuple[list[Chunk], str, Any]:
        """Return the chunks, the strategy's name and a `ContentAnalysis`, or the v2 engine's
        findings."""
        config, began = self.config, time.perf_counter()
        document = _bounded(text, config, None, title)
        if config.engine != "v2":
            return self._chunk(document), strategy_of(config), analysis_of(document, config)
        from seamcut import v2

        self._check_title(document.title)
        found = v2.chunk_with_analysis(document.text, config)
        self._finished(document.text, found[0], began)
        return found

    def chunk_stream(
        self,
        stream: TextStream,
        streaming_config: StreamingConfig | None = None,
        *,
        name: FilePath | None = None,
        title: str | None = None,
    ) -> Iterator[Chunk]:
        chunker = StreamingChunker(self.config, streaming_config, embed=self.embed)
        return chunker.chunk_stream(stream, name=name, title=title)

    def chunk_file_streaming(
        self,
        path: FilePath,
        streaming_config: StreamingConfig | None = None,
        encoding: str = "utf-8",
        *,
        title: str | None = None,
    ) -> Iterator[Chunk]:
        chunker = StreamingChunker(self.config, streaming_config, embed=self.embed)
        return chunker.chunk_file(path, encoding, title=title)

    def _check_title(self, title: str | None) -> None:
        if title and (self.config.engine == "v2" or self.config.strategy_override in REGISTERED):
            raise ValueError("a title needs the native engine and a built-in strategy")

    def _finished(self, text: str, chunks: list[Chunk], began: float) -> None:
        if len(chunks) > self.config.max_chunks:
            raise LimitError.too_many_chunks(self.config.max_chunks)
        log.info("made %d chunks of %d characters", len(chunks), len(text))
        if self.on_chunked:
            self.on_chunked(_result(text, chunks, self.config, began))


def _result(text: str, chunks: list[Chunk], config: ChunkerConfig, began: float) -> ChunkingResult:
    seconds = time.perf_counter() - began
    strategy = strategy_of(config)
    if config.engine == "v2":
        strategy = chunks[-1].strategy if chunks else "none"
    lines = with_lf(text).count("\n") + 1 if text else 0
    return ChunkingResult(chunks, strategy, seconds, len(text), lines)


def chunk_markdown(
    text: str | Document, config: ChunkerConfig | None = None, *, title: str | None = None
) -> list[Chunk]:
    """Cut a text into chunks. Blank text gives none."""
    return MarkdownChunker(config).chunk(text, title=title)


chunk_text = chunk_markdown


def read_file(
    path: FilePath,
    config: ChunkerConfig | None = None,
    encoding: str = "utf-8",
    *,
    recognise: Recognise | None = None,
) -> Document:
    """Read a file of any format. Every function that cuts a text takes the result in its place.

    A PDF, an office file or a notebook is converted. Any other file is decoded: a byte order mark
    outranks `encoding`, which may be `auto`. `recognise` reads scans and pictures in place of the
    extra `ocr`: it takes a Pillow image, and returns its text, or its lines with their boxes.
    """
    config = _checked(config)
    with open_file(path, encoding, config.max_input_size, Ocr(config.ocr, recognise)) as opened:
        return opened.read().document


def convert_file(
    path: FilePath, config: ChunkerConfig | None = None, encoding: str = "utf-8"
) -> str:
    """Return the text that the offsets and lines of a file's chunks refer to."""
    return read_file(path, config, encoding).text


def chunk_file(
    path: FilePath,
    config: ChunkerConfig | None = None,
    encoding: str = "utf-8",
    *,
    title: str | None = None,
) -> list[Chunk]:
    """Cut the document that `read_file` gives."""
    return MarkdownChunker(config).chunk(read_file(path, config, encoding), title=title)


def chunk_file_streaming(
    path: FilePath,
    config: ChunkerConfig | None = None,
    streaming_config: StreamingConfig | None = None,
    encoding: str = "utf-8",
    *,
    title: str | None = None,
) -> Iterator[Chunk]:
    """Yield the chunks of `chunk_file`, less `total_chunks`, in bounded memory."""
    return StreamingChunker(config, streaming_config).chunk_file(path, encoding, title=title)


class _StringStream:
    """Reads a text in parts. `io.StringIO` would copy it at four bytes a character."""

    def __init__(self, text: str) -> None:
        self._text, self._at = text, 0

    def read(self, size: int, /) -> str:
        self._at += size
        return self._text[self._at - size : self._at]


def iter_chunks(
    text: str | Document,
    config: ChunkerConfig | None = None,
    *,
    name: FilePath | None = None,
    title: str | None = None,
) -> Iterator[Chunk]:
    """Yield the chunks of `chunk_markdown`, less `total_chunks`, made as they are asked for."""
    config = _checked(config)
    document = _bounded(text, config, name, title)
    if config.strategy_override in REGISTERED:
        return iter(chunk_markdown(document, config))
    # The text is in memory already, so no block is too large to hold.
    room = StreamingConfig.max_memory_mb + len(document.text) / 1000
    chunker = StreamingChunker(config, StreamingConfig(max_memory_mb=room))
    if document.has_structure:
        return chunker.chunk_rest(document, None)
    return chunker.chunk_rest(replace(document, text=""), _StringStream(document.text))


def chunk_hierarchical(
    text: str | Document, config: ChunkerConfig | None = None, *, title: str | None = None
) -> HierarchicalChunkingResult:
    """Return the chunks as a tree of document, sections and chunks."""
    return MarkdownChunker(config).chunk_hierarchical(text, title=title)


def chunk_with_analysis(
    text: str | Document, config: ChunkerConfig | None = None, *, title: str | None = None
) -> ChunkingResult:
    """Return the chunks of `chunk_markdown`, with the strategy, the time taken and the text's
    size."""
    chunker, began = MarkdownChunker(config), time.perf_counter()
    document = as_document(text, title=title)
    return _result(document.text, chunker.chunk(document), chunker.config, began)


def chunk_with_metrics(
    text: str | Document, config: ChunkerConfig | None = None, *, title: str | None = None
) -> tuple[list[Chunk], ChunkingMetrics]:
    """Return the chunks, and how their sizes are spread."""
    return MarkdownChunker(config).chunk_with_metrics(text, title=title)


def analyze_markdown(text: str | Document, config: ChunkerConfig | None = None) -> ContentAnalysis:
    """Return what the native scanner finds in a text: headings, code, tables, formulas and
    lists."""
    config = _checked(config)
    return analysis_of(_bounded(text, config, None, None), config)
