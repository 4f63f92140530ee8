"""Recognise the pictures of a file's pages, put the text on its sheets, and say what was read."""

from __future__ import annotations

import logging
import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from seamcut.document import Document
from seamcut.errors import MissingExtraError
from seamcut.read.job import Job, Recognise, TextLine
from seamcut.read.ocr import rapid
from seamcut.read.ocr.placing import blocks_of_text, runs_of_lines, snap_sizes
from seamcut.read.pdf.model import Box, Run, Sheet
from seamcut.read.pdf.structure import document_of, setting_of
from seamcut.read.pdf.tags import Bookmark

MAX_DECODED = 80_000_000  # Pixels of a page's pictures. A3 at 600 dpi has 70 million.
_MAX_PIXELS, _MAX_SIDE = 3_000_000, 6000  # Of what is recognised. That is A4 at 175 dpi.
_LISTED = 10
_WORD = 4  # An unread box shorter than this many heights may be a logo or a speck.

Pictures = Iterable[tuple[Box, Any]]  # Each one's place on its sheet, and its Pillow image.


def listed(numbers: Sequence[int], total: int) -> str:
    some = ", ".join(map(str, numbers[:_LISTED])) + ", ..." * (len(numbers) > _LISTED)
    return f"{len(numbers)} of {total} pages ({some})"


def fitting_scale(width: float, height: float, most: float) -> float:
    """Return the scale, up to `most`, at which a picture has few enough pixels to be read."""
    return min(most, math.sqrt(_MAX_PIXELS / (width * height)), _MAX_SIDE / max(width, height))


def recogniser(job: Job) -> Recognise | str:
    """Return the job's function from a picture to its text, or else why there is none."""
    if job.ocr.mode == "off":
        return job.ocr.why_off
    try:
        return job.ocr.recognise or rapid.load()
    except MissingExtraError as error:
        return str(error)


class Scans:
    """Gather what is recognised in one file. Sizes of type are settled when all of it is known."""

    def __init__(self, job: Job, sheets: list[Sheet]) -> None:
        self._job, self._sheets = job, sheets
        self.read: set[int] = set()  # The pages that gave text,
        self.unread: set[int] = set()  # and those with lines that could not be read.
        self._pages: list[tuple[Sheet, list[Run]]] = []
        self._figures: list[tuple[Sheet, list[Run]]] = []
        self._texts: list[tuple[Sheet, str]] = []
        self._size = 0

    def recognise(
        self, recognise: Recognise, numbers: list[int], pictures: Callable[[int], Pictures]
    ) -> None:
        for done, number in enumerate(self._job.ocr.track(numbers), 1):
            for box, picture in pictures(number):
                self.add(self._sheets[number - 1], box, picture.width, recognise(picture))
            log = logging.getLogger(__name__)
            log.info("%s: OCR has read %d of %d pages", self._job.name, done, len(numbers))

    def add(self, sheet: Sheet, box: Box, pixels: int, found: str | Iterable[TextLine]) -> None:
        """Take what was found in a picture that is `pixels` wide, and stands in `box`."""
        if isinstance(found, str):
            size = len(found.strip())
            self._texts.append((sheet, found))
        else:
            lines = [TextLine(*line) for line in found]
            if any(not text and x1 - x0 > _WORD * (y1 - y0) for text, x0, y0, x1, y1 in lines):
                self.unread.add(sheet.number)
            runs = runs_of_lines(lines, box, pixels)
            if size := sum(len(run.text) for run in runs):
                (self._pages if box == sheet.box else self._figures).append((sheet, runs))
        if size:
            self.read.add(sheet.number)
        self._size += size
        self._job.check_size(self._size)

    def _place(self) -> None:
        typed = setting_of(self._sheets).style
        has_type = any(sheet.items for sheet in self._sheets if sheet.number not in self.read)
        snap_sizes([runs for _, runs in self._pages], typed.size if has_type else None)
        for _, runs in self._figures:
            snap_sizes([runs], typed.size)
            for run in runs:
                run.is_even = False  # The large label of a chart is no heading.
        for sheet, runs in self._pages + self._figures:
            order = max((item.order for item in sheet.items), default=0)
            for run in runs:
                run.order = order = order + len(run.text)
            sheet.items += runs
            # A page that lay on its side was turned.
            right = max(sheet.box.right, *(run.right for run in runs))
            bottom = max(sheet.box.bottom, *(run.bottom for run in runs))
            sheet.box = sheet.box._replace(right=right, bottom=bottom)
        body = setting_of(self._sheets).style
        for sheet, text in self._texts:
            sheet.unplaced += blocks_of_text(text, body, sheet.number)

    def document(self, bookmarks: list[Bookmark]) -> Document:
        """Return the document of the sheets, with what was recognised."""
        job, total = self._job, len(self._sheets)
        if self.read:
            job.warn(f"OCR read {listed(sorted(self.read), total)}, so the text may have errors")
        if self.unread:
            why = "they are unclear, or in a script that its model does not know"
            job.warn(f"OCR left out lines of {listed(sorted(self.unread), total)}; {why}")
        return self.laid_out(bookmarks)

    def laid_out(self, bookmarks: list[Bookmark]) -> Document:
        """Do as `document`, with no warnings."""
        if self.read:
            self._place()
        document = document_of(self._sheets, bookmarks)
        for page in document.pages:
            page.is_recognised = page.number in self.read
        self._job.check_size(len(document.text))
        return document
