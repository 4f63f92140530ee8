"""Open an office file, a book or a mail, and hand it to the reader of its kind."""

from __future__ import annotations

import os
import zlib
from functools import partial
from typing import TYPE_CHECKING

from seamcut.document import Document
from seamcut.errors import LimitError, UnreadableError
from seamcut.read.decoding import RTF_START
from seamcut.read.job import Job

if TYPE_CHECKING:
    from seamcut.read.pictures.gallery import Gallery

_OLE = b"\xd0\xcf\x11\xe0"  # The container of old formats, and of encrypted new ones.
OFFICE_START = rb"\A(?:PK\x03\x04|%s|%s)" % (_OLE, RTF_START)
_WHAT = "an office file"
_KINDS = ("docx", "xlsx", "pptx", "doc", "xls", "ppt", "rtf", "odt", "ods", "odp", "epub", "msg")
_LISTINGS = {"[Content_Types].xml", "_rels/.rels", "mimetype", "META-INF/container.xml"}
_MEDIA = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".mp3", ".mp4", ".otf", ".ttf", ".woff")
_MEDIA_FOLDERS = {"media", "embeddings", "fonts", "Pictures"}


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
            if _LISTINGS.isdisjoint(parts):
                raise _of_another_kind(job)
            wanted = [
                entry
                for entry in archive.infolist()
                if (
                    os.path.basename(os.path.dirname(entry.filename)) not in _MEDIA_FOLDERS
                    and not entry.filename.lower().endswith(_MEDIA)
                )
                or entry.filename.endswith("html")
            ]
            if any(entry.flag_bits & 1 for entry in wanted):
                raise job.encrypted(_WHAT)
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


def _read_archive(job: Job, gallery: Gallery | None) -> tuple[str, Document]:
    from seamcut.read.package import Package

    package = Package(_parts(job))
    kind = package.kind()
    if gallery and kind:
        from seamcut.read.pictures.packaged import mark_pictures

        mark_pictures(package, kind, gallery, job)
    if kind == "docx":
        from seamcut.read.word import read_word

        return kind, read_word(package, job)
    if kind == "xlsx":
        from seamcut.read.sheets import sheets_text

        return kind, Document(job.joined(sheets_text(package, job)), "markdown")
    if kind == "pptx":
        from seamcut.read.slides import read_slides

        return kind, read_slides(package, job)
    if kind in ("odt", "ods", "odp"):
        from seamcut.read.open_document import read_open_document

        return kind, read_open_document(package, job)
    if kind == "epub":
        from seamcut.read.epub import read_epub

        return kind, read_epub(package, job)
    raise _of_another_kind(job)


def _read_compound(job: Job, gallery: Gallery | None) -> tuple[str, Document]:
    from seamcut.read.mail import msg
    from seamcut.read.older import compound, doc, ppt, xls

    streams = compound.streams_of(job, _WHAT)
    if "encryptedpackage" in streams:
        raise job.encrypted(_WHAT)
    for stream, kind, reader in (
        ("worddocument", "doc", partial(doc.read_doc, gallery=gallery)),
        ("workbook", "xls", xls.read_xls),
        ("book", "xls", xls.read_xls),
        ("powerpoint document", "ppt", partial(ppt.read_ppt, gallery=gallery)),
        (msg.PROPERTIES, "msg", msg.read_msg),
    ):
        if stream in streams:
            return kind, reader(streams, job)
    raise _of_another_kind(job)


def _read_rtf(job: Job, gallery: Gallery | None) -> tuple[str, Document]:
    from seamcut.read.older.rtf import rtf_text

    return "rtf", Document(rtf_text(job.whole(), job, gallery), "markdown")


def _converted(job: Job, gallery: Gallery | None) -> Document:
    """Read a file as what its content shows it to be."""
    import struct

    import anydoc  # It is loaded only for an office file.
    from lxml import etree

    job.file.seek(0)
    start = job.file.read(len(_OLE))
    read = {_OLE: _read_compound, b"PK\x03\x04": _read_archive}.get(start, _read_rtf)
    try:
        kind, document = read(job, gallery)
    except (UnreadableError, LimitError):
        raise
    except anydoc.EncryptedError as error:
        raise job.encrypted(_WHAT) from error
    except anydoc.ResourceLimitError as error:
        advice = "split it, or save a large sheet as CSV"
        raise job.refusal(f"too large or too deep to convert ({error}); {advice}") from error
    except (anydoc.ConvertError, etree.XMLSyntaxError, ValueError) as error:
        raise job.damaged(_WHAT, error) from error
    except (struct.error, LookupError) as error:
        raise job.damaged(_WHAT, "a part of it is missing or cut short") from error
    named = os.path.splitext(job.name)[1][1:].lower()
    if named != kind and named in _KINDS:
        job.warn(misnamed(named, kind.upper()))
    return document


def _with_pictures(job: Job) -> Document:
    from seamcut.read.ocr.scans import recogniser
    from seamcut.read.pictures.gallery import Gallery

    document = _converted(job, gallery := Gallery(job))
    if (is_scan := gallery.is_scan(document)) and isinstance(why := recogniser(job), str):
        raise job.refusal(f"this is {_WHAT} with no text; OCR could read its pictures, but {why}")
    return gallery.placed(document, is_scan or job.ocr.mode == "pictures")


def read_office(job: Job) -> Document:
    """Read a file. Its pictures are looked at only if they are asked for, or it has no text."""
    if not (job.link_picture or job.ocr.mode == "pictures"):
        warned = len(job.warnings)
        if (document := _converted(job, None)).text.strip():
            return document
        del job.warnings[warned:]
    return _with_pictures(job)


def read_mail(job: Job) -> Document:
    from seamcut.read.mail.eml import read_eml

    return read_eml(job)


def misnamed(extension: str, what: str) -> str:
    return f"it is named .{extension}, but holds {what}, and is read as that; is it the right file?"
