"""Find a document's cover and its contents pages, whose lines are no headings."""

from __future__ import annotations

from itertools import groupby

from seamcut.read.pdf.grid import is_figure
from seamcut.read.pdf.lines import BULLETS
from seamcut.read.pdf.model import Block, Paragraph
from seamcut.recover.wording import ends_sentence
from seamcut.text import lazy_pattern

SHORT = 3  # A document of so few pages has no cover.
_COVER = 900  # A cover has fewer characters and no sentence, or is mostly centred.
_FRONT = 8  # A contents page is among so many first pages, or the first tenth.
_ENTRIES = 5  # It has so many lines that end in a page's number.
_ENTRY = lazy_pattern(r".{3}[ .…]\d{1,3}$")


def _lines(block: Block) -> list[str]:
    """Return a paragraph's text, or the rows of a table that has one column of figures at most."""
    if isinstance(block, Paragraph):
        return [block.text]
    has_figures = sum(map(is_figure, block.rows[-1][1:])) > 1
    return [" ".join(row).strip() + "." * has_figures for row in block.rows]


def _is_text(block: Paragraph) -> bool:
    return not block.is_centred and (block.text[0] in BULLETS or ends_sentence(block.text))


def cover(blocks: list[Block]) -> list[Block]:
    first = [block for block in blocks if block.page == 1 and blocks[-1].page > SHORT]
    size = sum(len(line) for block in first for line in _lines(block))
    centred = sum(isinstance(block, Paragraph) and block.is_centred for block in first)
    has_text = any(_is_text(block) for block in first if isinstance(block, Paragraph))
    return first if (size < _COVER and not has_text) or 5 * centred > 2 * len(first) else []


def contents(blocks: list[Block]) -> list[Block]:
    """Return the blocks of each contents page, down to its last entry."""
    found: list[Block] = []
    for page, group in groupby(blocks, lambda block: block.page):
        if page > max(_FRONT, blocks[-1].page / 10):
            break
        own = [*group]
        lines = [(at, line) for at, block in enumerate(own, 1) for line in _lines(block)]
        entries = [at for at, line in lines if _ENTRY.search(line[-12:])]
        if len(entries) >= max(_ENTRIES, 0.45 * len(lines)):
            found += own[: entries[-1]]
    return found
