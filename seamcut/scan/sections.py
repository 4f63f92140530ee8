"""Nest the headings: by level, and by number where a converter has put them all on one level."""

from __future__ import annotations

import re

from seamcut.scan.lines import Heading
from seamcut.scan.outline import Origin, Section
from seamcut.scan.titles import plain_title

_HAN = "[0-9一二三四五六七八九十百零〇]+"
_DOTTED = re.compile(
    r"(?:(?i:chapter|section|part|appendix|глава|раздел|приложение) |§ ?|第 ?)?"
    r"((?:[0-9]{1,3}|[A-Z](?![^\W_]))(?:\.[0-9]{1,3})*)(?:\.?(?: |$)|[:)章、]|\.?(?=[^\x00-\x7f]))"
)
# Numbers that show their depth by their form. Each nests under the forms above it.
_LADDER = (
    rf"第{_HAN}(?:编|篇|部分)",
    rf"第{_HAN}章",
    rf"第{_HAN}[节節]",
    rf"第{_HAN}[条條]",
    r"[一二三四五六七八九十]+、",
    r"[(（][一二三四五六七八九十]+[)）]",
)
_RUNG = re.compile("|".join(f"({form})" for form in _LADDER))
_MAY_BE_NUMBERED = re.compile(f"{_DOTTED.pattern}|{_RUNG.pattern}")
_HAN_DIGITS = "一二三四五六七八九十"


def _dotted(title: str) -> list[str]:
    if match := _DOTTED.match(title):
        return match[1].split(".")
    if title[:1] + title[2:3] == "第章" and title[1] in _HAN_DIGITS:
        return [str(_HAN_DIGITS.index(title[1]) + 1)]
    return []


def _holds(outer: str, inner: str) -> bool:
    """Do the numbers say that the title `inner` is a subsection of `outer`?"""
    above, below = _RUNG.match(outer), _RUNG.match(inner)
    if above and below:
        return (above.lastindex or 0) < (below.lastindex or 0)
    prefix, number = _dotted(outer), _dotted(inner)
    return 0 < len(prefix) < len(number) and number[: len(prefix)] == prefix


def _numbered_parent(earlier: Section | None, level: int, title: str) -> Section | None:
    while earlier and earlier.level == level:
        if _holds(earlier.title, title):
            return earlier
        earlier = earlier.parent
    return None


def link_sections(headings: list[Heading], origin: Origin, max_level: int) -> list[Section]:
    sections = []
    section = origin.section
    for start, end, level, source in headings:
        if level > max_level or start < origin.offset:
            continue
        title = plain_title(source)
        parent, numbered = section, None
        while parent and parent.level >= level:
            if parent.level == level and not numbered:
                numbered = parent if parent.is_numbered else parent.last_numbered
            parent = parent.parent
        is_numbered = bool(_MAY_BE_NUMBERED.match(title))
        if is_numbered:
            parent = _numbered_parent(numbered, level, title) or parent
        titles, path, depth = [], "", level
        if parent:
            titles, path, depth = parent.titles, parent.path, max(level, parent.depth + 1)
        if title:
            titles, path = [*titles, title], f"{path}/{title.replace('/', '∕')}"
        last_numbered = None if is_numbered else numbered
        section = Section(
            start, end, level, depth, title, titles, path, parent, is_numbered, last_numbered
        )
        sections.append(section)
    return sections
