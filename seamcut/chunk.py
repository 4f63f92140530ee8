"""Define `Chunk`, which both engines return."""

from __future__ import annotations

import hashlib
import json
import reprlib
from collections.abc import Callable, Mapping
from copy import deepcopy
from typing import Any

from seamcut.version import CHUNKER_VERSION

PREAMBLE_PATH = "/__preamble__"


def path_segment(title: str) -> str:
    """Return a title as a step of `header_path`, in which a slash only ever divides."""
    return "/" + title.replace("/", "∕")


def _sha256(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "surrogatepass")).hexdigest()


class Chunk:
    """Hold a piece of a document. Lines count from 1 and both ends are included.

    `text_for_embedding` may be given in two parts, which are joined when it is first read, or as
    a function, which is called then. Left out, it is the content.
    """

    __slots__ = (
        "_embedding",
        "chunker_version",
        "content",
        "end_line",
        "end_offset",
        "metadata",
        "start_line",
        "start_offset",
    )

    def __init__(
        self,
        content: str,
        start_line: int,
        end_line: int,
        metadata: dict[str, Any] | None = None,
        start_offset: int | None = None,
        end_offset: int | None = None,
        text_for_embedding: str | tuple[str, str] | Callable[[], str] | None = None,
        chunker_version: str = CHUNKER_VERSION,
    ) -> None:
        self.content = content
        self.start_line = start_line
        self.end_line = end_line
        self.metadata = {} if metadata is None else metadata
        self.start_offset = start_offset
        self.end_offset = end_offset
        self._embedding = text_for_embedding
        self.chunker_version = chunker_version

    @property
    def text_for_embedding(self) -> str:
        """Return the content with its context, or "" if a reader would see nothing in it."""
        text = self._embedding
        if text is None:
            return self.content
        if isinstance(text, tuple):
            text = self._embedding = text[0] + text[1]
        elif not isinstance(text, str):
            text = self._embedding = text()
        return text

    @property
    def chunk_hash(self) -> str:
        """Return a hash of the embedding text and the chunk's place in its document."""
        index = self.metadata.get("chunk_index", 0)
        return _sha256(f"{self.chunker_version}:{index}:{self.text_for_embedding}")

    @property
    def content_hash(self) -> str:
        """Return a hash of the embedding text alone, which survives edits elsewhere."""
        return _sha256(self.text_for_embedding)

    @property
    def size(self) -> int:
        return len(self.content)

    @property
    def line_count(self) -> int:
        return self.end_line - self.start_line + 1

    @property
    def is_oversize(self) -> bool:
        return "oversize_reason" in self.metadata or bool(self.metadata.get("allow_oversize"))

    @property
    def strategy(self) -> str:
        return str(self.metadata.get("strategy", "unknown"))

    @property
    def heading(self) -> str | None:
        """Return the innermost title above the chunk."""
        titles = self.metadata.get("section_path")
        if titles is None:  # The v2 engine has only header_path, which is sometimes a list.
            path = self.metadata.get("header_path")
            titles = [] if not path or path in ("/", PREAMBLE_PATH) else path.split("/")
        return str(titles[-1]) if titles else None

    @property
    def heading_level(self) -> int:
        return int(self.metadata.get("header_level", 0))

    def to_dict(self) -> dict[str, Any]:
        """Return every field and what is derived from them. `metadata` is a shallow copy."""
        return {
            "content": self.content,
            "start_line": self.start_line,
            "end_line": self.end_line,
            "size": self.size,
            "line_count": self.line_count,
            "start_offset": self.start_offset,
            "end_offset": self.end_offset,
            "text_for_embedding": self.text_for_embedding,
            "chunk_hash": self.chunk_hash,
            "content_hash": self.content_hash,
            "chunker_version": self.chunker_version,
            "metadata": dict(self.metadata),
        }

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> Chunk:
        """Rebuild a chunk. Its hashes follow from the stored `chunker_version`."""
        if not isinstance(data, Mapping):
            raise ValueError(f"a chunk must be an object, got {type(data).__name__}")
        for key, kind in (("content", str), ("start_line", int), ("end_line", int)):
            if not isinstance(data.get(key), kind):
                found = reprlib.repr(data.get(key))
                raise ValueError(f"a chunk's {key} must be {kind.__name__}, got {found}")
        return cls(
            data["content"],
            data["start_line"],
            data["end_line"],
            deepcopy(data.get("metadata")),
            data.get("start_offset"),
            data.get("end_offset"),
            data.get("text_for_embedding"),
            data.get("chunker_version", CHUNKER_VERSION),
        )

    def to_json(self) -> str:
        return json.dumps(self.to_dict(), ensure_ascii=False)

    @classmethod
    def from_json(cls, text: str | bytes) -> Chunk:
        return cls.from_dict(json.loads(text))

    def _fields(self) -> tuple[Any, ...]:
        return (
            self.content,
            self.start_line,
            self.end_line,
            self.metadata,
            self.start_offset,
            self.end_offset,
            self.text_for_embedding,
            self.chunker_version,
        )

    def __eq__(self, other: object) -> bool:
        return self._fields() == other._fields() if isinstance(other, Chunk) else NotImplemented

    def __reduce__(self) -> tuple[type[Chunk], tuple[Any, ...]]:
        return type(self), self._fields()

    def __repr__(self) -> str:
        return (
            f"Chunk(content={self.content!r}, start_line={self.start_line}, "
            f"end_line={self.end_line}, metadata={self.metadata!r})"
        )
