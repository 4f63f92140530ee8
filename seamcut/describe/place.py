"""Work out where a span stands in its document."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Sequence

from seamcut.scan import Outline, Section


class Place:
    """Worked out once for a span, for its metadata and its context alike."""

    __slots__ = (
        "blocks",
        "end",
        "headings",
        "lead",
        "outline",
        "owner",
        "start",
        "table_head",
        "tags",
        "titles",
    )

    def __init__(self, outline: Outline, start: int, end: int) -> None:
        self.outline = outline
        self.start = start
        self.end = end
        self.blocks = outline.blocks_in(start, end)
        starts = outline.section_starts
        first = bisect_right(starts, start)
        # The section of the span's first text, and the one that holds all of it.
        self.lead = self.owner = outline.sections[first - 1] if first else outline.resume.section
        self.tags: list[str] | None = None  # The titles of the other sections in it.
        # The sections that begin in it.
        self.headings = (
            [outline.sections[first - 1]] if first and starts[first - 1] == start else []
        )
        # The breadcrumb's titles, and those that head only its start. The context sets them.
        self.titles: tuple[Sequence[str], Sequence[str]] = (), ()
        self.table_head: list[str] | None = None  # And the lines that its rows go on from.
        if first < len(starts) and starts[first] < end:
            inner = outline.sections[first : bisect_left(starts, end, first)]
            self.headings += inner
            self._join(inner)

    def _join(self, inner: list[Section]) -> None:
        """Find the span's path and tags, given the sections that begin inside it."""
        start, first_visible = self.start, self.outline.first_visible
        lead, body = self.lead, self.outline.heading_end(start)
        if lead is None:  # A short preamble takes the path of the section that it joins.
            lead = inner.pop(0)
            body = lead.end
        # A heading that another follows at once has no text, and so no say in the path.
        bare = []
        while inner and first_visible(max(body, start), inner[0].start) == inner[0].start:
            bare.append(lead)
            lead = inner.pop(0)
            body = lead.end
        owner: Section | None = lead
        for section in inner:
            while owner and section.parent is not owner and not is_within(section, owner):
                owner = owner.parent
        named = [section for section in (*bare, lead) if not is_within(owner, section)] + inner
        self.lead, self.owner = lead, owner
        self.tags = [section.title for section in named if section.title]


def is_within(section: Section | None, outer: Section) -> bool:
    while section and section is not outer:
        section = section.parent
    return section is not None
