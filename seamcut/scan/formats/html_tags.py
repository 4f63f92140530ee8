"""The tags of an HTML page, less the elements that hold none of its text.

One pattern finds them. The standard library's parser takes over a second for a megabyte of tables.
"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Iterator

PASSED_OVER = "#block"  # The name for a whole block that is left out. It still parts two words.

# A quote opens a value only after "=". Comments, declarations and instructions have no name.
_TAG = re.compile(
    r"""<(?:(/?)([A-Za-z][^\s/<>]*)(?![^\s/>])((?:[^<>=]+(?![^<>=])|=\s*"[^"]*"|=\s*'[^']*'"""
    r"""|=(?!\s*["']))*)>|!--(?:-?>|.*?(?:--!?>|\Z))|[!?/][^<>]*>|(/?)([A-Za-z][^\s/<>]*)\s([^<>]*)>)""",
    re.S,
)
_RAW = {name: re.compile(rf"</{name}\s*>", re.I) for name in ("script", "style", "title", "iframe")}
_UNSEEN = frozenset({"nav", "noscript", "template", "svg", "select", "annotation", "datalist"})
_INLINE = frozenset({"a", "i", "span", "sup", "button", "label"})
_MAY_NAVIGATE = _INLINE | {"div", "ul", "ol", "table", "aside", "header", "section", "form", "p"}
_HINT = re.compile(r"nav|role|toc|mw-|crumb|link|hidden|none|vector-", re.I)
_ATTRIBUTE = re.compile(r"""([^\s=]+)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S*)))?""")
_NAVIGATION_ROLE = re.compile(r"(?:navigation|search|menu|menubar)\b")
_NAVIGATION_NAME = re.compile(  # Among an element's classes, or as its id.
    r"(?<!\S)(?:navbar|navbox|navigation|breadcrumbs?|toc|skip-link|headerlink|hash-link"
    r"|vector-dropdown|mw-(?:editsection|jump|jump-link|cite-backlink|navigation|hidden-catlinks))"
    r"(?!\S)"
)
_NOT_DISPLAYED = re.compile(r"display: ?none")
_PERMALINK = re.compile(r"(?:[#¶§🔗]|&para;)</a>")
_MAIN = re.compile(r"""<(?:main|h1)[\s>]|role=["']?main\b""", re.I)


def _closers(text: str, name: str) -> dict[int, int]:
    """For each element of this name that is closed, where it ends, by its start."""
    ends, opened = {}, []
    for tag in re.finditer(rf"<(/)?{name}(?=[\s>])(?(1)\s*>)", text, re.I):
        if not tag[1]:
            opened.append(tag.start())
        elif opened:
            ends[opened.pop()] = tag.end()
    return ends


class Tags:
    """Gives, for each piece of markup, its start, its end, its name, and what stands after that.

    A closing tag's name begins with a slash. A comment or a script has no name.
    """

    def __init__(self, text: str) -> None:
        self._text = text
        self._ends: dict[str, dict[int, int]] = {}  # What `_closers` found, by name.
        self._never_closed: set[str] = set()  # Those of `_RAW` that have no closer left.
        self._main = [*(found.start() for found in _MAIN.finditer(text)), len(text)]
        self.title: str | None = None

    def from_offset(self, at: int) -> Iterator[tuple[int, int, str, str]]:
        text, search = self._text, _TAG.search
        while tag := search(text, at):
            start, at = tag.span()
            slash, name, rest = tag.group(1, 2, 3) if tag[2] else tag.group(4, 5, 6)
            name = name.lower() if name else ""
            if slash:
                name = f"/{name}"
            elif name in _RAW and not rest.endswith("/"):
                at, name = self._raw_end(name, at), ""
            elif name == "a" and (mark := _PERMALINK.match(text, at)) and "#" in rest:
                at = mark.end()
            elif name in _UNSEEN or (rest and name in _MAY_NAVIGATE and _is_aside(name, rest)):
                end = 0 if rest.endswith("/") else self._end(name, start)
                if end:
                    at, name = max(end, at), "" if name in _INLINE else PASSED_OVER
            yield start, at, name, rest

    def _raw_end(self, name: str, at: int) -> int:
        """No tag counts in such an element. Left open, only a script or style hides the rest."""
        text = self._text
        closer = None if name in self._never_closed else _RAW[name].search(text, at)
        if not closer:
            self._never_closed.add(name)
            return len(text) if name in ("script", "style") else at
        if name == "title" and self.title is None:
            self.title = text[at : closer.start()]
        return closer.end()

    def _end(self, name: str, start: int) -> int:
        """0 if the element is left open, or holds the page's main text after all."""
        if name not in self._ends:
            self._ends[name] = _closers(self._text, name)
        end = self._ends[name].get(start, 0)
        is_main = name != "nav" and self._main[bisect_left(self._main, start)] < end
        return 0 if is_main else end


def _is_aside(name: str, rest: str) -> bool:
    """Is it navigation, or an inline element that is hidden? A hidden block is often a tab or an
    answer that a click shows. `rest` is what stands in the tag after its name."""
    if not _HINT.search(rest):  # Most tags, and quicker.
        return False
    values = attributes(rest.lower())
    classes = values.get("class", "")
    # A section's id is made of its title, which may well be "Navigation".
    is_section = name == "section" or "section" in classes.split()
    names = classes if is_section else f"{classes} {values.get('id', '')}"
    if _NAVIGATION_NAME.search(names) or _NAVIGATION_ROLE.match(values.get("role", "")):
        return True
    return name in _INLINE and (
        "hidden" in values
        or values.get("aria-hidden") == "true"
        or bool(_NOT_DISPLAYED.search(values.get("style", "")))
    )


def attributes(rest: str) -> dict[str, str]:
    """The values in a tag, by their names. The words of `title="A hidden cost"` are no names."""
    return {name.lower(): a or b or c for name, a, b, c in _ATTRIBUTE.findall(rest)}
