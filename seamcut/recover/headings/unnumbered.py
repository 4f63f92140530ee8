"""Find the titles that have no number: bold lines, and short lines above a paragraph."""

from __future__ import annotations

from collections.abc import Iterator

from seamcut.recover.contents import ENTRY_END, Contents
from seamcut.recover.headings.candidates import Candidate, is_entry
from seamcut.recover.headings.nesting import CLOSING
from seamcut.recover.wording import (
    LinePattern,
    Lines,
    ends_sentence,
    is_cut_off,
    is_finished,
    is_title,
    width,
)
from seamcut.scan.dialects.captions import is_caption
from seamcut.scan.dialects.topics import ANSWER, QUESTION
from seamcut.scan.facts import HORIZON
from seamcut.scan.heading_numbers import BOLD, DECIMAL, PLAIN, WORDED, dotted, split_label
from seamcut.text import lazy_pattern, skip_whitespace

_SHORT_LINE = LinePattern(
    r"\f? {0,3}((?:[^\W\d_a-zа-я]|\d{4}|[a-z][A-Z])[^\n]{1,90}|(?:\*\*|__)[^\n]{3,110})"
    r"$(?<![.,;。])"
)
_DOTTED = lazy_pattern(r"[0-9.]+")
_BOLD = lazy_pattern(r"(\*\*|__)(?![\s*_])([^*_]+)(?<!\s)\1")
_CLOSING = lazy_pattern(
    r"(?i:references|bibliography|acknowledge?ments?|glossary|index|appendix|appendices"
    r"|literatur(?:verzeichnis)?|références|bibliographie|referencias|bibliografía"
    r"|список литературы|литература|参考文献|参考资料|致谢|索引|謝辞|附则|附則|참고문헌)"
)
# These label the one paragraph under them, and not all that follows.
_ASIDE = lazy_pattern(
    r"(?i:note|tip|hint|warning|caution|danger|important|attention|example|output|source|topics"
    r"|hinweis|achtung|beispiel|примечание|замечание|внимание|важно|совет|пример|注意?|提示|警告|例)"
    rf"\W*\d*\W*$|{QUESTION}|{ANSWER}"
)
_ASIDE_OR_TITLE = lazy_pattern(r"(?i:notes|examples)")
_FIELD = lazy_pattern(
    r"[:：] ?\S*\d|[@%]|,.*,|\d{3}.*\d{3}|_{3}|\.{3}|^\W*\w?\W*\w?\W*$(?<![一-鿿])"
)
_TURN = lazy_pattern(r"[^:：]{1,25}[:：].*[?？]$")  # An interviewer's question.
_BULLETS = "-–•●▪\uf0b7\uf0a7"
_CAPITALISED = r"[^\W\d_a-zа-я][^\W\d_]*\.?"
_NAME = lazy_pattern(
    rf"{_CAPITALISED}(?:[ '’-]{_CAPITALISED}){{1,3}}(?:,? [(–—-].*|, .*)?(?<![A-ZА-Я]{2})"
)
_STEM = lazy_pattern(r"[一-鿿]{2}|\b[^\W\d_]{5}")
_RESUMPTIONS = lazy_pattern(r"[.。!?]\s*\n(?=\S)"), lazy_pattern(r"\n(?=\S)")
LONGEST_SECTION = 12_000  # Some four pages. A title with no number heads no more than this.
_NEAR_EXPIRY = 4000
_MAX_STACKED = 2
_MAX_WORDS = 10
_MAX_LABEL = 3  # A line of more words that ends in a stop or a colon is a sentence.
_PARAGRAPH = 110  # A line this long is a paragraph that was not wrapped.


def _is_paragraph(lines: Lines, start: int, end: int, is_apart: bool) -> bool:
    """Say whether a paragraph begins with a line. It may be wrapped in a PDF's text, or under a
    title that `is_apart`, between blank lines."""
    line = lines.text[start : min(end, start + 400)]
    if line[0].islower() or not line[0].isalpha():
        return False
    is_wrapped = is_apart and width(line) < _PARAGRAPH and lines.text[end + 1 : end + 2].isalpha()
    if lines.outline.facts.is_typeset or is_wrapped:
        return width(line) >= 60 and not ENTRY_END.search(line)
    return width(line) >= _PARAGRAPH and is_finished(lines.text[end - 8 : end])


def _follows_text(lines: Lines, start: int) -> bool:
    """Say whether a paragraph or a table ends above the line, or above a title or two over it. The
    lines of a list follow a colon or one another."""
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


def _plain_weight(lines: Lines, start: int, end: int, title: str, is_odd: bool) -> float | None:
    """Return 1 for a short line between paragraphs, less if other text follows, and None for no
    title. Return 0 in doubt, as for a line that stands like a title but `is_odd` in its words."""
    text, below = lines.text, lines.below(end)
    is_long = len(title.split()) > _MAX_WORDS or width(title) > 70
    if is_long or _TURN.match(title):
        return None
    line = text[below[0] : min(below[1], below[0] + 200)] if below else "|"  # A table may follow.
    is_apart = text.startswith("\n\n", end) and (start < 2 or text.startswith("\n\n", start - 2))
    opens_paragraph = (
        below and _is_paragraph(lines, *below, is_apart) and width(title) < 0.75 * width(line)
    )
    if is_odd or _FIELD.search(title):
        is_alone = is_apart or not lines.outline.facts.is_typeset
        return 0 if opens_paragraph and is_alone and _follows_text(lines, start) else None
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
    """Say whether a bold line stands alone, with no other bold line under it."""
    above, below = lines.above(start), lines.below(end)
    is_alone = not above or above[1] + 1 < start or ends_sentence(lines.text[slice(*above)])
    return is_alone and not (below and _BOLD.fullmatch(lines.text, *below))


