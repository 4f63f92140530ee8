"""Find the tables that only the alignment of their text shows."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import chain, pairwise

from seamcut.read.pdf.grid import Cells, Columns, is_figure, repeated, rows_of, table_of, text_of
from seamcut.read.pdf.lines import IS_MARKER, Line, Span, bands
from seamcut.read.pdf.model import Rule, Run, Table
from seamcut.scan.dialects.captions import is_caption
from seamcut.text import lazy_pattern

# In sizes of the type:
_GUTTER = 0.5
_ROW_GAP = 2.8
_MAX_LONE = 8  # Lines in a row that have one cell.
_MAX_HEADER = 7
_MAX_FORMULA = 9
_MAX_COLUMNS = 60
_YEAR = lazy_pattern(r"(?:19|20)\d\d(?:[-–/]\d{2,4})?\D{0,4}")
_LEADERS = lazy_pattern(r"(?: ?[.·…]){4,} ?")


def _gap(above: Line, below: Line) -> float:
    """Return the room between two lines, in sizes of the type."""
    return (below[0].top - above[0].bottom) / min(above[0].style.size, below[0].style.size)


def _fits(run: Run, covered: list[Span], size: float) -> bool:
    """Say whether a line of one run could be a row's label, a wrapped cell or a spanning name."""
    if run.style.size > 1.25 * size or is_caption(run.text):
        return False
    width = covered[-1][1] - covered[0][0]
    return run.left > covered[0][1] or run.right < max(covered[1][0], run.left + 0.5 * width)


def _extent(lines: list[Line], floor: int, start: int) -> range:
    """Return the lines from `floor` on that make a table with the one at `start`."""
    size = lines[start][0].style.size
    covered, last = bands([], lines[start], _GUTTER * size), start
    for at in range(start + 1, len(lines) * (1 < len(covered) < _MAX_COLUMNS)):
        line = lines[at]
        gap = _gap(lines[at - 1], line)
        is_set_off = (
            len(line) > 1 and is_figure(line[-1].text) and not _YEAR.fullmatch(line[-1].text)
        )
        if gap > _ROW_GAP * (1 + is_set_off) or at - last > _MAX_LONE or is_caption(line[0].text):
            break
        if gap > 1 and line[0].style.size < 0.85 * lines[last][0].style.size and last > start + 1:
            break  # It is a note or a footer.
        if len(line) > 1:
            if not 1 < len(wider := bands(covered, line, _GUTTER * size)) < _MAX_COLUMNS:
                break
            covered, last = wider, at
        elif not _fits(line[0], covered, size):
            break
        elif last == at - 1 and gap < 0.9:
            last += line[0].left > covered[0][1] or line[0].text[0].islower()
    while last > start > floor and len(above := lines[start - 1]) == 1:
        body = min(line[0].right for line in lines[start : last + 1] if len(line) > 1)
        is_over_figures = above[0].left > max(
            body, covered[0][0] + (covered[-1][1] - covered[0][0]) / 4
        )
        if not (
            is_over_figures and _fits(above[0], covered, size) and _gap(above, lines[start]) < 1.3
        ):
            break
        start -= 1
    return range(start, last + 1)


def _is_number(text: str) -> bool:
    return bool(IS_MARKER.fullmatch(text)) or (text.isdecimal() and len(text) < 3)


def _is_justified(rows: list[Line]) -> bool:
    """Say whether the gaps are only those of justified prose, in a narrow column."""
    tags = [run.tag and run.tag.paragraph for run in chain(*rows)]
    words = [run.text for run in chain(*rows)]
    is_lower = sum(word[0].islower() for word in words) > 0.6 * len(words)
    is_short = len(rows) < 5 and 5 * sum(map(is_figure, words)) <= len(words)
    return is_lower and (is_short or (bool(tags[0]) and len(set(tags)) == 1))


