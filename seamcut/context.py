"""Where a span stands in its document, and the text that tells an embedding model so."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right

from seamcut.config import ChunkerConfig
from seamcut.cut.traits import MAX_LEAD_IN
from seamcut.scan.outline import FENCE, TABLE_KINDS, Outline, Section
from seamcut.scan.parts import fence_opener, head_end
from seamcut.scan.syntax import LIST_MARKER
from seamcut.size import TokenLimit
from seamcut.visible import Visible, without_padding

MIN_CONTEXT_CHARS = 1000  # Sized in characters, context may be this long or as long as a chunk.
_COMMENTS = re.compile(r"(?:\s*<!--[^\n]{0,200}?-->)+")
MAX_LIST_REACH = 6000  # How far up a list its introduction is looked for.
_ITEM = re.compile(rf"[ \t]*{LIST_MARKER}[ \t]")
_ITEM_INSIDE = re.compile(f"^{_ITEM.pattern}", re.M)  # Then the line only continues an item.
_LAST_UNLISTED = re.compile(rf"(?:(?s:.*)\n|\A)(?!{LIST_MARKER}[ \t])\S[^\n]*")
_TINY = 32  # A span this short drops its context before a token limit fails it.


def _is_within(section: Section | None, outer: Section) -> bool:
    while section and section is not outer:
        section = section.parent
    return section is not None


class Context:
    """`most` is the maximum size of a chunk, in tokens if there is a `limit`."""

    def __init__(
        self, outline: Outline, config: ChunkerConfig, most: int, limit: TokenLimit | None
    ) -> None:
        self.outline = outline
        self.most = most
        self.limit = limit
        self.visible = Visible(outline, config.strip_obsidian_block_ids)
        self._has_pages = bool(outline.pages or outline.origin.page)
        self._fitted: dict[str, str] = {}
        self._reopened = (-1, 0, "")

    def section_at(self, at: int) -> Section | None:
        index = bisect_right(self.outline.section_starts, at)
        return self.outline.sections[index - 1] if index else self.outline.origin.section

    def heading_end(self, at: int) -> int:
        """Where the heading of the section at `at` ends."""
        index = bisect_right(self.outline.section_starts, at)
        return self.outline.sections[index - 1].end if index else self.outline.origin.heading_end

    def place(self, start: int, end: int) -> tuple[Section | None, Section | None, list[str]]:
        """The section of the span's first text, the one that holds all of it, and the titles of
        the others in it."""
        outline = self.outline
        first = bisect_right(outline.section_starts, start)
        lead = outline.sections[first - 1] if first else outline.origin.section
        last = bisect_left(outline.section_starts, end, first)
        if first == last:
            return lead, lead, []
        inner = outline.sections[first:last]
        body = self.heading_end(start)
        if lead is None:  # A short preamble takes the path of the section that it joins.
            lead = inner.pop(0)
            body = lead.end
        # A heading that another follows at once has no text, and so no say in the path.
        bare = []
        while inner and outline.text[body if body > start else start : inner[0].start].isspace():
            bare.append(lead)
            lead = inner.pop(0)
            body = lead.end
        owner: Section | None = lead
        for section in inner:
            while owner and section.parent is not owner and not _is_within(section, owner):
                owner = owner.parent
        named = [section for section in (*bare, lead) if not _is_within(owner, section)] + inner
        return lead, owner, [section.title for section in named if section.title]

    def page_at(self, at: int) -> int | None:
        """The page after every mark that begins before `at`."""
        pages = self.outline.pages
        index = bisect_left(pages, at, key=lambda mark: mark.start)
        return pages[index - 1].page if index else self.outline.origin.page

    def pages(self, start: int, end: int) -> tuple[int, int] | None:
        """A mark at the span's very end brings no text of the next page with it."""
        marks = self.outline.pages
        index = bisect_left(marks, end, key=lambda mark: mark.end)
        last = marks[index - 1].page if index else self.outline.origin.page
        comments = _COMMENTS.match(self.outline.text, start, end)
        first = self.page_at(comments.end() if comments and comments.end() < end else start + 1)
        if first is None:
            return None if last is None else (last, last)
        return first, max(first, last or 0)

    def captions(self, start: int, end: int) -> list[tuple[int, int, str]]:
        """Those of the tables and images that the span has a part of."""
        captions = self.outline.captions
        last = first = bisect_left(captions, (end,))
        while first and captions[first - 1][1] > start:
            first -= 1
        return captions[first:last]

    def parts(self, start: int, end: int) -> tuple[str, str]:
        """The added context, with the line ends after it, and the visible content."""
        body = self.visible.shown(start, end)
        if not body:
            return "", ""
        outline = self.outline
        section = self.place(start, end)[0]
        titles = section.titles if section else []
        if (
            outline.origin.title
            and titles[:1] != [outline.origin.title]
            and not _follows_h1(section)
        ):
            titles = [outline.origin.title, *titles]
        notes = self._notes(start, end, body) if outline.captions or self._has_pages else []
        if lead_in := self._lead_in(start):
            notes.append(lead_in)
        head = self._head(titles, notes, self._reopening(start))
        if self.limit and end - start <= _TINY and self.limit.count(head + body) > self.most:
            return "", body
        return head, body

    def text(self, start: int, end: int) -> str:
        return "".join(self.parts(start, end))

    def _notes(self, start: int, end: int, body: str) -> list[str]:
        """The captions that lie outside the span, and its pages."""
        cut_off = (text for a, b, text in self.captions(start, end) if a < start or b > end)
        notes = [text for text in cut_off if text not in body]
        if pages := self.pages(start, end):
            first, last = pages
            notes.append(f"Page {first}" if first == last else f"Pages {first}-{last}")
        return notes

    def _lead_in(self, start: int) -> str:
        """For a later piece of a list, the line that introduces it, as a header does a table."""
        outline, text = self.outline, self.outline.text
        if not (_ITEM.match(text, start) and text[start - 1 : start] == "\n"):
            return ""
        line = _LAST_UNLISTED.match(text, max(start - MAX_LIST_REACH, 0), start)
        if not line:
            return ""
        end = line.end()
        block = bisect_left(outline.block_starts, end) - 1
        first = max(end - MAX_LEAD_IN - 2, outline.blocks[block].end if block >= 0 else 0)
        # The whole paragraph if it is short, else its last sentence.
        _, found, lead_in = text[first:end].rpartition("\n\n")
        if not found and end - first > MAX_LEAD_IN:
            _, found, lead_in = lead_in.rpartition(". ")
            lead_in = lead_in if found else ""
        if not lead_in.strip() or _ITEM_INSIDE.search(lead_in):
            return ""
        return " ".join(self.visible.shown(end - len(lead_in), end).split())

    def _reopening(self, start: int) -> str:
        """The fence opener or table header of the block that `start` lies in."""
        text, visible = self.outline.text, self.visible
        index = bisect_left(self.outline.block_starts, start) - 1
        if index < 0 or (block := visible.blocks[index]).end <= start:
            return ""
        if self._reopened[0] != block.start:
            end, opening = head_end(text, block), ""
            if block.kind == FENCE:
                opening = fence_opener(text, block)[0].rstrip()
            elif block.kind in TABLE_KINDS:
                opening = without_padding(visible.shown(block.start, end))
            self._reopened = block.start, end, opening
        _, end, opening = self._reopened
        return opening if end <= start else ""

    def _head(self, titles: list[str], notes: list[str], opening: str) -> str:
        """As much context as the budget allows. Outer titles go first, then notes."""
        key = _joined(titles, notes, opening)
        if not self.limit and len(key) <= MIN_CONTEXT_CHARS:
            return key
        if key not in self._fitted:
            if opening and not self._fits(f"{opening}\n"):
                opening = ""
            notes = [note for note in notes if self._fits(_joined([], [note], opening))]
            while not self._fits(head := _joined(titles, notes, opening)):
                titles, notes = (titles[1:], notes) if titles else ([], notes[:-1])
            self._fitted[key] = head
        return self._fitted[key]

    def _fits(self, head: str) -> bool:
        if self.limit and head:
            return self.limit.count(head) <= self.most // 2
        return len(head) <= max(self.most, MIN_CONTEXT_CHARS)


def _follows_h1(section: Section | None) -> bool:
    while section and section.level > 1:
        section = section.parent
    return section is not None


def _joined(titles: list[str], notes: list[str], opening: str) -> str:
    lines = " > ".join(titles)
    if notes:
        lines = "\n".join([lines, *notes] if lines else notes)
    return (lines and f"{lines}\n\n") + (opening and f"{opening}\n")
