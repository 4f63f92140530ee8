"""Open a PDF with PDFium, read each page, and say what could not be read."""

from __future__ import annotations

import threading
from collections.abc import Generator
from contextlib import closing
from functools import partial
from typing import IO

import pypdfium2

from seamcut.document import Document
from seamcut.errors import UnreadableError
from seamcut.read.job import Job
from seamcut.read.ocr.scans import MAX_DECODED, Pictures, Scans, fitting_scale, listed, recogniser
from seamcut.read.pdf.fields import Form
from seamcut.read.pdf.figures import drop_furniture
from seamcut.read.pdf.page import Reading, read_page
from seamcut.read.pdf.rendering import Pictured, decoded_pixels, rendered
from seamcut.read.pdf.tags import Bookmark, Tags, bookmarks

_WHAT = "a PDF file"
_MAX_SCALE = 4  # Pixels to a point.
_LEAST_SCALE, _FIGURE_SCALE = 1.5, 3  # The same, for a figure that is linked.
_IN_MEMORY = 32_000_000  # PDFium reads a larger file through Python, which is slower.
_BATCH = 250  # Pages. PDFium keeps all that it has parsed until the file is closed.
_PDFIUM = threading.Lock()  # PDFium may not be called from two threads, even for two files.


_Source = bytes | IO[bytes]


def _pages(source: _Source, count: int, job: Job) -> Generator[Reading, None, None]:
    tags = Tags(count, bool(job.link_picture))
    for first in range(0, count, _BATCH):
        with closing(pypdfium2.PdfDocument(source)) as document, closing(Form(document)) as form:
            for index in range(first, min(first + _BATCH, count)):
                with closing(document[index]) as page:
                    yield read_page(page, index + 1, tags, form, job)


def _readings(job: Job, source: _Source) -> tuple[list[Reading], list[Bookmark]]:
    readings, size = [], 0
    with _PDFIUM:
        with closing(pypdfium2.PdfDocument(source)) as document:
            count, marks = len(document), bookmarks(document)
        with closing(_pages(source, count, job)) as pages:
            for reading in pages:
                readings.append(reading)
                job.check_size(size := size + reading.size)
    return readings, marks


def _pictures(job: Job, source: _Source, readings: list[Reading], number: int) -> Pictures:
    """Render what OCR is to read of a page. The file is opened anew, so that PDFium keeps no
    picture, and other threads may use it while the page is recognised."""
    pictured, found = readings[number - 1].pictured, []
    assert pictured, "only such pages are asked for"
    with _PDFIUM, closing(pypdfium2.PdfDocument(source)) as document:
        if decoded_pixels(page := document[number - 1]) > MAX_DECODED:
            job.warn(f"OCR skips page {number}, whose pictures have over {MAX_DECODED:,} pixels")
            return []
        for box in pictured.boxes:
            width, height = box.right - box.left, box.bottom - box.top
            if min(width, height) * (scale := fitting_scale(width, height, _MAX_SCALE)) > 8:
                found.append((box, rendered(page, pictured, box, scale)))
    return found


def _link_figures(job: Job, source: _Source, reading: Reading) -> None:
    """Link a page's figures as the page shows them, with their masks and what is drawn on them."""
    from seamcut.read.pictures.encoding import encoded

    assert job.link_picture, "no figures are found without it"
    sheet, found = reading.sheet, []
    whole = Pictured([], [], sheet.box, reading.turns)
    with _PDFIUM, closing(pypdfium2.PdfDocument(source)) as document:
        if decoded_pixels(page := document[sheet.number - 1]) > MAX_DECODED:
            job.warn_once(
                f"the pictures of a page that has over {MAX_DECODED:,} pixels are left out"
            )
        else:
            for figure in sheet.figures:
                box, most = figure.box, min(max(figure.scale, _LEAST_SCALE), _FIGURE_SCALE)
                scale = fitting_scale(box.right - box.left, box.bottom - box.top, most)
                image = rendered(page, whole, box, scale)
                if not image.getcolors(1):  # One on a layer that is off leaves a blank.
                    found.append((figure, encoded(image)))
    sheet.figures = [figure for figure, _ in found]
    for figure, picture in found:
        figure.target = job.link_picture(*picture)


def _refusal(job: Job, error: pypdfium2.PdfiumError) -> UnreadableError:
    """Say why a file did not open. For one with no pages, PDFium gives its last file's error."""
    if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
        job.file.seek(0)
        if len(data := job.file.read(_IN_MEMORY)) == _IN_MEMORY or b"/Encrypt" in data:
            return job.encrypted(_WHAT)
    elif error.err_code != pypdfium2.raw.FPDF_ERR_SUCCESS:
        return job.damaged(_WHAT, str(error).rstrip("."))
    return job.damaged(_WHAT, "it has no pages")


def read(job: Job) -> Document:
    data, why = job.file.read(_IN_MEMORY), "OCR found none"
    source = data if len(data) < _IN_MEMORY else job.file
    try:
        readings, marks = _readings(job, source)
        sheets = [reading.sheet for reading in readings]
        scans = Scans(job, sheets)
        if numbers := [reading.sheet.number for reading in readings if reading.pictured]:
            if isinstance(recognise := recogniser(job), str):
                why = f"OCR could read a scan, but {recognise}"
            else:
                scans.recognise(recognise, numbers, partial(_pictures, job, source, readings))
                numbers = [number for number in numbers if readings[number - 1].is_picture]
        if job.link_picture and (scans.read or any(reading.size for reading in readings)):
            drop_furniture(sheets, scans.read)
            for reading in (reading for reading in readings if reading.sheet.figures):
                _link_figures(job, source, reading)
    except pypdfium2.PdfiumError as error:
        raise _refusal(job, error) from error
    seen, total = scans.read | scans.unread, len(readings)
    if not (seen or any(reading.size for reading in readings)):
        raise job.refusal("; ".join([f"this is {_WHAT} with no text", *job.warnings[:1], why]))
    if bare := [n for n in numbers if n not in seen and readings[n - 1].is_picture]:
        job.warn(f"little or no text on {listed(bare, total)}; {why}")
    if skipped := [n for n in numbers if not readings[n - 1].is_picture]:
        job.warn(f"the pictures of {listed(skipped, total)} are not read; {why}")
    if hiding := [reading.sheet.number for reading in readings if reading.has_hidden]:
        where = "on a layer that is off, or outside the page"
        job.warn(f"text that is {where}, is left out of {listed(hiding, total)}")
    return scans.document(marks)
