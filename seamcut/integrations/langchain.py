"""Give LangChain a loader of files, a `TextSplitter`, and passages for its parent retrievers."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from copy import deepcopy
from typing import Any

from seamcut.api import MarkdownChunker
from seamcut.config import ChunkerConfig
from seamcut.errors import require
from seamcut.integrations.adapters import Record, adapter_config, records, wants_context
from seamcut.integrations.families import families
from seamcut.integrations.loading import FileChunker, LoadError, Paths, listed

require("langchain_text_splitters", "langchain")

from langchain_core.document_loaders import BaseLoader  # noqa: E402
from langchain_core.documents import Document  # noqa: E402
from langchain_text_splitters import TextSplitter  # noqa: E402

__all__ = ["LoadError", "SeamcutLoader", "SeamcutTextSplitter", "split_passages"]

LANGCHAIN_CHUNK_SIZE = 4000


def _document(record: Record, inherited: Mapping[Any, Any], with_offsets: bool = True) -> Document:
    metadata, chunk = {**deepcopy(inherited), **record.metadata}, record.chunk
    if with_offsets and chunk.start_offset is not None:
        metadata.update(start_index=chunk.start_offset, end_index=chunk.end_offset)
    return Document(page_content=record.text, metadata=metadata)


class SeamcutLoader(BaseLoader):
    """Load a file, a folder, a glob or a list of them, as a document for each chunk.

    `options` are those of `FileChunker`, and any keys of `ChunkerConfig`.
    """

    def __init__(
        self, path: Paths, config: ChunkerConfig | Mapping[str, Any] | None = None, **options: Any
    ) -> None:
        self._paths, self._files = listed(path), FileChunker(config, **options)

    @property
    def warnings(self) -> dict[str, tuple[str, ...]]:
        """Return what was left out of each source when it was last read."""
        return self._files.warnings

    def lazy_load(self) -> Iterator[Document]:
        for piece in self._files.pieces(self._paths):
            yield Document(id=piece.id, page_content=piece.text, metadata=piece.metadata)

    def load_and_split(self, text_splitter: TextSplitter | None = None) -> list[Document]:
        """Return the chunks, and cut them again only if a splitter is given."""
        return super().load_and_split(text_splitter) if text_splitter else self.load()


class SeamcutTextSplitter(TextSplitter):
    """Split texts by a `ChunkerConfig`, any of its keys, or LangChain's names for them.

    `page_content` is each chunk's `content`; with `include_context` or a token limit, it is the
    `text_for_embedding`. With a `length_function`, `chunk_size` is a limit in its tokens.
    `keep_separator` has no effect, since no text is ever dropped.
    """

    def __init__(
        self,
        config: ChunkerConfig | Mapping[str, Any] | None = None,
        *,
        chunk_size: int | None = None,
        chunk_overlap: int | None = None,
        length_function: Callable[[str], int] = len,
        keep_separator: bool | str = True,
        add_start_index: bool = True,
        strip_whitespace: bool = True,
        include_context: bool | None = None,
        embed: Callable[[list[str]], Any] | None = None,
        **settings: Any,
    ) -> None:
        given: dict[str, Any] = {"chunk_size": chunk_size}
        defaults: dict[str, Any] = {}
        if length_function is not len:
            given = {"tokenizer": length_function, "max_tokens": chunk_size}
            defaults = {"max_tokens": LANGCHAIN_CHUNK_SIZE}
        if not strip_whitespace:
            given["preserve_whitespace"] = True
        given = {**given, "chunk_overlap": chunk_overlap, **settings}
        self.config = adapter_config(config, given, **defaults)
        self._with_context = wants_context(self.config, include_context)
        self._chunker = MarkdownChunker(self.config, embed=embed)
        super().__init__(
            chunk_size=self.config.max_tokens or self.config.max_chunk_size,
            chunk_overlap=0,
            length_function=length_function,
            add_start_index=add_start_index,
        )

    def split_text(self, text: str) -> list[str]:
        return [record.text for record in records(self._chunker, text, self._with_context)]

    def create_documents(
        self, texts: list[str], metadatas: list[dict[Any, Any]] | None = None
    ) -> list[Document]:
        """Return documents at the chunks' own offsets. LangChain's search misplaces repeats."""
        return [
            _document(record, inherited, self._add_start_index)
            for text, inherited in zip(texts, metadatas or [{}] * len(texts), strict=True)
            for record in records(self._chunker, text, self._with_context)
        ]


def split_passages(
    documents: Iterable[Document], *, id_key: str = "doc_id", **options: Any
) -> tuple[list[tuple[str, Document]], list[Document]]:
    """Return the parents, as pairs for a docstore's `mset`, and the children, for a vector store.

    A child's metadata has its parent's id under `id_key`, where `MultiVectorRetriever` and
    `ParentDocumentRetriever` look for it. `options` are the arguments of `chunk_parent_child`.
    """
    parents: dict[str, Document] = {}
    children: dict[str, Document] = {}  # By id, as a store may refuse one that comes twice.
    for document in documents:
        source = document.id, sorted(map(ascii, document.metadata.items()))
        for family in families(document.page_content, source, options):
            parents[family.id] = _document(family.parent, document.metadata)
            for key, record in family.children.items():
                children[key] = _document(record, document.metadata)
                children[key].metadata[id_key] = family.id
    for key, each in (parents | children).items():
        each.id = key
    return [*parents.items()], [*children.values()]
