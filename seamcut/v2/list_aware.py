"""The strategy `list_aware`: a chunk for each list, with its introduction."""

from __future__ import annotations

import re
from bisect import bisect_left
from itertools import pairwise

from seamcut.chunk import Chunk
from seamcut.v2.cutter import Cutter
from seamcut.v2.lists import ListBlock
from seamcut.v2.outline import Header

_INTRODUCES = re.compile(r":\Z|\b(?:the following|includes?|such as|these)\b", re.IGNORECASE)
_MAX_INTRODUCTION = 200
# v2 gives a long item a reason that its own check then refuses.
_ITEM_TOO_LONG = (
    "Invalid oversize_reason: list_hierarchy_integrity. Must be one of {'code_block_integrity', "
    "'table_integrity', 'section_integrity', 'latex_integrity', 'related_code_group'}"
)


def split(cutter: Cutter) -> list[Chunk]:
    document = cutter.document
    chunks = []
    line = 1
    for block in document.list_blocks:
        if bound := _with_introduction(cutter, line, block):
            chunks.append(bound)
        else:
            chunks += cutter.pack(line, block.start_line - 1) + _parts(cutter, block)
        line = block.end_line + 1
    chunks += cutter.pack(line, document.last_line)
    if document.list_blocks:
        _add_paths(chunks, document.headers)
    return chunks


def _with_introduction(cutter: Cutter, first: int, block: ListBlock) -> Chunk | None:
    *rest, last_piece = cutter.document.span(first, block.start_line - 1).split("\n\n")
    introduction = last_piece.strip()
    if len(introduction) > _MAX_INTRODUCTION or not _INTRODUCES.search(introduction):
        return None
    content = f"{introduction}\n\n{cutter.document.span(block.start_line, block.end_line)}"
    if not cutter.fits(content):
        return None
    if dropped := "\n\n".join(rest).rstrip():
        last = first + dropped.count("\n")
        cutter.losses.append(f"lines {first}-{last}, above the introduction of a list")
    return _list_chunks(cutter, block, [(content, first, block.end_line)], is_bound=True)[0]


def _parts(cutter: Cutter, block: ListBlock) -> list[Chunk]:
    span = cutter.document.span
    starts = [block.start_line]
    if not cutter.fits(span(block.start_line, block.end_line)):
        starts += [item.line_number for item in block.items[1:] if item.depth == 0]
    parts = [(span(a, b - 1), a, b - 1) for a, b in pairwise([*starts, block.end_line + 1])]
    if not all(cutter.fits(content) for content, _, _ in parts):
        raise ValueError(_ITEM_TOO_LONG)
    return _list_chunks(cutter, block, parts, is_bound=False)


def _list_chunks(
    cutter: Cutter, block: ListBlock, parts: list[tuple[str, int, int]], is_bound: bool
) -> list[Chunk]:
    """Every part describes the whole list."""
    total, depth = len(block.items), block.max_depth
    checked = sum(bool(item.is_checked) for item in block.items)
    stats = {"total": total, "checked": checked, "unchecked": total - checked}
    return [
        cutter.chunk(
            *part,
            content_type="list",
            has_nested_lists=depth > 0,
            max_list_depth=depth,
            list_item_count=total,
            has_context_binding=is_bound,
            context_type="introduction" if is_bound else None,
            list_types=[block.list_type],
            checkbox_stats=dict(stats) if block.list_type == "checkbox" else None,
            hierarchy_preserved=True,
        )
        for part in parts
    ]


def _add_paths(chunks: list[Chunk], headers: list[Header]) -> None:
    """A chunk's path comes from the headings strictly above it, not from one that it opens with."""
    places = [("", 0)]
    stack: list[Header] = []
    for header in headers:
        stack = [*(outer for outer in stack if outer.level < header.level), header]
        places.append(("".join(f"/{outer.text}" for outer in stack), header.level))
    lines = [header.line for header in headers]
    for chunk in chunks:
        path, level = places[bisect_left(lines, chunk.start_line)]
        chunk.metadata.update(header_path=path, header_level=level)
