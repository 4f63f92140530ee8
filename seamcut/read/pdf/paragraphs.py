"""Make the tables, paragraphs and listings of a page, in the order in which they are read."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import chain, groupby, pairwise

from seamcut.read.pdf.aligned import with_tables
from seamcut.read.pdf.columns import regions
from seamcut.read.pdf.lines import BREAK, Line, Span, by_order, lines_of, merged, unwrapped
from seamcut.read.pdf.model import Block, Item, Paragraph, Run, Sheet, Table
from seamcut.read.pdf.wrapping import Setting, may_go_on, wrapped

_CHARACTER = 0.6  # The width of one in type of fixed width, in sizes.
_MAX_INDENT = 60
_FAR = 600  # Characters that are drawn between two texts, which then are no cells of one row.


def _paragraph(lines: list[Run], is_tight: bool, page: int, span: Span) -> Paragraph:
    first, last = lines[0], lines[-1]
    found = Paragraph(
        first.text, first.style, page, first, last, len(lines), first.is_even, is_tight
    )
    if len(lines) > 1:
        found.text = unwrapped([line.text for line in lines])
        found.style = max(lines, key=lambda line: len(line.text)).style
        found.is_even = all(
            line.is_even and line.style.is_bold >= found.style.is_bold for line in lines
        )
    size, margin = found.style.size, first.left - span[0]
    found.is_open = span[1] - last.right < 7 * size and last.right - last.left > 8 * size
    found.is_centred = margin > 3 * size and abs(span[1] - first.right - margin) < 3 * size
    return found


def _listing(lines: list[Run], page: int) -> Paragraph:
    """Return lines of code as they stand, with their indents and blank lines."""
    left, size = min(line.left for line in lines), lines[0].style.size
    texts = []
    for above, line in pairwise([lines[0], *lines]):
        indent = min(round((line.left - left) / (_CHARACTER * size)), _MAX_INDENT)
        texts += [""] * (line.base - above.base > 1.9 * size) + [" " * indent + line.text]
    text = "\n".join(texts).replace(BREAK, "-")
    return Paragraph(text, lines[0].style, page, lines[0], lines[-1], len(lines), is_code=True)


def _as_read(lines: list[Line]) -> Iterator[Run]:
    """Yield each line whole. Boxes side by side, of which each was drawn at once and is wrapped,
    are read in the order of drawing."""
    at = 0
    while at < len(lines):
        end = at + 1
        if len(lines[at]) > 1:
            latest = max(map(by_order, lines[at]))
            while end < len(lines) and min(map(by_order, lines[end])) < latest:
                end, latest = end + 1, max(latest, *map(by_order, lines[end]))
        if end > at + 1 and any(line[0].text[0].islower() for line in lines[at + 1 : end]):
            yield from sorted(chain(*lines[at:end]), key=by_order)
        else:
            yield from map(merged, lines[at:end])
        at = end


def _mixes_columns(lines: list[Line]) -> bool:
    """Say whether several lines hold prose of two columns, between which no gutter was found."""
    mixed = 0
    for line in (line for line in lines if len(line) > 1):
        wide = [run for run in line if run.right - run.left > 12 * run.style.size]
        is_far = len(wide) > 1 and abs(wide[-1].order - wide[0].order) > _FAR
        mixed += is_far and may_go_on(wide[0].text) and may_go_on(wide[-1].text)
    return mixed > 1


def _parts(region: list[Item], sheet: Sheet) -> Iterator[Table | list[Run]]:
    """Yield a region's tables, and the lines between them. Where their places would mix two
    columns, the lines stay in the order of drawing."""
    runs: list[Run] = []
    for item in [*region, None]:
        if isinstance(item, Run):
            runs.append(item)
            continue
        if _mixes_columns(lines := lines_of(runs)):
            yield sorted(runs, key=by_order)
        else:
            for part in with_tables(lines, sheet.across):
                yield part if isinstance(part, Table) else [*_as_read(part)]
        runs = []
        if item:
            yield item


def blocks_of(sheet: Sheet, setting: Setting) -> Iterator[Block]:
    found, is_mono = [*regions(sheet.items, setting.style.size)], setting.style.is_mono
    for region in found:
        left, right = min([item.left for item in region]), max([item.right for item in region])
        if len(found) == 1:  # A page of short lines has no line that shows its margin.
            right = max(right, (sheet.box.left + 2 * sheet.box.right) / 3)
        for part in _parts(region, sheet):
            if isinstance(part, Table):
                yield part
                continue
            for is_code, lines in groupby(part, lambda line: line.style.is_mono > is_mono):
                if is_code:
                    yield _listing([*lines], sheet.number)
                else:
                    for each in wrapped([*lines], right, setting):
                        yield _paragraph(*each, sheet.number, (left, right))