def _is_table(lines: list[Line]) -> bool:
    """Say whether lines with gaps are no list, listing, formula or rows of labelled fields."""
    rows = [line for line in lines if len(line) > 1]
    is_wide = sum(len(row) > 2 for row in rows) > 1
    if len(rows) < 3 - is_wide or len(rows) < len(lines) / 5:
        return False

    def most(test: Callable[[Line], bool]) -> bool:
        return sum(map(test, rows)) > 0.6 * len(rows)

    if _is_justified(rows):
        return False
    has_figures = most(lambda row: is_figure(row[-1].text))
    if most(lambda row: row[0].style.is_mono and row[-1].style.is_mono):
        return is_wide and has_figures
    is_formula = any(_gap(*pair) < 0 for pair in pairwise(lines)) and len(lines) < _MAX_FORMULA
    if (is_formula and any("=" in run.text for run in chain(*lines))) or most(
        lambda row: row[0].text.endswith((":", "："))
    ):
        return False
    return is_wide or has_figures or not most(lambda row: _is_number(row[0].text))


def _header_size(lines: list[Line]) -> int:
    """Return how many lines stand above the first that has figures, and above its bands."""
    left = min(line[0].left for line in lines)
    seconds = [line[1].left for line in lines if len(line) > 1 and line[0].left < left + 40]
    middle = (left + min(seconds, default=left)) / 2
    for at, line in enumerate(lines[: _MAX_HEADER + 1]):
        figures = sum(is_figure(run.text) and not _YEAR.fullmatch(run.text) for run in line[1:])
        if figures + (line[0].left < middle) > 1:
            # A tall cell's first line stands higher than the rest of its row, but is drawn later.
            while (
                at > 1
                and len(above := lines[at - 1]) == 1
                and (above[0].left < middle or line[0].order < above[0].order < line[-1].order)
            ):
                at -= 1
            return at
    return 0


def _spanned(run: Run, line: Line, columns: Columns, rules: list[Rule]) -> range:
    """Return the columns under a name in the header: those of its underline, if it has its own."""
    for rule in rules:
        is_below = 0 < rule.at - run.base < run.style.size and rule.start < run.left + 2 < rule.end
        if is_below and sum(rule.start < other.left + 2 < rule.end for other in line) == 1:
            under = columns.under(rule.start + 2, rule.end - 2)
            if under.start:
                return under
    return columns.under(run.left, run.right)


def _header(lines: list[Line], columns: Columns, rules: list[Rule]) -> Iterator[list[str]]:
    """Yield the header's rows. A name that spans columns ends one, and stands in each of them."""
    cells: Cells = [[] for _ in range(len(columns))]
    for line in lines:
        spans = [_spanned(run, line, columns, rules) for run in line]
        for run, span in zip(line, spans, strict=True):
            cells[span.start].append(run)
        if line is lines[-1] or any(len(span) > 1 for span in spans):
            row = [*map(text_of, cells)]
            for span in spans:
                for at in span[1:]:
                    row[at] = row[at] or repeated(row[span.start])
            yield row
            cells = [[] for _ in cells]


def aligned_table(lines: list[Line], rules: list[Rule]) -> Table:
    """Return the table that these lines make. `rules` are the page's horizontal ones."""
    runs = [*chain(*lines)]
    for run in runs:
        run.text = _LEADERS.sub(" ", run.text).strip() or "…"
    size = _header_size(lines)
    columns = Columns([line for line in lines[max(size - 1, 0) :] if len(line) > 1] or lines)
    near = [rule for rule in rules if lines[0][0].top < rule.at < lines[-1][0].base]
    floors = sorted(r.at for r in near if r.start < columns.rights[0] and r.end > columns.lefts[-1])
    body = rows_of([columns.cells(line) for line in lines[size:]], floors)
    rows = [*_header(lines[:size], columns, near), *([*map(text_of, row)] for row in body)]
    return table_of(rows, runs, columns.spans)


def _has_wide_gap(line: Line) -> bool:
    return any(b.left - a.right > _GUTTER * a.style.size for a, b in pairwise(line))


def with_tables(lines: list[Line], rules: list[Rule]) -> Iterator[list[Line] | Table]:
    """Yield the tables that a column's lines make, and the lines between them."""
    done = 0
    at = next((at for at, line in enumerate(lines) if len(line) > 1), len(lines))
    while at < len(lines):
        if len(lines[at]) == 1 or not _has_wide_gap(lines[at]):
            at += 1
            continue
        found = _extent(lines, done, at)
        at = found.stop
        if _is_table(held := lines[found.start : at]):
            yield lines[done : found.start]
            yield aligned_table(held, rules)
            done = at
    yield lines[done:]
