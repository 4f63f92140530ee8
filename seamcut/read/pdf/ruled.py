"""Read the tables that rules draw."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain, pairwise, product

from seamcut.read.pdf.aligned import aligned_table
from seamcut.read.pdf.grid import MAX_CELL, Cells, is_figure, repeated, rows_of, table_of, text_of
from seamcut.read.pdf.lines import by_order, lines_of, phrases
from seamcut.read.pdf.model import Rule, Run, Table
from seamcut.read.pdf.rules import Grid
from seamcut.text import lazy_pattern

Place = tuple[int, int]  # A row and a column.

_MEASURE = lazy_pattern(r"[^\w(]{0,3}\d")
_MAX_HEADER = 3
_LEAST_FILLED = 0.25  # The grid of a chart is emptier.


def _owners(grid: Grid, held: dict[Place, list[Run]]) -> dict[Place, Place]:
    """Return for each place the first place of its cell. Places with no rule between them are one
    cell, unless each has a text of its own."""
    walls, ceilings, xs = grid.walls(), grid.ceilings(), grid.xs
    cells: dict[Place, list[Place]] = {}
    owners: dict[Place, Place] = {}
    for place in product(range(len(grid.ys) - 1), range(len(xs) - 1)):
        row, column = owner = place
        if column and place not in walls:
            owner = owners[row, column - 1]
        elif row and place not in ceilings and owners[row - 1, column][1] == column:
            owner = owners[row - 1, column]
        owners[place] = owner
        cells.setdefault(owner, []).append(place)
    for places in cells.values():
        if len(filled := [place for place in places if place in held]) < 2:
            continue
        is_parted = len({column for _, column in filled}) > 1 and all(
            xs[column] - 2 < run.left and run.right < xs[column + 1] + 2
            for row, column in filled
            for run in held[row, column]
        )
        firsts = [held[place][0].text for place in filled]
        is_stack = len(filled) == len(places) > 2 and not any(text[0].islower() for text in firsts)
        if is_parted or is_stack or all(map(is_figure, firsts)):
            owners.update(zip(places, places, strict=True))
    return owners


def _has_rows(cells: Cells, share: float) -> bool:
    """Say whether several rows stand between two rules: figures stand above each other, or
    the text is most of the table's and every cell has many lines."""
    if not any(len(cell) > 1 for cell in cells):
        return False
    stacks = [[line[0].text for line in lines_of(cell)] for cell in cells if cell]
    figures = [sum(map(is_figure, stack)) for stack in stacks]
    is_paired = len(stacks) == 2 and len(stacks[0]) == len(stacks[1]) > 1
    if is_paired and all(
        name[0].isupper() and _MEASURE.match(value) for name, value in zip(*stacks, strict=True)
    ):
        return True
    tall = sum(len(stack) > 1 for stack in stacks)
    has_figures = any(
        count > 1 and count > 0.7 * len(s) for count, s in zip(figures, stacks, strict=True)
    )
    is_labelled = max(figures) > 2 or len(stacks[0]) > 1
    return tall > 1 and (
        (has_figures and is_labelled)
        or (share > 0.7 and min(map(len, stacks)) > 4 and len(stacks) > 2)
    )


def _has_columns(cells: dict[Place, list[Run]]) -> bool:
    """Say whether figures stand side by side with no rule between them."""
    pairs = figures = 0
    for runs in cells.values():
        found = [run.base for run in runs if is_figure(run.text)]
        figures += len(found)
        pairs += len(found) - len({*map(round, found)})
    return pairs > max(3, figures / 5)


def _rows(
    grid: Grid, owners: dict[Place, Place], cells: dict[Place, list[Run]]
) -> Iterator[list[str]]:
    texts = {place: text_of(runs) for place, runs in cells.items()}
    starts, total = {column for _, column in cells}, sum(map(len, cells.values()))
    columns, is_head = range(len(grid.xs) - 1), True
    for row in sorted({row for row, _ in cells}):
        own = [cells.get((row, column), []) for column in columns]
        if _has_rows(own, sum(map(len, own)) / total):
            first = min(starts)
            column_of = {run: at for at, cell in enumerate(own) for run in cell}
            lines = [
                [[run for run in line if column_of[run] == at] for at in columns[first:]]
                for line in lines_of(chain(*own))
            ]
            yield from ([""] * first + [*map(text_of, found)] for found in rows_of(lines))
            is_head = False
            continue
        found = [texts.get((row, column), "") for column in columns]
        is_head &= row < _MAX_HEADER and sum(map(is_figure, found)) <= len(starts) / 2
        for column in starts:
            owner = owners[row, column]
            # A name stands over each column that has a name of its own under it.
            is_over = is_head and (row + 1, column) in cells and (row + 1, owner[1]) in cells
            is_band = len({owners[row, each] for each in starts}) == 1
            if owner != (row, column) and (owner[1] == column or (is_over and not is_band)):
                found[column] = repeated(texts.get(owner, ""))
        yield found


def ruled_table(grid: Grid, runs: list[Run], across: list[Rule]) -> Table | None:
    """Return the table of the runs that lie in a grid, unless that is a frame or a chart."""
    xs, ys = grid.xs, grid.ys
    held: dict[Place, list[Run]] = defaultdict(list)
    for run in runs:
        middle = (run.left + min(run.right, run.left + 2 * run.style.size)) / 2
        row, column = bisect_right(ys, run.base - 0.3 * run.style.size), bisect_right(xs, middle)
        held[row - 1, min(max(column, 1), len(xs) - 1) - 1].append(run)
    owners = _owners(grid, held)
    cells: dict[Place, list[Run]] = defaultdict(list)
    for place, inside in held.items():
        cells[owners[place]] += inside
    for place, inside in cells.items():
        cells[place] = phrases(sorted(inside, key=by_order))
    widths = Counter(row for row, _ in cells)
    columns = len({column for _, column in cells})
    if max(widths.values()) < 2 or len(cells) < _LEAST_FILLED * len(widths) * columns:
        return None
    if _has_columns(cells):
        return aligned_table(lines_of(chain(*cells.values())), across)
    rows = [*_rows(grid, owners, cells)]
    if max(map(len, chain(*rows))) > MAX_CELL:
        return None
    return table_of(rows, runs, [*pairwise(xs)])


def lies_in(grid: Grid, run: Run) -> bool:
    y = run.base - 0.3 * run.style.size
    return grid.ys[0] < y < grid.ys[-1] and grid.xs[0] - 3 < run.left < grid.xs[-1]
