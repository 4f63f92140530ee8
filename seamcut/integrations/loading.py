"""Turn files into chunks with stable ids, for LangChain's loader and LlamaIndex's reader."""

from __future__ import annotations

import logging
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from seamcut.api import MarkdownChunker, read_file
from seamcut.chunk import Chunk
from seamcut.config import ChunkerConfig
from seamcut.config.checks import invalid
from seamcut.document import FilePath
from seamcut.integrations.adapters import Scalar, adapter_config, record, stable_id, wants_context
from seamcut.integrations.docling import ChunkerFactory, is_docling_json
from seamcut.read.decoding import checked_encoding
from seamcut.read.finding import UNREADABLE_FOLDER, Input, find_files
from seamcut.read.formats import ON_REQUEST, suffixes
from seamcut.read.globs import PathGlob, is_glob

log = logging.getLogger(__name__)

Paths = FilePath | Iterable[FilePath]

# Both frameworks embed a chunk again if its metadata changes, so offsets and counts are left out.
_STEADY = (
    "header_path",
    "section_path",
    "chunk_type",
    "captions",
    "key_path",
    "page_start",
    "page_end",
    "start_time",
    "end_time",
    "ocr",
    "token_count",
)


class LoadError(ValueError):
    """Report a file or folder that cannot be read. The message starts with its path."""


class Piece(NamedTuple):
    id: str
    text: str
    metadata: dict[str, Scalar]


def listed(paths: Paths) -> list[str]:
    """Return one path or glob, or several, as a list."""
    return [os.fspath(p) for p in ([paths] if isinstance(paths, str | os.PathLike) else paths)]


def reason(error: Exception, name: str) -> str:
    """Return why the file `name` failed, without its name."""
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    kind = "" if isinstance(error, ValueError | ImportError) else f"{type(error).__name__}: "
    return kind + str(error).removeprefix(f"{name}: ")


def _common_folder(paths: Sequence[str]) -> str:
    """Return the folder that holds the paths. It does not depend on which files they match."""
    starts = (os.path.abspath(PathGlob(path).folder if is_glob(path) else path) for path in paths)
    return os.path.commonpath([at if os.path.isdir(at) else os.path.dirname(at) for at in starts])


def _source(path: str, root: str | None) -> str:
    """Return a file's path from `root`, as valid text that is the same on every system."""
    name = Path(os.path.relpath(path, root) if root else os.path.abspath(path)).as_posix()
    return os.fsencode(name).decode("utf-8", "backslashreplace")


class FileChunker:
    """Choose, read and cut files as the command does.

    A chunk's `source` is its file's path from `root`, by default the folder that holds the paths.
    `all_metadata` adds what an edit elsewhere shifts, such as offsets. A bad file raises
    `LoadError`, or is skipped once `on_error` has been called with that.
    """

    def __init__(
        self,
        config: ChunkerConfig | Mapping[str, Any] | None = None,
        *,
        root: FilePath | None = None,
        include: Paths = (),
        exclude: Paths = (),
        all_formats: bool = False,
        encoding: str = "auto",
        include_context: bool = True,
        all_metadata: bool = False,
        on_error: Callable[[LoadError], object] | None = None,
        embed: Callable[[list[str]], Any] | None = None,
        **settings: Any,
    ) -> None:
        if on_error is not None and not callable(on_error):
            raise invalid("on_error", "a function that takes the error", on_error)
        self._chunker = MarkdownChunker(
            adapter_config(config, settings, for_users=True), embed=embed
        )
        self._chunker.chunk("a")  # A bad setting fails here, and is not blamed on every file.
        self._root = None if root is None else os.path.abspath(root)
        self._choice = listed(include), listed(exclude), all_formats
        self._encoding, self._on_error = checked_encoding(encoding), on_error
        self.with_context = wants_context(self._chunker.config, include_context)
        self.all_metadata = all_metadata
        self.warnings: dict[str, tuple[str, ...]] = {}

    def pieces(self, paths: Sequence[str], is_part: bool = False) -> Iterator[Piece]:
        """Yield the chunks, reading a file at a time. A file gives all of its chunks or none.

        `is_part` says that other calls read the rest of a folder, so no root can be inferred.
        """
        inputs = self._find(paths)
        root = self._root or (None if is_part else _common_folder(paths))
        for item in inputs:
            source = _source(item.name, root)
            try:
                chunks = self._chunks(item, source)
            except LoadError as error:
                if self._on_error is None:
                    raise
                self._on_error(error)
            else:
                yield from self._identified(chunks, source)

    def _find(self, paths: Sequence[str]) -> list[Input]:
        if not paths:
            raise invalid("path", "a file, a folder, a glob or a list of them", paths)
        inputs, skipped = find_files(paths, *self._choice, spell=str)
        for item in inputs:
            if (
                item.error and item.name in paths
            ):  # Skipping a mistyped folder would empty an index.
                raise LoadError(item.error)
        if count := sum(kind in suffixes(ON_REQUEST) for kind in skipped.values()):
            kinds = ", ".join(sorted({*skipped.values()} & {*suffixes(ON_REQUEST)}))
            log.warning(
                "%s: all_formats=True would read %d more (%s)", ", ".join(paths), count, kinds
            )
        closed = (path for path, kind in skipped.items() if kind == UNREADABLE_FOLDER)
        return [*(Input(path, error=f"{path}: {UNREADABLE_FOLDER}") for path in closed), *inputs]

    def _chunks(self, item: Input, source: str) -> list[Chunk]:
        self.warnings.pop(source, None)
        if item.error:
            raise LoadError(item.error)
        config = self._chunker.config
        try:
            document = read_file(item.name, config, self._encoding)
            if document.warnings:
                self.warnings[source] = document.warnings
            chunker = ChunkerFactory(config) if is_docling_json(document.text) else self._chunker
            return chunker.chunk(document)
        except Exception as error:  # A library that is given a damaged file may raise anything.
            raise LoadError(f"{item.name}: {reason(error, item.name)}") from error

    def _identified(self, chunks: Iterable[Chunk], source: str) -> Iterator[Piece]:
        """Give each chunk an id from its source, its text, and how many equal ones came before."""
        seen: Counter[tuple[str, str]] = Counter()
        for chunk in chunks:
            text, metadata, _ = record(chunk, self.with_context)
            if not chunk.text_for_embedding:
                continue
            seen[key := (chunk.content_hash, text)] += 1
            own = stable_id(source, key, seen[key])
            if not self.all_metadata:
                metadata = {name: metadata[name] for name in _STEADY if name in metadata}
            elif chunk.start_offset is not None and chunk.end_offset is not None:
                metadata.update(start_index=chunk.start_offset, end_index=chunk.end_offset)
            # LangChain's `index` replaces the id, and drops a document that equals another.
            yield Piece(own, text, {"source": source, "chunk_id": own, **metadata})
