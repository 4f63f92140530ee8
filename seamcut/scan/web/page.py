"""Lay out the text of an HTML page in headings, paragraphs, lists, tables and listings."""

from __future__ import annotations

import html
from collections.abc import Callable

from seamcut.config import ChunkerConfig
from seamcut.scan.blocks import HEADING, listing_kind
from seamcut.scan.dialects.html_tables import HTML_TABLE
from seamcut.scan.facts import Facts
from seamcut.scan.formats.format import Format, FormatError
from seamcut.scan.formats.sight import LINE, PARAGRAPH, SPACE, Sight
from seamcut.scan.grammar import grammar_for
from seamcut.scan.markup.html_rows import Grid
from seamcut.scan.outline import Block, BlockKind, Outline, Resume
from seamcut.scan.sections import AFTER_BOX, BEFORE_BOX, PAGE_FOOTER
from seamcut.scan.titles import literal
from seamcut.scan.web.bold import BoldSight, may_have_bold_headings
from seamcut.scan.web.kinds import BOX, BOX_END
from seamcut.scan.web.seen_tags import DATA_TABLE, GAP, SIGN, Tags
from seamcut.scan.web.tokens import Attributes
from seamcut.scan.web.values import CHOSEN
from seamcut.text import MAX_TITLE, lazy_pattern, skip_whitespace, tidy_title

_PRE = listing_kind("pre")
_MAX_INDENTS = 6
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_PARAGRAPHS = (
    "address article aside blockquote body center details dialog div dl fieldset figcaption figure "
    "footer form header hgroup hr legend main menu nav p search section summary"
)
_PARTS = {"section": 1, "article": 1, "/section": -1, "/article": -1}
_NUMBER = lazy_pattern(r"\s*[-+]?[0-9]{1,9}")
_BLANK_LINES = lazy_pattern(r"\s*\n")


def _number(values: Attributes, name: str, default: int) -> int:
    found = _NUMBER.match(values.get(name, ""))
    return int(found[0]) if found else default


def _first_number(values: Attributes) -> int | None:
    """Return the first number of an `<ol>`, or None if it counts down or in letters."""
    counts_up = "reversed" not in values and values.get("type", "1") == "1"
    is_styled = "list-style" in (style := values.get("style", "")) and "decimal" not in style
    return _number(values, "start", 1) if counts_up and not is_styled else None


