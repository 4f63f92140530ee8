"""Open a PDF with PDFium, read each page, and say what could not be read."""

from __future__ import annotations

import threading
from collections.abc import Generator
from contextlib import closing
from typing import IO

import pypdfium2

from seamcut.document import Document
from seamcut.errors import UnreadableError
from seamcut.read.job import ENCRYPTED, Job
from seamcut.read.pdf.fields import Form
from seamcut.read.pdf.page import Reading, read_page
from seamcut.read.pdf.structure import document_of
from seamcut.read.pdf.tags import Bookmark, Tags, bookmarks

_WHAT = "a PDF file"
_OCR = "run OCR on it first, with OCRmyPDF, Docling or the like"
_LISTED = 10
_IN_MEMORY = 32_000_000  # PDFium reads a larger file through Python, which is slower.
_BATCH = 250  # Pages. PDFium keeps all that it has parsed until the file is closed.
_PDFIUM = threading.Lock()  # PDFium may not be called from two threads, even for two files.


def _pages(source: bytes | IO[bytes], count: int) -> Generator[Reading, None, None]:
    tags = Tags(count)
    for first in range(0, count, _BATCH):
        with closing(pypdfium2.PdfDocument(source)) as document, closing(Form(document)) as form:
            for index in range(first, min(first + _BATCH, count)):
                with closing(document[index]) as page:
                    yield read_page(page, index + 1, tags, form)


def _readings(job: Job) -> tuple[list[Reading], list[Bookmark]]:
    data = job.file.read(_IN_MEMORY)
    source = data if len(data) < _IN_MEMORY else job.file
    readings, size = [], 0
    with _PDFIUM:
        with closing(pypdfium2.PdfDocument(source)) as document:
            count, marks = len(document), bookmarks(document)
        with closing(_pages(source, count)) as pages:
            for reading in pages:
                readings.append(reading)
                job.check_size(size := size + reading.size)
    return readings, marks


def _listed(numbers: list[int], total: int) -> str:
    listed = ", ".join(map(str, numbers[:_LISTED])) + ", ..." * (len(numbers) > _LISTED)
    return f"{len(numbers)} of {total} pages ({listed})"


def _refusal(job: Job, error: pypdfium2.PdfiumError) -> UnreadableError:
    """Say why a file did not open. For one with no pages, PDFium gives its last file's error."""
    if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
        job.file.seek(0)
        if len(data := job.file.read(_IN_MEMORY)) == _IN_MEMORY or b"/Encrypt" in data:
            return job.refusal(f"this is {_WHAT}, but {ENCRYPTED}")
    elif error.err_code != pypdfium2.raw.FPDF_ERR_SUCCESS:
        return job.damaged(_WHAT, str(error).rstrip("."))
    return job.damaged(_WHAT, "it has no pages")


def read(job: Job) -> Document:
    try:
        readings, marks = _readings(job)
    except pypdfium2.PdfiumError as error:
        raise _refusal(job, error) from error
    if not any(reading.size for reading in readings):
        raise job.refusal(f"this is {_WHAT} with no text, such as a scan; {_OCR}")
    if pictures := [reading.sheet.number for reading in readings if reading.is_picture]:
        job.warn(f"little or no text on {_listed(pictures, len(readings))}; for a scan, {_OCR}")
    if hiding := [reading.sheet.number for reading in readings if reading.has_hidden]:
        where = "on a layer that is off, or outside the page"
        job.warn(f"text that is {where}, is left out of {_listed(hiding, len(readings))}")
    document = document_of([reading.sheet for reading in readings], marks)
    job.check_size(len(document.text))
    return document
