"""An HTML page: its text, laid out in headings, paragraphs, lists, tables and listings."""

from __future__ import annotations

import html
import re
from collections.abc import Callable

from seamcut.scan.blocks import HEADING, listing_kind
from seamcut.scan.dialects.html_tables import HTML_TABLE
from seamcut.scan.formats.format import Format, FormatError
from seamcut.scan.formats.html_tags import PASSED_OVER, Tags, attributes
from seamcut.scan.formats.sight import LINE, PARAGRAPH, SPACE, Sight
from seamcut.scan.markup.grid import Grid
from seamcut.scan.outline import Block, BlockKind, Outline
from seamcut.scan.titles import literal, tidy_title
from seamcut.text import skip_whitespace

_PRE = listing_kind("pre")
_MAX_INDENTS = 6
_HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
_PARAGRAPHS = (
    "address article aside blockquote body center details div dl fieldset figcaption figure footer "
    "form header hr legend main nav p section summary"
)
_ALT = re.compile(r"""\salt\s*=\s*(?:"([^"]+)"|'([^']+)'|([^\s"'>]+))""", re.I)
_NUMBER = re.compile(r"[0-9]{1,9}")
_TABLE_STOP = re.compile(r"<(?:(/table)|table|h[1-6]|pre)[\s>]", re.I)
_CELL, _P = re.compile(r"<t[dh][\s>]", re.I), re.compile(r"<p[\s>]", re.I)
_TEXT = re.compile(r">\s*[^\s<]")
_EXPONENT = re.compile(r"[-−+]?\w")
_BLANK_LINES = re.compile(r"\s*\n")


def _holds_data(text: str, at: int, rest: str) -> bool:
    """One that holds headings, tables or many paragraphs only lays the page out."""
    stop = _TABLE_STOP.search(text, at)
    if not (stop and stop[1]) or "presentation" in rest:
        return False
    cells, paragraphs = (len(tag.findall(text, at, stop.start())) for tag in (_CELL, _P))
    return cells > 1 and paragraphs <= 3 * cells and bool(_TEXT.search(text, at, stop.start()))


def _number(values: dict[str, str], name: str, default: int) -> int:
    found = _NUMBER.match(values.get(name, ""))
    return int(found[0]) if found else default


def _first_number(rest: str) -> int | None:
    """That of an `<ol>`. None if it counts down or in letters: a wrong number would mislead."""
    values = attributes(rest)
    counts_up = "reversed" not in values and values.get("type", "1") == "1"
    return _number(values, "start", 1) if counts_up else None


