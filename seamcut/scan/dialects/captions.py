"""Tie each caption to the table, image or listing beside it."""

from __future__ import annotations

import re
from bisect import bisect_right
from typing import NamedTuple

from seamcut.scan import roles
from seamcut.scan.blocks import FENCE, HTML
from seamcut.scan.dialect import Dialect, Mark
from seamcut.scan.dialects.html_tables import html_blocks
from seamcut.scan.dialects.page_marks import PAGE_MARK
from seamcut.scan.outline import Block, BlockKind, Outline
from seamcut.scan.roles import Start
from seamcut.scan.titles import plain_title
from seamcut.text import lazy_pattern, line_end, tidy_title

CAPTION_ABOVE = BlockKind("caption_above", role=roles.CAPTION_ABOVE)
CAPTION_BELOW = BlockKind("caption_below", role=roles.CAPTION_BELOW | roles.TABLE)

MAX_CAPTION = 1500
_NEARBY = 200  # The most whitespace between a caption and what it describes.

_TABLE_WORDS = (
    r"Tab(?:le(?:au)?|elle|el?a|la|\.)|TABLE|Cuadro|Exhibit|Listing|Табл(?:ица|\.)|Листинг"
    "|表|표|جدول|तालिका"
)
_FIGURE_WORDS = (
    r"Fig(?:ur[ea]|\.)?|FIG(?:URE|\.)|Abb(?:ildung|\.)|Chart|Diagram|Image|Photo"
    r"|Рис(?:унок|\.)|Схема|图|圖|図|그림|الشكل|شكل|चित्र"
)
_PREFIX = r"(?:\*\*?|_|<(?:/?span|div|center|p|b)\b[^<>\n]*>){0,3}(?:Supplementary |附|续|<)?"
_INDENT = " {0,8}"  # As in a list item.
_NUMBER = r"\s?(?:№ ?)?(?:[\d:一二三四五六七八九十]|[A-Z]\W|[A-Z][0-9IVX])"

_IMAGE_START = r"(?:<span [^<>\n]*></span>)?(?:\[?!\[|<img |<!-- image -->)"
_ITALIC = r"(?:\*[^*\s][^*\n]*\*|_[^_\s][^\n]*_)[ \t]*$"

# A line that may be a caption, or an image with an italic line under it.
_NUMBERED = rf"{_PREFIX}(?:{_TABLE_WORDS}|{_FIGURE_WORDS}){_NUMBER}"
_CANDIDATE = rf"{_NUMBERED}|<figcaption|!\[[^\n]*\n\n?{_ITALIC}"
_NOTE = r"[*_]*(?:Notes?|Sources?|Примечание|Источник|注|(?:资料|数据)来源)[*_]*[.:：]"
_INITIALS = "*_<!S附续" + "".join(
    re.findall(r"(?:^|\|)([^a-z\\])", f"{_TABLE_WORDS}|{_FIGURE_WORDS}")
)

# "Table 3 shows" begins a sentence about the table, and is no caption.
_LABEL = lazy_pattern(
    rf"{_INDENT}{_PREFIX}(?:({_TABLE_WORDS})|{_FIGURE_WORDS})(?={_NUMBER})"
    r"(?!\s?[0-9]+(?:[.-][0-9]+)*(?: [a-zа-я]| ?(?:所示|显示|给出|列出|展示|中|是|に|は)))"
    rf"[^\n]{{1,{MAX_CAPTION}}}$|<figcaption[^\n]{{1,{MAX_CAPTION}}}$",
    re.M,
)
_UNDER_IMAGE = lazy_pattern(rf"!\[[^\n]*\n\n?({_ITALIC})", re.M)
_MORE_LINES = lazy_pattern(r"(?:\n(?![ \t]*(?:$|[-*+=|<#!>$`~]))[^\n]{1,200}$){0,8}", re.M)
_IMAGE = lazy_pattern(_INDENT + _IMAGE_START)
_UNSEEN = lazy_pattern(rf"(?:\s|{PAGE_MARK})*", re.M)
_CAPTION_TAG = lazy_pattern(r"<(?:fig)?caption[^<>]*>(.{1,1500}?)</(?:fig)?caption>", re.I | re.S)


def is_caption(line: str) -> bool:
    return bool(_LABEL.match(line))


