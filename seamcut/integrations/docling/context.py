"""What a reader needs to know about a piece of a Docling document, and how much of it fits."""

from __future__ import annotations

from docling_core.transforms.chunker.base import BaseChunker
from docling_core.transforms.chunker.doc_chunk import DocChunk, DocMeta
from docling_core.transforms.chunker.hierarchical_chunker import HierarchicalChunker
from docling_core.types.doc.common.reference import RefItem
from docling_core.types.doc.document import DoclingDocument
from docling_core.types.doc.items.node import FloatingItem
from docling_core.types.doc.labels import DocItemLabel

from seamcut.config import ChunkerConfig
from seamcut.integrations.docling.guard import NoRoomError, split
from seamcut.size import TokenLimit

_HEADINGS = (DocItemLabel.TITLE, DocItemLabel.SECTION_HEADER)
_DOCLING: BaseChunker = HierarchicalChunker()


class Passage:
    """The place in a document that one of Docling's candidates comes from."""

    def __init__(
        self, meta: DocMeta, document: DoclingDocument, limit: TokenLimit, config: ChunkerConfig
    ) -> None:
        self._meta, self._limit, self._config = meta, limit, config
        self.titles = meta.headings or []
        # For a heading with no body, Docling lists every heading above it too.
        self.is_heading = all(item.label in _HEADINGS for item in meta.doc_items)
        # Docling's copies of the items have lost their captions.
        items = [
            RefItem.model_validate({"$ref": item.self_ref}).resolve(document)
            for item in meta.doc_items[-1 if self.is_heading else 0 :]
        ]
        captions = (i.caption_text(document) for i in items if isinstance(i, FloatingItem))
        self.captions = [*dict.fromkeys(filter(None, captions))]
        self.labels = {item.label for item in items}
        pages = [place.page_no for item in items for place in item.prov]
        self.pages = (min(pages), max(pages)) if pages else None

    def _context(self, content: str) -> list[str]:
        """At most half the limit. Outer titles go first, then the pages, then the captions."""
        titles = self.titles[:-1] if self.is_heading else self.titles
        lines = [*titles, *(caption for caption in self.captions if caption not in content)]
        if self.pages:
            first, last = self.pages
            lines.append(f"Page {first}" if first == last else f"Pages {first}-{last}")
        if self._is_modest("\n".join(lines)):
            return [*filter(None, lines)]
        inner = [*reversed(range(len(titles)))]
        kept: list[int] = []
        for index in (*inner[:1], *range(len(titles), len(lines)), *inner[1:]):
            trial = sorted([*kept, index])
            if lines[index] and self._is_modest("\n".join(lines[i] for i in trial)):
                kept = trial
        return [lines[index] for index in kept]

    def _is_modest(self, addition: str) -> bool:
        return self._limit.count(addition) <= self._limit.max_tokens // 2

    def embedding_text(self, content: str) -> str:
        meta = self._meta.model_copy(update={"headings": self._context(content) or None})
        text = _DOCLING.contextualize(DocChunk.model_construct(text=content, meta=meta))
        # Under a tiny limit, the other half may not hold even one wide character.
        return content if len(content) == 1 and not self._limit.fits(text) else text

    def _fits(self, content: str) -> bool:
        if self._config.hard_limit and len(content) > self._config.max_chunk_size:
            return False
        return self._limit.fits(self.embedding_text(content))

    def pieces(self, text: str) -> list[str]:
        """Contents whose embedding texts are each within the limit."""
        text = text.lstrip("\n").rstrip()
        if self._fits(text):
            return [text] if text else []
        try:
            return [*split(text, self._fits, self._config.enable_overlap, self._may_repeat)]
        except NoRoomError as error:
            raise self._limit.too_small(error.args[0]) from None

    def _may_repeat(self, header: str) -> bool:
        return DocItemLabel.TABLE in self.labels and self._is_modest(self.embedding_text(header))
