"""Nest the headings: by level, and by number where they are all on one level."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Container
from itertools import pairwise

from seamcut.chunk import path_segment
from seamcut.scan.heading_numbers import MAY_BE_NUMBERED, heading_number, holds
from seamcut.scan.outline import Heading, Outline, Section, block_split_by
from seamcut.scan.titles import plain_title
from seamcut.text import lazy_pattern, tidy_title

# Among the headings, these levels mark the edges of a side box. Its headings head nothing outside.
PAGE_FOOTER, BEFORE_BOX, AFTER_BOX = -2, -1, 0  # A page's footer is a box under no heading.
_BELOW_ALL = 99  # The level of a section that no other can be part of.
_NOTHING_TO_SEE = lazy_pattern(r"\n*(?:(?:<!--[^<>]*-->|<a (?:id|name)=[^<>]*></a>)\s*)+")
_MAX_ABOVE_HEADING = 500


def _numbered_sibling(section: Section | None, level: int) -> Section | None:
    """Return the latest numbered section of this level that could hold a new heading of it."""
    while section and section.level > level:
        section = section.parent
    if not section or section.level < level:
        return None
    return section if section.number else section.last_numbered


def _numbered_parent(earlier: Section | None, level: int, title: str) -> Section | None:
    while earlier and earlier.level == level:
        if holds(earlier.number, title):
            return earlier
        earlier = earlier.parent
    return None


def _numbers_next(earlier: Section, level: int, text: str, end: int, start: int) -> bool:
    """Say whether `earlier` is a bare number, as "1", right above the heading at `start`."""
    is_next = earlier.level == level and start - end < 8 and text[max(end, 0) : start].isspace()
    found = heading_number(earlier.title) if is_next else None
    return bool(found and found[2])


def _resumed(section: Section | None, at: int) -> Section:
    """Return a section with no heading, in which `section` goes on from `at`."""
    titles, path, depth = (section.titles, section.path, section.depth) if section else ([], "", 1)
    return Section(at, at, _BELOW_ALL, depth, "", "", titles, path, section)


def _take_in_marks(outline: Outline, sections: list[Section]) -> None:
    """Start a section at the page mark just above its heading, unless that ends a block. Comments
    above the first heading join it too, or they would be a chunk of nothing."""
    text, pages, offset = outline.text, outline.pages, outline.resume.offset
    first = sections[0]
    is_near = outline.is_start and offset < first.start < _MAX_ABOVE_HEADING
    if is_near and _NOTHING_TO_SEE.fullmatch(text, offset, first.start):
        first.start = text.index("<", offset)
    for section in sections if len(pages) > 1 else ():
        index = bisect_right(pages, section.start, key=lambda page: page.start) - 1
        mark, top = pages[index - 1].end, pages[index].start
        if index and mark >= offset and section.start - top < 8:
            is_alone = text[mark - 1 : mark] in ("", "\n") and text[mark] > " "
            is_in_block = block_split_by(outline.blocks, outline.block_starts, mark)
            if is_alone and not is_in_block and text[top : section.start].isspace():
                section.start = mark


def link_sections(
    outline: Outline, headings: list[Heading], max_level: int, inferred: Container[int]
) -> list[Section]:
    """Return a section for each heading down to `max_level`, with its parent and its path."""
    text, facts, resume = outline.text, outline.facts, outline.resume
    sections: list[Section] = []
    section = resume.section
    has_numbers, last_end = section is not None, resume.heading_end
    outside: list[Section | None] = []  # What was open before each box that is open now.
    has_boxes = False
    for start, end, level, source in headings:
        if level <= AFTER_BOX:
            if level == BEFORE_BOX:
                outside.append(section)
            elif (before := outside.pop() if level == AFTER_BOX else None) is not section:
                section = before
                sections.append(_resumed(section, start))
                has_boxes = True
            continue
        if level > max_level or start < resume.offset:
            continue
        title = tidy_title(source) if facts.is_plain else plain_title(source)
        parent = earlier = section
        while parent and parent.level >= level:
            parent = parent.parent
        number = title if MAY_BE_NUMBERED.match(title) and heading_number(title) else ""
        # "Article 5.1" may be the sibling of "Article 5", and inference has given it its level.
        if number and (start not in inferred or title[0].isdecimal()):
            parent = _numbered_parent(_numbered_sibling(earlier, level), level, title) or parent
            has_numbers = True
        elif earlier and earlier.number and _numbers_next(earlier, level, text, last_end, start):
            parent, number = earlier.parent, earlier.title
        last_end = end

        if parent:
            titles, path = parent.titles, parent.path
            depth = level if level > parent.depth else parent.depth + 1
        else:
            titles, path, depth = [], "", level
        if title:
            titles, path = [*titles, title], path + path_segment(title)
        section = Section(start, end, level, depth, source, title, titles, path, parent, number)
        if start in inferred:
            section.is_inferred = True
        if has_numbers and not number:
            section.last_numbered = _numbered_sibling(earlier, level)
        sections.append(section)
    if has_boxes:  # A section does not go on if another heading, or the end, follows the box.
        pairs = pairwise([*sections, _resumed(None, len(text))])
        sections = [each for each, following in pairs if each.start < following.start]
    if sections and facts.is_like_markdown:
        _take_in_marks(outline, sections)
    return sections
