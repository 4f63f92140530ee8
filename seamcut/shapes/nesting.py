"""Cut a document into parents, and each parent into children."""

from __future__ import annotations

from itertools import tee

from seamcut.chunk import Chunk
from seamcut.config import ChunkerConfig
from seamcut.cut.packer import Span
from seamcut.document import Document
from seamcut.pipeline import Cutting, outline_of, plan_for

Family = tuple[Chunk, list[Chunk]]  # A parent, and its children.


def _nested(text: str, outer: Cutting, inner: Cutting) -> list[tuple[Span, Chunk, list[Chunk]]]:
    spans, parent_spans, kept = tee(outer.spans(), 3)
    parents = outer.chunks(text, spans)
    families, counted = tee([*inner.spans(start, end)] for start, end, _ in parent_spans)
    children = iter(inner.chunks(text, (span for family in families for span in family)))
    return [
        (span, parent, [next(children) for _ in family])
        for span, parent, family in zip(kept, parents, counted, strict=True)
    ]


def cut_nested(
    document: Document, parent_config: ChunkerConfig, child_config: ChunkerConfig
) -> list[Family]:
    """Return each parent with its children. The parent's config decides the headings."""
    outer = Cutting(plan_for(document, parent_config), outline_of(document, parent_config))
    inner = Cutting(plan_for(document, child_config), outer.outline)
    return [(parent, children) for _, parent, children in _nested(document.text, outer, inner)]


def cut_passages(
    document: Document, parent_config: ChunkerConfig, child_config: ChunkerConfig
) -> list[Family]:
    """Return each passage with its children. If it has several, the whole passage is its first
    child too, unless that would pass the children's token limit."""
    outline = outline_of(document, parent_config)
    outer = Cutting(plan_for(document, parent_config)._replace(shortens_titles=True), outline)
    inner = Cutting(plan_for(document, child_config), outline)
    families, limit = [], inner.plan.limit
    for (start, end, _), parent, children in _nested(document.text, outer, inner):
        if len(children) > 1:
            whole = inner.context.text(start, end)
            counted = {"token_count": limit.count(whole)} if limit else {}
            if not limit or counted["token_count"] <= limit.max_tokens:
                place = parent.start_line, parent.end_line, parent.metadata | counted
                offsets = parent.start_offset, parent.end_offset
                children.insert(0, Chunk(parent.content, *place, *offsets, whole))
        families.append((parent, children))
    every = [child for _, children in families for child in children]
    for index, child in enumerate(every):
        child.metadata.update(chunk_index=index, total_chunks=len(every))
    return families
