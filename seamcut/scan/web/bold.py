"""Guess the headings of a page that has no tags for them, from its paragraphs in bold."""

from __future__ import annotations

import re
from collections import Counter
from dataclasses import dataclass

from seamcut.scan.formats.sight import LINE, PARAGRAPH, Sight
from seamcut.scan.outline import Heading, Outline
from seamcut.scan.titles import literal
from seamcut.scan.web.kinds import BOX
from seamcut.scan.web.seen_tags import DATA_TABLE
from seamcut.scan.web.tokens import Attributes
from seamcut.text import lazy_pattern

_LEVEL = 2  # Below a page's only `<h1>`.
_MIN_SECTIONS, _MIN_BODY, _MAX_TITLE, _MAX_REPEATS, _MAX_OPEN = 2, 120, 120, 2, 64
_SUBHEADING = lazy_pattern(r"<[hH][2-6][\s>]")
_ANY_BOLD = lazy_pattern(r"<(?:[bB]|strong|STRONG)[\s>]|bold|BOLD|(?:weight|WEIGHT): ?[6-9]00")
_WEIGHT = lazy_pattern(r"font(?:-weight\s*:\s*|\s*:[^;]{0,40}?\b(?=bold))(\w+)", re.I)
_CLASS_RULE = lazy_pattern(r"\.([\w-]{1,60})\s*\{([^{}]{0,600})\}")
_HEAVY = ("bold", "bolder", "600", "700", "800", "900")
_NO_TITLES = {"ul", "ol", "pre", "h1", "button", "label", "form", BOX, DATA_TABLE}
_EMPTY = {"br", "hr", "img", "input", "meta", "link", "col", "wbr"}
# A sentence, a lead-in, a field with its figure, a caption or a notice.
_NO_TITLE = lazy_pattern(
    r"[!,;:！，；：、]$|^(?!(?:\w+ )?\d).*[.。]$|[:：]\s*\W?\d|^[(\[“\"]|[$€£¥]\s?\d"
    r"|^(?:fig(?:ure|\.)|table|note|warning|caution|tip|[图圖表])\s*(?:\d|:|$)",
    re.I,
)


def may_have_bold_headings(text: str) -> bool:
    return not _SUBHEADING.search(text) and bool(_ANY_BOLD.search(text))


@dataclass(slots=True)
class _Paragraph:
    start: int
    first_edge: int
    is_bold: bool = True  # All of it is, and it is one line where a heading may stand.
    title: str = ""
    size: int = 0


class BoldSight(Sight):
    """Also notes each paragraph. It must be told of every tag."""

    def __init__(self, outline: Outline, start: int) -> None:
        super().__init__(outline, start)
        self._paragraphs: list[_Paragraph] = []
        # Each open element's name, whether it is bold, and whether it can hold no heading.
        self._open = [("", False, False)]
        rules = _CLASS_RULE.findall(self.text) if "{" in self.text else ()
        self._styles = {name: rule for name, rule in rules if _WEIGHT.search(rule)}

    def tag(self, name: str, values: Attributes) -> None:
        opened = self._open
        if name[:1] == "/" or name == opened[-1][0] == "p":  # One paragraph ends another.
            names = (name.lstrip("/"), DATA_TABLE) if name == "/table" else (name.lstrip("/"),)
            found = (at for at in range(len(opened) - 1, 0, -1) if opened[at][0] in names)
            del opened[next(found, len(opened)) :]
        is_element = name[:1].isalpha() or name in _NO_TITLES
        if is_element and name not in _EMPTY and len(opened) < _MAX_OPEN:
            _, is_bold, is_barred = opened[-1]
            is_bold |= name in ("b", "strong")
            if values:
                styles = [self._styles.get(each, "") for each in values.get("class", "").split()]
                if weights := _WEIGHT.findall(";".join([*styles, values.get("style", "")])):
                    is_bold = weights[-1].lower() in _HEAVY
            opened.append((name, is_bold, is_barred or name in _NO_TITLES or "href" in values))

    def go_on(self, start: int, end: int) -> int:
        found, separator, first_edge = self._paragraphs, self.separator, len(self._edges)
        is_new = separator == PARAGRAPH or not found
        if is_new and found and found[-1].is_bold:
            found[-1].title = self.seen(found[-1].start, found[-1].first_edge).strip()
        opening = super().go_on(start, end)
        if is_new:
            found.append(_Paragraph(opening, first_edge))
        _, is_bold, is_barred = self._open[-1]
        found[-1].is_bold &= is_bold and not is_barred and (is_new or separator != LINE)
        found[-1].size += end - start
        return opening

    def headings(self) -> list[Heading]:
        """Return the short bold paragraphs, if several of them head some text."""
        paragraphs = self._paragraphs
        counts = Counter(each.title for each in paragraphs)
        found: list[Heading] = []
        bodies = [0]  # The size of what comes before the first, and after each.
        for at, each in enumerate(paragraphs):
            title = each.title
            is_short = len(title) <= _MAX_TITLE and any(map(str.isalpha, title))
            if is_short and counts[title] <= _MAX_REPEATS and not _NO_TITLE.search(title):
                end = each.start + len(self.text[each.start : paragraphs[at + 1].start].rstrip())
                found.append((each.start, end, _LEVEL, literal(title)))
                bodies.append(0)
            elif not each.is_bold:
                bodies[-1] += each.size
        sections = sum(size >= _MIN_BODY for size in bodies[1:])
        is_regular = 3 * sections >= len(found) and 2 * bodies[0] < sum(bodies)
        return found if sections >= _MIN_SECTIONS and is_regular else []
