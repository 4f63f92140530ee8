"""Cut a document into parents, and each parent into children."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from itertools import tee

from seamcut.chunk import Chunk
from seamcut.config import ChunkerConfig
from seamcut.cut.packer import Span
from seamcut.cut.single_rows import records
from seamcut.describe.child_context import ChildContext
from seamcut.document import Document
from seamcut.pipeline import Cutting, outline_of, plan_for
from seamcut.scan import Block
from seamcut.scan.blocks import HEADING
from seamcut.text import Range

Family = tuple[Chunk, list[Chunk]]  # A parent, and its children.

_SHORT_ROWS = 48  # Characters. It bounds the vectors of a long, narrow table.
# Rows. Thousands of near-equal vectors hide an odd one from an approximate index, such as HNSW.
_LONG_TABLE = 300


def _nested(
    text: str, outer: Cutting, inner: Cutting, cut: Callable[[int, int], Iterable[Span]]
) -> list[tuple[Span, Chunk, list[Chunk]]]:
    spans, parent_spans, kept = tee(outer.spans(), 3)
    parents = outer.chunks(text, spans)
    families, counted = tee([*cut(start, end)] for start, end, _ in parent_spans)
    children = iter(inner.chunks(text, (span for family in families for span in family)))
    return [
        (span, parent, [next(children) for _ in family])
        for span, parent, family in zip(kept, parents, counted, strict=True)
    ]


def _rows(inner: Cutting, block: Block, start: int, end: int) -> list[Range]:
    """Return the rows of a table that are in a passage. Very short neighbours go together, and in
    a long table as many as fit in a child."""
    outline, size = inner.outline, inner.plan.config.max_chunk_size
    most = size if len(outline.table(block).rows) > _LONG_TABLE else min(size, _SHORT_ROWS)
    found: list[Range] = []
    for first, last in records(outline, block, start, end):
        first, last = max(first, start), min(last, end)
        if found and last - found[-1][0] <= most and first - found[-1][1] <= 1:
            first = found.pop()[0]
        found.append((first, last))
    return found


def _pieces(inner: Cutting, start: int, end: int) -> Iterator[Span]:
    """Cut a passage into each row of its tables, and the pieces of the text around them."""
    outline, at, body = inner.outline, start, start  # `body` is past any headings at `at`.
    for block in outline.blocks_in(start, end):
        is_table = block.kind.content_type == "table"
        is_first = outline.first_visible(body, block.start) >= block.start
        if block.kind is HEADING and is_first:
            body = block.end
        if is_table and (rows := _rows(inner, block, start, end)):
            if not is_first:
                yield from inner.spans(at, block.start)
            for row in rows:
                yield from inner.spans(*row)
            at = body = min(block.end, end)
    if at < end:
        yield from inner.spans(at, end)


def cut_nested(
    document: Document, parent_config: ChunkerConfig, child_config: ChunkerConfig
) -> list[Family]:
    """Return each parent with its children. The parent's config decides the headings."""
    outer = Cutting(plan_for(document, parent_config), outline_of(document, parent_config))
    inner = Cutting(plan_for(document, child_config), outer.outline)
    nested = _nested(document.text, outer, inner, inner.spans)
    return [(parent, children) for _, parent, children in nested]


def cut_passages(
    document: Document, parent_config: ChunkerConfig, child_config: ChunkerConfig
) -> list[Family]:
    """Return each passage with its children. The whole passage is the first, and its pieces and its
    tables' rows follow. If it would pass the token limit, ordinary chunks cover it instead."""
    outline = outline_of(document, parent_config)
    outer = Cutting(plan_for(document, parent_config)._replace(shortens_titles=True), outline)
    inner = Cutting(plan_for(document, child_config), outline, context=ChildContext)
    families, limit, context = [], inner.plan.limit, inner.context
    assert isinstance(context, ChildContext)

    def cut(start: int, end: int) -> Iterator[Span]:
        context.passages.add((start, end))
        if limit and not limit.fits(context.text(start, end)):
            context.too_long.append((start, end))
            return inner.spans(start, end)
        return _pieces(inner, start, end)

    nested, too_long = _nested(document.text, outer, inner, cut), {*context.too_long}
    for (start, end, _), parent, children in nested:
        is_whole = [child.content for child in children] in ([], [parent.content])
        if not is_whole and (start, end) not in too_long:
            whole = context.text(start, end)
            counted = {"token_count": limit.count(whole)} if limit else {}
            place = parent.start_line, parent.end_line, parent.metadata | counted
            pieces = children if len(children) > 1 else []
            offsets = parent.start_offset, parent.end_offset
            children = [Chunk(parent.content, *place, *offsets, whole), *pieces]
        families.append((parent, children))
    every = [child for _, children in families for child in children]
    for index, child in enumerate(every):
        child.metadata.update(chunk_index=index, total_chunks=len(every))
    return families
