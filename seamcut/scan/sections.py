"""Nest the headings: by level, and by number where they are all on one level."""

from __future__ import annotations

from seamcut.chunk import path_segment
from seamcut.scan.lines import Heading
from seamcut.scan.numbering import MAY_BE_NUMBERED, holds, is_numbered
from seamcut.scan.outline import Origin, Section
from seamcut.scan.titles import plain_title


def _numbered_sibling(section: Section | None, level: int) -> Section | None:
    """The latest numbered section of this level that a new heading of it could belong to."""
    while section and section.level > level:
        section = section.parent
    if not section or section.level < level:
        return None
    return section if section.is_numbered else section.last_numbered


def _numbered_parent(earlier: Section | None, level: int, title: str) -> Section | None:
    while earlier and earlier.level == level:
        if holds(earlier.title, title):
            return earlier
        earlier = earlier.parent
    return None


def link_sections(headings: list[Heading], origin: Origin, max_level: int) -> list[Section]:
    sections = []
    section = origin.section
    has_numbers = section is not None
    for start, end, level, source in headings:
        if level > max_level or start < origin.offset:
            continue
        title = plain_title(source)
        parent = earlier = section
        while parent and parent.level >= level:
            parent = parent.parent
        numbered = MAY_BE_NUMBERED.match(title) is not None and is_numbered(title)
        if numbered:
            parent = _numbered_parent(_numbered_sibling(earlier, level), level, title) or parent
            has_numbers = True

        if parent:
            titles, path = parent.titles, parent.path
            depth = level if level > parent.depth else parent.depth + 1
        else:
            titles, path, depth = [], "", level
        if title:
            titles, path = [*titles, title], path + path_segment(title)
        section = Section(start, end, level, depth, title, titles, path, parent, numbered)
        if has_numbers and not numbered:
            section.last_numbered = _numbered_sibling(earlier, level)
        sections.append(section)
    return sections
