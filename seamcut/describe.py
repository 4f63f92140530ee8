"""Make chunks of spans: line numbers, offsets, heading path and overlap."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from seamcut.chunk import PREAMBLE_PATH, Chunk
from seamcut.config import ChunkerConfig
from seamcut.cut.packer import Span
from seamcut.cutting import Cutting
from seamcut.errors import LimitError
from seamcut.overlap import head_of, tail_of
from seamcut.scan import Block, Section, outline
from seamcut.scan.syntax import LIST_MARKER

_CONTENT_TYPES = {
    **dict.fromkeys(outline.CODE_KINDS, "code"),
    **dict.fromkeys(outline.TABLE_KINDS, "table"),
    outline.MATH: "latex",
}
_LIST = re.compile(rf"\s*{LIST_MARKER}[ \t]")


def _content_type(text: str, blocks: list[Block], start: int, end: int) -> str:
    """Code, table or latex if one of them is most of the span; mixed if they are less."""
    found, size, body = "", 0, start
    for block in blocks:
        if block.end <= start:
            continue
        if block.kind in _CONTENT_TYPES:
            kind = _CONTENT_TYPES[block.kind]
            if found and found != kind:
                return "mixed"
            found = kind
            size += block.end - block.start
        elif block.start <= body + 2:
            body = block.end
    if found:
        return found if 2 * size >= end - start else "mixed"
    return "list" if _LIST.match(text, body, end) else "text"


def raw_offset(raw: str, at: int, count: int) -> int:
    """The offset in `raw` that lies `count` characters after `at`, a CRLF counting as one."""
    while count > 0:
        end = at + count
        count = raw.count("\r\n", at, end)
        at = end + raw.startswith("\r\n", end - 1)
    return at


class Describer:
    """Each chunk is held back until the next is known, which its lines and overlap depend on."""

    def __init__(self, config: ChunkerConfig, extra: dict[str, Any]) -> None:
        self.config = config
        self.strategy = config.strategy_override or "auto"
        self.extra = extra  # Metadata for every chunk.
        self.overlap = 0 if self.strategy == "fixed_size" else config.overlap_size
        self.count = 0
        self._held: Chunk | None = None
        self._last = 0  # The offset of its last character in the text.
        self._section: Section | None = None  # The held chunk's, if it is all in one.
        # A place in the document: its line, its offset in the text, and its offset in `raw`.
        self._line = 1
        self._at = self._raw_at = 0
        self._dropped = 0

    def drop(self, text: str, raw: str, until: int, kept: int) -> str:
        """Give what is left of `raw` from the text's offset `until`, which becomes `kept`."""
        self._line += text.count("\n", self._at, until)
        raw_until = raw_offset(raw, self._raw_at, until - self._at)
        self._dropped += raw_until
        self._raw_at, self._at, self._last = 0, kept, max(self._last + kept - until, 0)
        return raw[raw_until:]

    def describe(self, cutting: Cutting, raw: str, spans: Iterable[Span]) -> Iterator[Chunk]:
        """`raw` is the text as it was passed in, from where the last `drop` left off."""
        config, context, found = self.config, cutting.context, cutting.outline
        text, origin, blocks, starts = found.text, found.origin, found.blocks, found.block_starts
        place, embedding_text, count_in = context.place, context.text, text.count
        above_headings = PREAMBLE_PATH if config.extract_preamble and origin.has_headings else ""
        has_more = found.captions or found.pages or origin.page or self.extra or context.limit
        strips, dropped, held = config.strip_obsidian_block_ids, self._dropped, self._held
        for start, end, _ in spans:
            index = self.count
            if index >= config.max_chunks:
                raise LimitError.too_many_chunks(config.max_chunks)
            line = self._line = self._line + count_in("\n", self._at, start)
            if raw is text:
                offset, end_offset = start, end
            else:
                offset = raw_offset(raw, self._raw_at, start - self._at)
                end_offset = raw_offset(raw, offset, end - start)
            self._at, self._raw_at = start, offset

            lead, section, tags = place(start, end)
            first = bisect_right(starts, start)
            near = blocks[first and first - 1 : bisect_left(starts, end, first)]
            metadata: dict[str, Any] = {
                "chunk_index": index,
                "strategy": self.strategy,
                "content_type": _content_type(text, near, start, end),
                "header_path": section.path if section else "" if lead else above_headings,
                "section_path": [*section.titles] if section else [],
            }
            if section:
                metadata["header_level"] = section.level
                if section is self._section is lead and held:
                    metadata["section_part"] = held.metadata.setdefault("section_part", 1) + 1
            if tags:
                metadata["section_tags"] = tags
            if has_more:
                self._add_more(metadata, cutting, start, end)
            if end - start > config.max_chunk_size and cutting.packer and not context.limit:
                metadata["oversize_reason"] = cutting.packer.oversize_reason(start, end)

            chunk = Chunk(
                context.visible.content(start, end) if strips else text[start:end],
                line if held else 1,
                line,  # Until the next chunk shows where its lines end.
                metadata,
                dropped + offset,
                dropped + end_offset,
                partial(embedding_text, start, end),
            )
            self.count = index + 1
            if held:
                if text.find("\n", self._last, start) >= 0:
                    held.end_line = line - 1
                else:  # They share a line, or more if they overlap.
                    held.end_line = line + count_in("\n", start, self._last)
                if self.overlap:
                    self._add_overlap(held, chunk)
                yield held
            held = self._held = chunk
            self._last, self._section = end - 1, None if tags else section

    def _add_more(self, metadata: dict[str, Any], cutting: Cutting, start: int, end: int) -> None:
        """What only some documents and settings have."""
        context = cutting.context
        if pages := context.pages(start, end):
            metadata["page_start"], metadata["page_end"] = pages
        if captions := context.captions(start, end):
            metadata["captions"] = [caption for _, _, caption in captions]
        if context.limit:
            metadata["token_count"] = cutting.ruler.size(start, end)
        metadata.update(self.extra)

    def _add_overlap(self, earlier: Chunk, later: Chunk) -> None:
        ratio = self.config.overlap_cap_ratio
        if tail := tail_of(earlier.content, self.overlap, ratio):
            later.metadata["previous_content"] = tail
        if head := head_of(later.content, self.overlap, ratio):
            earlier.metadata["next_content"] = head

    def finish(self, text: str) -> Iterator[Chunk]:
        """The last chunk, whose lines run to the end of `text`."""
        if self._held:
            self._held.end_line = self._line + text.count("\n", self._at)
            yield self._held
