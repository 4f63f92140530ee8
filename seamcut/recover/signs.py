"""Questions about a whole document: is it bare, and are its blank lines page breaks?"""

from __future__ import annotations

import re
from bisect import bisect_left
from collections import Counter
from itertools import islice, pairwise
from statistics import median

from seamcut.recover.contents import printed_contents
from seamcut.recover.pages.margins import EdgeLine, Sheet
from seamcut.recover.wording import FULL_LINE, width
from seamcut.scan.blocks import FENCE, TABLE
from seamcut.scan.outline import HORIZON, Heading, Outline

_FEW = 2  # A title and one more heading are no structure.
_SPARSE = 4000  # Nor are headings that are this many characters apart.
_PAGE = 700  # A stretch between blank lines that is this long, in several lines, may be a page.
_LINE = 250  # Few of a PDF's lines are longer than this.
_FLOWING = 0.05  # More than this share of page breaks fall inside a sentence, and not just one.
_DIGITS = re.compile(r"[\d ]+")
_FIELD = re.compile(r"[^:：]{1,25}[:：]")
_RUNS_ON = re.compile(r"[^\W\d_]\s*$|[,，、]\s*$")
_NUMBERED_EDGE = re.compile(r"^[-–— ]{0,3}\d{1,4}(?:\s|$)|(?:\s|^)\d{1,4}[-–— 页頁]{0,3}$")


def stands_apart(text: str, heading: Heading) -> bool:
    """Has it a blank line above it? A comment in a listing that lost its fence seldom has."""
    return heading[0] < 2 or text[heading[0] - 2] == "\n"


def _has_fence(outline: Outline) -> bool:
    near = islice(outline.blocks, bisect_left(outline.block_starts, HORIZON))
    return any(block.kind is FENCE and outline.text[block.start] == "`" for block in near)


def has_few_headings(outline: Outline) -> bool:
    text, count = outline.text, 0
    size = min(len(text), HORIZON)
    for heading in outline.headings:
        if heading[0] >= HORIZON:
            break
        count += stands_apart(text, heading) or (heading[2] > 1 and not heading[3][:1].islower())
        if count > _FEW and count * _SPARSE > size:
            return False
    # Whoever writes fences knows Markdown, and means the headings however far apart they are.
    return count <= _FEW or not _has_fence(outline)


def _has_page_number(lines: list[str]) -> bool:
    edges = (line.strip() for line in (*lines[:3], *lines[-3:]))
    return any(len(line) < 100 and _NUMBERED_EDGE.search(line) for line in edges)


def _has_markdown(outline: Outline) -> bool:
    near = outline.blocks[: bisect_left(outline.block_starts, HORIZON)]
    return _has_fence(outline) or any(block.kind is TABLE for block in near)


def gaps_are_pages(opening: str) -> bool:
    """They are if long runs of wrapped lines lie between them, and many of those have a number at
    an edge or stop in mid-sentence. Paragraphs do neither."""
    pieces = [piece for piece in opening.split("\n\n") if piece.strip()]
    if len(pieces) < 2:
        return False
    if sum(size for size in map(len, opening.split("\n")) if size > _LINE) > len(opening) / 6:
        return False
    size = median(map(len, pieces))
    if median(piece.count("\n") for piece in pieces) < 3:
        return False
    numbered = sum(_has_page_number(piece.split("\n")) for piece in pieces)
    if size < _PAGE:
        return len(pieces) > 2 and numbered >= 0.9 * len(pieces) and size >= _PAGE / 4
    run_on = sum(bool(_RUNS_ON.search(piece[-20:])) for piece in pieces[:-1])
    return size > 2 * _PAGE or numbered >= len(pieces) / 2 or run_on >= len(pieces) / 5


def _inner_line(edge: list[EdgeLine], common: set[str]) -> str:
    """Return the outermost line that does not look like furniture."""
    lines = (line.words for line in edge if not line.words.isupper())
    return next((line for line in lines if _DIGITS.sub("", line) not in common), "")


def _runs_on(last: str, first: str) -> bool:
    """Say whether the first line of a page goes on with a sentence of the page before."""
    if not (last and first) or _FIELD.match(first):
        return False
    if first[0].islower() and width(first) >= FULL_LINE:
        return True
    has_no_capital = first[0].isalpha() and first[0] == first[0].lower()
    return has_no_capital and width(last) >= FULL_LINE and bool(_RUNS_ON.search(last[-20:]))


def is_continuous(sheets: list[Sheet], opening: str) -> bool:
    """Say whether the pages hold one text, and not a record each: a contents page lists them, or
    sentences run from one to the next."""
    if printed_contents(opening):
        return True
    pages = [sheet for sheet in sheets if sheet.has_body]
    lines = (line for sheet in pages for line in {*sheet.top, *sheet.bottom})
    shapes = Counter(_DIGITS.sub("", line.words) for line in lines)
    common = {shape for shape, count in shapes.items() if count >= min(3, len(pages))}
    count = sum(
        _runs_on(_inner_line(page.bottom, common), _inner_line(later.top, common))
        for page, later in pairwise(pages)
    )
    return count > max(len(pages) * _FLOWING, len(pages) > 4)


def read_signs(outline: Outline) -> None:
    """Answer both questions in the outline's origin, unless a stream's first round has."""
    origin = outline.origin
    if outline.is_start:
        origin.is_bare = has_few_headings(outline)
        has_marks = bool(outline.pages) and outline.pages[0].start < HORIZON
        may_be_pdf = origin.is_bare and not (origin.format or _has_markdown(outline))
        origin.gaps_are_pages = may_be_pdf and not has_marks and gaps_are_pages(origin.opening)
        has_feeds = has_marks and outline.text[outline.pages[0].start] == "\f"
        origin.is_typeset = origin.gaps_are_pages or (may_be_pdf and has_feeds)
