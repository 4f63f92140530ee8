"""Make chunks of spans: line numbers, offsets, metadata and overlap."""

from __future__ import annotations

import logging
from collections.abc import Iterable, Iterator
from typing import Any

from seamcut.chunk import PREAMBLE_PATH, Chunk
from seamcut.config.chunker import LARGE_BLOCK
from seamcut.cut.cutter import Cutter
from seamcut.cut.layout import KEPT
from seamcut.cut.packer import Span
from seamcut.describe.context import Context, Embedding
from seamcut.describe.place import Place
from seamcut.describe.visible import content_of
from seamcut.errors import LimitError
from seamcut.plan import Plan
from seamcut.scan import Section
from seamcut.scan.lists import item_follows
from seamcut.text import head_of, raw_offset, tail_of

log = logging.getLogger(__name__)

Described = tuple[Chunk, Embedding]


def _content_type(place: Place) -> str:
    """Code, table or latex if one of them is most of the span; mixed if they are less."""
    found, size, body = "", 0, place.start
    for block in place.blocks:
        if content_type := block.kind.content_type:
            if found and found != content_type:
                return "mixed"
            found = content_type
            size += block.end - block.start
        elif block.start <= body + 2:
            body = block.end
    if found:
        return found if 2 * size >= place.end - place.start else "mixed"
    return "list" if item_follows(place.outline.text, body, place.end) else "text"


class Describer:
    """Describes one document's spans, in one call or in the rounds of a stream.

    Each chunk is held back until the next is known, which its lines and overlap depend on.
    """

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.count = 0
        self._held: Described | None = None
        self._last = 0  # The offset of its last character in the text.
        self._section: Section | None = None  # The held chunk's, if it is all in one.
        # A place in the document: its line, its offset in the text, and its offset in `raw`.
        self._line = 1
        self._at = self._raw_at = 0
        self._dropped = 0
        self._has_warned = False

    def drop(self, text: str, raw: str, until: int, kept: int) -> str:
        """Return `raw` from the text's offset `until`, which is `kept` in the next text."""
        self._line += text.count("\n", self._at, until)
        raw_until = raw_offset(raw, self._raw_at, until - self._at)
        self._dropped += raw_until
        self._raw_at, self._at, self._last = 0, kept, max(self._last + kept - until, 0)
        return raw[raw_until:]

    def describe(
        self, context: Context, cutter: Cutter, raw: str, spans: Iterable[Span]
    ) -> Iterator[Described]:
        """Yield a chunk for each span. `raw` is the text as it was passed in, from where the last
        `drop` left off."""
        plan, outline = self.plan, context.outline
        config, text, dropped = plan.config, outline.text, self._dropped
        may_be_oversize = (plan.rules or outline.facts.is_markup) and not plan.limit
        for start, end, _ in spans:
            if self.count >= config.max_chunks:
                raise LimitError.too_many_chunks(config.max_chunks)
            line = self._line = self._line + text.count("\n", self._at, start)
            if raw is text:
                offset, end_offset = start, end
            else:
                offset = raw_offset(raw, self._raw_at, start - self._at)
                end_offset = raw_offset(raw, offset, end - start)
            self._at, self._raw_at = start, offset

            place, whole = Place(outline, start, end), text[start:end]
            metadata = self._metadata(place)
            embedding = context.embedding(place, whole, metadata)
            if plan.limit:
                metadata["token_count"] = cutter.size(start, end)
            if plan.metadata:
                metadata.update(plan.metadata)
            if end - start > config.max_chunk_size and may_be_oversize:
                reason = metadata["oversize_reason"] = cutter.oversize_reason(start, end)
                if reason != KEPT.oversize_reason:
                    self._warn_if_huge(cutter.size(start, end), line)

            held = self._held
            chunk = Chunk(
                content_of(outline, start, end) if outline.stripped else whole,
                line if held else 1,
                line,  # Until the next chunk shows where its lines end.
                metadata,
                dropped + offset,
                dropped + end_offset,
                embedding,  # Joined when read: the body is often the content.
            )
            if held:
                self._close(held[0], chunk, text, start)
                yield held
            self._held, self._last, self.count = (chunk, embedding), end - 1, self.count + 1

    def _warn_if_huge(self, size: int, line: int) -> None:
        """Warn of a huge block, once for a document, unless the caller has chosen a bound."""
        config = self.plan.config
        is_huge = size > LARGE_BLOCK * config.max_chunk_size and config.max_block_size is None
        if is_huge and not self._has_warned:
            self._has_warned = True
            advice = "which a model may refuse or cut short; max_block_size bounds it"
            log.warning("a block at line %d makes a chunk of %d characters, %s", line, size, advice)

    def _metadata(self, place: Place) -> dict[str, Any]:
        """Return a chunk's number, type and path."""
        section, plan = place.owner, self.plan
        metadata: dict[str, Any] = {
            "chunk_index": self.count,
            "strategy": plan.strategy,
            "content_type": _content_type(place),
            "header_path": section.path if section else "",
            "section_path": [*section.titles] if section else [],
        }
        if section:
            metadata["header_level"] = section.level
            if section is self._section is place.lead and self._held:
                metadata["section_part"] = self._held[0].metadata.setdefault("section_part", 1) + 1
        elif not place.lead and plan.config.extract_preamble and place.outline.facts.has_headings:
            metadata["header_path"] = PREAMBLE_PATH
        if place.tags:
            metadata["section_tags"] = place.tags
        self._section = None if place.tags else section
        return metadata

    def _close(self, held: Chunk, later: Chunk, text: str, start: int) -> None:
        """Give the held chunk its last line, and both their overlap. `later` begins at `start`."""
        if text.find("\n", self._last, start) >= 0:
            held.end_line = self._line - 1
        else:  # They share a line, or more if they overlap.
            held.end_line = self._line + text.count("\n", start, self._last)
        if size := self.plan.overlap:
            ratio = self.plan.config.overlap_cap_ratio
            if tail := tail_of(held.content, size, ratio):
                later.metadata["previous_content"] = tail
            if head := head_of(later.content, size, ratio):
                held.metadata["next_content"] = head

    def finish(self, text: str) -> Iterator[Described]:
        """Yield the last chunk, whose lines run to the end of `text`."""
        if self._held:
            self._held[0].end_line = self._line + text.count("\n", self._at)
            yield self._held
