"""Which tags are markup, and what a reader sees of each. `List<String>` and `<name>` are text."""

from __future__ import annotations

import re

from seamcut.scan.inline import MAX_INLINE
from seamcut.scan.markup.grid import TABLE_TAGS
from seamcut.text import Range


def _names(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


BLOCKS = _names(
    "address article aside blockquote body caption center dd details div dl dt figcaption figure "
    "footer form h1 h2 h3 h4 h5 h6 head header hr html li main nav ol option p pre section "
    "summary title ul br"
)
_INLINE = _names(
    "a abbr audio b big button cite code col colgroup del dfn em font i iframe img input ins kbd "
    "label link mark meta picture q s samp select small source span strike strong sub sup svg "
    "path tt u var video wbr"
)
_STRUCTURE = BLOCKS | TABLE_TAGS
_ELEMENTS = _STRUCTURE | _INLINE
_BREAKS = frozenset({"br", "hr", "wbr"})
_EMPTY = _BREAKS | {"col", "img", "input", "link", "meta", "source"}  # These have no closing tag.
# Without these, "10<sup>3</sup>" would read as 103, and a price that is struck out as the price.
_SIGNS = {"sup": "^", **dict.fromkeys(("del", "/del", "s", "/s", "strike", "/strike"), "~~")}
# The components of MDX themes. Any other name in capitals may be XML, or a server's settings.
_CALLOUTS = _names("Note Tip Info Warning Caution Danger")
_COMPONENTS = _CALLOUTS | _names(
    "Accordion AccordionGroup Admonition Aside Callout Card CardGrid CardGroup Cards CodeGroup "
    "Frame Listing Step Steps Tab TabItem Tabs"
)
_ATTRIBUTE = re.compile(r"""\s([\w:@.-]+)\s?=\s?(?:"([^"]*)"|'([^']*)'|([^\s"'<>{]+))""")
_SHOWN = frozenset({"alt", "placeholder"})
_SHOWN_BY_COMPONENTS = _names(
    "alt caption description file-name filename header label name number summary title type value"
)


def is_markup(text: str, tag: re.Match[str], in_html: bool) -> bool:
    """In prose, "the <title> of a page" and "a<b and c>d" are text: nothing closes them."""
    written = tag["tag"]
    name = written.lstrip("/")
    if name not in _COMPONENTS and not (
        name in _ELEMENTS or (name.isupper() and name.lower() in _ELEMENTS)
    ):
        return False
    (start, end), has_values = tag.span(), "=" in tag[0]
    if name.lower() in _EMPTY:
        return has_values or name.lower() in _BREAKS
    if (has_values and (in_html or text[end - 2] == "/")) or _is_alone(text, start, end):
        return True
    if written[0] == "/":
        return in_html or text.rfind(f"<{name}", max(start - MAX_INLINE, 0), start) >= 0
    if in_html and name.lower() in _STRUCTURE and text[end : end + 1] != " ":
        return True
    is_well_formed = in_html or has_values or end - tag.end("tag") < 3
    return is_well_formed and text.find(f"</{name}>", end, end + MAX_INLINE) > 0


def _is_alone(text: str, start: int, end: int) -> bool:
    return text[end : end + 1] in "\n" and text[start - 1 : start] in "\n"


def sign_of(written: str) -> str:
    """What stands for a tag that is no block's. `written` is its name, after any slash."""
    return f"{written}: " if written in _CALLOUTS else _SIGNS.get(written.lower(), "")


def shown_values(text: str, tag: re.Match[str]) -> list[Range]:
    """The values that a page shows, such as an image's `alt` or a tab's `label`."""
    names = _SHOWN_BY_COMPONENTS if tag["tag"] in _COMPONENTS else _SHOWN
    found = _ATTRIBUTE.finditer(text, tag.end("tag"), tag.end())
    values = {m[1].lower(): m.span(m.lastindex or 0) for m in found if m[1].lower() in names}
    if "label" in values:  # A tab's value is shown only for want of a label.
        values.pop("value", None)
    return sorted((start, end) for start, end in values.values() if start < end)
