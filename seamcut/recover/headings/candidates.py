"""Find the numbered lines that may be titles, and weigh how much each looks like one."""

from __future__ import annotations

import re
from dataclasses import dataclass, field

from seamcut.recover.contents import ENTRY_END, Contents, plain_runs
from seamcut.recover.wording import (
    MAX_LINE,
    LinePattern,
    Lines,
    ends_sentence,
    is_cut_off,
    is_title,
    listed_title,
    width,
    wrapped_title,
)
from seamcut.scan import heading_numbers as numbers
from seamcut.scan.heading_numbers import DECIMAL, WORDED, Number, label_of
from seamcut.text import lazy_pattern

_LINE_START = LinePattern(
    rf"[ \t\f]{{0,40}}(?![a-zа-я \t\n`|<>#-])(?P<bold>\*\*|__)?(?:{numbers.LABEL})"
)
# What parts a label from its title. Word's text may have nothing but the dot: "5.ПОРЯДОК".
_SEPARATOR = lazy_pattern(r"([.．、:：]?)(?:\*\*|__)?[ \t\xa0\u3000]*(?:[-–—] )?")
_ENDS_IN_NUMBER = lazy_pattern(r"\s\d{1,4} *$")
_ABOVE_ENTRY = lazy_pattern(r" *(?:\n.{1,200})?\n.{1,200} \d{1,3} *$", re.M)  # It may be wrapped.
_BRACKETED_TITLE = lazy_pattern(r"[(（【][^\n()（）【】。]{1,30}[)）】]")
_MORE_NUMBER = lazy_pattern(r"\.[A-Z]\.\d")  # As in "2.P.3".
_NEAR_ENTRY = 300
_RUN_IN = frozenset(
    [numbers.ARTICLE, numbers.SIGN, numbers.SECTION, numbers.HAN, numbers.BRACKETED]
)


@dataclass(slots=True, eq=False)
class Candidate:
    start: int
    end: int  # Of its title, or of its label if that opens a paragraph.
    family: str
    number: Number
    weight: float
    is_run_in: bool = False  # It is a clause's or an article's first words, and no line of its own.
    style: str = ""  # "1." and "1" do not count together.
    is_confirmed: bool = False  # It is numbered 3, and a title numbered 3.1 follows.
    follows_other: bool = False  # The title before it is of another family.
    is_listed: bool = False  # The contents page has it.
    is_doubtful: bool = False  # Like "Hoofdstuk 3" or "A Glossary", it needs one of those two.
    costs: list[float] = field(default_factory=list)  # Of a run's step to each later candidate.

    @property
    def is_sure(self) -> bool:
        return self.is_confirmed or self.is_listed

    @property
    def may_be_item(self) -> bool:
        """Say whether its form could be that of a list's item or a footnote."""
        return len(self.number) == 1 and self.family not in WORDED and not self.is_sure


def is_entry(text: str, start: int, end: int) -> bool:
    """Say whether the words after a label are in a contents page, or right above its first entry.
    A chapter's may have no leader dots, and a part's no page number."""
    if ENTRY_END.search(text, max(end - 60, start), end):
        return True
    has_number = _ENDS_IN_NUMBER.search(text, max(end - 8, start), end)
    if not (has_number or _ABOVE_ENTRY.match(text, end)):
        return False
    low, high = max(start - _NEAR_ENTRY, 0), end + _NEAR_ENTRY
    if has_number and ENTRY_END.search(text, low, high):
        return True
    runs = plain_runs(text, max(low - _NEAR_ENTRY, 0), high + _NEAR_ENTRY)
    return any(end <= last and text.count("\n", end, first) <= 2 for first, last in runs)


