"""Give a piece of a Docling document its context, and cut it to fit."""

from __future__ import annotations

from docling_core.transforms.chunker.base import BaseChunker
from docling_core.transforms.chunker.doc_chunk import DocChunk, DocMeta
from docling_core.transforms.chunker.hierarchical_chunker import HierarchicalChunker
from docling_core.types.doc.common.reference import RefItem
from docling_core.types.doc.document import DoclingDocument
from docling_core.types.doc.items.node import FloatingItem
from docling_core.types.doc.labels import DocItemLabel

from seamcut.config import ChunkerConfig
from seamcut.describe.budget import NOTE, TITLE, Part, fitted, is_modest
from seamcut.describe.context import page_note
from seamcut.integrations.docling.pieces import cut_to_fit
from seamcut.scan.titles import same_title
from seamcut.size import TokenLimit

_HEADINGS = (DocItemLabel.TITLE, DocItemLabel.SECTION_HEADER)
_DOCLING: BaseChunker = HierarchicalChunker()


def _lines(parts: list[Part]) -> list[str]:
    """Return the lines of the context. As in Docling, each title has its own."""
    titles = [text for slot, texts in parts if slot == TITLE for text in texts]
    return titles + [text for slot, texts in parts if slot == NOTE for text in texts][::-1]


class Piece:
    """Describe the place in a document that one of Docling's candidates comes from."""

    def __init__(
        self,
        meta: DocMeta,
        document: DoclingDocument,
        limit: TokenLimit,
        config: ChunkerConfig,
        title: str,
    ) -> None:
        self._meta, self._limit, self._config = meta, limit, config
        self.titles = meta.headings or []
        is_said = self.titles and same_title(self.titles[0], title)
        self._given = [title] if title and not is_said else []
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
        """Return the titles, captions and pages, within the budget that all context has."""
        parts: list[Part] = [
            (TITLE, self._given),
            (TITLE, [*filter(None, self.titles[:-1] if self.is_heading else self.titles)]),
            (NOTE, [page_note(*self.pages)] if self.pages else []),
            (NOTE, [caption for caption in reversed(self.captions) if caption not in content]),
        ]
        return _lines(fitted(parts, lambda kept: self._is_modest("\n".join(_lines(kept)))))

    def _is_modest(self, context: str) -> bool:
        return is_modest(context, self._limit.max_tokens, self._limit)

    def embedding_text(self, content: str) -> str:
        meta = self._meta.model_copy(update={"headings": self._context(content) or None})
        text = _DOCLING.contextualize(DocChunk.model_construct(text=content, meta=meta))
        # Under a tiny limit, the other half may not hold even one wide character.
        return content if len(content) == 1 and not self._limit.fits(text) else text

    def pieces(self, text: str) -> list[str]:
        """Cut a text into contents whose embedding texts are each within the limit."""
        text = text.lstrip("\n").rstrip()
        return cut_to_fit(text, self._config, self._limit, self.embedding_text, self._may_repeat)

    def _may_repeat(self, header: str) -> bool:
        return DocItemLabel.TABLE in self.labels and self._is_modest(self.embedding_text(header))
