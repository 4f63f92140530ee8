"""Read a PDF with its structure. `page.py` reads each page, and `structure.py` the whole."""

from seamcut.document import Document
from seamcut.read.job import Job


def read_pdf(job: Job) -> Document:
    from seamcut.read.pdf.reader import read  # PDFium is loaded only for a PDF.

    return read(job)