def _odd_line(lines: Lines, start: int, end: int, title: str, family: str) -> Candidate | None:
    """Return a doubt if a line is not worded as a title but stands as one, as "Remedies:" may."""
    if is_finished(title) and len(title.split()) > _MAX_LABEL:
        return None
    if family == BOLD:
        is_placed = _is_bold_title(lines, start, end)
    else:
        is_placed = _plain_weight(lines, start, end, title, is_odd=True) is not None
    return Candidate(start, end, family, (), 0, is_run_in=True) if is_placed else None


def _read(lines: Lines, contents: Contents, start: int, end: int, line: str) -> Candidate | None:
    bold = _BOLD.fullmatch(line)
    title = bold[2] if bold else line
    if _ASIDE.match(title) or is_caption(title) or is_entry(lines.text, start, end):
        return None
    has_no_stop = title[-1].isalnum() or title[-1] in "?？)）»”"
    if not (has_no_stop and is_title(title)) or _ASIDE_OR_TITLE.fullmatch(title):
        return _odd_line(lines, start, end, title, BOLD if bold else PLAIN)
    is_listed = title in contents
    if is_listed and (label := split_label(contents.entry(title))[0]) and label.family in WORDED:
        return Candidate(start, end, *label, 2.5, is_listed=True)  # An extractor wrote "PAR T I".
    if _CLOSING.fullmatch(title) or (is_listed and lines.opens_page(start)):
        return Candidate(start, end, CLOSING, (), 1.0, is_listed=is_listed)
    if bold:
        return Candidate(start, end, BOLD, (), 1.0) if _is_bold_title(lines, start, end) else None
    labels = [] if lines.outline.facts.is_typeset else contents.labels(title)
    if len(labels) == 1 and _DOTTED.fullmatch(labels[0]):
        return Candidate(start, end, DECIMAL, dotted(labels[0]), 2.5, is_listed=True)
    if labels or is_listed:
        return Candidate(start, end, PLAIN, (), 1.0, is_listed=True)
    weight = _plain_weight(lines, start, end, title, is_odd=False)
    # A line in doubt is given no title, as a clause is not, but ends the section above it.
    return None if weight is None else Candidate(start, end, PLAIN, (), weight, not weight)


def _titles(lines: Lines, contents: Contents) -> Iterator[Candidate]:
    for match in _SHORT_LINE.lines(lines.text):
        line, start = match[1].rstrip(), match.start() + match[0].startswith("\f")
        end = match.start(1) + len(line)
        is_free = len(line) > 1 and lines.is_free(start)
        if is_free and (found := _read(lines, contents, start, end, line)):
            yield found


def _expiry(lines: Lines, title: Candidate, stop: int) -> Candidate | None:
    """Return the place at which a title that nothing confirms has held long enough, if that is
    before `stop`: the next record's page, or the start of a sentence's line some pages on."""
    text, at = lines.text, title.end + LONGEST_SECTION
    if title.is_listed or title.is_run_in:
        return None
    high = min(at + _NEAR_EXPIRY, stop)
    places = (found.end() for form in _RESUMPTIONS for found in form.finditer(text, at, high))
    if lines.outline.facts.pages_are_records and (page := lines.next_page(title.end)) < at:
        places = (start for start in [skip_whitespace(text, page)] if start < stop)
    end = next((start for start in places if not lines.outline.block_holding(start)), None)
    return None if end is None else Candidate(end, end, title.family, (), 0, is_run_in=True)


def unnumbered(lines: Lines, contents: Contents) -> list[Candidate]:
    """Return the lines that may be titles with no number, and where each would expire."""
    found = [*_titles(lines, contents)]
    following: dict[str, int] = {}
    for title in found[::-1]:
        if expiry := _expiry(lines, title, following.get(title.family, len(lines.text))):
            found.append(expiry)
        following[title.family] = title.start
    return found


def _is_said(title: str, body: str) -> bool:
    body = body.lower()
    return any(stem in body for stem in _STEM.findall(title.lower()))


def are_signatures(lines: Lines, titles: list[Candidate]) -> bool:
    """Say whether the short lines of a document's opening sign the text above them.

    They do if the document ends in one and its first paragraph has none. They may if only a brief
    note follows the last, or if most look like names, unless the text below uses their words.
    """
    text = lines.text
    stops = [*(title.start for title in titles[1:]), min(len(text), HORIZON)]
    parts = [
        (text[t.start : t.end], text[t.end : stop]) for t, stop in zip(titles, stops, strict=True)
    ]
    from statistics import median  # It is slow to load.

    usual = median(len(body) for _, body in parts[:-1])
    # The first line may be the document's title, and so says nothing either way.
    has_lead = titles[not lines.above(titles[0].start)].start >= usual / 2
    if len(text) < HORIZON and has_lead and len(parts[-1][1]) < usual / 3:
        said = sum(_is_said(*part) for part in parts[1:])
        if not lines.below(titles[-1].end) or len(parts) > max(3, 4 * said):
            return True
    names = [
        part
        for title, part in zip(titles, parts, strict=True)
        if _NAME.fullmatch(part[0].strip("*_ ")) and not lines.opens_page(title.start)
    ]
    return 2 * len(names) > len(titles) and not any(_is_said(*name) for name in names)
