"""Yield a page's tags, less the elements that a reader does not see or that only navigate."""

from __future__ import annotations

import html
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import takewhile

from seamcut.scan.web.kinds import (
    BOX,
    BOX_END,
    BOXES,
    INLINE,
    MAX_MENU_TEXT,
    NEVER_SEEN,
    is_navigation,
    kind_of,
)
from seamcut.scan.web.notation import formula, script_signs
from seamcut.scan.web.tokens import NONE, Tag, Tokens, decoded
from seamcut.scan.web.values import CHOSEN, LABELS, icon_sign, is_chosen, shows_value
from seamcut.text import lazy_pattern

# Names that no tag of a page has.
GAP = "#gap"  # Something that is left out, and still parts two words.
SIGN = "#sign"  # Markup that is seen as its attribute "seen".
DATA_TABLE = "#table"  # A table that does more than lay the page out.

_NEAR = 12  # How many tags are looked through for a neighbour, or for a few words.
_MAX_DOUBTS = 8  # Of elements within each other that may be navigation, and are not.
_PERMALINK = lazy_pattern(r"[#¶§🔗\u200b\ue000-\uf8ff]")
_TABLE_STOPS = {"/table", "table", "pre", "h1", "h2", "h3", "h4", "h5", "h6"}
_CELL_STOPS = _TABLE_STOPS | {"td", "th", "/td", "/th", "tr", "/tr"}


def _sign(start: int, end: int, seen: str) -> Tag:
    return start, end, SIGN, {"seen": seen}


