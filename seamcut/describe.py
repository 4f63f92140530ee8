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
from seamcut.scan import Section, outline
from seamcut.scan.syntax import LIST_MARKER

_CONTENT_TYPES = {
    **dict.fromkeys(outline.CODE_KINDS, "code"),
    **dict.fromkeys(outline.TABLE_KINDS, "table"),
    outline.MATH: "latex",
}
_LIST = re.compile(rf"[ \t]*{LIST_MARKER}[ \t]")


def _content_type(cutting: Cutting, start: int, end: int) -> str:
    """Code, table or latex if one of them is most of the span; mixed if they are less."""
    visible = cutting.context.visible
    first = max(bisect_right(visible.starts, start) - 1, 0)
    found, size, body = "", 0, start
    for block in visible.blocks[first : bisect_left(visible.starts, end, first)]:
        if kind := block.end > start and _CONTENT_TYPES.get(block.kind):
            if found and found != kind:
                return "mixed"
            found = kind
            size += min(block.end, end) - max(block.start, start)
        elif block.start <= body < block.end:
            body = block.end + 1 + visible.text.startswith("\n", block.end + 1)
    if found:
        return found if 2 * size >= end - start else "mixed"
    return "list" if _LIST.match(visible.text, body, end) else "text"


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
        self._section: Section | None = None
        # A place in the document: its line, its offset, and its offsets in `raw` and in the text.
        self._line = 1
        self._dropped = 0
        self._raw_at = self._at = 0

    def _move(self, text: str, raw: str, at: int) -> None:
        self._line += text.count("\n", self._at, at)
        step = at - self._at
        self._raw_at = self._raw_at + step if raw is text else raw_offset(raw, self._raw_at, step)
        self._at = at

    def drop(self, text: str, raw: str, until: int, kept: int) -> str:
        """Give what is left of `raw` from the text's offset `until`, which becomes `kept`."""
        self._move(text, raw, until)
        rest = raw[self._raw_at :]
        self._dropped += self._raw_at
        self._raw_at, self._at = 0, kept
        return rest

    def describe(self, cutting: Cutting, raw: str, spans: Iterable[Span]) -> Iterator[Chunk]:
        """`raw` is the text as it was passed in, from where the last `drop` left off."""
        config, context, ruler = self.config, cutting.context, cutting.ruler
        text, origin = cutting.outline.text, cutting.outline.origin
        above_headings = PREAMBLE_PATH if config.extract_preamble and origin.has_headings else ""
        has_notes = cutting.outline.captions or cutting.outline.pages or origin.page
        for start, end, _ in spans:
            if self.count >= config.max_chunks:
                raise LimitError.too_many_chunks(config.max_chunks)
            content = text[start:end]
            self._move(text, raw, start)
            first_line, offset = self._line, self._raw_at
            last_line = first_line + content.count("\n", 0, -1)
            end_offset = (
                offset + end - start if raw is text else raw_offset(raw, offset, end - start)
            )
            if config.strip_obsidian_block_ids:
                content = context.visible.content(start, end)

            lead, section, tags = context.place(start, end)
            metadata: dict[str, Any] = {
                "chunk_index": self.count,
                "strategy": self.strategy,
                "content_type": _content_type(cutting, start, end),
                "header_path": section.path if section else "" if lead else above_headings,
                "section_path": section.titles[:] if section else [],
                **self.extra,
            }
            if section:
                metadata["header_level"] = section.level
            if tags:
                metadata["section_tags"] = tags
            if has_notes:
                if pages := context.pages(start, end):
                    metadata["page_start"], metadata["page_end"] = pages
                if captions := context.captions(start, end):
                    metadata["captions"] = [caption for _, _, caption in captions]
            if not ruler.exact:
                metadata["token_count"] = ruler.size(start, end)
            elif end - start > config.max_chunk_size and cutting.packer:
                metadata["oversize_reason"] = cutting.packer.oversize_reason(start, end)

            chunk = Chunk(
                content,
                first_line if self._held else 1,
                last_line,
                metadata,
                self._dropped + offset,
                self._dropped + end_offset,
                partial(context.text, start, end),
            )
            held, self._held = self._held, chunk
            continues = section is self._section is lead and section and section.start < start
            self._section = section if not tags else None
            self.count += 1
            if held:
                self._link(held, chunk, bool(continues))
                yield held

    def _link(self, earlier: Chunk, later: Chunk, same_section: bool) -> None:
        earlier.end_line = max(earlier.end_line, later.start_line - 1)
        if same_section:
            later.metadata["section_part"] = earlier.metadata.setdefault("section_part", 1) + 1
        if self.overlap:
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
