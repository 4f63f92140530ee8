"""Tie each caption to the table, image or listing beside it."""

from __future__ import annotations

import re
from bisect import bisect_right

from seamcut.scan.outline import CAPTION_ABOVE, CAPTION_BELOW, FENCE, TABLE_KINDS, Block, Outline
from seamcut.scan.titles import plain_title

MAX_CAPTION = 1500
_NEARBY = 200  # The most whitespace between a caption and what it describes.

_TABLE_WORDS = (
    "Tab(?:le(?:au)?|elle|el?a|la|\\.)|TABLE|Табл(?:ица|\\.)|Listing|Листинг|表|표|جدول|तालिका"
)
_FIGURE_WORDS = (
    "Fig(?:ur[ea]|\\.)?|FIG(?:URE|\\.)|Abb(?:ildung|\\.)|Chart|Exhibit|Diagram|Image|Photo"
    "|Рис(?:унок|\\.)|Схема|图|圖|図|그림|الشكل|شكل|चित्र"
)
CAPTION_WORDS = (
    rf"(?:{_TABLE_WORDS}|{_FIGURE_WORDS})(?= ?(?:[0-9:一二三四五六七八九十]|[A-Z]\W|[A-Z][0-9IVX]))"
)
_DECORATION = r"(?:\*\*?|_|<span [^<>\n]*></span>){0,3}"
CAPTION_AHEAD = f"(?={_DECORATION}{CAPTION_WORDS})"
CAPTION_INITIALS = "*_<" + "".join(re.findall(r"(?:^|\|)([^a-z\\])", f"{_TABLE_WORDS}|{_FIGURE_WORDS}"))
# "Table 3 shows" begins a sentence about the table, and is no caption.
_CAPTION = re.compile(
    rf"{_DECORATION}(?={CAPTION_WORDS})(?:({_TABLE_WORDS})|)"
    r"(?![^\W\d]*\.? ?[0-9]+(?:[.-][0-9]+)*(?: [a-zа-я]| ?(?:所示|显示|给出|展示|中|是|に|は)))"
    rf"[^\n]{{1,{MAX_CAPTION}}}$",
    re.M,
)
_MORE_LINES = re.compile(r"(?:\n(?![ \t]*(?:$|[-*+=|<#!>$`~]))[^\n]{1,200}$){0,8}", re.M)
IMAGE = r"(?:<span [^<>\n]*></span>)?(?:\[?!\[|<img |<!-- image -->)"
_IMAGE = re.compile(rf" {{0,3}}{IMAGE}")


def _target(outline: Outline, at: int, block: Block | None) -> tuple[int, int, bool] | None:
    """The span of what holds the character `at`, and whether that is an image."""
    text = outline.text
    if block and block.start <= at < block.end and block.kind in (*TABLE_KINDS, FENCE):
        return block.start, block.end, False
    if not 0 <= at < len(text):
        return None
    start = text.rfind("\n", 0, at) + 1
    if not _IMAGE.match(text, start):
        return None
    end = text.find("\n", at)
    return start, len(text) if end < 0 else end, True


def _caption(outline: Outline, start: int) -> Block | None:
    text, blocks = outline.text, outline.blocks
    match = _CAPTION.match(text, start)
    if not match:
        return None
    index = bisect_right(blocks, start, key=lambda block: block.start)
    earlier = blocks[index - 1] if index else None
    later = blocks[index] if index < len(blocks) else None
    if earlier and earlier.end > start:
        return None
    end = _MORE_LINES.match(text, match.end()).end()  # type: ignore[union-attr]
    end = start + len(text[start : min(end, later.start) if later else end].rstrip())

    lead, trail = text[max(start - _NEARBY, 0) : start], text[end : end + _NEARBY]
    above = _target(outline, start - 1 - (len(lead) - len(lead.rstrip())), earlier)
    below = _target(outline, end + len(trail) - len(trail.lstrip()), later)
    names_image = not match[1]
    if above and below:
        # Between two of a kind it goes with the later one, unless the earlier has no caption yet
        # and is an image, since those are labelled from below.
        taken = any(span[0] <= above[0] < span[1] for span in outline.captions[-1:])
        prefers_above = above[2] if above[2] == below[2] else above[2] == names_image
        if taken or not prefers_above:
            above = None
    target = above or below
    if not target:
        return None
    label = plain_title(text[start:end])
    outline.captions.append((min(start, target[0]), max(end, target[1]), label))
    return Block(start, end, CAPTION_BELOW if above else CAPTION_ABOVE)


def attach_captions(outline: Outline, candidates: list[int]) -> None:
    """Of the lines that start at `candidates`, make a block of each that is a caption."""
    found: list[Block] = []
    for start in candidates:
        if (not found or found[-1].end <= start) and (block := _caption(outline, start)):
            found.append(block)
    if found:
        outline.blocks = sorted(outline.blocks + found, key=lambda block: block.start)
        outline.captions.sort()
