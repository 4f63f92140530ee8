"""Link definitions, and the brackets that refer to them. `matrix[i][j]` refers to none."""

from __future__ import annotations

import re
from bisect import bisect_left

from seamcut.scan.facts import HORIZON
from seamcut.scan.markup.finding import REACH
from seamcut.scan.outline import Outline


def _key(label: str) -> str:
    return " ".join(label.lower().split())


class References:
    """A label counts if it is defined near its use, or in the document's first stretch."""

    def __init__(self) -> None:
        self._defined: dict[str, list[int]] = {}
        # A label, and the edges of the two ranges that go if it is defined.
        self.uses: list[tuple[str, int, int, int, int]] = []
        self.shortcuts: list[re.Match[str]] = []  # "[label]", with no other markup in it.

    def define(self, label: str, at: int) -> None:
        self._defined.setdefault(_key(label), []).append(at)

    def resolved(self, outline: Outline) -> list[int]:
        """Return the edges of the brackets and labels that refer to a definition."""
        edges: list[int] = []
        facts = outline.facts
        if outline.is_start and self._defined:
            facts.link_labels = frozenset(
                key for key, at in self._defined.items() if at[0] < HORIZON
            )
        labels = facts.link_labels
        if not (labels or self._defined):
            return edges
        for label, start, first, last, end in self.uses:
            if (key := _key(label)) in labels or self._is_near(key, start):
                edges += start, first, last, end
        for match in self.shortcuts:
            label, (start, end) = match["shortcut"], match.span()
            if (
                label.lower() in labels
                or (key := _key(label)) in labels
                or self._is_near(key, start)
            ):
                edges += start, start + 1, end - 1, end
        return edges

    def _is_near(self, key: str, at: int) -> bool:
        if not (places := self._defined.get(key)):
            return False
        return bisect_left(places, at - REACH) < bisect_left(places, at + REACH)
