"""DOCX, XLSX and PPTX as Markdown, by anydoc."""

from __future__ import annotations

import os
import zlib

from seamcut.document import Document
from seamcut.errors import LimitError, UnreadableError
from seamcut.read.job import ENCRYPTED, Job

_OLE = b"\xd0\xcf\x11\xe0"  # The container of old formats, and of encrypted new ones.
OFFICE_START = rb"\A(?:PK\x03\x04|%s)" % _OLE
_WHAT = "an office file"
_ENCRYPTION_STREAM = "EncryptedPackage".encode("utf-16-le")
_MEDIA_FOLDERS = {"media", "embeddings", "fonts"}


def _of_another_kind(job: Job) -> UnreadableError:
    what = "an archive, or an office file of another kind"
    return job.refusal(f"this is {what}; unpack it, save it in a newer format, or {job.advice}")


def _parts(job: Job) -> dict[str, bytes]:
    """Return the archive's files by name. Pictures, films and fonts hold no text, and are left
    empty."""
    import zipfile

    try:
        with zipfile.ZipFile(job.file) as archive:
            parts = dict.fromkeys(archive.namelist(), b"")
            if "[Content_Types].xml" not in parts and "_rels/.rels" not in parts:
                raise _of_another_kind(job)
            wanted = [
                entry
                for entry in archive.infolist()
                if os.path.basename(os.path.dirname(entry.filename)) not in _MEDIA_FOLDERS
            ]
            if any(entry.flag_bits & 1 for entry in wanted):
                raise job.refusal(f"this is {_WHAT}, but {ENCRYPTED}")
            if any(
                e.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for e in wanted
            ):
                raise job.damaged(_WHAT, "no office program compresses it this way")
            job.check_size(sum(entry.file_size for entry in wanted), "it unpacks to more than")
            for entry in wanted:
                with archive.open(entry) as part:  # Read no more than the size that it claims.
                    parts[entry.filename] = part.read(entry.file_size + 1)
    except (UnreadableError, LimitError):
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError) as error:
        raise job.damaged(f"{_WHAT} or an archive", error) from error
    return parts


def read_office(job: Job) -> Document:
    import anydoc  # It is loaded only for an office file.
    from lxml import etree

    from seamcut.read.package import Package
    from seamcut.read.sheets import sheets_text
    from seamcut.read.slides import read_slides
    from seamcut.read.word import read_word

    if job.file.read(len(_OLE)) == _OLE:
        if _ENCRYPTION_STREAM in job.file.read(job.max_size):
            raise job.refusal(f"this is {_WHAT}, but {ENCRYPTED}")
        raise _of_another_kind(job)
    package = Package(_parts(job))
    try:
        kind = package.kind()
        if kind == "docx":
            return read_word(package, job)
        if kind == "xlsx":
            return Document(job.joined(sheets_text(package, job)), "markdown")
        if kind == "pptx":
            return read_slides(package, job)
        raise _of_another_kind(job)
    except anydoc.ResourceLimitError as error:
        advice = "split it, or save a large sheet as CSV"
        raise job.refusal(f"too large or too deep to convert ({error}); {advice}") from error
    except (anydoc.ConvertError, etree.XMLSyntaxError) as error:
        raise job.damaged(_WHAT, error) from error
