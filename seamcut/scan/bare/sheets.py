"""Find the page numbers and the repeated lines at the top and bottom of pages."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from operator import itemgetter

from seamcut.scan.bare.numbers import is_label_word
from seamcut.scan.blocks import HTML, INDENTED_CODE
from seamcut.scan.outline import Outline
from seamcut.scan.syntax import ITEM_MARK
from seamcut.text import Range

REACH = 20_000  # A line is compared with those of pages this near,
_AROUND = 4  # and at most this many pages away.
LONGEST_PAGE = 8000
MIN_BODY = 60  # A page with less text than this does not show a line to be furniture.
_DEPTH = 4  # How many lines at each edge may be furniture.
_LONGEST = 200
_EDGE = 3000  # How far from an edge those lines are sought.

PAGE_WORD = (
    r"(?i:\b(?:page|pg?\.|seite|página|pagina|pág\.|sida|side|strona|strana|sayfa|trang|halaman"
    r"|страница|стр\.|сторінка)) ?"
)
# "Page 3 of 9", "3 / 9", "- 3 -" and "第 3 页" are page numbers wherever in the line they stand.
_SURE = re.compile(
    rf"{PAGE_WORD}(\d{{1,4}})\b|(?<![\d/.,])(\d{{1,4}}) ?(?:[页頁쪽]|ページ|/ ?\d{{1,4}}(?![\d/]))"
    r"|(?:^|\s)[-–—] ?(\d{1,4}) ?[-–—](?:\s|$)"
)
_ONES = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")
_ROMAN = ["x" * tens + ones for tens in range(3) for ones in _ONES]
_AT_AN_END = re.compile(r"^(\d{1,4}|[ivx]{1,6})(?=\s|$)|(?<=\s)(\d{1,4}|[ivx]{1,6})$")
_LABEL = re.compile(r"[^\W\d]+ ?")  # Before a number, as in "Chapter 3".
_LETTERS = re.compile(r"[^\W\d_]+")
_ITEM = re.compile(ITEM_MARK)
_LINE = re.compile(r"[^\s][^\n]*")

Series = tuple[bool, int]  # Whether the numbers are Roman, and a number less its page's index.


@dataclass(slots=True, eq=False)
class EdgeLine:
    start: int
    end: int
    text: str
    is_top: bool
    is_furniture: bool = False
    # The series to which it may belong, each with the line's other words and whether it is sure.
    series: dict[Series, tuple[str, bool]] = field(default_factory=dict)


@dataclass(slots=True, eq=False)
class Sheet:
    """One page. Both lists of lines run from the edge inwards."""

    start: int
    end: int
    top: list[EdgeLine]
    bottom: list[EdgeLine]
    series: Series | None = None
    number: int = 0  # As printed, where that is sure.


def _numbers(line: str) -> Iterator[tuple[str, str, bool]]:
    """Each number that may be the page's, the line's other words, and whether its form is sure."""
    if sure := _SURE.search(line):
        yield sure[sure.lastindex or 0], " ".join(_LETTERS.findall(line)), True
        return
    for match in _AT_AN_END.finditer(line):
        before, after = line[: match.start()], line[match.end() :]
        if (match[0].isdecimal() or match[0] in _ROMAN) and not _LABEL.fullmatch(before):
            yield match[0], " ".join(_LETTERS.findall(before + after)), False


def _edge_line(outline: Outline, found: re.Match[str], index: int, is_top: bool) -> EdgeLine | None:
    text = found[0].rstrip()
    block = outline.block_holding(found.start())
    is_plain = not block or block.kind is HTML or block.kind is INDENTED_CODE
    if len(text) > _LONGEST or not is_plain:
        return None
    line = EdgeLine(found.start(), found.start() + len(text), " ".join(text.split()), is_top)
    for number, words, is_sure in _numbers(line.text):
        value = int(number) if number.isdecimal() else _ROMAN.index(number)
        line.series[not number.isdecimal(), value - index] = words, is_sure
    return line


def _edge(outline: Outline, lines: list[re.Match[str]], index: int, is_top: bool) -> list[EdgeLine]:
    """The lines at an edge, as far as the first that cannot be furniture."""
    edge = []
    # Dify's extractor adds a page's images under its last line.
    for found in islice((m for m in lines if not m[0].startswith("![")), _DEPTH):
        if not (line := _edge_line(outline, found, index, is_top)):
            break
        edge.append(line)
    return edge


def _sheet(outline: Outline, start: int, end: int, index: int) -> Sheet:
    text = outline.text
    first = [*islice(_LINE.finditer(text, start, min(start + _EDGE, end)), _DEPTH)]
    tail = start if end - start <= _EDGE else text.find("\n", end - _EDGE, end) + 1 or end
    last = [*_LINE.finditer(text, tail, end)][::-1]
    return Sheet(start, end, _edge(outline, first, index, True), _edge(outline, last, index, False))


def _others(sheets: list[Sheet], index: int) -> list[Sheet]:
    sheet = sheets[index]
    around = sheets[max(index - _AROUND, 0) : index + _AROUND + 1]
    near = (other for other in around if other is not sheet and sheet.end - REACH < other.start)
    return [o for o in near if o.start + MIN_BODY < o.end < sheet.start + REACH]


def _support(line: EdgeLine, series: Series, others: list[Sheet]) -> tuple[int, int]:
    """How many other pages go on with the line's number and have its words, and how many go on
    with it in any words. Both are 0 unless that shows the number to be the page's."""
    words, is_sure = line.series[series]
    found = [
        {other.series[series][0] for other in (*sheet.top, *sheet.bottom) if series in other.series}
        for sheet in others
    ]
    found = [keys for keys in found if keys]
    same = sum(words in keys for keys in found)
    if same and (is_sure or len(found) > 1 or (not words and len(others) < 3)):
        return same, len(found)
    # A footer that names the section differs on each page. So does "4 Pumps" on page 4 after
    # "3 Valves" on page 3, but there no two lines of the series are alike.
    is_proven = sum(map(len, found)) > len(set().union(*found)) or any("" in keys for keys in found)
    return (0, len(found)) if len(found) > 1 and (is_proven or not words) else (0, 0)


