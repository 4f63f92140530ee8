"""Build the context, which tells an embedding model where a span stands."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from seamcut.describe.breadcrumb import body_start, leading_headings, titles_around
from seamcut.describe.budget import (
    ASIDE,
    MIN_CONTEXT_CHARS,
    NOTE,
    OPENING,
    TITLE,
    Part,
    fitted,
    is_modest,
    laid_out,
    with_short_titles,
)
from seamcut.describe.notes import footnotes, label
from seamcut.describe.place import Place
from seamcut.describe.positions import key_path, times
from seamcut.describe.table_context import Tables
from seamcut.describe.visible import shown
from seamcut.plan import Plan
from seamcut.scan import Outline, Section
from seamcut.scan.facts import HORIZON
from seamcut.scan.lists import introduction
from seamcut.scan.markup import without_markup
from seamcut.scan.titles import same_title
from seamcut.tables.gfm import set_apart, through_dashes
from seamcut.text import head_of, lazy_pattern

_TINY = 32  # A span this short drops its context before a token limit fails it.
_BRIEF_CAPTION = 240
_FIRST_LINE = lazy_pattern(r".{39,239}[^\s,](?= *\n[A-Z][a-z])")
_SENTENCE = lazy_pattern(r".{40,}?(?:[a-z)]{2}\.(?= [A-Z])|。)")  # More than "Table 3."

Found = tuple[Sequence[str], dict[str, Any] | None]  # Texts for the context, and any metadata.


class ContextKind(NamedTuple):
    slot: str
    find: Callable[[Place, str], Found | None]  # Given a span's place, and what is seen in it.
    occurs: Callable[[Outline], object] = bool  # If false, no span of the document is asked.


def _follows_h1(section: Section | None) -> bool:
    while section and section.level > 1:
        section = section.parent
    return section is not None and not section.is_inferred


def _given_title(place: Place, body: str) -> Found | None:
    """Return the caller's title, unless the breadcrumb begins with the same."""
    title, found = place.outline.facts.given_title, place.outline.facts.title
    own = [found] if found and _document_title(place, body) else place.lead and place.lead.titles
    is_said = own and same_title(own[0], title)
    return None if is_said else ([title], None)


def _document_title(place: Place, body: str) -> Found | None:
    """Return the front matter's title, until an H1 takes its place."""
    title, section = place.outline.facts.title, place.lead
    is_said = section and (section.titles[:1] == [title] or _follows_h1(section))
    return None if is_said else ([title], None)


def _headings(place: Place, body: str) -> Found | None:
    return (place.titles[0], None) if place.titles[0] else None


def _first_section(place: Place, body: str) -> Found | None:
    """Return the title of the first section, for a span that goes on into others."""
    return (place.titles[1], None) if place.titles[1] else None


def _list_introduction(place: Place, body: str) -> Found | None:
    """Return the line that introduces a list, for a later piece of it."""
    found = introduction(place.outline, place.start)
    line = found and " ".join(shown(place.outline, *found).split())
    return ([line], None) if line else None


def page_note(first: int, last: int) -> str:
    return f"Page {first}" if first == last else f"Pages {first}-{last}"


def _pages(place: Place, body: str) -> Found | None:
    """Name the span's pages. One of which it holds only a mark or furniture does not count."""
    outline, start, end = place.outline, place.start, place.end
    pages = outline.pages
    index = bisect_left(pages, end, 1, key=lambda page: page.start) - 1
    while (
        index
        and start < pages[index - 1].end
        and outline.first_visible(pages[index].start, end) == end
    ):
        index -= 1
    visible = outline.first_visible(start, end)
    if not (first := outline.page_at(visible if start < visible < end else start + 1)):
        return None
    last = max(first, pages[index].number)
    metadata = {"page_start": first, "page_end": last}
    if any(page.is_recognised for page in pages[max(index + first - last, 0) : index + 1]):
        metadata["ocr"] = True
    return [page_note(first, last)], metadata


def _brief(text: str, start: int, caption: str) -> str:
    """Shorten a long caption to the line or the sentence that names its subject, since each piece
    repeats it. If it is above what it labels, it begins at `start`."""
    if len(caption) <= _BRIEF_CAPTION:
        return caption
    found = _FIRST_LINE.match(text, start), _SENTENCE.match(caption, 0, _BRIEF_CAPTION)
    starts = [each[0] for each in found if each and caption.startswith(each[0])]
    return min(starts, key=len, default=f"{head_of(caption, _BRIEF_CAPTION)}…")


def _captions(place: Place, body: str) -> Found | None:
    """Return the captions of the span's tables and images. Those outside the span become
    context."""
    captions = place.outline.captions
    last = first = bisect_left(captions, (place.end,))
    while first and captions[first - 1][1] > place.start:
        first -= 1
    if not (found := captions[first:last]):
        return None
    cut_off = [(a, text) for a, b, text in reversed(found) if a < place.start or b > place.end]
    brief = (_brief(place.outline.text, *each) for each in cut_off)
    unsaid = [text for text in brief if text.rstrip("…") not in " ".join(body.split())]
    return unsaid, {"captions": [text for _, _, text in found]}


