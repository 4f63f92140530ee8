"""Split HTML into its tags with the standard library's tokeniser, and keep their offsets.

Python's releases disagree on comments, raw text and unfinished tags. Those are settled here, so
that a page reads the same everywhere and in linear time.
"""

from __future__ import annotations

import html
import re
from collections.abc import Callable
from html.parser import HTMLParser

from seamcut.text import Range, lazy_pattern

Attributes = dict[str, str]  # Tags that are written alike share one, so it must not be changed.
# Start, end, name and attributes. A closing tag's name begins with a slash, and a comment has none.
# The text is what lies between the tags.
Tag = tuple[int, int, str, Attributes]

NONE: Attributes = {}

_RAW_ENDS = {  # No tag counts within these elements.
    name: lazy_pattern(rf"</{name}(?=[\s/>])", re.I | re.A)
    for name in ("script", "style", "title", "textarea", "iframe", "xmp", "noembed")
}
_COMMENT_END = lazy_pattern(r"(?<=<!--)-?>|--!?>")


def decoded(value: str) -> str:
    """Return the start of an attribute's value, with its entities as characters."""
    return " ".join(html.unescape(value[:80].replace("\1", "&")).split())


class Tokens(HTMLParser):
    """Holds the `tags` of a text, and in `closers` the index of each one's closing tag."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.tags: list[Tag] = []
        self.closers: dict[int, int] = {}
        self._open: dict[str, list[int]] = {}
        self._known: dict[str, tuple[str, Attributes, bool]] = {}  # By the tag as it is written.
        self._found = "", NONE, False  # The latest tag's name, attributes, and if it ends in "/>".
        self._never_closed: set[str] = set()
        # With no "&" to decode, an attribute's value is a slice of the text.
        self._source = text.replace("&", "\1").replace("\0", "\1")
        self._base = 0
        self.feed(self._source)
        # It stops at a tag that never ends, where `close` would take quadratic time. From there on,
        # quotes are not counted, since one may have been left open. What is still left is text.
        for quote in "'\"":
            if rest := self.rawdata.replace(quote, " "):
                self._base = len(self._source) - len(rest)
                self._source = self._source[: self._base] + rest
                self.reset()
                self.feed(rest)

    def span_of(self, tag: Tag, attribute: str) -> Range:
        """Return a place in the tag where the attribute's value is written."""
        value = tag[3][attribute]
        start = self._source.index(value, tag[0] + 1, tag[1])
        return start, start + len(value)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._found = tag, {name: value or "" for name, value in reversed(attrs)}, False

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)
        self._found = tag, self._found[1], True

    def handle_endtag(self, tag: str) -> None:
        self._found = f"/{tag}", NONE, False

    def set_cdata_mode(self, *args: object, **kwargs: object) -> None:
        """Do nothing, since `parse_starttag` passes over raw text."""

    def updatepos(self, i: int, j: int) -> int:
        """Count no lines."""
        return j

    def _add(self, start: int, end: int, name: str = "", attributes: Attributes = NONE) -> int:
        self.tags.append((self._base + start, self._base + end, name, attributes))
        return end

    def _parse(self, parse: Callable[[HTMLParser, int], int], start: int) -> int:
        """Set `_found` and return the tag's end. Most tags recur, and are parsed only once."""
        end = self.rawdata.find(">", start) + 1
        written = self.rawdata[start:end]
        if found := self._known.get(written):
            self._found = found
            return end
        self._found = "", NONE, False
        if (parsed := parse(self, start)) == end:
            self._known[written] = self._found
        return parsed

    def parse_starttag(self, i: int) -> int:
        if (end := self._parse(HTMLParser.parse_starttag, i)) < 0:
            return end
        (name, attributes, is_empty), index = self._found, len(self.tags)
        self._add(i, end, name, attributes)
        if is_empty:
            self.closers[index] = index
            return end
        self._open.setdefault(f"/{name}", []).append(index)
        if name in _RAW_ENDS and name not in self._never_closed:
            if closer := _RAW_ENDS[name].search(self.rawdata, end):
                return closer.start()
            self._never_closed.add(name)
            return len(self.rawdata) if name in ("script", "style") else end
        return end

    def parse_endtag(self, i: int) -> int:
        if (end := self._parse(HTMLParser.parse_endtag, i)) < 0:
            return end
        if opened := self._open.get(self._found[0]):
            self.closers[opened.pop()] = len(self.tags)
        return self._add(i, end, self._found[0])

    def parse_comment(self, i: int, report: bool = True) -> int:
        closer = _COMMENT_END.search(self.rawdata, i + 4)
        return self._add(i, closer.end() if closer else len(self.rawdata))

    def parse_pi(self, i: int) -> int:
        end = self.rawdata.find(">", i)
        return end if end < 0 else self._add(i, end + 1)

    def parse_html_declaration(self, i: int) -> int:
        """Keep what a CDATA section holds as text, as XHTML does."""
        if self.rawdata.startswith("<![CDATA[", i) and "]]>" not in self._never_closed:
            if (end := self.rawdata.find("]]>", i)) > 0:
                self._add(i, i + len("<![CDATA["))
                return self._add(end, end + 3)
            self._never_closed.add("]]>")
        return self.parse_pi(i)
