"""Walk through a bare document's candidates, and keep those that are its headings."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Container
from heapq import merge
from operator import attrgetter, itemgetter

from seamcut.recover.contents import Contents
from seamcut.recover.headings import sequence
from seamcut.recover.headings.candidates import Candidate, Finder
from seamcut.recover.headings.nesting import CLOSING, State, Step
from seamcut.recover.headings.sequence import goes_on
from seamcut.recover.headings.unnumbered import are_signatures, unnumbered
from seamcut.recover.wording import Lines, unwrapped
from seamcut.scan import heading_numbers as numbers
from seamcut.scan.facts import HORIZON
from seamcut.scan.heading_numbers import BOLD, CHAPTER, DECIMAL, PLAIN, UNNUMBERED, WORDED
from seamcut.scan.outline import Heading, Outline
from seamcut.text import Range

_LIST_FORMS = frozenset([DECIMAL, numbers.ROMAN, numbers.LETTER, numbers.HAN, numbers.BRACKETED])
_SHARE = 0.2  # Titles in a list's form, or with no number, must span this much of the document.
_PLAINLY = 1.2  # A line such as "Article 83 Fines" that weighs more stands as a title does.

Taken = list[tuple[Candidate, Step]]


def _is_header(state: State, lines: Lines, title: Candidate) -> bool:
    """Say whether a line at the top of a page repeats the number of an open title."""
    families = {title.family, DECIMAL} if title.family == CHAPTER else {title.family}
    is_open = any(o.number == title.number and o.family in families for o in state.open)
    return bool(title.number) and is_open and lines.opens_page(title.start)


def _raises_doubt(state: State, line: Candidate) -> bool:
    """Say whether a line that was not taken still looks like a title, and not like an item."""
    if not line.number:
        return line.end > line.start
    if line.may_be_item:
        return line.weight >= 0.7 and state.styles.get(line.family) == line.style
    return line.weight >= 0.8


class Inference:
    def __init__(self, outline: Outline, no_titles: list[Range]) -> None:
        self.outline = outline
        lines = self.lines = Lines(outline, no_titles)
        contents = Contents(outline.facts.contents)
        found = Finder(lines, contents).candidates()
        starts = {candidate.start for candidate in found if not candidate.is_doubtful}
        others = [c for c in unnumbered(lines, contents) if c.start not in starts]
        found = sorted(found + [c for c in others if c.number], key=attrgetter("start"))
        self.families = sequence.by_family(found, lines)
        numbered = [(c, n) for family in self.families.values() for n, c in enumerate(family)]
        plain = [(candidate, 0) for candidate in others if not candidate.number]
        self.candidates = sorted(numbered + plain, key=lambda pair: pair[0].start)
        self.numbered = [candidate for candidate, _ in self.candidates if candidate.number]

    def _is_taken(
        self, state: State, title: Candidate, index: int, allowed: Container[str]
    ) -> bool:
        if title.family == CLOSING:
            return (
                state.is_open(CLOSING) if title.is_run_in else bool(state.open) or title.is_listed
            )
        if title.family in UNNUMBERED:
            return title.family in allowed or title.is_listed
        if title.may_be_item and title.family not in allowed:
            return False
        if sequence.is_taken(state, self.families[title.family], index):
            return True
        # "Article 83" after "Article 7" is a title too, unless "Article 8" is still to come.
        last = state.last.get(title.family)
        is_later = (
            title.family in WORDED and title.weight > _PLAINLY and last and last < title.number
        )
        return bool(is_later) and self._confirmed(state, title) <= state.kept_by(title)

    def _confirmed(self, state: State, line: Candidate) -> int:
        """Count the open titles that go on past a line, as the next in their numbering follows."""
        first = bisect_right(self.numbered, line.start, key=attrgetter("start"))
        near = self.numbered[first : first + sequence.AHEAD]
        later = (c for c in near if c.start - line.start < sequence.REACH)
        ranks = (state.kept_by(c) + state.is_open(c.family) for c in later if goes_on(state, c))
        return max(ranks, default=0)

    def _kept_past(self, state: State, line: Candidate) -> int:
        """Count the open titles that stay open past a line which may be a title.

        A guessed heading ends where doubt begins. It outlasts such a line only if the next in its
        numbering follows, or if the contents page has the heading and not the line.
        """
        kept = state.kept_by(line) if line.number else 0
        if line.family in WORDED and state.is_open(line.family) and line.weight > _PLAINLY:
            return kept
        for depth, entry in enumerate(state.open, 1):
            if (entry.is_listed and not line.is_listed) or (
                entry.family == BOLD and depth > kept == 0
            ):
                kept = max(kept, depth)
        return kept if kept >= len(state.open) else max(kept, self._confirmed(state, line))

    def _step(self, state: State, title: Candidate) -> Step:
        level = 0
        if title.family in UNNUMBERED:
            state, level = state.closed(self._kept_past(state, title))
        if title.is_run_in and title.family not in WORDED:
            state, inner = state.after_clause(title)
            return Step(title.start, title.start, inner or level, "", False, state)
        state, level = state.after(title)
        source = unwrapped(self.outline.text[title.start : title.end].strip())
        source = source.strip("*_") if title.is_run_in else source
        return Step(title.start, title.end, level, source, not title.is_run_in, state)

    def walk(
        self, own: list[Heading], allowed: Container[str], stop: int
    ) -> tuple[list[Step], Taken]:
        """Return the steps up to `stop`, and each title that was taken with its step."""
        resume = self.outline.resume
        trail, taken = [*resume.trail], []
        state = trail[-1].state if trail else State()
        done = max(trail[-1].end if trail else 0, resume.offset)
        levels = ((start, None, level) for start, _, level, _ in own)
        titles = ((title.start, title, index) for title, index in self.candidates)
        for start, title, number in merge(levels, titles, key=itemgetter(0)):
            if not done <= start < stop or (title and _is_header(state, self.lines, title)):
                continue
            if title and self._is_taken(state, title, number, allowed):
                trail.append(step := self._step(state, title))
                taken.append((title, step))
                state, done = step.state, title.end
                continue
            after, level = state.after_item(title) if title else state.under_own(number), 0
            if title and state.open and _raises_doubt(state, title):
                after, level = after.closed(self._kept_past(state, title))
            if after is not state:
                trail.append(Step(start, start, level, "", False, state := after))
        return trail, taken

    def scheme(self, own: list[Heading]) -> frozenset[str]:
        """Return the families that the opening shows to be headings, not lists or labels."""
        least = _SHARE * len(self.outline.facts.opening)
        titles = [title for title, _ in self.walk(own, _LIST_FORMS, HORIZON)[1] if title.number]
        found = _in_sequence(titles, least)
        starts = [title.start for title in titles if title.family in found and not title.is_run_in]
        is_numbered = bool(starts) and starts[-1] - starts[0] >= least
        if self._is_spread(BOLD, 2, least):
            return frozenset({*found, BOLD})
        has_own = sum(heading[0] < HORIZON for heading in own) > 1
        is_plain = not (is_numbered or has_own) and self._is_spread(PLAIN, 3, least)
        return frozenset({*found, PLAIN} if is_plain else found)

    def _is_spread(self, family: str, fewest: int, least: float) -> bool:
        near = (title for title, _ in self.candidates if title.start < HORIZON)
        titles = [title for title in near if title.family == family and title.end > title.start]
        starts = [title.start for title in titles if title.weight >= 1]
        is_spread = len(starts) >= fewest and starts[-1] - starts[0] >= least
        return is_spread and not are_signatures(self.lines, titles)


def _in_sequence(titles: list[Candidate], least: float) -> set[str]:
    """Return the families with a title that is no item, or that count over `least` characters."""
    found = {title.family for title in titles if not title.may_be_item}
    spans: Counter[str] = Counter()
    latest: dict[str, Candidate] = {}
    for title in titles:
        if (earlier := latest.get(title.family)) and title.number > earlier.number:
            spans[title.family] += title.start - earlier.start
        latest[title.family] = title
    return found | {family for family, span in spans.items() if span >= least}
