"""Read a line of bare text as a title, as a sentence, or as the first part of either."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import chain

from seamcut.recover.contents import Contents
from seamcut.scan.blocks import HTML, INDENTED_CODE
from seamcut.scan.outline import Outline
from seamcut.scan.stops import is_question_mark, is_stop
from seamcut.text import Range, lazy_pattern, line_end, trim_end

MAX_LINE = 220  # No line of a title is longer.
_MAX_WRAPS = 2
_NEAR = 600  # How far a line's neighbour is sought, past blank lines and furniture.
FULL_LINE = 50  # A line this wide may have been wrapped.

_WIDE = lazy_pattern("[\u1100-\u11ff\u3000-\u9fff\uac00-\ud7af\uff00-\uff60]")
_OPENS_TITLE = lazy_pattern(r"""[*_"'“„«‘(（【《「¿]{0,3}(?:\d{1,4}[-A-Z]?|\d{4} )?[^\W\d_]""")
_NO_TITLE = lazy_pattern(
    r"[|=<{}$\\\0-\x08\x0e-\x1f]|\t.*\t|。.|[；;]|https?://|\S {4,}\S| [\d.,%]+ [\d.,%]+$"
)
_CLOSERS = "*_\"'”’»«」』)） "
_GOES_ON = lazy_pattern(
    r"(?:[,，、&/(]|\w-|\b(?i:and|or|of|the|for|to|in|on|with|und|der|des|für|de|et|y|и|в|на|по|для|о))$"
)
_IN_WORD = lazy_pattern(r"(?<=[^\W\d_]{2})- ?\n(?=[a-zа-я])|(?<=[ぁ-鿿]{6}) ?\n(?=[ぁ-鿿])")
_ITEM = lazy_pattern(r"[-*+•●▪–(（\d#$>]|[a-zа-я][.)] ")


def width(line: str) -> int:
    """Return a line's columns, of which a Chinese, Japanese or Korean character takes two."""
    return len(line) if line.isascii() else len(line) + len(_WIDE.findall(line))


def unwrapped(title: str) -> str:
    """Return a title without the line ends that lie inside its words."""
    return _IN_WORD.sub("", title) if "\n" in title else title


def ends_sentence(line: str) -> bool:
    """Say whether a line ends in a stop or a semicolon. A question may be a title."""
    last = line.rstrip(_CLOSERS)[-1:]
    return bool(last) and (last in ";；" or (is_stop(last) and not is_question_mark(last)))


def is_finished(line: str) -> bool:
    return ends_sentence(line) or line.rstrip("*_").endswith((":", "："))


def is_cut_off(line: str) -> bool:
    """Say whether a full line stops in mid-sentence, so that the next goes on with it."""
    return (
        width(line[-MAX_LINE:]) >= FULL_LINE
        and (line[-1].islower() or line[-1] in ",，、")
        and " " in line
    )


def is_title(words: str, may_be_a_name: bool = False) -> bool:
    """Say whether words could be a title's first line. A program's name may be in lower case."""
    opener = _OPENS_TITLE.match(words)
    if len(words) > MAX_LINE or _NO_TITLE.search(words) or not (opener or may_be_a_name):
        return False
    if not opener or opener[0][-1].islower():
        is_name = len(words.split()) <= 4 and not (ends_sentence(words) or words[-1] in ",)")
        return may_be_a_name and is_name and sum(map(str.isalpha, words)) > len(words) / 2
    return 2 * sum(map(str.isalpha, words)) > len(words.replace(" ", ""))


class LinePattern:
    """A pattern for the start of a line. Searching for line ends is many times quicker than `^`."""

    def __init__(self, pattern: str) -> None:
        self.first = lazy_pattern(pattern, re.M)
        self._after_line_end = lazy_pattern(rf"\n(?={pattern})", re.M)

    def lines(self, text: str) -> Iterator[re.Match[str]]:
        later = (end.end() for end in self._after_line_end.finditer(text))
        starts = chain([int(text.startswith("\ufeff"))], later)
        return filter(None, (self.first.match(text, start) for start in starts))


