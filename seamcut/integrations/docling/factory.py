"""Pick the chunker for a document."""

from __future__ import annotations

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from seamcut.api import MarkdownChunker, read_file
from seamcut.chunk import Chunk
from seamcut.config import ChunkerConfig, config_from_settings
from seamcut.config.checks import invalid
from seamcut.document import Document, FilePath
from seamcut.errors import LimitError, require
from seamcut.read.formats import as_document
from seamcut.text import lazy_pattern

if TYPE_CHECKING:
    from docling_core.types.doc.document import DoclingDocument

    Chunkable = DoclingDocument | Mapping[str, Any] | Document | str

_OBJECT = lazy_pattern(r'\ufeff?\s*\{\s*(?=")')
_MARK = lazy_pattern(r'"schema_name"\s*:\s*"DoclingDocument"')


def is_docling_json(text: str) -> bool:
    """Say whether a text is Docling's JSON. Its start is enough, unless its keys were reordered."""
    if not (opening := _OBJECT.match(text)) or not (mark := _MARK.search(text)):
        return False
    if mark.start() == opening.end():
        return True  # Even if it is cut short: that deserves an error, not chunks of JSON.
    try:
        return bool(json.loads(text.lstrip("\ufeff")).get("schema_name") == "DoclingDocument")
    except (ValueError, RecursionError):
        return False


def _load(source: object) -> DoclingDocument:
    if not isinstance(source, str | Mapping) and not hasattr(source, "iterate_items"):
        raise TypeError(
            "a document must be text, a DoclingDocument or its JSON, "
            f"got {type(source).__name__}; for a path, use chunk_file"
        )
    kind = require("docling_core.types.doc.document", "docling").DoclingDocument
    from pydantic import ValidationError

    try:
        data = json.loads(source.lstrip("\ufeff")) if isinstance(source, str) else source
        document: DoclingDocument = data if isinstance(data, kind) else kind.model_validate(data)
    except ValidationError as error:  # Its own message quotes the document.
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "the document"
        raise ValueError(f"not a valid Docling document: {where}: {first['msg']}") from None
    except (ValueError, LookupError, AttributeError, RuntimeError) as error:
        raise ValueError(f"not a valid Docling document: {error}") from error
    return document


class ChunkerFactory:
    """Cut a DoclingDocument or its JSON with Docling's chunkers, and any other text with ours."""

    def __init__(self, settings: ChunkerConfig | Mapping[str, Any] | None = None) -> None:
        if not isinstance(settings, ChunkerConfig):
            settings = config_from_settings(settings or {})
        self.config = settings

    def chunk(
        self, document: Chunkable, *, name: FilePath | None = None, title: str | None = None
    ) -> list[Chunk]:
        """Return a document's chunks. `name` and `title` are those of `MarkdownChunker.chunk`."""
        config = self.config
        about = as_document(document if isinstance(document, str | Document) else "", name, title)
        if isinstance(document, Document):
            document = document.text
        if isinstance(document, str) and not is_docling_json(document):
            return MarkdownChunker(config).chunk(about)
        if config.engine != "native":
            raise invalid("engine", "native for a Docling document", config.engine)
        if isinstance(document, str) and len(document) > config.max_input_size:
            raise LimitError(f"longer than max_input_size ({config.max_input_size:,} characters)")
        loaded = _load(document)
        require("docling_core.transforms.chunker", "docling")
        from seamcut.integrations.docling.chunkers import chunk_document

        try:
            return chunk_document(loaded, config, about)
        except IndexError as error:  # Loading checks the tree, but not captions and footnotes.
            raise ValueError("not a valid Docling document: it refers to a missing item") from error

    def chunk_file(
        self, path: FilePath, encoding: str = "utf-8", *, title: str | None = None
    ) -> list[Chunk]:
        return self.chunk(read_file(path, self.config, encoding), title=title)
