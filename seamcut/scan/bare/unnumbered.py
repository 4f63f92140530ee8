"""Find the titles that have no number: bold lines, and short lines above a paragraph."""

from __future__ import annotations

import re
from collections.abc import Iterator

from seamcut.scan.bare.candidates import Candidate
from seamcut.scan.bare.contents import ENTRY_END, Contents
from seamcut.scan.bare.nesting import CLOSING
from seamcut.scan.bare.numbers import BOLD, DECIMAL, PLAIN, dotted
from seamcut.scan.bare.wording import (
    LinePattern,
    Lines,
    ends_sentence,
    is_cut_off,
    is_finished,
    is_title,
    width,
)
from seamcut.scan.dialects.captions import is_caption
from seamcut.scan.dialects.labels import ANSWER, QUESTION

_SHORT_LINE = LinePattern(
    r"\f? {0,3}([^\W\d_a-zа-я][^\n]{1,90}|(?:\*\*|__)[^\n]{3,110})$(?<![.,:;。])"
)
_DOTTED = re.compile(r"[0-9.]+")
_BOLD = re.compile(r"(\*\*|__)(?![\s*_])([^*_]+)(?<!\s)\1")
_CLOSING = re.compile(
    r"(?i:references|bibliography|acknowledge?ments?|glossary|index|appendix|appendices"
    r"|literatur(?:verzeichnis)?|références|bibliographie|referencias|bibliografía"
    r"|список литературы|литература|参考文献|参考资料|致谢|索引|謝辞|附则|附則|참고문헌)"
)
# These label the one paragraph under them, and not all that follows.
_ASIDE = re.compile(
    r"(?i:notes?|tip|hint|warning|caution|danger|important|attention|examples?|output|source|topics"
    r"|hinweis|achtung|beispiel|примечание|замечание|внимание|важно|совет|пример|注意?|提示|警告|例)"
    rf"\W*\d*\W*$|{QUESTION}|{ANSWER}"
)
_FIELD = re.compile(r"[:：] ?\S*\d|[@%]|,.*,|\d{3}.*\d{3}|_{3}|\.{3}|^\W*\w?\W*\w?\W*$(?<![一-鿿])")
_TURN = re.compile(r"[^:：]{1,25}[:：].*[?？]$")  # An interviewer's question.
_BULLETS = "-–•●▪\uf0b7\uf0a7"
_MAX_STACKED = 2
_MAX_WORDS = 10
_PARAGRAPH = 110  # A line this long is a paragraph that was not wrapped.


def _is_paragraph(lines: Lines, start: int, end: int) -> bool:
    """Does a paragraph begin with this line? In a PDF's text, its first line is full."""
    line = lines.text[start : min(end, start + 400)]
    if line[0].islower() or not line[0].isalpha():
        return False
    if lines.outline.origin.gaps_are_pages:
        return width(line) >= 60 and not ENTRY_END.search(line)
    return width(line) >= _PARAGRAPH and is_finished(lines.text[end - 8 : end])


def _follows_text(lines: Lines, start: int) -> bool:
    """Does a paragraph or a table end above the line, or above a title or two over it? The lines
    of a list follow a colon or one another."""
    text = lines.text
    for _ in range(_MAX_STACKED + 1):
        above = lines.above(start)
        if not above or lines.outline.block_holding(above[1] - 1):
            return True
        line = text[slice(*above)]
        if line.endswith((":", "：", ";", "；")) or is_cut_off(line):
            return False
        if ends_sentence(line) or line.endswith(("?", "？")):
            return True
        if line[0] in _BULLETS or (lines.opens_page(start) and width(line) < 50):
            return True
        if not (line.isupper() or line[0] in "(（"):
            return False
        start = above[0]
    return False


def _plain_weight(lines: Lines, start: int, end: int, title: str) -> float | None:
    """1 for a short line between two paragraphs, and less if other text follows. 0 if it is in
    doubt, and None if it is no title."""
    text, below = lines.text, lines.below(end)
    is_long = len(title.split()) > _MAX_WORDS or width(title) > 70
    if is_long or _FIELD.search(title) or _TURN.match(title):
        return None
    line = text[below[0] : min(below[1], below[0] + 200)] if below else "|"  # A table may follow.
    opens_paragraph = below and _is_paragraph(lines, *below) and width(title) < 0.75 * width(line)
    if not _follows_text(lines, start):
        above = lines.above(start)
        is_item = above and (width(text[slice(*above)]) < 70 and text[above[1] - 1].isalpha())
        return 0 if opens_paragraph and not is_item else None
    if opens_paragraph:
        return 1
    if line[0].islower():
        return None
    is_text = below and is_finished(text[max(below[0], below[1] - 8) : below[1]])
    return 0.5 if is_text or line[0] in f"{_BULLETS}|(" or title.isupper() else 0


def _is_bold_title(lines: Lines, start: int, end: int) -> bool:
    """It stands alone, and has text under it."""
    above, below = lines.above(start), lines.below(end)
    is_alone = not above or above[1] + 1 < start or ends_sentence(lines.text[slice(*above)])
    return is_alone and not (below and _BOLD.fullmatch(lines.text, *below))


def _may_be_title(title: str) -> bool:
    has_no_stop = title[-1].isalnum() or title[-1] in "?？)）»”"
    is_other = _ASIDE.match(title) or is_caption(title) or ENTRY_END.search(title)
    return has_no_stop and is_title(title) and not is_other


def _read(lines: Lines, contents: Contents, start: int, end: int, line: str) -> Candidate | None:
    bold = _BOLD.fullmatch(line)
    title = bold[2] if bold else line
    if not _may_be_title(title):
        return None
    is_listed = title in contents
    if _CLOSING.fullmatch(title) or (is_listed and lines.opens_page(start)):
        return Candidate(start, end, CLOSING, (), 1.0, is_listed=is_listed)
    if bold:
        return Candidate(start, end, BOLD, (), 1.0) if _is_bold_title(lines, start, end) else None
    labels = [] if lines.outline.origin.gaps_are_pages else contents.labels(title)
    if len(labels) == 1 and _DOTTED.fullmatch(labels[0]):
        return Candidate(start, end, DECIMAL, dotted(labels[0]), 2.5, is_listed=True)
    if labels or is_listed:
        return Candidate(start, end, PLAIN, (), 1.0, is_listed=True)
    weight = _plain_weight(lines, start, end, title)
    # A line in doubt is given no title, as a clause is not, but ends the section above it.
    return None if weight is None else Candidate(start, end, PLAIN, (), weight, not weight)


def unnumbered(lines: Lines, contents: Contents) -> Iterator[Candidate]:
    for match in _SHORT_LINE.lines(lines.text):
        line, start = match[1].rstrip(), match.start() + match[0].startswith("\f")
        end = match.start(1) + len(line)
        is_free = len(line) > 1 and lines.is_free(start)
        if is_free and (found := _read(lines, contents, start, end, line)):
            yield found