class _Page:
    """Takes a page's tags and words in order. Its headings, tables and listings never nest."""

    def __init__(self, outline: Outline, sight: Sight) -> None:
        self.outline, self.text = outline, outline.text
        self.sight = sight
        self._kind: BlockKind | None = None  # That of the open block,
        self._start = -1  # which starts with its first text.
        self._level = self._first_edge = 0
        self._grid = Grid()
        self._is_between_cells = self._has_strays = False  # Text there belongs to no column.
        self._lists: list[int | None] = []  # The next number of each open list that has numbers.
        self._has_opener = False  # A block's opening tag has come since the last closing one.
        self._box_ends: list[int] = []  # Their marks among the headings, which await the next text.
        self._parts = 0  # How many of `_PARTS` are open.
        self._follows_part = False  # One has closed since the last text.

    def words(self, start: int, end: int) -> None:
        if self._kind is not _PRE:
            opening = self.sight.words(start, end)
        else:
            if self._start < 0 and (blank := _BLANK_LINES.match(self.text, start, end)):
                start = blank.end()
            opening = self.sight.verbatim(start, end) if start < end else -1
        if opening >= 0:
            self._saw(opening)
            self._has_strays |= self._is_between_cells

    def _saw(self, opening: int) -> None:
        self._has_opener = self._follows_part = False
        if self._start < 0:
            self._start = opening
        while self._box_ends:
            headings, index = self.outline.headings, self._box_ends.pop()
            headings[index] = opening, opening, *headings[index][2:]

    def _part(self, separator: str, start: int, end: int, name: str) -> None:
        """Part two texts at a tag. A cut falls after closing tags and before opening ones."""
        sight = self.sight
        if self._kind and self._kind is not _PRE:
            sight.part(SPACE, start)
            return
        sight.part(separator, start)
        if name[0] == "/":
            sight.split, self._has_opener = end, False
        elif not self._has_opener:
            sight.split, self._has_opener = start, True

    def _open(self, kind: BlockKind, start: int, end: int, name: str) -> None:
        self.close(start)
        self._part(PARAGRAPH, start, end, name)
        self.sight.prefix = ""
        self._kind, self._start, self._first_edge = kind, -1, len(self.outline.hidden)

    def close(self, end: int) -> None:
        """End the open block, if there is one."""
        kind, start, sight = self._kind, self._start, self.sight
        self._kind = None
        has_strays, self._has_strays, self._is_between_cells = self._has_strays, False, False
        if not kind or start < 0 or has_strays:
            return
        if kind is not HEADING:
            self.outline.blocks.append(Block(start, end, kind))
        elif title := sight.seen(start, self._first_edge).strip():
            self.outline.blocks.append(Block(start, end, kind))
            self.outline.headings.append((start, end, self._level, literal(title)))
        sight.separator, sight.split, self._has_opener = PARAGRAPH, end, False

    def _paragraph(self, start: int, end: int, name: str, values: Attributes) -> None:
        if self._kind is HEADING and name == "p" and self._start >= 0:  # It was left open.
            self.close(start)
        if name in _PARTS:
            self._parts = max(self._parts + _PARTS[name], 0)
            self._follows_part = name[0] == "/"
        elif name == "footer" and self._follows_part and not self._parts:
            headings = self.outline.headings
            if headings and headings[-1][2] == BEFORE_BOX:
                self._mark(PAGE_FOOTER)
        self._part(LINE if self._lists or self._kind else PARAGRAPH, start, end, name)

    def _line(self, start: int, end: int, name: str, values: Attributes) -> None:
        is_second = name == "br" and self.sight.separator == LINE and not self._lists
        self._part(PARAGRAPH if is_second else LINE, start, end, name)

    def _heading(self, start: int, end: int, name: str, values: Attributes) -> None:
        if name[0] != "/":
            self._open(HEADING, start, end, name)
            self._level = int(name[1])
        elif self._kind is HEADING:
            self.close(end)

    def _pre(self, start: int, end: int, name: str, values: Attributes) -> None:
        if name[0] != "/":
            self._open(_PRE, start, end, name)
        elif self._kind is _PRE:
            self.close(end)

    def _list(self, start: int, end: int, name: str, values: Attributes) -> None:
        if name[0] == "/":
            del self._lists[-1:]
        self._part(LINE if self._lists or name[0] != "/" else PARAGRAPH, start, end, name)
        if name[0] != "/":
            self._lists.append(None if name == "ul" else _first_number(values))

    def _item(self, start: int, end: int, name: str, values: Attributes) -> None:
        self._part(LINE, start, end, name)
        if self._kind:
            return
        self.sight.prefix = ""
        if name == "li":
            number = self._lists[-1] if self._lists else None
            if number is not None:
                number = _number(values, "value", number)
            indent = "  " * min(len(self._lists) - 1, _MAX_INDENTS)
            self.sight.prefix = f"{indent}- " if number is None else f"{indent}{number}. "
            if number is not None:
                self._lists[-1] = number + 1

    def _table(self, start: int, end: int, name: str, values: Attributes) -> None:
        if name[0] == "/" and self._kind is HTML_TABLE:
            self.close(end)
        elif name == DATA_TABLE:
            self._open(HTML_TABLE, start, end, name)
            self._grid = Grid()
        else:
            self._part(PARAGRAPH, start, end, name)

    def _row_tag(self, start: int, end: int, name: str, values: Attributes) -> None:
        sight = self.sight
        if self._kind is not HTML_TABLE:
            self._part(PARAGRAPH, start, end, name)
            return
        self._is_between_cells = name != "caption" or self._start >= 0
        if (bars := self._grid.seen("tr", True, "").rstrip()) and name == "/tr":
            sight.part(SPACE, start)
            sight.stand_in(start, end, bars)
        if self._start >= 0:
            sight.part(LINE, start)
            sight.split = start if name == "tr" else end

    def _cell(self, start: int, end: int, name: str, values: Attributes) -> None:
        """Let a bar stand in for a cell's tag. The bars later tell which column a cell is in."""
        if self._kind is not HTML_TABLE:
            self._part(LINE, start, end, name)
            return
        self._is_between_cells = False
        self.sight.part(SPACE, start)
        bars = self._grid.seen(name, False, self.text[start:end] if values else "")
        self._saw(self.sight.stand_in(start, end, bars.rstrip()))
        self.sight.part(SPACE, end)

    def _cell_end(self, start: int, end: int, name: str, values: Attributes) -> None:
        self._is_between_cells = self._kind is HTML_TABLE
        self.sight.part(SPACE, end)

    def _space(self, start: int, end: int, name: str, values: Attributes) -> None:
        self.sight.part(SPACE, end)

    def _sign(self, start: int, end: int, name: str, values: Attributes) -> None:
        seen = values["seen"]
        if self._kind is _PRE and seen.strip() in ("", CHOSEN):  # A listing's switch is no code.
            return
        if seen.startswith(" "):
            self.sight.part(SPACE, start)
        if seen.strip():
            self._saw(self.sight.stand_in(start, end, seen.strip()))
            self._has_strays |= self._is_between_cells
        if seen.endswith(" "):
            self.sight.part(SPACE, end)

    def _box(self, start: int, end: int, name: str, values: Attributes) -> None:
        """Mark the edges of a side box among the headings, if it has any of its own."""
        headings = self.outline.headings
        if name == BOX:
            headings.append((start, start, BEFORE_BOX, ""))
        elif headings[-1][2] == BEFORE_BOX:
            headings.pop()
        else:
            self.close(start)
            self._mark(AFTER_BOX)

    def _mark(self, level: int) -> None:
        """Add a mark among the headings, which moves to the next text when that comes."""
        self._box_ends.append(len(self.outline.headings))
        self.outline.headings.append((len(self.text), len(self.text), level, ""))


