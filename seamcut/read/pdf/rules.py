"""Join a page's rules, and find the grids that they make."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import pairwise

from seamcut.read.pdf.model import Box, Rule

_SLACK = 3.0  # Rules that are this near are one, or meet.
_MAX_CELLS = 20_000


def _joined(pieces: Iterable[Rule]) -> list[Rule]:
    levels: list[list[Rule]] = []
    for piece in sorted(pieces):
        if levels and piece.at - levels[-1][0].at <= _SLACK:
            levels[-1].append(piece)
        else:
            levels.append([piece])
    rules: list[Rule] = []
    for level in levels:
        spans = sorted([piece[1:] for piece in level])
        start, end = spans[0]
        for first, last in spans:
            if first > end + _SLACK:
                rules.append(Rule(level[0].at, start, end))
                start = first
            end = max(end, last)
        rules.append(Rule(level[0].at, start, end))
    return rules


def horizontal(boxes: list[Box]) -> list[Rule]:
    return _joined([Rule((top + bottom) / 2, left, right) for left, top, right, bottom in boxes])


def _places(rules: list[Rule], crossing: list[Rule]) -> list[float]:
    """Return where the rules stand, and where those across them end if that is further out."""
    places = sorted({rule.at for rule in rules})
    start, end = min(rule.start for rule in crossing), max(rule.end for rule in crossing)
    return [start] * (start < places[0] - 8) + places + [end] * (end > places[-1] + 8)


class Grid:
    """Rules that meet. Its sides may be open."""

    def __init__(self, across: list[Rule], down: list[Rule]) -> None:
        self.xs, self.ys = _places(down, across), _places(across, down)
        self.across, self.down = across, down

    @property
    def size(self) -> int:
        return (len(self.xs) - 1) * (len(self.ys) - 1)

    def walls(self) -> set[tuple[int, int]]:
        """Return the row and column of each place that has a rule on its left."""
        return {(row, column) for column, row in _sides(self.down, self.xs, self.ys)}

    def ceilings(self) -> set[tuple[int, int]]:
        """Return the row and column of each place that has a rule above it."""
        return set(_sides(self.across, self.ys, self.xs))


def _sides(rules: list[Rule], own: list[float], other: list[float]) -> Iterator[tuple[int, int]]:
    middles = [(a + b) / 2 for a, b in pairwise(other)]
    for at, start, end in rules:
        index = bisect_left(own, at)
        for step in range(bisect_left(middles, start), bisect_right(middles, end)):
            yield index, step


def grids(across: list[Rule], down_boxes: list[Box]) -> list[Grid]:
    """Return the grids of several cells, the smallest first."""
    down = _joined(
        [Rule((left + right) / 2, top, bottom) for left, top, right, bottom in down_boxes]
    )
    ys = [rule.at for rule in across]
    groups: dict[Rule, tuple[list[Rule], list[Rule]]] = {}  # By each of its horizontal rules.
    for rule in down:
        near = across[bisect_left(ys, rule.start - _SLACK) : bisect_right(ys, rule.end + _SLACK)]
        met = [other for other in near if other.start - _SLACK <= rule.at <= other.end + _SLACK]
        own = max(
            (groups.get(other, ([], [])) for other in met),
            key=lambda g: len(g[0]),
            default=([], []),
        )
        own[1].append(rule)
        for other in met:
            if (group := groups.get(other, ([other], []))) is not own:
                own[0].extend(group[0])
                own[1].extend(group[1])
                groups.update(dict.fromkeys(group[0], own))
    found = (Grid(*group) for group in {id(group): group for group in groups.values()}.values())
    return sorted(
        (grid for grid in found if len(grid.xs) > 2 and 1 < grid.size <= _MAX_CELLS),
        key=lambda grid: (grid.xs[-1] - grid.xs[0]) * (grid.ys[-1] - grid.ys[0]),
    )
