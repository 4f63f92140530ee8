"""Link the pictures that a mail shows in its body, and those that are attached to it."""

from __future__ import annotations

import re
import zlib
from collections.abc import Callable, Mapping

from seamcut.document import Document
from seamcut.read.job import Job
from seamcut.read.pictures.choice import POINTS_PER_PIXEL
from seamcut.read.pictures.gallery import Gallery, Picture
from seamcut.text import lazy_pattern, unescape

_IMAGE = lazy_pattern(r"(?i)<img\b[^<>]{0,4000}>")
_ATTRIBUTE = lazy_pattern(r"""\s(\w+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")
_PICTURE_START = lazy_pattern(
    rb"(?s)\x89PNG|\xff\xd8\xff|GIF8|RIFF....WEBP|BM....\0{4}|II\*\0|MM\0\*"
)


def _mark(gallery: Gallery, data: bytes, said: Mapping[str, str]) -> str:
    sides = (said.get(side, "")[:9] for side in ("width", "height"))
    width, height = (POINTS_PER_PIXEL * int(s) if s.isdecimal() else 0 for s in sides)
    size = (width, height) if width and height else None
    alt = unescape(said.get("alt", ""))
    return gallery.mark(Picture(zlib.crc32(data), lambda: data, len(data), alt, size))


def with_pictures(
    html: str, files: Mapping[str, bytes], convert: Callable[[str], str], job: Job
) -> str:
    """Convert a body to Markdown, with a link for each image that names one of `files`."""
    gallery = Gallery(job)

    def marked(tag: re.Match[str]) -> str:
        said = {name.lower(): "".join(value) for name, *value in _ATTRIBUTE.findall(tag[0])}
        data = files.get(said.get("src", "").removeprefix("cid:"))
        return (data and _mark(gallery, data, said)) or tag[0]

    body = Document(convert(_IMAGE.sub(marked, html)), "markdown")
    return gallery.placed(body, job.ocr.mode == "pictures").text


def attached_link(data: bytes, job: Job) -> str:
    """Return the link of an attachment that is a picture. Its text is read as any file's is."""
    if not _PICTURE_START.match(data):
        return ""
    gallery = Gallery(job)
    return gallery.placed(Document(_mark(gallery, data, {}), "markdown"), False).text
