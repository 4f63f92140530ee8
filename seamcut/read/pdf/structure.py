"""Make a document of a PDF's pages. Its type and its furniture are facts of all of them."""

from __future__ import annotations

from collections import Counter
from itertools import chain, pairwise

from seamcut.document import Document
from seamcut.read.pdf.figure_order import among
from seamcut.read.pdf.flow import flowed, set_notes_aside
from seamcut.read.pdf.furniture import take_furniture
from seamcut.read.pdf.headings import choose_headings
from seamcut.read.pdf.levels import nest
from seamcut.read.pdf.lines import lines_of, merged
from seamcut.read.pdf.model import Block, Figure, Paragraph, Run, Sheet, Style, Table
from seamcut.read.pdf.paragraphs import blocks_of
from seamcut.read.pdf.tags import Bookmark
from seamcut.read.pdf.titles import with_labels_joined
from seamcut.read.pdf.wrapping import Setting, may_go_on
from seamcut.read.pdf.writing import written
from seamcut.recover.wording import ends_sentence

_SAMPLED_PAGES = 200
_SLIDE_TYPE = 13


def _body_style(runs: list[Run], tables: list[Table]) -> Style:
    """Return the style of most of the text. Among tables, that may be only their large titles."""
    styles: Counter[Style] = Counter()
    for run in runs:
        styles[run.style] += len(run.text) // (3 if run.style.is_mono else 1) + 1
    if sum(len(cell) for table in tables for row in table.rows for cell in row) > styles.total():
        main = max(styles, key=styles.__getitem__, default=None)
        if not any(ends_sentence(run.text) for run in runs if run.style == main):
            return max(tables, key=lambda table: len(table.rows)).style
    sizes = Counter[tuple[float, bool]]()  # One text may have a font for each script.
    for style, count in styles.items():
        sizes[style[:2]] += count
    return max(styles, key=lambda style: (sizes[style[:2]], styles[style]), default=Style(10.0))


def setting_of(sheets: list[Sheet]) -> Setting:
    """Return the body's style, and the usual distance between its wrapped lines."""
    items = [item for sheet in sheets[:: len(sheets) // _SAMPLED_PAGES + 1] for item in sheet.items]
    runs = [item for item in items if isinstance(item, Run)]
    style = _body_style(runs, [item for item in items if isinstance(item, Table)])
    pitches = Counter(
        round((below.base - line.base) / style.size, 1)
        for line, below in pairwise(runs)
        if line.style.size == below.style.size == style.size
        if may_go_on(below.text) and not ends_sentence(line.text)
    )
    usual = (pitch for pitch, _ in pitches.most_common() if 0.9 < pitch < 2.6)
    return Setting(style, next(usual, 1.2))


def _page(sheet: Sheet, setting: Setting) -> list[Block]:
    blocks = set_notes_aside([*blocks_of(sheet, setting)], setting.style) + sheet.unplaced
    for block in blocks:
        block.page = sheet.number
        if isinstance(block, Table):
            block.ends_low = block.bottom > (sheet.box.top + sheet.box.bottom) / 2
    upright = [run for run in sheet.asides if not run.is_slanted]
    lines = [*map(merged, lines_of(upright)), *(run for run in sheet.asides if run.is_slanted)]
    above: list[Block] = []
    for run in lines:
        is_above = run.base < (3 * sheet.box.top + sheet.box.bottom) / 4 and not run.is_slanted
        aside = Paragraph(run.text, run.style, sheet.number, run, run, is_aside=True)
        (above if is_above else blocks).append(aside)
    sheet.items.clear()
    return above + blocks


def document_of(sheets: list[Sheet], bookmarks: list[Bookmark]) -> Document:
    setting = setting_of(sheets)
    are_wide = [box.right - box.left > box.bottom - box.top for box in (s.box for s in sheets)]
    are_slides = all(are_wide) and setting.style.size >= _SLIDE_TYPE
    take_furniture(sheets, setting.style)
    pages = [_page(sheet, setting) for sheet in sheets]
    # The figures find their places before blocks are joined over columns and pages.
    as_paged = [*chain(*map(among, pages, sheets))]
    blocks = flowed(pages)
    blocks = [*with_labels_joined(blocks, setting.style)]
    choose_headings(blocks, bookmarks, setting.style)
    nest(blocks, setting.style, are_slides)
    kept = set(blocks)
    return written([b for b in as_paged if isinstance(b, Figure) or b in kept], len(sheets))