class Finder:
    def __init__(self, lines: Lines, contents: Contents) -> None:
        self.text = lines.text
        self.lines = lines
        self.contents = contents

    def candidates(self) -> list[Candidate]:
        found: list[Candidate] = []
        for match in _LINE_START.lines(self.text):
            start = match.start() + (self.text[match.start()] == "\f")
            if (found and start < found[-1].end) or not self.lines.is_free(start):
                continue
            if (label := label_of(match)) and (candidate := self._read(match, start, label)):
                found.append(candidate)
        return found

    def _read(self, match: re.Match[str], start: int, label: numbers.Numbering) -> Candidate | None:
        text, lines = self.text, self.lines
        separator = _SEPARATOR.match(text, match.end())
        assert separator, "it matches nothing too"
        at, end = separator.end(), lines.end_of(match.end())
        found = Candidate(start, end, *label, 1.0, style=separator[1])
        found.is_doubtful = match.lastgroup in ("foreign", "capital")
        words = text[at : min(end, at + MAX_LINE + 1)]
        is_glued = at == match.end() and words and not _BRACKETED_TITLE.match(words)
        # "5.1の規定", "第五条规定的" and "3rd" refer or count, but "1.2概述" is a title.
        if is_glued and not (found.family != numbers.ARTICLE and "一" <= words[0] <= "鿿"):
            return None
        if _MORE_NUMBER.match(text, match.end()) or is_entry(text, match.end(), end):
            return None
        if words.strip("*_ "):
            is_kept = self._take_title(found, at, end) or self._take_clause(found, match.end(), at)
        else:
            is_kept = self._take_next_line(found)
        is_footnote = found.may_be_item and lines.closes_page(found.end)
        if not is_kept or is_footnote:
            return None
        if found.end != end and is_entry(text, match.end(), found.end):
            return None
        self._weigh(found, bool(match["bold"]), words)
        return found

    def _take_title(self, found: Candidate, start: int, end: int) -> bool:
        """Extend a label over the title that begins with `start..end`, if that is one."""
        stop = listed_title(self.lines, self.contents, found.start, start, end)
        found.is_listed = bool(stop)
        is_deep = found.family == DECIMAL and len(found.number) > 1
        if not stop and is_title(self.text[start : min(end, start + MAX_LINE + 1)], is_deep):
            stop = wrapped_title(self.lines, found.start, start, end)
        found.end = stop or found.end
        return bool(stop)

    def _take_next_line(self, found: Candidate) -> bool:
        """Extend a lone label over a title on the next line, and say whether to keep it."""
        label_end, below = found.end, self.lines.below(found.end)
        is_listed = self.text[found.start : label_end] in self.contents
        is_on_page = below and self.text[label_end : below[0]].isspace()
        if below and is_on_page and self._take_title(found, *below):
            words = self.text[below[0] : found.end]
            label = _LINE_START.first.match(words)
            is_labelled = label and (label["word"] or not words.isupper())
            if found.is_listed or not (is_labelled or ends_sentence(words) or words[-1] == ":"):
                found.is_doubtful |= found.family == DECIMAL and len(found.number) == 1
                return True
        found.end, found.is_listed = label_end, is_listed
        return found.family in WORDED and (found.style != "." or self._follows_a_stop(found))

    def _follows_a_stop(self, found: Candidate) -> bool:
        above = self.lines.above(found.start)
        return not (above and is_cut_off(self.text[slice(*above)]))

    def _take_clause(self, found: Candidate, label_end: int, start: int) -> bool:
        """Keep a label that opens a paragraph at `start`, if its family may do that."""
        may_run_in = len(found.number) > 1 if found.family == DECIMAL else found.family in _RUN_IN
        if not may_run_in or self.text[start].islower() or not self._follows_a_stop(found):
            return False
        title = _BRACKETED_TITLE.match(self.text, start)
        found.end, found.is_run_in = title.end() if title else label_end, True
        return True

    def _weigh(self, found: Candidate, is_bold: bool, words: str) -> None:
        if found.is_run_in:
            found.weight = 0.8 if found.family in WORDED else 0.6
            return
        text, lines = self.text, self.lines
        title, above = text[found.start : found.end], lines.above(found.start)
        line_above = text[slice(*above)] if above else ""
        is_caps = words.isupper() and width(words) > 4
        if found.is_doubtful and not found.is_listed:
            found.weight = 0.4 * lines.opens_page(found.start)
            return
        if found.family in WORDED:
            found.weight = 1.6
        elif found.may_be_item:
            found.weight = 0.5 + 0.5 * (is_bold or is_caps)
            found.style += "B" * is_bold + "C" * is_caps
            found.weight -= 2 * (line_above.endswith((":", "：")) and not (is_bold or is_caps))
        found.weight += 1.5 * found.is_listed
        found.weight -= 0.3 * words[:1].islower() + 0.4 * title.endswith((".", "。", ":", "："))
        if above and above[1] + 2 > found.start - 1 and is_cut_off(line_above):
            found.weight -= 0.5 + 0.8 * (found.family in WORDED)
        # A running header may give a title a few lines before the title itself.
        found.weight -= 0.05 * lines.opens_page(found.start)
