"""Mark the pictures of DOC, PPT and RTF. The first two keep them as records of [MS-ODRAW]."""

from __future__ import annotations

import re
import struct
import zlib
from functools import partial

from seamcut.read.older.compound import number_at
from seamcut.read.pictures.choice import Size
from seamcut.read.pictures.gallery import Gallery, Picture
from seamcut.text import lazy_pattern

_TWIPS = 20  # To a point.
# The header of a record of JPEG (in RGB or CMYK), PNG, DIB, TIFF, EMF or WMF.
_RECORD = lazy_pattern(
    rb"(?:[\xa0\xb0]\x46\x1d|[\x20\x30]\x6e[\x1d\x2a]|[\0\x10]\x6e\x1e|[\x80\x90]\x7a\x1f"
    rb"|[\x40\x50]\x6e\x29|[\x40\x50]\x3d\x1a|[\x60\x70]\x21\x1b)\xf0....",
    re.S,
)
_REACH = 4096  # A picture's record follows those of its shape.
_GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]{0,999}\}){0,999}\}){0,999}\}"
_RTF_PICTURE = lazy_pattern(
    rf"(\{{\\\*\\shppict\s*)?\{{\\pict\b((?:\\[a-z]+(?:-?\d+)?(?![a-z\d])|\s|{_GROUP}){{0,99}})"
    r"(?![\s\\{])([0-9a-fA-F][0-9a-fA-F\s]*)\}"
)
_RTF_NUMBER = lazy_pattern(r"\\pic(wgoal|hgoal|scalex|scaley)(\d{1,9})")


def record_mark(gallery: Gallery, stream: bytes, start: int, end: int, size: Size | None) -> str:
    """Return the mark of the first picture in a stretch of a stream, if it has one."""
    if not (record := _RECORD.search(stream, start, min(end, start + _REACH))):
        return ""
    first = record.end() + (33 if record[0][0] & 0x10 else 17)  # After one id or two, and a tag.
    data = memoryview(stream)[first : record.end() + number_at(record[0], 4)]
    key = stream[record.end() : record.end() + 16]  # The id is a hash of the picture.
    return gallery.mark(Picture(key, data.tobytes, len(data), "", size))


def doc_mark(gallery: Gallery, data: bytes, at: int) -> str:
    """Return the mark of the picture that stands in a line of a DOC file."""
    if at + 36 > len(data):
        return ""
    length, width, height, across, down = struct.unpack_from("<I24x4H", data, at)
    size = width * across / 1000 / _TWIPS, height * down / 1000 / _TWIPS
    return record_mark(gallery, data, at, at + length, size)


def _from_hex(source: str, start: int, end: int) -> bytes:
    digits = "".join(source[start:end].split())
    return bytes.fromhex(digits[: len(digits) & ~1])


def marked_rtf(gallery: Gallery, source: str) -> str:
    """Return RTF with a mark in the place of each picture."""

    def marked(found: re.Match[str]) -> str:
        numbers = {name: int(number) for name, number in _RTF_NUMBER.findall(found[2])}
        width, height = (
            numbers.get(goal, 0) * numbers.get(scale, 100) / 100 / _TWIPS
            for goal, scale in (("wgoal", "scalex"), ("hgoal", "scaley"))
        )
        data = (load := partial(_from_hex, source, *found.span(3)))()
        size = (width, height) if width and height else None
        mark = gallery.mark(Picture(zlib.crc32(data), load, len(data), "", size))
        units = struct.iter_unpack("<h", mark.encode("utf-16-le"))
        # No symbol font or raised type may change the mark.
        text = r"{\nosupersub\f-1\uc0" + "".join(f"\\u{unit} " for (unit,) in units) + "}"
        return "{" * bool(found[1]) + text

    return _RTF_PICTURE.sub(marked, source)
