"""The chunkers compared, each set to one size in characters and no overlap.

A library is imported when its chunker is built, so that a measured process holds only that one.
"""

from __future__ import annotations

import logging
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from seamcut.errors import require

Split = Callable[[str], list[str]]
Builder = Callable[[int], Split]

OURS = "seamcut"
OURS_READ = "seamcut, embedding text read"
YARDSTICK = "text-splitter"


def silence_warnings() -> None:
    """seamcut warns of large blocks in every round. The level is global: call this at start-up."""
    logging.getLogger("seamcut").setLevel(logging.ERROR)


def seamcut_chunker(size: int, **settings: Any) -> Any:
    from seamcut import MarkdownChunker
    from seamcut.config import config_from_settings

    defaults = {"max_chunk_size": size, "overlap_size": 0}
    return MarkdownChunker(config_from_settings(defaults | settings))


def ours(size: int, **settings: Any) -> Split:
    chunker = seamcut_chunker(size, **settings)
    return lambda text: [chunk.content for chunk in chunker.chunk(text)]


def ours_read(size: int, **settings: Any) -> Split:
    """`text_for_embedding` is joined when first read, so `ours` leaves that work out."""
    chunker = seamcut_chunker(size, **settings)
    return lambda text: [chunk.text_for_embedding for chunk in chunker.chunk(text)]


def ours_from_file(size: int) -> Callable[[Path], list[str]]:
    """Return a function from a file to the embedding texts of its chunks."""
    from seamcut import chunk_file

    config = seamcut_chunker(size, ocr="off").config
    return lambda path: [chunk.text_for_embedding for chunk in chunk_file(path, config)]


def _text_splitter(size: int) -> Split:
    split: Split = require("semantic_text_splitter", "bench").MarkdownSplitter(size).chunks
    return split


def _langchain_markdown(size: int) -> Split:
    library = require("langchain_text_splitters", "bench")
    split: Split = library.MarkdownTextSplitter(chunk_size=size, chunk_overlap=0).split_text
    return split


def _langchain_headers(size: int) -> Split:
    """The header splitter has no size, so its sections go on to the recursive splitter."""
    library = require("langchain_text_splitters", "bench")
    levels = [("#" * level, f"h{level}") for level in range(1, 7)]
    sections = library.MarkdownHeaderTextSplitter(levels, strip_headers=False).split_text
    sizer = library.RecursiveCharacterTextSplitter(chunk_size=size, chunk_overlap=0)
    return lambda text: [piece.page_content for piece in sizer.split_documents(sections(text))]


def _chonkie(size: int) -> Split:
    chunker = require("chonkie", "bench").RecursiveChunker(chunk_size=size)
    return lambda text: [chunk.text for chunk in chunker.chunk(text)]


def _chunkana(size: int) -> Split:
    library = require("chunkana", "bench")
    logging.getLogger("chunkana").setLevel(logging.ERROR)  # Its many warnings would be timed too.
    config = library.ChunkerConfig(max_chunk_size=size, min_chunk_size=size // 8, overlap_size=0)
    return lambda text: [chunk.content for chunk in library.chunk_markdown(text, config)]


PEERS: dict[str, Builder] = {
    YARDSTICK: _text_splitter,
    "LangChain Markdown": _langchain_markdown,
    "LangChain headers": _langchain_headers,
    "chonkie": _chonkie,
    "chunkana": _chunkana,
}
CHUNKERS: dict[str, Builder] = {OURS: ours, OURS_READ: ours_read, **PEERS}


class Peers(dict[str, Builder]):
    """The peers of one part. A document on which one raises gives no chunks, and is counted."""

    def __init__(self, skip: Sequence[str]) -> None:
        super().__init__({name: partial(self._build, name) for name in PEERS if name not in skip})
        self._failed: dict[tuple[str, str], set[str]] = defaultdict(set)

    def _build(self, name: str, size: int) -> Split:
        split = PEERS[name](size)

        def counting_failures(text: str) -> list[str]:
            try:
                return split(text)
            except Exception as error:
                self._failed[name, type(error).__name__].add(text)
                return []

        return counting_failures

    def failed(self, name: str, text: str) -> bool:
        return any(peer == name and text in texts for (peer, _), texts in self._failed.items())

    def failures(self, treatment: str = "gave no chunks") -> str:
        return " ".join(
            f"{name} raised `{error}` on {len(texts)} of the texts, which {treatment}."
            for (name, error), texts in self._failed.items()
        )


def split_all(split: Split, texts: Sequence[str]) -> None:
    for text in texts:
        split(text)