def opening(place: Place, body: str) -> Found | None:
    """Return the table's header or the fence's opener, for a later piece of a block."""
    if place.table_head is not None:
        return place.table_head, None
    if not place.blocks or (block := place.blocks[0]).start >= place.start:
        return None
    outline = place.outline
    start, end = head = outline.head_of(block)
    if end > place.start:
        return None
    if head not in outline.memo:
        seen = shown(outline, start, end).rstrip()
        outline.memo[head] = [seen] if 0 < len(seen) <= HORIZON else []
    return outline.memo[head], None


# When room is short, texts are dropped in this order, but the innermost title outlasts the notes.
CONTEXT = (
    ContextKind(TITLE, _given_title, lambda outline: outline.facts.given_title),
    ContextKind(TITLE, _document_title, lambda outline: outline.facts.title),
    ContextKind(TITLE, _headings),
    ContextKind(TITLE, key_path),
    ContextKind(NOTE, times, lambda outline: outline.cues),
    ContextKind(ASIDE, footnotes, lambda outline: outline.citations),
    ContextKind(NOTE, _list_introduction, lambda outline: outline.facts.is_like_markdown),
    ContextKind(NOTE, label, lambda outline: outline.labels),
    ContextKind(NOTE, _pages, lambda outline: outline.pages),
    ContextKind(NOTE, _captions, lambda outline: outline.captions),
    ContextKind(OPENING, _first_section),
    ContextKind(OPENING, opening),
)


# The embedding text in two parts: the context with the line ends after it, and the body. Both are
# empty if a reader would see nothing.
Embedding = tuple[str, str]


def titles_of(parts: list[Part]) -> list[str]:
    return [text for slot, texts in parts if slot == TITLE for text in texts]


class Context:
    """Reads the table for one document."""

    def __init__(self, outline: Outline, plan: Plan) -> None:
        self.outline = without_markup(outline, plan.config.keep_link_targets)
        self.max_size = plan.max_size  # In tokens if there is a `limit`.
        self.limit = plan.limit
        self.tables = Tables(self.outline, plan)
        self._kinds = [(kind.slot, kind.find) for kind in CONTEXT if kind.occurs(outline)]
        self._shortens_titles = plan.shortens_titles
        self._keeps_dashes = plan.config.keep_table_dashes
        # Neighbours mostly have the same context: its parts, any header that shares its budget,
        # its text, and if no title is lost.
        self._latest: tuple[list[Part], str, tuple[str, bool]] = [], "", ("", True)

    def embedding(
        self, place: Place, whole: str, metadata: dict[str, Any], lifted: int | None = None
    ) -> Embedding:
        """Return a span's context and body. `whole` is the span's slice. What the context adds to a
        chunk goes into `metadata`.

        `lifted` is how many headings move from the body to the breadcrumb, if not all that can.
        """
        if lifted is None:
            lifted = leading_headings(place) if place.headings else 0
        if lifted:
            start = body_start(place, lifted)
            rest = whole[start - place.start :]
            body = self.tables.body(place, start, rest)
            # The text of an article may follow its number on the same line: "Article 5. Dues are".
            body = body.lstrip("\n") if rest.startswith("\n") else body.lstrip(".:").lstrip()
            if not body:  # A span of headings alone keeps the last for its body.
                return self.embedding(place, whole, metadata, lifted - 1)
        else:
            body = self.tables.body(place, place.start, whole)
        place.titles = titles_around(place, lifted)
        context, has_all = self._context(place, body, metadata, lifted)
        if self.limit and len(whole) <= _TINY and self.limit.count(context + body) > self.max_size:
            context, has_all, body = "", False, shown(self.outline, place.start, place.end)
        if lifted and not has_all:  # A heading that the breadcrumb has no room for is still seen.
            return self.embedding(place, whole, metadata, 0)
        if self._keeps_dashes:
            context = set_apart(context, body)
        return context if body else "", body

    def parts(self, start: int, end: int, lifted: int | None = None) -> Embedding:
        """Return the embedding text of a span that is being tried, or made again."""
        place = Place(self.outline, start, end)
        return self.embedding(place, self.outline.text[start:end], {}, lifted)

    def text(self, start: int, end: int) -> str:
        return "".join(self.parts(start, end))

    def gathered(self, place: Place, body: str, metadata: dict[str, Any]) -> list[Part]:
        parts: list[Part] = []
        for slot, find in self._kinds:
            if found := find(place, body):
                texts, more = found
                parts.append((slot, texts))
                if more:
                    metadata.update(more)
        return parts

    def _context(
        self, place: Place, body: str, metadata: dict[str, Any], lifted: int
    ) -> tuple[str, bool]:
        parts = self.gathered(place, body, metadata)
        if self._shortens_titles:
            parts = with_short_titles(parts, max(lifted, 1))
        head = (
            through_dashes(body)
            if self._keeps_dashes and self.limit and place.table_head == []
            else ""
        )
        if parts != self._latest[0] or head != self._latest[1]:
            self._latest = parts, head, self.fitted(parts, head)
        return self._latest[2]

    def fitted(self, parts: list[Part], head: str) -> tuple[str, bool]:
        """Return as much of the context as its budget allows, and whether no title is lost."""
        if not self.limit and len(whole := laid_out(parts)) <= MIN_CONTEXT_CHARS:
            return whole, True
        kept = fitted(
            parts, lambda some: is_modest(laid_out(some) + head, self.max_size, self.limit)
        )
        return laid_out(kept), titles_of(kept) == titles_of(parts)
