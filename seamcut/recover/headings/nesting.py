"""Give each inferred title its level, from those that are open above it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from seamcut.recover.headings.candidates import Candidate
from seamcut.scan.heading_numbers import (
    APPENDIX,
    BRACKETED,
    CHAPTER,
    DECIMAL,
    HAN,
    PART,
    UNNUMBERED,
    WORDED,
    Number,
)

_DEEPEST = 6
_KEPT = 8000  # A stream keeps the headings this near to where it goes on.
CLOSING = "closing"  # The family of "References" and the like, which close all that is open.
# What a family's title closes, if it is the first of its family. Most nest as they come.
_INNER = {HAN: UNNUMBERED | {BRACKETED, DECIMAL}, BRACKETED: UNNUMBERED | {DECIMAL}}


class Open(NamedTuple):
    family: str
    number: Number
    level: int
    is_listed: bool  # The contents page has it.


@dataclass(frozen=True, slots=True)
class State:
    open: tuple[Open, ...] = ()
    base: int = 0  # The level of the document's own heading, if that is the latest.
    last: Mapping[str, Number] = field(default_factory=dict)  # Each family's latest number.
    styles: Mapping[str, str] = field(default_factory=dict)  # And that of its top-level titles.
    levels: Mapping[str, int] = field(default_factory=dict)  # And the level of its latest title.
    item: int = 0  # The latest number of a list under the open title.

    def is_open(self, family: str) -> bool:
        return any(entry.family == family for entry in self.open)

    def hangs_on_chapter(self) -> bool:
        """Say whether the open "3.2" is under "Chapter 3", so that a bare "4" is no chapter."""
        first = next((entry for entry in self.open if entry.family == DECIMAL), None)
        return bool(first and self._parent(first.number) is not None and len(first.number) > 1)

    def under_own(self, level: int) -> State:
        """Return the state after one of the document's own headings."""
        return replace(self, open=tuple(o for o in self.open if o.level < level), base=level)

    def after_item(self, item: Candidate) -> State:
        """Return the state after a line that was not taken, and may go on with a list."""
        is_item = item.family == DECIMAL and item.number in ((1,), (self.item + 1,))
        return replace(self, item=item.number[0]) if is_item and self.is_open(DECIMAL) else self

    def closed(self, kept: int) -> tuple[State, int]:
        """Return the state with only `kept` titles open, and the level of the outermost that ends.
        That is 0 if none does."""
        if kept >= len(self.open):
            return self, 0
        level = self.open[kept].level
        return replace(self, open=self.open[:kept], base=level - 1, item=0), level

    def after_clause(self, clause: Candidate) -> tuple[State, int]:
        """Return what `closed` does after a clause, which ends the section of its rank."""
        last = {**self.last, clause.family: clause.number} if clause.number else self.last
        return replace(self, last=last).closed(self.kept_by(clause))

    def _parent(self, number: Number) -> int | None:
        """Return the index of the innermost open title with whose number `number` begins."""
        for index, entry in reversed([*enumerate(self.open)]):
            if 0 < len(entry.number) < len(number) and number[: len(entry.number)] == entry.number:
                return index
        return None

    def kept_by(self, title: Candidate) -> int:
        """Count the open titles that stay open above a new one."""
        families = [entry.family for entry in self.open]
        if CLOSING in families or title.family in (PART, APPENDIX, CLOSING):
            return 0
        if title.family == CHAPTER:
            return int(families[:1] == [PART])
        if title.family == DECIMAL and (parent := self._parent(title.number)) is not None:
            return parent + 1
        if title.family in families:
            index = families.index(title.family)
            # "4.1" after "3.2" closes "Chapter 3", though chapter 4's title was not found.
            is_orphan = title.family == DECIMAL and self.hangs_on_chapter()
            return index - 1 if is_orphan and index else index
        inner = _INNER.get(title.family, UNNUMBERED)
        kept = next((n for n, name in enumerate(families) if name in inner), len(families))
        if title.number[:1] > (1,) and title.family in self.levels and not self.base:
            # It goes on counting, and so goes back to where its family stood.
            return min(kept, sum(o.level < self.levels[title.family] for o in self.open))
        return kept

    def after(self, title: Candidate) -> tuple[State, int]:
        """Return the state after a title, and the title's level."""
        kept = self.kept_by(title)
        if kept < len(self.open):
            level = self.open[kept].level
        else:
            level = max(self.open[-1].level if self.open else 0, self.base) + 1
        last, styles = self.last, self.styles
        if title.number:
            last = {**last, title.family: title.number}
        if len(title.number) == 1 and title.family not in WORDED:
            styles = {**styles, title.family: title.style}
        level = min(level, _DEEPEST)
        opened = Open(title.family, title.number, level, title.is_listed)
        levels = {**self.levels, title.family: level}
        return State((*self.open[:kept], opened), 0, last, styles, levels), level


class Step(NamedTuple):
    """A line that changed the state. It is a heading if it has a level."""

    start: int
    end: int
    level: int
    source: str
    is_block: bool
    state: State


def carried(trail: list[Step], until: int, shift: int) -> tuple[Step, ...]:
    """Return the steps that a stream needs to go on at `until`, in offsets less `shift`."""
    done = [step for step in trail if step.start < until]
    near = [step for step in done if step.start >= max(until - _KEPT, shift)]
    moved = tuple(step._replace(start=step.start - shift, end=step.end - shift) for step in near)
    return moved or tuple(Step(0, 0, 0, "", False, step.state) for step in done[-1:])
