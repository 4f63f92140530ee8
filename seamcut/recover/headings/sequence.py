"""Choose, of the numbered lines that may be titles, those that follow one another.

A candidate is taken if the best run of its family that begins with it outweighs the best run that
leaves it out. Runs are looked for among the next few candidates only.
"""

from __future__ import annotations

from collections import defaultdict
from itertools import pairwise
from operator import sub

from seamcut.recover.headings.candidates import Candidate
from seamcut.recover.headings.nesting import State
from seamcut.recover.wording import Lines
from seamcut.scan.heading_numbers import (
    CHAPTER,
    DECIMAL,
    FIRST_LETTER,
    WORDED,
    Number,
    missing_between,
)

REACH = 30_000  # How far ahead a run is sought.
PARENT_REACH = 10_000  # How far from "3" its "3.1" may be.
AHEAD = 12
_UNBROKEN = 4  # So many numbers in a row need no weighing.
_TIE = 1e-6  # Of two equal runs, the later is taken.

# What it costs a run to begin, to pass over a number, and to go on from any other number.
_START, _SKIP, _JUMP, _NEVER = 1.3, 0.45, 2.4, 1000.0
_ANEW = 0.4  # To count from 1 again, under another family's title.
_BLANK = 400  # The most whitespace and furniture between two lines.
_FULL_BODY = 300  # A list's item seldom has this much text before the next.


def _is_first(number: Number) -> bool:
    return all(part in (0, 1, FIRST_LETTER) for part in number)


def _is_inside(inner: Candidate, outer: Candidate) -> bool:
    if inner.family != outer.family:
        return True
    return (
        len(inner.number) > len(outer.number) and inner.number[: len(outer.number)] == outer.number
    )


def _with_bodies(found: list[Candidate], lines: Lines) -> list[Candidate]:
    """Drop the titles that have no text, as in a list or a contents page without page numbers."""
    kept, is_empty = found[-1:], False
    for later, this in pairwise(reversed(found)):
        is_near = not this.is_run_in and later.start - this.end < _BLANK
        if not (is_near and lines.outline.first_visible(this.end, later.start) == later.start):
            is_empty = False
        elif (later.family, later.number) == (this.family, this.number):
            continue  # A header stands right above the title that it names.
        elif _is_inside(later, this):  # It has text if that has, or if that may be a list.
            is_empty &= not later.may_be_item
        else:
            is_empty = True
            if this.may_be_item and later.may_be_item and later.number == (this.number[0] + 1,):
                later.weight -= 2  # What follows a list's last item is not the item's.
        if not is_empty:
            kept.append(this)
    return kept[::-1]


def _parent(flat: list[Candidate], child: Candidate) -> Candidate | None:
    """Return the likeliest title numbered 3 between the last subsection and "3.1"."""
    parents = [
        this
        for this, later in zip(flat, [*flat[1:], child], strict=True)
        if this.number == child.number[:1] and child.start - this.start < PARENT_REACH
        # An item that the list's next item follows is none.
        if not (later.style == this.style and later.number == (this.number[0] + 1,))
    ]
    return max(parents[::-1], key=lambda c: c.weight + 0.3 * c.is_doubtful, default=None)


def _confirm(found: list[Candidate]) -> None:
    flat: list[Candidate] = []
    for candidate in found:
        if len(candidate.number) == 1 and not candidate.is_run_in:
            flat.append(candidate)
        elif candidate.family == DECIMAL and candidate.number[1:] == (1,) and flat:
            if parent := _parent(flat[-4 * AHEAD :], candidate):
                parent.weight, parent.is_confirmed = parent.weight + 2, True
            flat = []


def by_family(found: list[Candidate], lines: Lines) -> dict[str, list[Candidate]]:
    """Group the candidates that have text of their own, and weigh them by their neighbours."""
    found = _with_bodies(found, lines)
    _confirm(found)
    for earlier, later in pairwise(found):
        later.follows_other = earlier.family != later.family and not earlier.is_run_in
    families = defaultdict(list)
    for candidate in found:
        if candidate.is_sure or not candidate.is_doubtful:
            families[candidate.family].append(candidate)
    ends = [*(candidate.start for candidate in found[1:]), len(lines.text)]
    for candidate, end in zip(found, ends, strict=False):
        if candidate.may_be_item and not candidate.is_run_in:
            candidate.weight += 0.5 * min(end - candidate.end, _FULL_BODY) / _FULL_BODY
    return families


