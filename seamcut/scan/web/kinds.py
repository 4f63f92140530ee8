"""Sort a page's elements into kinds by their names, roles, classes and styles."""

from __future__ import annotations

import html
import re
from collections.abc import Iterable

from seamcut.scan.web.tokens import Attributes, Tag
from seamcut.text import lazy_pattern

BOX, BOX_END = "#box", "/#box"  # Around an element whose headings head nothing outside it.

NEVER_SEEN = frozenset({"script", "style", "title", "iframe", "noembed", "datalist", "rp"})
_UNSEEN_IN_SVG = frozenset({"desc", "metadata", "defs", "symbol"})
INLINE = frozenset({"a", "i", "span", "sup", "button", "label", "nobr"})
_MAY_NAVIGATE = INLINE | {"div", "ul", "ol", "table", "aside", "header", "section", "form", "p"}
BOXES = {"aside", "blockquote", "details", "dialog", "fieldset", "figure", "footer", "nav"}
_BOX_ROLES = ("complementary", "dialog", "alertdialog", "note", "contentinfo")
_BOX_NAME = lazy_pattern(r"(?<!\S)(?:sidebar|modal|popup|callout|admonition)(?!\S)")
_NAVIGATION_ROLE = lazy_pattern(r"(?:navigation|search|menu|menubar)\b")
_NAVIGATION_NAME = lazy_pattern(  # Among an element's classes, or as its id.
    r"(?<!\S)(?:navbar|navbox|navigation|breadcrumbs?|toc|skip-link"
    r"|vector-dropdown|mw-(?:editsection|jump|jump-link|cite-backlink|navigation|hidden-catlinks))"
    r"(?!\S)"
)
# More than a menu's label: the end of a sentence, a long number, or a long run of words.
_STATEMENT = lazy_pattern(r"(?<![\d.])[.!?](?![\w.])|[。！？।؟]|\d{3}|\S.{60}", re.S)
_MAX_LABELS, MAX_MENU_TEXT = 40, 300  # What navigation may say outside its links, in characters.
_STYLES = {
    "#hidden": lazy_pattern(r"display: ?none"),
    "del": lazy_pattern(r"text-decoration[^;]{0,40}line-through"),
    "sup": lazy_pattern(r"vertical-align: ?super"),
    "sub": lazy_pattern(r"vertical-align: ?sub"),
}
_BY_NAME = {
    **dict.fromkeys(NEVER_SEEN | _UNSEEN_IN_SVG, "#unseen"),
    **dict.fromkeys(("noscript", "template"), "#fallback"),
    **dict.fromkeys(("td", "th"), "#cell"),
    **dict.fromkeys(("s", "del", "strike"), "del"),
    **{
        name: name for name in ("img", "input", "select", "sub", "sup", "table", "nav", "rt", "svg")
    },
}


def kind_of(name: str, values: Attributes) -> str:
    """Return the rule that an opening tag falls under, or "" if it is passed on as it is."""
    role, classes = values.get("role", "").lower(), values.get("class", "").lower()
    if name in INLINE:
        style = values.get("style", "").lower()
        # A hidden block is often a tab, or an answer that a click shows, and so it stays.
        if "hidden" in values:
            return "#hidden"
        for kind, pattern in _STYLES.items() if style else ():
            if pattern.search(style):
                return kind
        if values.get("aria-hidden") == "true" and name not in ("a", "sup"):
            return "#ligature" if "material-" in classes else "#decoration"
    if name in _MAY_NAVIGATE:
        # The id of a section or an anchor is made of its title, which may well be "Navigation".
        is_titled = name in INLINE or name == "section" or "section" in classes.split()
        if _NAVIGATION_ROLE.match(role):
            return "nav"
        if _NAVIGATION_NAME.search(classes if is_titled else f"{classes} {values.get('id', '')}"):
            return "#named"
    if name == "a" and "#" in values.get("href", ""):
        return "#anchor"
    if name.rpartition(":")[2] == "math":
        return "math"
    is_box = name in BOXES or role in _BOX_ROLES or _BOX_NAME.search(classes)
    return _BY_NAME.get(name, BOX if is_box else "")


def is_navigation(element: str, texts: Iterable[tuple[Tag, str]], is_declared: bool) -> bool:
    """Say whether an element, given as its tags and their words, is links with their labels.
    Unless it `is_declared` as navigation, any statement outside the links keeps it."""
    linked = unlinked = links = labels = 0
    is_link, is_nav = False, element == "nav"
    for (_, _, name, values), words in texts:
        if name == "main" or values.get("role") == "main" or (name == "h1" and not is_nav):
            return False
        if name in ("a", "button", "option", "/a", "/button", "/option", "/select"):
            is_link = "href" in values or name in ("button", "option")
            links += is_link
        if is_link:
            linked += len(words or values.get("alt", ""))
        elif words:
            seen = html.unescape(words[:400])
            unlinked, labels = unlinked + len(words), labels + any(map(str.isalpha, seen))
            if not is_declared and _STATEMENT.search(seen):
                return False
    if is_declared:
        return unlinked <= max(linked, MAX_MENU_TEXT)
    return labels <= links + 1 and unlinked <= max(linked, _MAX_LABELS * bool(linked))