class _Page:
    """A heading, a table or a listing is a block. No block opens within another."""

    def __init__(self, outline: Outline, start: int) -> None:
        self.outline, self.text = outline, outline.text
        self.sight = Sight(outline, start)
        self._kind: BlockKind | None = None  # That of the open block,
        self._start = -1  # which starts with its first text.
        self._level = self._first_edge = 0
        self._grid = Grid()
        self._head_end = 0  # Where the open table's first row ends, if no tag closes it.
        self._is_between_cells = self._has_strays = False  # Text there belongs to no column.
        self._lists: list[int | None] = []  # The next number of each open list that has numbers.
        self._has_opener = False  # A block's opening tag has come since the last closing one.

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
        self._has_opener = False
        if self._start < 0:
            self._start = opening

    def _part(self, separator: str, start: int, end: int, name: str) -> None:
        """A cut falls after the tags that close, and before those that open."""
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
        self.sight.prefix, self._head_end = "", 0
        self._kind, self._start, self._first_edge = kind, -1, len(self.outline.hidden)

    def close(self, end: int) -> None:
        """End the open block, if there is one."""
        kind, start, sight = self._kind, self._start, self.sight
        self._kind = None
        has_strays, self._has_strays, self._is_between_cells = self._has_strays, False, False
        if not kind or start < 0 or has_strays:
            return
        if kind is not HEADING:
            self.outline.blocks.append(Block(start, end, kind, self._head_end))
        elif title := sight.seen(start, self._first_edge).strip():
            self.outline.blocks.append(Block(start, end, kind))
            self.outline.headings.append((start, end, self._level, literal(title)))
        sight.separator, sight.split, self._has_opener = PARAGRAPH, end, False

    def _paragraph(self, start: int, end: int, name: str, rest: str) -> None:
        if self._kind is HEADING and name == "p" and self._start >= 0:  # It was left open.
            self.close(start)
        self._part(LINE if self._lists or self._kind else PARAGRAPH, start, end, name)

    def _line(self, start: int, end: int, name: str, rest: str) -> None:
        is_second = name == "br" and self.sight.separator == LINE and not self._lists
        self._part(PARAGRAPH if is_second else LINE, start, end, name)

    def _heading(self, start: int, end: int, name: str, rest: str) -> None:
        if name[0] != "/":
            self._open(HEADING, start, end, name)
            self._level = int(name[1])
        elif self._kind is HEADING:
            self.close(end)

    def _pre(self, start: int, end: int, name: str, rest: str) -> None:
        if name[0] != "/":
            self._open(_PRE, start, end, name)
        elif self._kind is _PRE:
            self.close(end)

    def _list(self, start: int, end: int, name: str, rest: str) -> None:
        if name[0] == "/":
            del self._lists[-1:]
        self._part(LINE if self._lists or name[0] != "/" else PARAGRAPH, start, end, name)
        if name[0] != "/":
            self._lists.append(None if name == "ul" else _first_number(rest))

    def _item(self, start: int, end: int, name: str, rest: str) -> None:
        self._part(LINE, start, end, name)
        if self._kind:
            return
        self.sight.prefix = ""
        if name == "li":
            number = self._lists[-1] if self._lists else None
            if rest and number is not None:
                number = _number(attributes(rest), "value", number)
            indent = "  " * min(len(self._lists) - 1, _MAX_INDENTS)
            self.sight.prefix = f"{indent}- " if number is None else f"{indent}{number}. "
            if number is not None:
                self._lists[-1] = number + 1

    def _table(self, start: int, end: int, name: str, rest: str) -> None:
        if name[0] == "/" and self._kind is HTML_TABLE:
            self.close(end)
        elif name[0] != "/" and _holds_data(self.text, end, rest):
            self._open(HTML_TABLE, start, end, name)
            self._grid = Grid()
        else:
            self._part(PARAGRAPH, start, end, name)

    def _row_tag(self, start: int, end: int, name: str, rest: str) -> None:
        sight = self.sight
        if self._kind is not HTML_TABLE:
            self._part(PARAGRAPH, start, end, name)
            return
        self._is_between_cells = name != "caption" or self._start >= 0
        if (bars := self._grid.seen("tr", True, "").rstrip()) and name == "/tr":
            sight.part(SPACE, start)
            sight.stand_in(start, end, bars)
        elif bars:  # A row that is left open has no tag for its last bar to stand in for.
            self._head_end = self._head_end or start
        if self._start >= 0:
            sight.part(LINE, start)
            sight.split = start if name == "tr" else end

    def _cell(self, start: int, end: int, name: str, rest: str) -> None:
        """Its bar stands in for its own tag, which is how a cell's column is told later."""
        if self._kind is not HTML_TABLE:
            self._part(LINE, start, end, name)
            return
        self._is_between_cells = False
        self.sight.part(SPACE, start)
        self._saw(self.sight.stand_in(start, end, self._grid.seen(name, False, rest).rstrip()))
        self.sight.part(SPACE, end)

    def _cell_end(self, start: int, end: int, name: str, rest: str) -> None:
        self._is_between_cells = self._kind is HTML_TABLE
        self.sight.part(SPACE, end)

    def _image(self, start: int, end: int, name: str, rest: str) -> None:
        if alt := _ALT.search(self.text, start, end):
            self.sight.part(SPACE, start)
            self.words(*alt.span(alt.lastindex or 0))
            self.sight.part(SPACE, end)

    def _space(self, start: int, end: int, name: str, rest: str) -> None:
        self.sight.part(SPACE, end)

    def _sign(self, start: int, end: int, name: str, rest: str) -> None:
        """Without it, "10<sup>3</sup>" would read as 103, and a price struck out as the price."""
        is_unseen = self._kind and self._start < 0
        if name == "sup":
            is_close = self.sight.at == start and self.text[start - 1].isalnum()
            if is_close and _EXPONENT.match(self.text, end):
                self.sight.stand_in(start, end, "^")
        elif not is_unseen:
            self.sight.stand_in(start, end, "~~")


Handler = Callable[[_Page, int, int, str, str], None]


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
    **_both("button label input option textarea", _Page._space),
    **_both("del s strike", _Page._sign),
    **dict.fromkeys(("td", "th"), _Page._cell),
    **dict.fromkeys(("/td", "/th"), _Page._cell_end),
    "img": _Page._image,
    PASSED_OVER: _Page._space,
    "sup": _Page._sign,
}


def _read(outline: Outline, start: int) -> None:
    text, at = outline.text, start
    page, tags = _Page(outline, start), Tags(text)
    for first, last, name, rest in tags.from_offset(start):
        if at < first:
            page.words(at, first)
        if name in _HANDLERS:
            _HANDLERS[name](page, first, last, name, rest)
        at = last
    if at == start and skip_whitespace(text, start) < len(text):
        raise FormatError("no tag", start)
    if at < len(text):
        page.words(at, len(text))
    page.close(len(text))
    page.sight.finish()
    outline.origin.title = tidy_title(html.unescape(tags.title or ""))


FORMAT = Format(
    "html htm xhtml", _read, name="HTML", is_like_markdown=False, is_read_whole=True, is_markup=True
)
