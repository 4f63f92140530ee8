"""Hide a tag that is markup, and leave in its place what a reader would see of it."""

from __future__ import annotations

import re

from seamcut.scan.markup import tags
from seamcut.scan.markup.edits import Edits
from seamcut.scan.markup.finding import REACH, Setting
from seamcut.scan.markup.html_rows import TABLE_TAGS, Grid
from seamcut.scan.web.values import CHOSEN, LABELS, icon_sign, is_chosen, shows_value
from seamcut.text import Range, lazy_pattern, unescape

Match = re.Match[str]

_MAX_INDENT = 80
_SPACES = lazy_pattern(r"\s{0,200}")
_FIELDS, _ICONS = ("input", "option"), ("i", "span", "svg")
_CONTROLS = ("button", "input", "label", "select", "textarea")  # Each is apart from its neighbours.
_CELL_END = lazy_pattern(r"(?:[ \t]*<[^<>]{1,2000}>){1,12}?\s{0,80}(?:\||</t[dh]|\Z)", re.I)
_SCRIPT = lazy_pattern(r"((?:(?!</?su[bp]).){0,200})(</su[bp]>)", re.I)
_MARKS = lazy_pattern(r"<[^<>]*>|\]\([^()]*\)|[\[\]]")


class Elements:
    """Takes a text's tags in order."""

    def __init__(self, text: str, edits: Edits, keeps_targets: bool) -> None:
        self._text, self._edits, self._keeps_targets = text, edits, keeps_targets
        self._taken = 0  # Where the latest tag ends, with the whitespace that it took.
        self._script_end = 0, ""  # Where the latest `sup` or `sub` closes, and what is seen there.
        self.grid = Grid()
        self.has_targets = False

    def take(self, tag: Match, setting: Setting) -> list[Range]:
        """Return the values of its attributes that are left to be seen."""
        name, source = tags.NAMES.get(tag["tag"]), tag[0]
        if not name or len(source) > REACH or _is_across_break(source, setting):
            return []
        if not tags.is_markup(self._text, tag, name, setting == "html"):
            return []
        if self._has_target(name.element, tag):
            self.has_targets = True
            if self._keeps_targets:
                return []
        if name.element in TABLE_TAGS:
            self._table_tag(name, tag, setting)
        elif name.element in ("sup", "sub"):
            self._whole_tag(name._replace(sign=self._script_sign(name, tag)), tag, setting)
        else:
            sign, values = self._shown(name, tag, setting)
            if values:
                self._all_but(values, *tag.span())
                return values
            self._whole_tag(name._replace(sign=sign) if sign else name, tag, setting)
        return []

    def take_formula(self, math: Match, setting: Setting) -> list[Range]:
        """Hide the markup of a `<math>` element, and return the ranges of its text."""
        from seamcut.scan.web.notation import formula
        from seamcut.scan.web.tokens import Tokens

        first = max(math.start() - 1, 0)  # Its neighbours say whether it needs a space.
        source = self._text[first : math.end() + 1]
        tokens = Tokens(source)
        if 0 not in tokens.closers or _is_across_break(math[0], setting):
            return []
        edits = [*formula(source, tokens, 0)]
        if (closer := tokens.closers[0]) + 2 in tokens.closers:  # The same formula, as it is drawn.
            edits.append((edits[-1][1], tokens.tags[tokens.closers[closer + 2]][1], ""))
        for start, end, seen in edits:
            self._edits.hide(first + start, first + end, seen)
        starts = [*(first + start for start, _, _ in edits[1:]), math.end()]
        return [(first + edit[1], end) for edit, end in zip(edits, starts, strict=True)]

    def _script_sign(self, name: tags.Name, tag: Match) -> str:
        text, (start, end) = self._text, tag.span()
        if name.closes:
            return self._script_end[1] * (self._script_end[0] == start)
        sign = ""
        if script := _SCRIPT.match(text, end, tag.endpos):
            from seamcut.scan.web.notation import script_signs

            words = unescape(_MARKS.sub("", script[1]))
            before = _MARKS.sub("", text[max(start - 40, 0) : start]).rstrip("*_")[-1:]
            after = text[script.end() : script.end() + 8]
            sign, closing = script_signs(name.element, before, words, after)
            self._script_end = script.start(2), closing
        return sign or "^" * (name.element == "sup")

    def _shown(self, name: tags.Name, tag: Match, setting: Setting) -> tuple[str, list[Range]]:
        """Return the sign, or else the values, that a reader sees of a tag's attributes."""
        source, element = tag[0], name.element
        if " " not in source and "=" not in source:
            return "", []
        is_icon = element in _ICONS and setting != "prose"
        if element in _FIELDS or (is_icon and _CELL_END.match(self._text, tag.end(), tag.endpos)):
            from seamcut.scan.web.tokens import Tokens

            tokens = Tokens(source)
            values = tokens.tags[0][3] if tokens.tags else {}
            if is_chosen(values):
                return f"{CHOSEN} ", []
            shown = LABELS if is_icon else ["value"] * (element == "input" and shows_value(values))
            if attribute := next(filter(values.get, reversed(shown)), ""):
                start, end = tokens.span_of(tokens.tags[0], attribute)
                return "", [(tag.start() + start, tag.start() + end)]
            if is_icon:
                return icon_sign(values), []
        return "", tags.shown_values(tag, name) if name.shows else []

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
        """Hide all of a tag but these values, with a space between each and its neighbours."""
        text = self._text
        for first, last in values:
            self._edits.hide(start, first, " " * (not text[start - 1 : start].isspace()))
            start = last
        self._edits.hide(start, end, " " * (not text[end : end + 1].isspace()))

    def _whole_tag(self, name: tags.Name, tag: Match, setting: Setting) -> None:
        """Hide a tag. One alone on its line takes the line, and a block's tag parts two words."""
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
            sign = (" " if is_in_cell else "\n") + sign
        elif name.element in _CONTROLS and not ends_line and text[start - 1 : start].strip():
            sign = f" {sign}" if text[end].isalnum() or text[end] == "<" else sign
        self._taken = end
        self._edits.hide(start, end, sign)


def _is_across_break(source: str, setting: Setting) -> bool:
    if setting == "cells":
        return "|" in source or "\n" in source
    return setting == "prose" and "\n\n" in source