class Lines:
    """The lines that a reader sees, each from its first visible character to its last."""

    def __init__(self, outline: Outline, passed_over: list[Range]) -> None:
        if passed_over:
            outline = outline.copy()
            outline.hide(passed_over)
        self.outline = outline
        self.text = outline.text
        self._page_starts = [page.start for page in outline.pages[1:]]

    def end_of(self, at: int) -> int:
        return trim_end(self.text, at, line_end(self.text, at))

    def is_free(self, start: int) -> bool:
        """Say whether the line at `start` is seen and in no block. A PDF's HTML is only text."""
        outline = self.outline
        if outline.first_visible(start, len(self.text)) >= line_end(self.text, start):
            return False
        block = outline.block_holding(start)
        if block and block.kind is INDENTED_CODE:  # A centred title.
            is_pdf = outline.facts.is_typeset
            return is_pdf and block.start == start and block.end == self.end_of(start)
        return not block or (block.kind is HTML and outline.facts.is_typeset)

    def below(self, end: int) -> Range | None:
        """Return the line after the one that ends at `end`, if it is free."""
        stop = min(end + _NEAR, len(self.text))
        start = self.outline.first_visible(end, stop)
        return (start, self.end_of(start)) if start < stop and self.is_free(start) else None

    def above(self, start: int) -> Range | None:
        """Return the line before the one at `start`, or as much of its end as is near."""
        hidden, floor = self.outline.hidden, max(start - _NEAR, int(self.text[:1] == "\ufeff"))
        while (end := trim_end(self.text, floor, start)) > floor:
            index = bisect_right(hidden, end - 1)
            if not index % 2:
                return max(self.text.rfind("\n", floor, end) + 1, floor), end
            start = max(hidden[index - 1], floor)
        return None

    def measure(self, at: int) -> int:
        """Return how wide the lines from `at` on are set. Unwrapped text has no such bound."""
        widths = sorted(map(width, self.text[at : at + _NEAR].split("\n")))
        return widths[-2] if len(widths) > 3 else 2 * MAX_LINE

    def opens_page(self, start: int) -> bool:
        index = bisect_right(self._page_starts, start)
        top = self._page_starts[index - 1] if index else -_NEAR
        return start - top < _NEAR and self.outline.first_visible(top, start) == start

    def next_page(self, at: int) -> int:
        """Return where the page after the one at `at` starts, or else the end of the text."""
        index = bisect_right(self._page_starts, at)
        return self._page_starts[index] if index < len(self._page_starts) else len(self.text)

    def closes_page(self, end: int) -> bool:
        """Say whether the line that ends at `end` is the last of its page."""
        index = bisect_right(self._page_starts, end)
        foot = self.outline.pages[index].end if index < len(self._page_starts) else end + _NEAR
        return foot - end < _NEAR and self.outline.first_visible(end, foot) == foot


def _is_headline(line: str) -> bool:
    """Say whether a line's longer words and its last one all begin with a capital."""
    words = [word.lstrip("(") for word in line.split()[1:]]
    return len(words) > 3 and all(
        word[:1].isupper() for word in (*(w for w in words if len(w) > 4), words[-1])
    )


def _goes_on(lines: Lines, line: str, below: Range) -> bool:
    """Say whether the line at `below` goes on with the title or sentence in `line`."""
    more = lines.text[below[0] : min(below[1], below[0] + MAX_LINE + 1)]
    if _GOES_ON.search(line, len(line) - 5) and width(line) > 20:
        return True
    if (
        width(line) < FULL_LINE - 15
        or _ITEM.match(more)
        or is_stop(line[-1])
        or ends_sentence(line)
    ):
        return False
    is_full = width(line) >= max(FULL_LINE, 0.8 * lines.measure(below[0] - len(line)))
    if is_full and not (line.isupper() or _is_headline(line)):
        return True
    if width(line) >= FULL_LINE - 5 and more[0].islower():
        # "gpgv verifies signatures ..." under a title that names it is the body.
        return width(more) < width(line) + 15
    if _WIDE.match(more) and width(line) >= FULL_LINE + 10:
        return True
    is_short = width(more) < width(line) and not is_finished(more)
    if line.isupper():
        return (
            is_short
            and lines.outline.facts.is_typeset
            and more.isupper()
            and not more[-1].isdecimal()
        )
    is_short &= lines.outline.facts.is_typeset
    return is_short and width(line) >= FULL_LINE and (more.endswith("?") or width(more) < 30)


def listed_title(lines: Lines, contents: Contents, label: int, start: int, end: int) -> int | None:
    """Return the end of the title that begins with the line `start..end`, if the contents page has
    it. Its label begins at `label`."""
    text, ends = lines.text, [end]
    if not contents or end - start > MAX_LINE:
        return None
    is_worded = not text[label:start].lstrip()[:1].isdecimal()
    may_wrap = is_worded or contents.has_longer(text[label:end])
    while may_wrap and len(ends) <= _MAX_WRAPS and (below := lines.below(ends[-1])):
        if text.count("\n", ends[-1], below[0]) > 1 or below[1] - below[0] > MAX_LINE:
            break
        ends.append(below[1])
    listed = (
        at
        for at in reversed(ends)
        if text[label:at] in contents or (is_worded and contents.labels(text[start:at]))
    )
    return next(listed, None)


def wrapped_title(lines: Lines, label: int, start: int, end: int) -> int | None:
    """Return the end of a title by the look of its lines, or None if they are a sentence."""
    text = lines.text
    line = text[label:end].rpartition("\n")[2]
    for wraps in range(_MAX_WRAPS + 1):
        below = lines.below(end)
        if not (below and text.count("\n", end, below[0]) == 1 and _goes_on(lines, line, below)):
            break
        if wraps == _MAX_WRAPS or below[1] - below[0] > MAX_LINE:
            return None
        line, end = text[slice(*below)], below[1]
    title = text[start:end].rstrip("*_") or "*"
    if title.endswith((",", "，", "、", ";", "；", "。")) or _GOES_ON.search(title[-12:]):
        return None
    if is_finished(title) and not title.isupper():
        # "1. Общие положения." is a title, and "1.2 The tenant shall pay the rent." a clause.
        is_clause = len(title.split()) > 4 or width(title) > 40 or title.endswith("：")
        return None if is_clause else end
    is_brief = width(title) <= 180 and len(title.split()) <= (12 if "," in title else 16)
    return end if is_brief or is_question_mark(title[-1]) or title.isupper() else None
