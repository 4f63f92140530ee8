"""Collect the ranges that markup takes up, and what is seen in their place."""

from __future__ import annotations

from bisect import bisect_left, bisect_right

from seamcut.scan.outline import Outline


class Edits:
    """Ranges may be added in any order, but must not overlap."""

    def __init__(self) -> None:
        self.edges: list[int] = []
        self.stand_ins: dict[int, str] = {}

    def hide(self, start: int, end: int, seen: str = "") -> None:
        if start < end:
            self.edges += start, end
            if seen:
                self.stand_ins[start] = seen

    def applied(self, outline: Outline, more: list[int]) -> Outline:
        """Copy the outline, with these ranges and those between the edges `more` hidden too."""
        edges = sorted(self.edges + more)
        for start in outline.hidden[::2] if self.stand_ins else ():
            self.stand_ins.pop(start, None)
        copy = outline.copy()
        copy.hidden = _union(edges, outline.hidden) if outline.hidden else edges
        copy.stand_ins, copy.memo = self.stand_ins | outline.stand_ins, {}
        return copy


def _union(many: list[int], few: list[int]) -> list[int]:
    """Return the edges of both lists' ranges. Those that overlap become one."""
    edges: list[int] = []
    done = 0
    for start, end in zip(few[::2], few[1::2], strict=True):
        first, last = bisect_right(many, start, done) & ~1, (bisect_left(many, end, done) + 1) & ~1
        edges += many[done:first]
        if first < last:
            start, end = min(start, many[first]), max(end, many[last - 1])
        if edges and start < edges[-1]:
            edges[-1] = max(end, edges[-1])
        else:
            edges += start, end
        done = max(first, last)
    return edges + many[done:]
