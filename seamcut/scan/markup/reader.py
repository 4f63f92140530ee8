"""Go through a stretch of text, and note the ranges that its inline markup takes up."""

from __future__ import annotations

import re
from collections.abc import Callable

from seamcut.scan.markup.edits import Edits
from seamcut.scan.markup.elements import Elements
from seamcut.scan.markup.finding import REACH, VALUE, Setting, markup_pattern, may_hide
from seamcut.scan.markup.html_rows import Grid
from seamcut.scan.markup.references import References
from seamcut.text import lazy_pattern

Match = re.Match[str]

_MAX_DEPTH = 6  # Of markup within markup.
_NEAR = 80  # How far a word or an indent is followed.
# "[Smith](2020)" and "handlers[i](request.body)" are no links.
_ADDRESS = lazy_pattern(r"[/#]|\.[A-Za-z]{2}|[a-z][:?_-][\w+]|^$")
_VALUE = lazy_pattern(VALUE)
_AFTER_NAME = lazy_pattern(r"[A-Za-z0-9_\]]\[[^\s\]]*\]\([^/#]*\)")
# Words in which a backslash is itself.
_NOT_ESCAPED = lazy_pattern(
    r"(?<!\\)\\[A-Za-z]|^\W?[A-Za-z]:\\(?!\\)|\w\\\*\.\w"  # C:\_old\bin, logs\*.txt, \alpha\_1
    r"|(?<!\\)(?:\.[*+]|[)\]][*+?](?!\*)|^[\^ˆ]|\$\W?$)"  # (.+)\.tar, ^a\.b, \.txt$
    r"|^\W?s/|\\\$[$({A-Z]|^\\[*()!]$|^['‘’]\\.['’]"  # s/a\.b//, \$HOME, find \( -name \* \)
)
_WORD_START = lazy_pattern(r".*\s", re.S)
_REST_OF_WORD = lazy_pattern(rf"\S{{0,{_NEAR}}}")
_BELOW_BLANK = lazy_pattern(r"\n[ \t]*\n[ \t]*\Z")


