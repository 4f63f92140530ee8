"""Read a Word file as its reader sees it."""

from __future__ import annotations

from seamcut.document import Document
from seamcut.read.job import Job
from seamcut.read.package import Package


def read_word(package: Package, job: Job) -> Document:
    return Document(job.joined([package.markdown()]), "markdown")
