"""Run Docling's chunker, cut what it leaves too long, and only then number the chunks."""

from __future__ import annotations

import logging
from collections.abc import Callable, Iterator
from typing import Any

from docling_core.transforms.chunker.base import BaseChunk, BaseChunker
from docling_core.transforms.chunker.doc_chunk import DocChunk, DocMeta
from docling_core.transforms.chunker.hierarchical_chunker import (
    ChunkingDocSerializer,
    ChunkingSerializerProvider,
    HierarchicalChunker,
)
from docling_core.transforms.chunker.hybrid_chunker import HybridChunker
from docling_core.transforms.chunker.tokenizer.base import BaseTokenizer
from docling_core.transforms.serializer.base import BaseDocSerializer
from docling_core.transforms.serializer.markdown import MarkdownTableSerializer
from docling_core.types.doc.document import DoclingDocument

from seamcut.chunk import Chunk, path_segment
from seamcut.config import ChunkerConfig
from seamcut.document import Document
from seamcut.errors import LimitError, MissingExtraError
from seamcut.integrations.docling.context import Piece
from seamcut.size import TokenLimit, bytes_limit, token_limit

logger = logging.getLogger("seamcut.docling")

_CONTENT_TYPES = {"table": "table", "code": "code", "list_item": "list", "formula": "math"}


class _Tokenizer(BaseTokenizer):
    count: Callable[[str], int]
    max_tokens: int

    def count_tokens(self, text: str) -> int:
        return self.count(text)

    def get_max_tokens(self) -> int:
        return self.max_tokens

    def get_tokenizer(self) -> Callable[[str], int]:
        return self.count


class _MarkdownTables(ChunkingSerializerProvider):
    """Write tables as Markdown, since Docling's default leaves out the first column's header."""

    def get_serializer(self, doc: DoclingDocument) -> BaseDocSerializer:
        params = ChunkingDocSerializer(doc=doc).params.model_copy(update={"compact_tables": True})
        tables = MarkdownTableSerializer()
        return ChunkingDocSerializer(doc=doc, table_serializer=tables, params=params)


class _Hybrid(HybridChunker):
    passage: Callable[[Any], Piece]

    def contextualize(self, chunk: BaseChunk) -> str:
        """Return the very string that is embedded, so that Docling packs for it."""
        return self.passage(chunk.meta).embedding_text(chunk.text)

    def segment(self, doc_chunk: DocChunk, *_: Any, **__: Any) -> list[str]:
        """Cut with our packer, as Docling's drops columns of a wide table that has a footnote."""
        return self.passage(doc_chunk.meta).pieces(doc_chunk.text) or [""]


def _metadata(passage: Piece, strategy: str) -> dict[str, Any]:
    kinds = {_CONTENT_TYPES.get(label, "text") for label in passage.labels if label != "caption"}
    titles = [title for title in passage.titles if title]
    metadata: dict[str, Any] = {
        "strategy": strategy,
        "content_type": "mixed" if len(kinds) > 1 else next(iter(kinds), "text"),
        "header_path": "".join(map(path_segment, titles)),
        "section_path": titles,
    }
    if passage.pages:
        metadata["page_start"], metadata["page_end"] = passage.pages
    if passage.captions:
        metadata["captions"] = list(passage.captions)
    return metadata


def _limit(config: ChunkerConfig) -> tuple[TokenLimit | None, bool]:
    """Return the token limit, and whether it counts with the tokenizer that was asked for."""
    try:
        return token_limit(config), True
    except MissingExtraError as error:
        logger.warning("using HierarchicalChunker and counting UTF-8 bytes as tokens: %s", error)
        return bytes_limit(config), False


def _guarded(document: DoclingDocument, config: ChunkerConfig, title: str) -> Iterator[Chunk]:
    tokens, is_exact = _limit(config)
    limit = tokens or TokenLimit(config.max_chunk_size, len)

    def passage_of(meta: DocMeta) -> Piece:
        return Piece(meta, document, limit, config, title)

    options: dict[str, Any] = {
        "serializer_provider": _MarkdownTables(),
        "always_emit_headings": True,
    }
    chunker: BaseChunker
    if is_exact:
        tokenizer = _Tokenizer(count=limit.count_cached, max_tokens=limit.max_tokens)
        chunker = _Hybrid(tokenizer=tokenizer, passage=passage_of, **options)
    else:
        chunker = HierarchicalChunker(**options)
    strategy = "docling_hybrid" if is_exact else "docling_hierarchical"
    for candidate in chunker.chunk(document):
        assert isinstance(candidate, DocChunk)
        passage = passage_of(candidate.meta)
        text = passage.titles[-1] if passage.is_heading and passage.titles else candidate.text
        for content in passage.pieces(text):
            metadata, embedded = _metadata(passage, strategy), passage.embedding_text(content)
            if tokens and is_exact:
                metadata["token_count"] = tokens.count_cached(embedded)
            yield Chunk(content, 1, 1, metadata, text_for_embedding=embedded)


def chunk_document(
    document: DoclingDocument, config: ChunkerConfig, about: Document
) -> list[Chunk]:
    if config.strategy_override not in (None, "auto") or config.custom_rules:
        logger.warning("strategies and custom rules do not apply to a Docling document")
    has_title = any(item.label.value == "title" for item in document.texts)
    chunks = [*_guarded(document, config, about.heading(config.title_from_name and not has_title))]
    if len(chunks) > config.max_chunks:
        raise LimitError.too_many_chunks(config.max_chunks)
    for index, chunk in enumerate(chunks):
        chunk.metadata = {"chunk_index": index, "total_chunks": len(chunks), **chunk.metadata}
    return chunks