def _carriers(
    sheet: Sheet, others: list[Sheet]
) -> Iterator[tuple[tuple[int, ...], EdgeLine, Series]]:
    """The lines that may hold the page's number. The best supported and outermost score highest."""
    for edge in (sheet.top, sheet.bottom):
        for depth, line in enumerate(edge):
            for series, (words, is_sure) in line.series.items():
                same, count = _support(line, series, others)
                is_alike = bool(same or not words)
                # Further in, a few numbers of a table or a calendar may count up by chance.
                is_enough = is_alike and (is_sure or 2 * count > len(others))
                if count and (is_enough or not depth):
                    yield (is_alike, count, -depth), line, series


def _find_number(sheet: Sheet, others: list[Sheet]) -> None:
    if best := max(_carriers(sheet, others), key=itemgetter(0), default=None):
        _, carrier, sheet.series = best
        for line in (*sheet.top, *sheet.bottom):  # On a short page, a line is at both edges.
            line.is_furniture |= line.start == carrier.start


def _may_repeat(line: str) -> bool:
    """An item, a lone word of a sentence and "CHAPTER" above its number are no running lines."""
    is_word = is_label_word(line) or (line.isalpha() and line.islower())
    return any(map(str.isalpha, line)) and not (is_word or _ITEM.match(line))


def _heads_rows(text: str, line: EdgeLine) -> bool:
    """Is a row of figures under the line? A table repeats its header on each page."""
    cells = text[line.end : line.end + _LONGEST].lstrip().partition("\n")[0].split()
    figures = sum(not any(map(str.isalpha, cell)) and cell[-1].isdecimal() for cell in cells)
    return figures > max(1, len(cells) / 2) and len(line.text.split()) >= len(cells)


def _is_repeated(text: str, line: EdgeLine, sheet: Sheet, others: list[Sheet]) -> bool:
    """Is the line at the same edge of other pages, and seldom anywhere else?"""
    others = [other for other in others if other.end - other.start > len(line.text) + MIN_BODY]
    edges = (other.top if line.is_top else other.bottom for other in others)
    holders = [any(each.text == line.text for each in edge) for edge in edges]
    if sum(holders) < (2 if len(others) > 1 else 1) or not _may_repeat(line.text):
        return False
    earlier = holders[: sum(other.end <= sheet.start for other in others)]
    is_title = len(earlier) > 1 and not any(earlier)  # The next pages repeat it.
    if line.is_top and (is_title or _heads_rows(text, line)):
        return False
    low, high = min(others[0].start, sheet.start), max(others[-1].end, sheet.end)
    return text.count(f"\n{line.text}\n", low, high) <= 2 * sum(holders) + 1


def _peel(text: str, sheet: Sheet, others: list[Sheet]) -> None:
    for edge in (sheet.top, sheet.bottom):
        for line in edge:
            if not (line.is_furniture or _is_repeated(text, line, sheet, others)):
                break
            line.is_furniture = True


def sheets_of(outline: Outline, edges: list[Range]) -> list[Sheet]:
    """The pages between `edges`, with their furniture marked and their numbers read."""
    starts, ends = [0, *(end for _, end in edges)], [*(s for s, _ in edges), len(outline.text)]
    sheets = [_sheet(outline, *span, n) for n, span in enumerate(zip(starts, ends, strict=True))]
    around = [_others(sheets, n) if s.top or s.bottom else [] for n, s in enumerate(sheets)]
    for sheet, others in zip(sheets, around, strict=True):
        if others:
            _find_number(sheet, others)
            _peel(outline.text, sheet, others)
    for index, (sheet, others) in enumerate(zip(sheets, around, strict=True)):
        # A chapter's first page often shows no number.
        before = [other.series for other in others if other.series and other.end <= sheet.start]
        after = [other.series for other in others if other.series and other.start >= sheet.end]
        series = sheet.series or (after[0] if after and before[-1:] == after[:1] else None)
        if series and not series[0]:
            sheet.number = max(series[1] + index, 0)
    return sheets