class Reader:
    """Notes the marks of links, images and their definitions in `targets`, and the rest in `edits`.

    `keeps_targets` leaves a tag with a target as it is written, and `is_plain` leaves everything.
    """

    def __init__(self, text: str, keeps_targets: bool, is_plain: bool) -> None:
        self.text = text
        self.is_plain = is_plain
        self.edits = Edits()
        self.targets: list[int] = []
        self.references = References()
        self._setting: Setting = "prose"
        self._start = self._depth = 0
        self._defined = 0  # Where the latest definition ends, with its line ends.
        self.elements = Elements(text, self.edits, keeps_targets)

    def read(self, start: int, end: int, setting: Setting) -> None:
        """Read one stretch. Nothing runs on from one stretch into the next."""
        if not self.is_plain and may_hide(self.text[start:end]):
            self.read_markdown(start, end, setting)

    def read_markdown(self, start: int, end: int, setting: Setting) -> None:
        """Do as `read`, even in a plain text."""
        self._setting, self._start = setting, start
        if setting == "html":
            self.elements.grid = Grid()
        for match in markup_pattern(setting).finditer(self.text, start, end):
            if kind := match.lastgroup:
                _HANDLERS[kind](self, match)

    def _within(self, start: int, end: int, setting: Setting | None = None) -> None:
        """Read what stands between a pair of marks."""
        if self._depth < _MAX_DEPTH:
            self._depth += 1
            for match in markup_pattern(setting or self._setting).finditer(self.text, start, end):
                if kind := match.lastgroup:
                    _HANDLERS[kind](self, match)
            self._depth -= 1

    def _emphasis(self, match: Match) -> None:
        group = match.lastindex or 0
        (start, end), (first, last) = match.span(), match.span(group)
        if end - start < REACH:
            self.edits.edges += start, first, last, end
        if match.end(group + 1) < last:
            self._within(first, last)

    def _words(self, match: Match) -> tuple[int, int, int, int]:
        """Read a link's words, and return the edges of what stands before and after them."""
        (start, end), (first, last) = match.span(), match.span("words")
        if match.end("plain_words") < last:
            self._within(first, last)
        is_image = self.text[start - 1] == "!" and start and self.text[start - 2] != "\\"
        return start - bool(is_image), first, last, end

    def _link(self, match: Match) -> None:
        start, _, _, end = edges = self._words(match)
        target = match["link"]
        if end - start > REACH or _VALUE.match(target):
            return
        if "/" in target or (
            _ADDRESS.search(target) and not _AFTER_NAME.fullmatch(self.text, start - 1, end)
        ):
            self.targets += edges

    def _plain_link(self, match: Match) -> None:
        first, last = match.span("shortcut")
        self.targets += first - 1, first, last, match.end()

    def _inlined(self, match: Match) -> None:
        """Hide the brackets of an image whose data is hidden already."""
        self.edits.edges += self._words(match)

    def _shortcut(self, match: Match) -> None:
        """Put "[label]" aside. Most brackets are such, and matter only if a label is defined."""
        self.references.shortcuts.append(match)

    def _reference(self, match: Match) -> None:
        self.references.uses.append((match["reference"] or match["words"], *self._words(match)))

    def _definition(self, match: Match) -> None:
        """Take a link's definition, unless it stands in the midst of a paragraph."""
        text, (start, end) = self.text, match.span()
        if self._depth:
            return
        floor = max(self._start, self._defined, start - _NEAR)
        line = floor + len(text[floor:start].rstrip(" \t"))
        follows_another = line == self._defined and text[line - 1] == "\n"
        is_first = line <= self._start + 1 and text[line - 1 : line] in "\n\ufeff"
        if follows_another or is_first or _BELOW_BLANK.search(text, max(start - _NEAR, 0), start):
            self.targets += line, end
            self.references.define(match["definition"], start)
            self._defined = end

    def _escape(self, match: Match) -> None:
        text, at = self.text, match.start()
        before = _WORD_START.match(text, max(at - _NEAR, 0), at)
        start = before.end() if before else max(at - _NEAR, 0)
        word = text[start : _REST_OF_WORD.match(text, at).end()]  # type: ignore[union-attr]
        if not _NOT_ESCAPED.search(word):
            self.edits.edges += at, at + 1

    def _entity(self, match: Match) -> None:
        import html.entities  # Its table is large, and most texts need none.

        name = match["entity"]
        if name[0] == "#" or f"{name};" in html.entities.html5:
            seen = html.unescape(match[0])
            self.edits.hide(*match.span(), " " if seen.isspace() else seen * seen.isprintable())

    def _listing(self, match: Match) -> None:
        """Within `<code>` there is no Markdown, but `&lt;` is seen as `<`."""
        first, last = match.span("listing")
        self.edits.edges += match.start(), first, last, match.end()
        if "&" in match["listing"] or "</" in match["listing"]:
            self._within(first, last, "html")

    def _script(self, match: Match) -> None:
        if not self._depth:
            self.edits.hide(*match.span())

    def _tag(self, match: Match) -> None:
        for start, end in self.elements.take(match, self._setting):
            self._within(start, end, "html")

    def _formula(self, match: Match) -> None:
        for start, end in self.elements.take_formula(match, self._setting):
            self._within(start, end, "html")

    def _literal(self, match: Match) -> None:
        """Code stays as it is."""


_HANDLERS: dict[str, Callable[[Reader, Match], None]] = {
    **dict.fromkeys(("strong", "light", "low"), Reader._emphasis),
    **dict.fromkeys(("words", "reference"), Reader._reference),
    "shortcut": Reader._shortcut,
    "path": Reader._plain_link,
    "link": Reader._link,
    "inlined": Reader._inlined,
    "definition": Reader._definition,
    "escape": Reader._escape,
    "entity": Reader._entity,
    "listing": Reader._listing,
    "script": Reader._script,
    "tag": Reader._tag,
    "mathml": Reader._formula,
    "ticks": Reader._literal,
}