def _cost(number: Number, style: str | None, later: Candidate, is_closed: bool) -> float:
    """Return the cost of going on from `number`. `style` is that of the run's top-level titles, and
    `is_closed` says that a title of another family may have ended it."""
    missing = missing_between(number, later.number)
    counts_anew = missing is None and later.number == (1,) and len(number) == 1  # "1" after "7".
    if counts_anew and is_closed:
        return _ANEW
    if not later.may_be_item:
        return _JUMP if missing is None else min(_SKIP * missing, _JUMP)
    if missing is None:
        return _JUMP if counts_anew else _NEVER
    is_unlike = style is not None and style.rstrip("C") != later.style.rstrip("C")
    if len(number) > 1 and (is_unlike or missing > 1):
        return _NEVER
    return 2 * _SKIP * missing + 2 * is_unlike + 0.6 * (style not in (None, later.style))


def _first_cost(state: State, later: Candidate) -> float:
    """Return the cost of going on to a candidate from the titles that have been taken."""
    is_first = _is_first(later.number)
    last = state.last.get(later.family)
    if later.family == DECIMAL and len(later.number) > 1:
        # "3.1" goes on from "Chapter 3" too.
        parents = (o.number for o in state.open if o.family != DECIMAL and o.number)
        if any(later.number == (*number, 1) for number in parents):
            return 0
    is_flat = later.family == DECIMAL and later.may_be_item
    is_next_item = state.item and later.number == (state.item + 1,)
    if is_flat and (is_next_item or state.hangs_on_chapter()):
        return _NEVER
    if later.family == CHAPTER and any(o[:2] == (DECIMAL, later.number) for o in state.open):
        return _NEVER  # A header may call "2 Pumps" "Chapter 2".
    if last is None:
        return (
            _START
            if is_first
            else min(_cost((), None, later, False) + _START, _JUMP + 9 * later.may_be_item)
        )
    if is_first and not state.is_open(later.family):  # Each chapter counts its sections anew.
        return _START if later.may_be_item else _ANEW
    return _cost(last, state.styles.get(later.family), later, is_closed=False)


def _costs_from(run: list[Candidate], index: int) -> list[float]:
    """Return the cost of going from one candidate to each after it, and cache it."""
    this = run[index]
    style = this.style if len(this.number) == 1 and this.family not in WORDED else None
    for later in run[index + 1 + len(this.costs) :]:
        this.costs.append(_cost(this.number, style, later, later.follows_other))
    return this.costs


def goes_on(state: State, later: Candidate) -> bool:
    """Say whether a candidate is next in line after the titles that have been taken."""
    return later.weight > 0 and _first_cost(state, later) <= _SKIP


def is_taken(state: State, family: list[Candidate], index: int) -> bool:
    candidate = family[index]
    entry = _first_cost(state, candidate)
    run = [c for c in family[index : index + AHEAD] if c.start - candidate.start < REACH]
    if entry >= sum(c.weight for c in run if c.weight > 0):
        return False
    steps = (missing_between(a.number, b.number) for a, b in pairwise(run[:_UNBROKEN]))
    if not entry and candidate.weight > 0 and len(run) >= _UNBROKEN and set(steps) == {0}:
        return True
    best: list[float] = []  # Of the runs that begin with each candidate after the one in hand.
    for at in reversed(range(len(run))):
        gain = max(map(sub, best, _costs_from(run, at)), default=0)
        best.insert(0, run[at].weight + max(gain, 0))
    lead = best[0] - entry - _TIE
    rivals = zip(best[1:], run[1:], strict=True)
    return lead > 0 and all(
        gain < lead or gain - _first_cost(state, c) < lead for gain, c in rivals
    )
