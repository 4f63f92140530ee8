"""Hide a tag that is markup, and leave in its place what a reader would see of it."""

from __future__ import annotations

import re

from seamcut.scan.markup import tags
from seamcut.scan.markup.edits import Edits
from seamcut.scan.markup.grid import TABLE_TAGS, Grid
from seamcut.scan.markup.patterns import REACH, Setting
from seamcut.text import Range

Match = re.Match[str]

_MAX_INDENT = 80
_SPACES = re.compile(r"\s{0,200}")


class Elements:
    """Takes a text's tags in order."""

    def __init__(self, text: str, edits: Edits, keeps_targets: bool) -> None:
        self._text, self._edits, self._keeps_targets = text, edits, keeps_targets
        self._taken = 0  # Where the latest tag ends, with the whitespace that it took.
        self.grid = Grid()

    def take(self, tag: Match, setting: Setting) -> list[Range]:
        """Return the values of its attributes that are left to be seen."""
        name, source = tags.NAMES.get(tag["tag"]), tag[0]
        if not name or len(source) > REACH or _is_across_break(source, setting):
            return []
        if not tags.is_markup(self._text, tag, name, setting == "html"):
            return []
        if self._keeps_targets and self._has_target(name.element, tag):
            return []
        if name.element in TABLE_TAGS:
            self._table_tag(name, tag, setting)
        elif name.shows and "=" in source and (values := tags.shown_values(tag, name)):
            self._all_but(values, *tag.span())
            return values
        else:
            self._whole_tag(name, tag, setting)
        return []

    def _has_target(self, element: str, tag: Match) -> bool:
        source, at = tag[0], tag.start()
        if element == "a" and source[1] == "/":
            opener = self._text.rfind("<a ", max(at - REACH, 0), at)
            source = self._text[opener:at].partition(">")[0] if opener >= 0 else ""
        is_link = "href=" in source and element != "link"
        return is_link or ("src=" in source and ";base64," not in source)

    def _table_tag(self, name: tags.Name, tag: Match, setting: Setting) -> None:
        start, end = tag.span()
        if setting != "html":
            self._edits.hide(start, end, " ")
            return
        self._taken = _SPACES.match(self._text, end, tag.endpos).end()  # type: ignore[union-attr]
        self._edits.hide(start, self._taken, self.grid.seen(name.element, name.closes, tag[0]))

    def _all_but(self, values: list[Range], start: int, end: int) -> None:
        """A space parts each value from the words beside it."""
        text = self._text
        for first, last in values:
            self._edits.hide(start, first, " " * (not text[start - 1 : start].isspace()))
            start = last
        self._edits.hide(start, end, " " * (not text[end : end + 1].isspace()))

    def _whole_tag(self, name: tags.Name, tag: Match, setting: Setting) -> None:
        """One that is alone on its line takes the line with it, and a block's parts two words."""
        text, sign, (start, end) = self._text, name.sign, tag.span()
        line = start
        if text[start - 1] in " \t":
            floor = max(tag.pos, self._taken, start - _MAX_INDENT)
            line = floor + len(text[floor:start].rstrip(" \t"))
        opens_line, ends_line = text[line - 1 : line] in "\n", text[end : end + 1] in "\n"
        if opens_line and (name.is_block or ends_line):
            start, end = line, end + (ends_line and not sign and end < tag.endpos)
        elif name.is_block and not ends_line:
            is_in_cell = setting == "cells" or (setting == "html" and self.grid.is_in_row)
            sign = " " if is_in_cell else "\n"
        self._taken = end
        self._edits.hide(start, end, sign)


def _is_across_break(source: str, setting: Setting) -> bool:
    if setting == "cells":
        return "|" in source or "\n" in source
    return setting == "prose" and "\n\n" in source