class Tags:
    """Yields a page's markup in order. All that lies between is seen.

    Each rule takes the index of a tag, and writes what stands for that tag into `_instead`.
    """

    def __init__(self, text: str) -> None:
        self._text, self._tokens = text, Tokens(text)
        self._tags, self._closers = self._tokens.tags, self._tokens.closers
        self._instead: dict[int, list[Tag]] = {}
        self._next = 0  # The index of the first tag that is neither given nor left out.
        self._doubts: list[int] = []  # The closers of the open elements that were no navigation.
        self._kept_until = 0  # The closer of the latest `noscript` that holds the page.
        self._formula_end = -_NEAR  # That of the latest formula.
        self._svg_end = -1
        self.title = ""

    def __iter__(self) -> Iterator[Tag]:
        kinds: dict[object, str] = {}
        instead = self._instead
        for index, tag in enumerate(self._tags):
            if index < self._next:
                continue
            _, _, name, values = tag
            key = id(values) if values else name  # Tags that are written alike share their values.
            if (kind := kinds.get(key)) is None:
                kind = kinds[key] = kind_of(name, values)
            if kind and index not in instead:
                _RULES[kind](self, index)
            if index in instead:
                yield from instead.pop(index)
            else:
                yield tag

    def _after(self, index: int) -> str:
        """Return the text between a tag and the next."""
        tags = self._tags
        return self._text[tags[index][1] : tags[index + 1][0] if index + 1 < len(tags) else None]

    def _texts(self, first: int, last: int) -> Iterator[tuple[Tag, str]]:
        """Yield each tag of a range with the words after it, which a script has none of."""
        for index in range(first, min(last, len(self._tags))):
            tag = self._tags[index]
            yield tag, "" if tag[2] in NEVER_SEEN else self._after(index).strip()

    def _drop(self, index: int) -> None:
        """Leave out an element with all that it holds, unless it is never closed."""
        start, _, name, _ = self._tags[index]
        if (closer := self._closers.get(index)) is not None:
            is_inline = name in INLINE or name in NEVER_SEEN
            self._instead[index] = [(start, self._tags[closer][1], "" if is_inline else GAP, NONE)]
            self._next = closer + 1

    def _enclose(self, index: int, opening: str, closing: str) -> None:
        """Let signs stand for the two tags of an element."""
        if (closer := self._closers.get(index, index)) > index:
            self._instead[index] = [_sign(*self._tags[index][:2], opening)]
            self._instead[closer] = [_sign(*self._tags[closer][:2], closing)]

    def _show(self, index: int, attribute: str) -> None:
        """Let an attribute's value stand for its tag."""
        tag = self._tags[index]
        if tag[3].get(attribute):
            first, last = self._tokens.span_of(tag, attribute)
            self._instead[index] = [(tag[0], first, GAP, NONE), (last, tag[1], GAP, NONE)]

    def _unseen(self, index: int) -> None:
        start, _, name, _ = self._tags[index]
        if name == "title" and not self.title and index in self._closers and index > self._svg_end:
            self.title = self._after(index)
        if name in ("script", "style") and index not in self._closers:
            self._instead[index], self._next = [(start, len(self._text), "", NONE)], len(self._tags)
        self._drop(index)

    def _svg(self, index: int) -> None:
        self._svg_end = max(self._svg_end, self._closers.get(index, 0))

    @cached_property
    def _length(self) -> int:
        return sum(len(words) for _, words in self._texts(0, len(self._tags)))

    def _fallback(self, index: int) -> None:
        """Leave out a `noscript` or a `template`, unless it holds the page's main text."""
        if index >= self._kept_until:
            closer = self._closers.get(index, index)
            held = sum(len(words) for _, words in self._texts(index, closer))
            is_main = any(tag[2] == "main" for tag in self._tags[index:closer])
            if not is_main and (held <= MAX_MENU_TEXT or 2 * held <= self._length):
                self._drop(index)
                return
            self._kept_until = closer
            self._box(index)

    def _box(self, index: int) -> None:
        if (closer := self._closers.get(index, index)) > index:
            opening, closing = self._tags[index], self._tags[closer]
            self._instead[index] = [(opening[0], opening[0], BOX, NONE), opening]
            self._instead[closer] = [closing, (closing[1], closing[1], BOX_END, NONE)]

    def _navigation(self, index: int, is_declared: bool = True) -> None:
        self._doubts = [closer for closer in self._doubts if closer > index]
        if len(self._doubts) < _MAX_DOUBTS:
            texts = self._texts(index, self._closers.get(index, index))
            if is_navigation(self._tags[index][2], texts, is_declared):
                self._drop(index)
                return
            self._doubts.append(self._closers[index])
        if self._tags[index][2] in BOXES:
            self._box(index)
        elif self._tags[index][2] == "table":
            self._table(index)

    def _anchor(self, index: int) -> None:
        """Leave out the link that a heading has to itself, unless it holds the heading's words."""
        closer, classes = self._closers.get(index, index), self._tags[index][3].get("class", "")
        if closer - index < _NEAR:
            words = html.unescape("".join(words[:20] for _, words in self._texts(index, closer)))
            is_named = "headerlink" in classes or "hash-link" in classes
            if _PERMALINK.fullmatch(words) or (is_named and self._after(index - 1).strip()):
                self._drop(index)

    def _decoration(self, index: int) -> None:
        """Keep what is hidden only from screen readers, unless it draws the MathML beside it."""
        closer = self._closers.get(index, index)
        follows = index - self._formula_end < 4 and self._is_blank(self._formula_end, index)
        near = (n for n, tag in enumerate(self._tags[closer : closer + 3]) if tag[2] == "math")
        if follows or ((ahead := next(near, 0)) and self._is_blank(closer, closer + ahead)):
            self._drop(index)
        elif closer > index + 1 or len(self._after(index)) > 1 or not self._after(index).isalnum():
            self._enclose(index, " ", " ")  # The same is often said again beside it.

    def _is_blank(self, first: int, last: int) -> bool:
        return not any(self._after(index) for index in range(first, last))

    def _formula(self, index: int) -> None:
        if index in self._closers:
            self._instead[index] = [
                _sign(*edit) for edit in formula(self._text, self._tokens, index)
            ]
            self._formula_end = self._closers[index]
            self._next = self._formula_end + 1

    def _script(self, index: int, name: str) -> None:
        closer = self._closers.get(index, index)
        inside = range(index, min(closer, index + _NEAR))
        words = html.unescape("".join(self._after(at)[:80] for at in inside))
        earlier = map(self._after, range(index - 1, max(index - _NEAR, -1), -1))
        first = self._text[: self._tags[0][0]] if index < _NEAR else ""
        before = html.unescape(next(filter(None, earlier), first)[-40:])[-1:]
        after = self._text[self._tags[closer][1] : self._tags[closer][1] + 8]
        self._enclose(index, *script_signs(name, before, words, after))

    def _input(self, index: int) -> None:
        start, end, _, values = self._tags[index]
        if is_chosen(values):
            self._instead[index] = [_sign(start, end, f" {CHOSEN} ")]
        elif shows_value(values):
            self._show(index, "value")

    def _select(self, index: int) -> None:
        """Keep the selected options, or else the first, which is the one that a browser shows."""
        tags, closer = self._tags, self._closers.get(index, index)
        inside = takewhile(lambda at: tags[at][2] != "select", range(index + 1, closer))
        options = [at for at in inside if tags[at][2] == "option"]
        shown = [at for at in options if "selected" in tags[at][3]]
        if not options or (not shown and tags[index][3].keys() & {"multiple", "size"}):
            return
        start, self._instead[index], self._next = tags[index][0], [], closer + 1
        for option in shown or options[:1]:
            self._instead[index].append((start, tags[option][1], GAP, NONE))
            start = tags[option + 1][0]
        self._instead[index].append((start, tags[closer][1], GAP, NONE))

    def _table(self, index: int) -> None:
        """Mark a table of data. One that holds headings, tables or many paragraphs is layout."""
        start, end, _, values = self._tags[index]
        cells = paragraphs = 0
        name, has_text = "", False
        for (_, _, name, _), words in self._texts(index + 1, len(self._tags)):
            if name in _TABLE_STOPS:
                break
            cells, paragraphs = cells + (name in ("td", "th")), paragraphs + (name == "p")
            has_text = has_text or bool(words)
        is_data = name == "/table" and cells > 1 and paragraphs <= 3 * cells and has_text
        if is_data and values.get("role") not in ("presentation", "none"):
            self._instead[index] = [(start, end, DATA_TABLE, values)]

    def _cell(self, index: int) -> None:
        """Show the label of a cell that holds only an icon."""
        tags, label = self._tags, None
        if self._after(index).strip():
            return
        for at in range(index + 1, min(index + 2 * _NEAR, len(tags))):
            _, _, name, values = tags[at]
            if name in _CELL_STOPS:
                break
            words = self._after(at).strip()
            is_name = name == "title" or "material-" in values.get("class", "")
            if (words and not is_name) or values.get("alt") or name in ("input", "select"):
                return
            if not label and (words or icon_sign(values) or any(map(values.get, LABELS))):
                label = at
        else:
            return
        if label:
            self._instead[label] = [_sign(*tags[label][:2], f" {icon_sign(tags[label][3])} ")]
            for attribute in LABELS:
                self._show(label, attribute)
        elif said := next(filter(None, map(tags[index][3].get, reversed(LABELS))), ""):
            start, end, name, values = tags[index]
            own = _sign(end - 1, end, decoded(said))
            self._instead[index] = [(start, end - 1, name, values), own]


_RULES: dict[str, Callable[[Tags, int], None]] = {
    "#unseen": Tags._unseen,
    "#hidden": Tags._drop,
    "#ligature": Tags._drop,  # An icon's name, which a font draws as the icon.
    "#fallback": Tags._fallback,
    "#decoration": Tags._decoration,
    "#anchor": Tags._anchor,
    "#cell": Tags._cell,
    "#named": lambda tags, index: tags._navigation(index, is_declared=False),
    "nav": Tags._navigation,
    BOX: Tags._box,
    "svg": Tags._svg,
    "math": Tags._formula,
    "sup": lambda tags, index: tags._script(index, "sup"),
    "sub": lambda tags, index: tags._script(index, "sub"),
    "del": lambda tags, index: tags._enclose(index, "~~", "~~"),
    "rt": lambda tags, index: tags._enclose(index, "(", ")"),
    "img": lambda tags, index: tags._show(index, "alt"),
    "input": Tags._input,
    "select": Tags._select,
    "table": Tags._table,
}
