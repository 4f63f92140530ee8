"""Read one page from PDFium, as tables and phrases that are in no order yet."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import closing
from functools import partial
from typing import Any, NamedTuple

from seamcut.read.job import Job
from seamcut.read.pdf import bidi, marks
from seamcut.read.pdf.drawn import Drawn
from seamcut.read.pdf.fields import Form, with_values
from seamcut.read.pdf.figures import figures_of
from seamcut.read.pdf.frame import upright
from seamcut.read.pdf.lines import phrases
from seamcut.read.pdf.model import Box, Item, Rule, Run, Sheet, Table, Tag
from seamcut.read.pdf.rendering import Pictured, covered, large_pictures, typed_boxes
from seamcut.read.pdf.ruled import lies_in, ruled_table
from seamcut.read.pdf.rules import grids, horizontal
from seamcut.read.pdf.runs import runs_of
from seamcut.read.pdf.tagged import tagged_tables
from seamcut.read.pdf.tags import Tags
from seamcut.read.pdf.words import Words

_LITTLE_TEXT = 200
_LIGATURE = 4
_MAX_GRIDS = 40
_WATERMARK_SIZE = 30


class Reading(NamedTuple):
    sheet: Sheet
    size: int  # Of its text.
    is_picture: bool  # It shows something, but has little text or none.
    has_hidden: bool  # Text that no reader sees was left out.
    pictured: Pictured | None  # What OCR is to read.
    turns: int  # Those of its frame.


def _is_across_text(run: Run) -> bool:
    """Say whether a run may be a watermark: it is slanted, or large and pale or an artifact."""
    if run.style.size >= _WATERMARK_SIZE and not run.is_slanted:
        is_pale = 160 < min(run.style.colour) <= max(run.style.colour) < 245
        return run.is_artifact or (is_pale and not run.tag and run.text.isupper())
    return run.is_slanted


def _ruled(runs: list[Run], drawn: Drawn, across: list[Rule]) -> Iterator[tuple[Table, list[Run]]]:
    for grid in grids(across, drawn.down)[-_MAX_GRIDS:] if drawn.down else ():
        inside = [run for run in runs if lies_in(grid, run)]
        if inside and (table := ruled_table(grid, inside, across)):
            yield table, inside
            runs = _less(runs, inside)


def _less(runs: list[Run], taken: Iterable[Run]) -> list[Run]:
    gone = set(taken)
    return [run for run in runs if run not in gone] if gone else runs


def _pieces_joined(runs: list[Run]) -> list[Run]:
    """Join slanted text that is drawn letter by letter, or in pieces along one upright line."""
    found: list[Run] = []
    for run in runs:
        is_alike = bool(found) and run.style == found[-1].style and run.text != found[-1].text
        if is_alike and (len(run.text) == 1 or abs(run.left - found[-1].left) < 1.5):
            found[-1].text += " " * run.is_spaced + run.text
        else:
            found.append(run)
    return found


def _laid_out(sheet: Sheet, runs: list[Run], drawn: Drawn) -> Sheet:
    """Fill a sheet. Tags give a table if its rows are even; else rules, and last the other tags."""
    across = sheet.across = horizontal(drawn.across)
    tables: list[Item] = []
    odd = [run for run in runs if _is_across_text(run)]
    apart = [run for run in odd if run.right - run.left > 2 * run.style.size]
    runs = _less(runs, apart)
    for find in (
        partial(tagged_tables, are_even=True),
        partial(_ruled, drawn=drawn, across=across),
        partial(tagged_tables, are_even=False),
    ):
        found = [*find(runs)]
        tables += [table for table, _ in found]
        runs = _less(runs, (run for _, held in found for run in held))
    narrow = [*filter(_is_across_text, runs)] if odd else []
    sheet.asides = _pieces_joined(sorted(apart + narrow, key=lambda run: run.order))
    for run in sheet.asides:
        run.text = bidi.as_read(run.text)
    sheet.items = [*phrases(_less(runs, narrow)), *tables]
    return sheet


def _on_page(runs: dict[Run, int], drawn: Drawn, page: Box) -> dict[Run, int]:
    for run, text_object in runs.items() if drawn.forms else ():
        if len(run.text) <= _LIGATURE and text_object in drawn.forms:
            drawn.place(run, text_object)
    left, top, right, bottom = page
    return {
        run: text_object
        for run, text_object in runs.items()
        if run.right > left and run.left < right
        if top < run.base < bottom or run.is_slanted or (run.bottom > top and run.top < bottom)
    }


def _seen(
    page: Any, drawn: Drawn, words: Words, tags: dict[int, Tag]
) -> tuple[list[Run], bool, bool]:
    """Return the runs that a reader sees, and whether some are outside the page, or hidden."""
    every = runs_of(words, drawn, tags)
    inside = _on_page(every, drawn, words.frame.box(*page.get_bbox()))
    runs = marks.shown(page, words, drawn, inside)
    if len(runs) < len(inside):
        marks.put_away(words, [*every], set(inside).difference(runs))
    return runs, len(inside) < len(every), len(runs) < len(inside)


def read_page(page: Any, number: int, tags: Tags, form: Form, job: Job) -> Reading:
    text_page, turned = upright(page)
    with closing(text_page):
        words = Words(text_page, turned)
        frame = words.frame
        box, drawn, own_tags = frame.box(*page.get_bbox()), Drawn(page, frame), tags.of(page)
        runs, is_cropped, has_hidden = _seen(page, drawn, words, own_tags)
    if has_hidden:  # PDFium drops a character that lies over the same one, even a hidden one.
        with closing(page.get_textpage()) as text_page:
            runs = _seen(page, drawn, Words(text_page, turned), own_tags)[0]
    if filled := [*form.filled(page, frame)]:
        runs = with_values(filled, runs)
    size = sum([len(run.text) for run in runs])
    is_blank = drawn.count > 0 and not (words.firsts or runs)
    is_picture = is_blank or (size < _LITTLE_TEXT and covered(drawn, box) > 0.5)
    with_pictures = job.ocr.mode == "pictures"
    boxes = [box] if is_picture else large_pictures(drawn, box, runs) if with_pictures else []
    pictured = Pictured(boxes, typed_boxes(runs), box, frame.turns) if boxes else None
    figures = figures_of(drawn, box, runs, tags.alts) if job.link_picture else []
    sheet = _laid_out(Sheet(number, box, [], [], figures=figures), runs, drawn)
    if words.has_rtl:
        bidi.mirror(sheet)
    return Reading(sheet, size, is_picture, is_cropped or has_hidden, pictured, frame.turns)
