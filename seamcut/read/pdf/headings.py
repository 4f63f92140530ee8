"""Choose the headings from the best source: tags, then bookmarks, then type."""

from __future__ import annotations

import math
from collections import Counter

from seamcut.read.pdf import front
from seamcut.read.pdf.marked import bookmarked, tagged
from seamcut.read.pdf.model import Block, Paragraph, Style, Table
from seamcut.read.pdf.tags import Bookmark
from seamcut.read.pdf.titles import by_type, is_display
from seamcut.scan.dialects.captions import is_caption
from seamcut.text import lazy_pattern

_LONGEST = 250
_FEW = 3
_SPARSE = 8000  # A marked section of this many characters may have headings that are not marked.
_WORD = lazy_pattern(r"[^\W\d_]{2}|[\u3040-\u9fff]")


def _may_head(block: Paragraph) -> bool:
    text = block.text
    is_short = len(text) <= _LONGEST and "\f" not in text
    return (
        is_short
        and not (block.is_code or block.is_aside or is_caption(text))
        and bool(_WORD.search(text))
    )


def _add_guesses(
    blocks: list[Block], marked: dict[Paragraph, int], titles: list[Paragraph]
) -> None:
    """Flag the titles that are headings too, since marks may be few: those in the style of marked
    headings or larger than all of them, and any in a marked section that is very long."""
    styles = Counter(block.style for block in marked)
    others = Counter(block.style for block in titles if block not in marked)
    largest = max((style.size for style, n in styles.items() if n >= _FEW), default=math.inf)
    sizes: Counter[Paragraph | None] = Counter()
    section_of: dict[Block, Paragraph | None] = {}
    section = None
    for block in blocks:
        if isinstance(block, Paragraph):
            section_of[block] = section = block if block in marked else section
            sizes[section] += len(block.text)
    for block in titles:
        is_alike = styles[block.style] > others[block.style] or block.style.size > largest
        is_needed = len(marked) < _FEW or sizes[section_of[block]] > _SPARSE
        block.is_guessed = block not in marked and (is_alike or is_needed)


def choose_headings(blocks: list[Block], bookmarks: list[Bookmark], body: Style) -> None:
    """Give each marked heading its level, and flag each guessed one. Of an unmarked cover only the
    largest line is one, and it heads only what comes before the first section."""
    if not (flow := [block for block in blocks if isinstance(block, Table) or not block.is_aside]):
        return
    paragraphs = [block for block in flow if isinstance(block, Paragraph) and _may_head(block)]
    tags, marks = tagged(paragraphs, body), bookmarked(paragraphs, bookmarks, body)
    # Tags outrank bookmarks, unless they mark far fewer headings.
    marked = tags if len(tags) >= 0.6 * len(marks) else marks
    for block, level in marked.items():
        block.level = level
    cover = set(front.cover(flow))
    titles = by_type(flow, set(paragraphs).difference(cover, front.contents(flow)), body)
    _add_guesses(flow, marked, titles)
    shown = [block for block in paragraphs if block in cover and is_display(block, body)]
    if shown and len(titles) + len(marked) >= _FEW and cover.isdisjoint(marked):
        title = max(shown, key=lambda block: block.style.size)
        title.is_guessed = title.is_on_cover = True
