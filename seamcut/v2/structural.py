"""The strategy `structural`: a chunk for each section of level 1 or 2."""

from __future__ import annotations

import re
from bisect import bisect_left
from itertools import pairwise

from seamcut.chunk import PREAMBLE_PATH, Chunk
from seamcut.v2.cutter import Cutter
from seamcut.v2.outline import HEADING, Header

_HEADING_OR_BACKTICKS = re.compile(HEADING.pattern + r"|\n[^\S\n]*```")


def split(cutter: Cutter) -> list[Chunk]:
    document = cutter.document
    if not document.headers:
        return cutter.pack(1, document.last_line)
    chunks = _preamble(cutter)
    sections = [header for header in document.headers if header.level <= 2]
    starts = [header.line for header in sections] + [document.last_line + 1]
    if (line := document.headers[0].line) < starts[0]:
        cutter.losses.append(f"lines {line}-{starts[0] - 1}, under no heading of level 1 or 2")
    outer = ""
    for header, (first, end) in zip(sections, pairwise(starts), strict=True):
        if header.level == 1:
            path = outer = f"/{header.text}"
        else:
            path = f"{outer}/{header.text}"
        chunks += _section(cutter, header, path, first, end - 1)
    return chunks


def _preamble(cutter: Cutter) -> list[Chunk]:
    if not (last := cutter.document.preamble_end_line):
        return []
    chunk = cutter.chunk(cutter.document.span(1, last), 1, last, content_type="preamble")
    chunk.metadata.update(header_path=PREAMBLE_PATH, section_tags=[], header_level=0)
    return [chunk]


def _section(cutter: Cutter, header: Header, path: str, first: int, last: int) -> list[Chunk]:
    place = {"header_path": path, "header_level": header.level}
    text = cutter.document.span(first, last)
    if cutter.fits(text):
        titles = dict.fromkeys(_inner_titles(text, header.level))
        tags = [title for title in titles if title != header.text]
        return [cutter.chunk(text, first, last, content_type="section", **place, section_tags=tags)]
    chunks = _parts(cutter, first, last)
    for chunk in chunks:
        tags = _inner_titles(chunk.content, header.level + 1)
        chunk.metadata.update(place, content_type="section", section_tags=tags)
    return chunks


def _parts(cutter: Cutter, first: int, last: int) -> list[Chunk]:
    blocks = cutter.document.atomic_blocks
    low, high = (bisect_left(blocks, n, key=lambda b: b.start_line) for n in (first, last + 1))
    emitted = []
    for block in blocks[low:high]:
        content = cutter.document.span(block.start_line, min(block.end_line, last))
        emitted.append(
            (block, cutter.atomic(content, block.start_line, block.end_line, block.kind))
        )
    return cutter.walk(emitted, first, last)


def _inner_titles(content: str, level: int) -> list[str]:
    """Titles of that level or deeper. Here any line of backticks toggles masking; tildes do not."""
    titles = []
    is_masked = False
    for marks, title in _HEADING_OR_BACKTICKS.findall("\n" + content):
        if not marks:
            is_masked = not is_masked
        elif not is_masked and len(marks) >= level:
            titles.append(title.strip())
    return titles
