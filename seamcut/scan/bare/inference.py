"""Walk through a bare document's candidates, and keep those that are its headings."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container
from heapq import merge
from operator import attrgetter, itemgetter

from seamcut.scan.bare import numbers, sequence
from seamcut.scan.bare.candidates import Candidate, Reader
from seamcut.scan.bare.contents import Contents
from seamcut.scan.bare.nesting import CLOSING, State, Step
from seamcut.scan.bare.numbers import BOLD, DECIMAL, PLAIN, UNNUMBERED, WORDED
from seamcut.scan.bare.unnumbered import unnumbered
from seamcut.scan.bare.wording import Lines, unwrapped
from seamcut.scan.outline import HORIZON, Heading, Outline

_LIST_FORMS = frozenset([DECIMAL, numbers.ROMAN, numbers.LETTER, numbers.HAN, numbers.BRACKETED])
_SHARE = 0.2  # Titles in a list's form, or with no number, must span this much of the document.

Taken = list[tuple[Candidate, Step]]


class Inference:
    def __init__(self, outline: Outline) -> None:
        self.outline = outline
        lines, contents = Lines(outline), Contents(outline.origin.opening)
        found = Reader(lines, contents).candidates()
        starts = {candidate.start for candidate in found if not candidate.is_doubtful}
        others = [c for c in unnumbered(lines, contents) if c.start not in starts]
        found = sorted(found + [c for c in others if c.number], key=attrgetter("start"))
        self.families = sequence.by_family(found, lines)
        numbered = [(c, n) for family in self.families.values() for n, c in enumerate(family)]
        plain = [(candidate, 0) for candidate in others if not candidate.number]
        self.candidates = sorted(numbered + plain, key=lambda pair: pair[0].start)

    def _is_taken(
        self, state: State, title: Candidate, index: int, allowed: Container[str]
    ) -> bool:
        if title.family == CLOSING:
            return bool(state.open) or title.is_listed
        if title.family in UNNUMBERED:
            return title.family in allowed or title.is_listed
        if title.may_be_item and title.family not in allowed:
            return False
        return sequence.is_taken(state, self.families[title.family], index)

    def _step(self, state: State, title: Candidate) -> Step:
        if title.is_run_in and title.family not in WORDED:
            state, level = state.after_clause(title)
            return Step(title.start, title.start, level, "", False, state)
        state, level = state.after(title)
        source = unwrapped(self.outline.text[title.start : title.end].strip())
        source = source.strip("*_") if title.is_run_in else source
        return Step(title.start, title.end, level, source, not title.is_run_in, state)

    def walk(
        self, own: list[Heading], allowed: Container[str], stop: int
    ) -> tuple[list[Step], Taken]:
        """The trail from the origin to `stop`, and each title in it with its step."""
        origin = self.outline.origin
        trail, taken = [*origin.trail], []
        state = trail[-1].state if trail else State()
        done = max(trail[-1].end if trail else 0, origin.offset)
        levels = ((start, None, level) for start, _, level, _ in own)
        titles = ((title.start, title, index) for title, index in self.candidates)
        for start, title, number in merge(levels, titles, key=itemgetter(0)):
            if not done <= start < stop:
                continue
            if title and self._is_taken(state, title, number, allowed):
                trail.append(step := self._step(state, title))
                taken.append((title, step))
                state, done = step.state, title.end
            elif (
                after := state.after_item(title) if title else state.under_own(number)
            ) is not state:
                trail.append(Step(start, start, 0, "", False, state := after))
        return trail, taken

    def scheme(self, own: list[Heading]) -> frozenset[str]:
        """The families that the document's opening shows to be headings, not lists or labels."""
        least = _SHARE * len(self.outline.origin.opening)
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
        starts = [title.start for title in near if title.family == family and title.weight >= 1]
        return len(starts) >= fewest and starts[-1] - starts[0] >= least


def _in_sequence(titles: list[Candidate], least: float) -> set[str]:
    """The families that have a title which is no item, or count up over `least` characters."""
    found = {title.family for title in titles if not title.may_be_item}
    spans: Counter[str] = Counter()
    latest: dict[str, Candidate] = {}
    for title in titles:
        if (earlier := latest.get(title.family)) and title.number > earlier.number:
            spans[title.family] += title.start - earlier.start
        latest[title.family] = title
    return found | {family for family, span in spans.items() if span >= least}
