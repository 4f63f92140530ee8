"""Nest the headings: by their marks, then by their numbers, then by their type."""

from __future__ import annotations

from seamcut.read.pdf.model import Block, Paragraph, Style
from seamcut.read.pdf.titles import is_in_capitals
from seamcut.scan.heading_numbers import ARTICLE, PART, WORDED, heading_number, holds

_DEEPEST = 6


def _rank(heading: Paragraph) -> tuple[int, bool, bool, bool, bool]:
    style, is_capitals = heading.style, is_in_capitals(heading.text)
    return round(style.size), is_capitals, style.is_bold, heading.is_centred, not style.is_italic


def _by_number(heading: Paragraph, outer: Paragraph) -> bool | None:
    """Say whether their numbers put one heading under another. None means that they are silent."""
    own, other = heading_number(heading.text), heading_number(outer.text)
    if not (own and other):
        return None
    if holds(outer.text, heading.text):
        return True
    is_later = own[0] in WORDED or (len(own[1]) <= len(other[1]) and own[1] > other[1])
    return False if holds(heading.text, outer.text) or (own[0] == other[0] and is_later) else None


def _is_under(heading: Paragraph, outer: Paragraph, body: Style) -> bool:
    """Say whether a heading opens a subsection of an earlier one that is still open."""
    if outer.is_on_cover:
        return False
    if not (heading.is_guessed or outer.is_guessed):
        is_level = heading.level == outer.level  # Some files mark every heading on one level.
        return holds(outer.text, heading.text) if is_level else heading.level > outer.level
    if (answer := _by_number(heading, outer)) is not None:
        return answer
    own, other = heading_number(heading.text), heading_number(outer.text)
    # A filing or a contract sets "Part II" and "Item 7" like its body, above larger titles.
    is_modest, is_outer_modest = (each.style.size < 1.3 * body.size for each in (heading, outer))
    if own and own[0] == PART and is_modest:
        return not (is_outer_modest or other) and outer.page == heading.page
    if other and other[0] in (PART, ARTICLE) and is_outer_modest:
        return other[0] == PART or is_modest
    if own and not other and _rank(heading)[:3] == _rank(outer)[:3]:
        return len(own[1]) > 1
    return _rank(heading) < _rank(outer)


def nest(blocks: list[Block], body: Style, are_slides: bool) -> None:
    """Give each heading its depth as its level. A guessed one ends with the next slide's."""
    stack: list[Paragraph] = []
    depths: dict[Block | None, int] = {}
    for block in blocks:
        if isinstance(block, Paragraph) and (block.level or block.is_guessed):
            if are_slides:
                stack = [each for each in stack if each.page == block.page or not each.is_guessed]
            closed = (at for at, outer in enumerate(stack) if not _is_under(block, outer, body))
            stack[next(closed, _DEEPEST - 1) :] = [block]
            depths[block] = len(stack)
    for block, following in zip(blocks, [*blocks[1:], None], strict=False):
        if isinstance(block, Paragraph) and block in depths:
            # A signature or a motto above the next heading has no text of its own.
            is_empty = depths.get(following, _DEEPEST) < depths[block]
            is_text = is_empty and block.is_guessed and not heading_number(block.text)
            block.level = 0 if is_text else depths[block]
