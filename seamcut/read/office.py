"""DOCX, XLSX and PPTX as Markdown, by anydoc."""

from __future__ import annotations

import os
import zlib
from collections.abc import Iterator

from seamcut.errors import LimitError
from seamcut.read.decoding import HOW_TO_CONVERT, UnreadableError
from seamcut.read.job import ENCRYPTED, Job

ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_WHAT = "an office file"
_OTHER = (
    "this is an archive, or an office file other than DOCX, XLSX and PPTX; "
    f"unpack it, save it as one of those, or {HOW_TO_CONVERT}"
)
_ENCRYPTION_STREAM = "EncryptedPackage".encode("utf-16-le")
_MEDIA_FOLDERS = {"media", "embeddings", "fonts"}


def _parts(job: Job) -> dict[str, bytes]:
    """The archive's files by name. Pictures, films and fonts hold no text, and are left empty."""
    import zipfile

    try:
        with zipfile.ZipFile(job.file) as archive:
            parts = dict.fromkeys(archive.namelist(), b"")
            if "[Content_Types].xml" not in parts and "_rels/.rels" not in parts:
                raise job.refusal(_OTHER)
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


def office_text(job: Job) -> Iterator[str]:
    from seamcut.read.package import Package
    from seamcut.read.sheets import sheets_text
    from seamcut.read.slides import slides_text

    if job.file.read(len(OLE)) == OLE:  # The container of old formats, and of encrypted new ones.
        is_encrypted = _ENCRYPTION_STREAM in job.file.read(job.max_size)
        raise job.refusal(f"this is {_WHAT}, but {ENCRYPTED}" if is_encrypted else _OTHER)
    package = Package(_parts(job), anydoc := job.library("anydoc", _WHAT))
    try:
        kind = package.kind()
        if kind == "docx":
            yield package.markdown()
        elif kind == "xlsx":
            yield from sheets_text(package, job)
        elif kind == "pptx":
            yield from slides_text(package, job)
        else:
            raise job.refusal(_OTHER)
    except anydoc.ResourceLimitError as error:
        advice = "split it, or save a large sheet as CSV"
        raise job.refusal(f"too large or too deep to convert ({error}); {advice}") from error
    except anydoc.ConvertError as error:
        raise job.damaged(_WHAT, error) from error
