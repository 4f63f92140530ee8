"""Say each heading once: in the breadcrumb if it heads all of a span, and else where it stands."""

from __future__ import annotations

from collections.abc import Sequence

from seamcut.describe.place import Place, is_within
from seamcut.describe.visible import shown
from seamcut.scan import Outline, Section
from seamcut.text import lazy_pattern

_LONG_TABLE = 800  # Its rows do not name their subject, so its headings stay in the body too.
_NO_LETTERS = lazy_pattern(r"[\W_]+")


def _is_only_title(outline: Outline, at: int, section: Section) -> bool:
    """Say whether the title holds all that is seen from `at` to the heading's end. Not if text
    comes first, if the title was shortened, or if a link in the heading keeps its target."""
    if outline.text[at : section.end].lstrip("\n# ") == section.title:
        return True
    if outline.first_visible(at, section.start) < section.start:
        return False
    seen = shown(outline, at, section.end)
    if seen.replace("`", "").strip() == section.title:  # Most other titles, and quicker.
        return True
    return _NO_LETTERS.sub("", seen) == _NO_LETTERS.sub("", section.title)


def leading_headings(place: Place) -> int:
    """Count the headings that open the span and head all of it. The breadcrumb can say those."""
    at, count = place.start, 0
    for section in place.headings:
        if section.end >= place.end or not is_within(place.owner, section):
            break
        if not _is_only_title(place.outline, at, section):
            break
        at, count = section.end, count + 1
    return count


def body_start(place: Place, lifted: int) -> int:
    """Return the end of the first `lifted` headings, unless a long table follows them. Its rows do
    not name their subject as prose does, and a search loses a title that is said only once among
    them."""
    if lifted < len(place.blocks):
        block = place.blocks[lifted]
        is_table = block.kind.content_type == "table"
        if is_table and min(block.end, place.end) - block.start >= _LONG_TABLE:
            return place.start
    return place.headings[lifted - 1].end


def titles_around(place: Place, lifted: int) -> tuple[Sequence[str], Sequence[str]]:
    """Return the titles above all of the span, and those above its start alone, which it then
    begins with. Neither has a heading that is in the body, as all are but the first `lifted`."""
    above, lead = place.owner, place.lead
    if above is lead and lifted == len(place.headings):
        return above.titles if above else (), ()
    in_body = set(place.headings[lifted:])
    while above in in_body:
        above = above.parent
    while lead in in_body:
        lead = lead.parent
    titles = above.titles if above else []
    return titles, lead.titles[len(titles) :] if lead else ()
