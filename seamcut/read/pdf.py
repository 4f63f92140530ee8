"""Read a PDF as bare text with PDFium, with a form feed after each page."""

from __future__ import annotations

import threading
from contextlib import closing
from itertools import accumulate, pairwise
from typing import Any

from seamcut.document import Document, Page
from seamcut.read.job import ENCRYPTED, Job
from seamcut.text import with_lf

_WHAT = "a PDF file"
_OCR = "run OCR on it first, with OCRmyPDF, Docling or the like"
_LISTED = 10
_PDFIUM = threading.Lock()  # PDFium may not be called from two threads, even for two files.


def _pages(job: Job, pdfium: Any) -> tuple[list[str], list[int]]:
    """Return the text of each page, and the numbers of those that show something but have no
    text."""
    texts: list[str] = []
    pictures, size = [], 0
    with closing(pdfium.PdfDocument(job.file)) as document:
        for number, page in enumerate(document, 1):
            with closing(page):
                text = with_lf(page.get_textpage().get_text_range())
                if not text.strip() and pdfium.raw.FPDFPage_CountObjects(page) > 0:
                    pictures.append(number)
            # A broken font's form feed would count as a page.
            texts.append(text.replace("\f", "\x0e").strip("\n"))
            job.check_size(size := size + len(text))
    return texts, pictures


def read_pdf(job: Job) -> Document:
    pdfium = job.library("pypdfium2", _WHAT)
    try:
        with _PDFIUM:
            texts, pictures = _pages(job, pdfium)
    except pdfium.PdfiumError as error:
        if error.err_code in (pdfium.raw.FPDF_ERR_PASSWORD, pdfium.raw.FPDF_ERR_SECURITY):
            raise job.refusal(f"this is {_WHAT}, but {ENCRYPTED}") from error
        raise job.damaged(_WHAT, str(error).rstrip(".")) from error
    if not any(map(str.strip, texts)):
        raise job.refusal(f"this is {_WHAT} with no text, such as a scan; {_OCR}")
    if pictures:
        listed = ", ".join(map(str, pictures[:_LISTED])) + ", ..." * (len(pictures) > _LISTED)
        job.warn(f"no text on {len(pictures)} of {len(texts)} pages ({listed}); for a scan, {_OCR}")
    starts = [0, *accumulate(len(text) + 3 for text in texts)]
    pages = (Page(max(a - 1, 0), b - 2, n) for n, (a, b) in enumerate(pairwise(starts), 1))
    return Document(job.joined(f"{text}\n\f\n" for text in texts), "markdown", pages=(*pages,))
