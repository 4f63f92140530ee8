"""Part a page into regions, in the order in which they are read."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from itertools import chain, pairwise
from operator import ne

from seamcut.read.pdf.lines import Span, bands, by_base, by_order, strips_of
from seamcut.read.pdf.model import Item, Run

Strip = list[Item]

# All in sizes of the body's type:
_GUTTER = 0.7
_NARROWEST = 8  # A column of prose.
_BREAK = 2.5  # A gap across all columns that ends them.
_MAX_DEPTH = 4
_MAX_BANDS = 60


def _zone(strips: list[Strip], start: int, size: float) -> tuple[int, list[Span]]:
    """Return the end of the strips that share a gutter with the one at `start`, and their bands.

    A gap ends them, unless what lies below it was drawn before what lies above.
    """
    covered = bands([], strips[start], _GUTTER * size)
    end, latest, is_apart = start + 1, max(map(by_order, strips[start])), False
    while 1 < len(covered) < _MAX_BANDS and end < len(strips):
        strip = strips[end]
        gap = strip[0].top - max([item.bottom for item in strips[end - 1]])
        if min(map(by_order, strip)) < latest:
            is_apart = True
        elif gap > _BREAK * size or (
            is_apart and gap > size and any(item.left < covered[0][1] for item in strip)
        ):
            break
        if len(wider := bands(covered, strip, _GUTTER * size)) < 2:
            break
        end, covered, latest = end + 1, wider, max(latest, *map(by_order, strip))
    return end, covered


def _is_prose(runs: list[Run], band: Span, size: float) -> bool:
    """Say whether lines fill a band, and go on from each other."""
    width = band[1] - band[0]
    full = [run for run in runs if run.right - run.left > 0.7 * width]
    if width < _NARROWEST * size or len(full) < max(2, 0.4 * len(runs)):
        return False
    going_on = sum(run.text[0].isalpha() and not run.text[0].isupper() for run in runs)
    return going_on >= 0.25 * len(runs)


def _are_level(left: list[Run], right: list[Run], size: float) -> bool:
    """Say whether most lines of the shorter side have one beside them, as a table's do."""
    few, many = sorted((left, right), key=len)
    bases = sorted(map(by_base, many))
    level = sum(
        bisect_right(bases, run.base - size / 3) < bisect_right(bases, run.base + size / 3)
        for run in few
    )
    return level >= 0.8 * len(few)


def _columns(items: list[Item], covered: list[Span], size: float) -> list[list[Item]]:
    """Return the items column by column, or nothing if they are to be read across.

    Bands of prose are columns, however they were drawn. Two bands that were drawn one after the
    other are so too, unless they could be a table or a form.
    """
    lefts = [left for left, _ in covered]
    held: list[list[Item]] = [[] for _ in covered]
    for item in items:
        held[bisect_right(lefts, item.left) - 1].append(item)
    runs = [[item for item in band if isinstance(item, Run)] for band in held]
    are_prose = [_is_prose(*each, size) for each in zip(runs, covered, strict=True)]
    if all(are_prose):
        return held
    drawn = [item.left for item in sorted(items, key=by_order)]
    are_wide = [right - left >= 1.25 * _NARROWEST * size for left, right in covered]
    edges = [0]
    for at in range(1, len(covered)):
        sides = [left >= lefts[at] for left in drawn]
        if sum(map(ne, sides, sides[1:])) > 1 + len(items) // 15:
            continue
        left, right = [*chain(*runs[:at])], [*chain(*runs[at:])]
        has_table = len(left) + len(right) < len(items)
        if has_table or (
            min(len(left), len(right)) > 1
            and (
                any(are_prose[at - 1 : at + 1])
                or all(are_wide)
                or not _are_level(left, right, size)
            )
        ):
            edges.append(at)
    return [[*chain(*held[a:b])] for a, b in pairwise([*edges, len(held)])] * (len(edges) > 1)


def regions(items: list[Item], size: float, depth: int = 0) -> Iterator[list[Item]]:
    """Yield stretches of one column. `size` is that of the body's type."""
    strips = [*strips_of(items)]
    done = at = 0
    while at < len(strips) and depth < _MAX_DEPTH:
        start, at = at, at + 1
        if len(strips[start]) == 1:
            continue
        at, covered = _zone(strips, start, size)
        if not 1 < len(covered) < _MAX_BANDS:
            continue
        if not (columns := _columns([*chain(*strips[start:at])], covered, size)):
            continue
        # A later column may begin higher than the first.
        lefts = [min(item.left for item in column) - size for column in columns]
        firsts = [min(map(by_order, column)) for column in columns]
        while start > done and len(strips[start - 1]) == 1:
            above = strips[start - 1][0]
            index = bisect_right(lefts, above.left) - 1
            if index < 1 or not firsts[index - 1] < above.order < firsts[index]:
                break
            columns[index].append(above)
            start -= 1
        if start > done:
            yield [*chain(*strips[done:start])]
        for column in columns:
            yield from regions(column, size, depth + 1)
        done = at
    if done < len(strips):
        yield [*chain(*strips[done:])]
