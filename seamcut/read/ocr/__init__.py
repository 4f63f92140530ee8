"""Read scans and pictures. `scans.py` asks for each picture's text, and puts it on its page."""

from seamcut.document import Document
from seamcut.read.job import Job

PICTURE_START = rb"\x89PNG\r\n|\xff\xd8\xff|II[*+]\0|MM\0[*+]"


def read_picture(job: Job) -> Document:
    from seamcut.read.ocr.pictures import read

    return read(job)