Handler = Callable[[_Page, int, int, str, Attributes], None]


def _both(names: str, handler: Handler) -> dict[str, Handler]:
    return {slash + name: handler for name in names.split() for slash in ("", "/")}


_HANDLERS: dict[str, Handler] = {
    **_both(_PARAGRAPHS, _Page._paragraph),
    **_both("br dt dd", _Page._line),
    **_both(" ".join(_HEADINGS), _Page._heading),
    **_both("pre", _Page._pre),
    **_both("ul ol", _Page._list),
    **_both("li", _Page._item),
    **_both("table", _Page._table),
    **_both("tr caption", _Page._row_tag),
    **_both("button label input option select textarea text meter progress", _Page._space),
    **dict.fromkeys(("td", "th"), _Page._cell),
    **dict.fromkeys(("/td", "/th"), _Page._cell_end),
    **dict.fromkeys((BOX, BOX_END), _Page._box),
    DATA_TABLE: _Page._table,
    GAP: _Page._space,
    SIGN: _Page._sign,
}


def _read(outline: Outline, start: int) -> None:
    text, at = outline.text, start
    bold = BoldSight(outline, start) if may_have_bold_headings(text) else None
    page, tags = _Page(outline, bold or Sight(outline, start)), Tags(text)
    for first, last, name, values in tags:
        if at < first:
            page.words(at, first)
        if bold:
            bold.tag(name, values)
        if name in _HANDLERS:
            _HANDLERS[name](page, first, last, name, values)
        at = last
    if at == start and skip_whitespace(text, start) < len(text):
        raise FormatError("no tag", start)
    if at < len(text):
        page.words(at, len(text))
    page.close(len(text))
    page.sight.finish()
    if bold and sum(bool(heading[3]) for heading in outline.headings) < 2:
        outline.guesses = bold.headings()
    outline.facts.title = tidy_title(html.unescape(tags.title[: 8 * MAX_TITLE]))


def laid_out_page(text: str) -> Outline:
    """Return the outline of some HTML that is only a part of a document, for what is seen of it."""
    outline = Outline(text, Facts(), Resume(0), grammar_for(ChunkerConfig()).roles, True)
    _read(outline, 0)
    return outline


FORMAT = Format(_read, name="HTML", is_like_markdown=False, is_read_whole=True, is_markup=True)
