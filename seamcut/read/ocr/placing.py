"""Turn what was recognised into the runs and blocks that the PDF reader's rules work on."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from seamcut.read.job import TextLine
from seamcut.read.pdf.model import Block, Box, Paragraph, Run, Style, Table
from seamcut.recover.wording import ends_sentence
from seamcut.text import lazy_pattern

_TYPE = 0.9  # The size of a line's type, in heights of its box.
_NEAR, _SAME = 1.22, 1.12  # Ratios of sizes: to the body's, and between two others.
_PROSE = 30  # A line this many sizes long is no title for being a little taller.
_FULL_PAGE = 300  # Characters. So many show the size of a page's own body.
_HEADING = lazy_pattern(r"(#{1,6}) +(?=\S)")
_DASHES = lazy_pattern(r"[ :|]*-[ :|-]*")
_BAR = lazy_pattern(r"(?<!\\)\|")


def runs_of_lines(lines: list[TextLine], box: Box, pixels: int) -> list[Run]:
    """Return the lines of a picture that is `pixels` wide as runs in `box`, from the top down."""
    scale, runs = (box.right - box.left) / pixels, []
    for line in sorted(lines, key=lambda line: (line.top + line.bottom, line.left)):
        if text := " ".join(line.text.split()):
            left, right = box.left + scale * line.left, box.left + scale * line.right
            size = max(_TYPE * scale * (line.bottom - line.top), 0.5)
            middle = box.top + scale * (line.top + line.bottom) / 2
            runs.append(Run(text, left, right, middle + 0.3 * size, Style(size), 0))
    return runs


def _usual(runs: list[Run]) -> float:
    sizes = sorted(run.style.size for run in runs for _ in run.text)
    return sizes[len(sizes) // 2]


def _is_near(size: float, other: float, ratio: float = _NEAR) -> bool:
    return other / ratio < size < other * ratio


def snap_sizes(pages: list[list[Run]], typed: float | None) -> None:
    """Give one size to lines whose heights are near each other. `typed` is the size of the body
    on the pages that have text of their own."""
    if not pages:
        return
    usual = _usual([run for runs in pages for run in runs])
    body = typed if typed and _is_near(usual, typed) else round(usual, 1)
    others: list[float] = []
    for runs in pages:
        own = _usual(runs) if sum(len(run.text) for run in runs) > _FULL_PAGE else usual
        plain = body if _is_near(own, usual) else round(own, 1)
        for run in runs:
            size = run.style.size
            is_prose = run.right - run.left > _PROSE * size or ends_sentence(run.text)
            if _is_near(size, own, _NEAR * (_SAME if is_prose or size < own else 1)):
                size, run.is_even = plain, plain <= (typed or body)  # If uneven, it is no title.
            else:
                size = round(size * plain / own, 1)
                size = next((other for other in others if _is_near(size, other, _SAME)), size)
                others += [size] * (size not in others)
            run.base += 0.3 * (size - run.style.size)
            run.style = Style(size)


def blocks_of_text(text: str, body: Style, page: int) -> Iterator[Block]:
    """Yield the paragraphs of a text that has no boxes. A model may write Markdown's pipe tables,
    and its headings, which are set in larger type."""
    lines = (" ".join(line.split()) for line in text.splitlines())
    for kind, same in groupby(lines, lambda line: line and (line[0] == line[-1] == "|")):
        group = [*same]
        if kind and len(group) > 2 and _DASHES.fullmatch(group[1]):
            rows = [_BAR.split(line[1:-1]) for line in (group[0], *group[2:])]
            count = max(map(len, rows))
            rows = [[cell.strip().replace(r"\|", "|") for cell in row] for row in rows]
            rows = [row + [""] * (count - len(row)) for row in rows]
            yield Table(rows, 0, 0, 0, 0, 0, [(at, at + 1) for at in range(count)], body, True)
            continue
        for at, line in enumerate(filter(None, group)):
            style = body
            if marks := _HEADING.match(line):
                line = line[marks.end() :]
                style = Style(round(body.size * (2.2 - 0.17 * len(marks[1])), 1), True)
            run = Run(line, 0, 0, 0, style, 0)
            yield Paragraph(line, style, page, run, run, is_tight=at > 0)
