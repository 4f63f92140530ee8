"""Say which tags are markup, and what a reader sees of each. `List<String>` and `<name>` are
text."""

from __future__ import annotations

import re
from typing import NamedTuple

from seamcut.scan.inline import MAX_INLINE
from seamcut.scan.markup.html_rows import TABLE_TAGS
from seamcut.text import Range, lazy_pattern


def _names(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


_BLOCKS = _names(
    "address article aside blockquote body caption center dd details div dl dt figcaption figure "
    "footer form h1 h2 h3 h4 h5 h6 head header hr html li main nav ol option p pre section "
    "summary title ul br"
)
_INLINE = _names(
    "a abbr audio b big button cite code col colgroup del dfn em font i iframe img input ins kbd "
    "label link mark meta picture q s samp select small source span strike strong sub sup svg "
    "path textarea tt u var video wbr"
)
_STRUCTURE = _BLOCKS | TABLE_TAGS
_ELEMENTS = _STRUCTURE | _INLINE
_BREAKS = frozenset({"br", "hr", "wbr"})
_EMPTY = _BREAKS | {"col", "img", "input", "link", "meta", "source"}  # These have no closing tag.
# Without these, a price that is struck out would read as the price.
_SIGNS = dict.fromkeys(("del", "/del", "s", "/s", "strike", "/strike"), "~~")
# The components of MDX themes. Any other name in capitals may be XML, or a server's settings.
_CALLOUTS = _names("Note Tip Info Warning Caution Danger")
_COMPONENTS = _CALLOUTS | _names(
    "Accordion AccordionGroup Admonition Aside Callout Card CardGrid CardGroup Cards CodeGroup "
    "Frame Listing Step Steps Tab TabItem Tabs"
)
_ATTRIBUTE = lazy_pattern(r"""\s([\w:@.-]+)\s?=\s?(?:"([^"]*)"|'([^']*)'|([^\s"'<>{]+))""")
_SHOWN = {"img": _names("alt"), "input": _names("alt placeholder")}
_SHOWN_BY_COMPONENTS = _names(
    "alt caption description file-name filename header label name number summary title type value"
)


class Name(NamedTuple):
    """What a tag's name tells."""

    element: str  # In lower case.
    closes: bool
    is_block: bool
    sign: str  # What is seen in the tag's place.
    shows: frozenset[str]  # The attributes whose values are seen.


def _name(written: str) -> Name:
    element = written.lstrip("/").lower()
    sign = f"{written}: " if written in _CALLOUTS else _SIGNS.get(written.lower(), "")
    shows = _SHOWN_BY_COMPONENTS if written in _COMPONENTS else _SHOWN.get(element, frozenset())
    return Name(element, written[0] == "/", element in _BLOCKS, sign, shows)


# By the name as it is written, after any slash.
NAMES = {
    slash + name: _name(slash + name)
    for name in (*_ELEMENTS, *map(str.upper, _ELEMENTS), *_COMPONENTS)
    for slash in ("", "/")
}


def is_markup(text: str, tag: re.Match[str], name: Name, in_html: bool) -> bool:
    """Say whether a tag is markup. In prose, "the <title> of a page" and "a<b and c>d" are text:
    nothing closes them."""
    (start, end), has_values = tag.span(), "=" in tag[0]
    if name.element in _EMPTY:
        return has_values or name.element in _BREAKS
    if (in_html and (has_values or name.closes)) or (has_values and text[end - 2] == "/"):
        return True
    if text[end : end + 1] in "\n" and text[start - 1 : start] in "\n":  # It fills its line.
        return True
    if name.closes:
        return text.rfind(f"<{tag['tag'][1:]}", max(start - MAX_INLINE, 0), start) >= 0
    if in_html and name.element in _STRUCTURE and text[end : end + 1] != " ":
        return True
    is_well_formed = in_html or has_values or end - tag.end("tag") < 3
    return is_well_formed and text.find(f"</{tag['tag']}>", end, end + MAX_INLINE) > 0


def shown_values(tag: re.Match[str], name: Name) -> list[Range]:
    """Return the values that a page shows, such as an image's `alt` or a tab's `label`."""
    found = _ATTRIBUTE.finditer(tag.string, tag.end("tag"), tag.end())
    values = {key: m.span(m.lastindex or 0) for m in found if (key := m[1].lower()) in name.shows}
    if "label" in values:  # A tab's value is shown only for want of a label.
        values.pop("value", None)
    return sorted((start, end) for start, end in values.values() if start < end)