class _Target(NamedTuple):
    start: int
    end: int
    is_image: bool
    is_table: bool = False


def _target(outline: Outline, at: int) -> _Target | None:
    """Return the table, listing or image that holds the character `at`."""
    text, block = outline.text, outline.block_holding(at)
    if block and (block.kind is FENCE or block.kind.content_type == "table"):
        return _Target(block.start, block.end, False, block.kind is not FENCE)
    start = text.rfind("\n", 0, max(at, 0)) + 1
    if 0 <= at < len(text) and _IMAGE.match(text, start):
        return _Target(start, line_end(text, at), True)
    return None


def _next_visible(text: str, at: int) -> int:
    return _UNSEEN.match(text, at, at + _NEARBY).end()  # type: ignore[union-attr]


def _extent(outline: Outline, start: int) -> tuple[int, int, bool] | None:
    """Return the start and end of the caption at a line, and whether it names an image."""
    text = outline.text
    block = outline.block_holding(start)
    if not block and (italic := _UNDER_IMAGE.match(text, start)):
        start = italic.start(1)
        is_free = not (outline.block_holding(start) or _LABEL.match(text, start))
        return (start, start + len(italic[1].rstrip()), True) if is_free else None
    label = _LABEL.match(text, start)
    if not label:
        return None
    if block:
        is_whole = block.kind is HTML and block.start == start and block.end <= label.end()
        return (start, block.end, not label[1]) if is_whole else None
    end = _MORE_LINES.match(text, label.end()).end()  # type: ignore[union-attr]
    index = bisect_right(outline.block_starts, start)
    end = min([end, *outline.block_starts[index : index + 1]])
    return start, start + len(text[start:end].rstrip()), not label[1]


def _caption(outline: Outline, start: int, end: int, names_image: bool) -> Block | None:
    text = outline.text
    lead = text[max(start - _NEARBY, 0) : start]
    above = _target(outline, start - 1 - (len(lead) - len(lead.rstrip())))
    below = _target(outline, _next_visible(text, end))
    if above and any(a <= above.start < b for a, b, _ in outline.captions[-1:]):
        above = None
    if above and below:
        if above.is_image != below.is_image:
            above = above if above.is_image == names_image else None
        # Images are labelled from below, and tables from above unless the next one is not.
        elif not (above.is_image or _LABEL.match(text, _next_visible(text, below.end))):
            above = None
    target = above or below
    # A converter may have dropped the picture that the caption is of.
    if not target or (target.is_table and names_image and "<figcaption" not in text[start:end]):
        return None
    label = (tidy_title if outline.facts.is_plain else plain_title)(text[start:end])
    outline.captions.append((min(start, target.start), max(end, target.end), label))
    return Block(start, end, CAPTION_BELOW if above else CAPTION_ABOVE)


def _attach(outline: Outline, marked: list[int]) -> None:
    """Make a block of each marked line that is a caption, and record the captions in HTML."""
    text = outline.text
    found: list[Block] = []
    for start in marked:
        extent = _extent(outline, start) if text[start : start + 1] in f" {_INITIALS}" else None
        is_new = extent and (not found or found[-1].end <= extent[0])
        if extent and is_new and (block := _caption(outline, *extent)):
            found.append(block)
    taken = {block.start for block in found}
    for block in html_blocks(outline):
        if block.start not in taken:
            head = min(block.end, block.start + 2 * MAX_CAPTION)
            if tag := _CAPTION_TAG.search(text, block.start, head):
                outline.captions.append((block.start, block.end, plain_title(tag[1].strip())))
    outline.captions.sort()
    if found:
        by_start = {block.start: block for block in (*outline.blocks, *found)}
        outline.set_blocks([by_start[start] for start in sorted(by_start)])


DIALECT = Dialect(
    example="Fares follow.\n\nTable 1: Fares\n\n| Ticket | Price |\n|---|---|\n| Adult | 4 |",
    marks=(Mark(_INITIALS, _CANDIDATE), Mark(" ", f"{_INDENT}(?=[{_INITIALS}]){_NUMBERED}")),
    finish=_attach,
    starts=(Start("<![", _IMAGE_START, roles.IMAGE), Start("*_NSПИ注资数", _NOTE, roles.NOTE)),
    reach=2 * (MAX_CAPTION + 1600),  # A caption, its further lines, and the next caption.
)
