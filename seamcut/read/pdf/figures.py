"""Find the pictures of a page that are figures: no logo, icon, background or scan."""

from __future__ import annotations

import ctypes
import zlib
from collections import Counter
from collections.abc import Iterable

from pypdfium2 import raw

from seamcut.read.pdf import calls
from seamcut.read.pdf.drawn import Drawn
from seamcut.read.pdf.model import Box, Figure, Run, Sheet, area, common
from seamcut.read.pdf.rendering import CAPTIONED, text_over
from seamcut.read.pictures import choice

_TOUCH = 1.0  # Strips and tiles lie no further apart.
_MARGIN = 0.11  # Of the page's height. A picture within it is in a header or a footer.
_WHOLE = 0.7  # Of the page's area. A larger picture is a background if it has any text.
_BANNER = 40  # A lower one that has text is the box of a label.
_MAX_FIGURES, _MAX_PIECES = 60, 400  # On one page, and of those that wait to be joined.
_FEWEST_PIXELS = 64  # A picture with fewer is a fill.

_Piece = tuple[Box, list[int]]  # With the objects that draw it.


def _size(box: Box) -> choice.Size:
    return box.right - box.left, box.bottom - box.top


def _are_one(a: Box, b: Box) -> bool:
    """Say whether two pictures meet along a whole side, or one lies mostly in the other."""
    across, down = _size(shared := common(a, b))
    if min(across, down) < -_TOUCH:
        return False
    (a_wide, a_high), (b_wide, b_high) = _size(a), _size(b)
    return (
        across > max(a_wide, b_wide) - 2 * _TOUCH
        or down > max(a_high, b_high) - 2 * _TOUCH
        or area(shared) > min(area(a), area(b)) / 2
    )


def _joined(pieces: Iterable[_Piece]) -> list[_Piece]:
    found: list[_Piece] = []
    for box, objects in pieces:
        while other := next((p for p in reversed(found) if _are_one(box, p[0])), None):
            found.remove(other)
            box = Box(*map(min, box[:2], other[0][:2]), *map(max, box[2:], other[0][2:]))
            other[1].extend(objects)
            objects = other[1]
        found.append((box, objects))
        if len(found) > _MAX_PIECES:
            found.remove(min(found, key=lambda piece: area(piece[0])))
    return found


def _is_background(box: Box, page: Box, runs: list[Run]) -> bool:
    if choice.is_tiny(_size(box)):  # It may be a strip of a figure.
        return False
    is_backdrop = area(box) > _WHOLE * area(page)
    return text_over(box, runs) >= (1 if is_backdrop else CAPTIONED)


def _contents(objects: list[int]) -> tuple[set[int], int]:
    """Return a checksum of each picture's stored bytes, and the number of their pixels."""
    checksums, count = set(), 0
    for each in objects:
        handle = ctypes.cast(each, raw.FPDF_PAGEOBJECT)
        data = ctypes.create_string_buffer(raw.FPDFImageObj_GetImageDataRaw(handle, None, 0))
        raw.FPDFImageObj_GetImageDataRaw(handle, data, len(data))
        width, height = ctypes.c_uint(), ctypes.c_uint()
        raw.FPDFImageObj_GetImagePixelSize(handle, width, height)
        checksums.add(zlib.crc32(data))
        count += width.value * height.value
    return checksums, count


def figures_of(drawn: Drawn, page: Box, runs: list[Run], alts: dict[int, str]) -> list[Figure]:
    """Return a page's figures. `alts` has the alt text for each id of marked content."""
    boxes = ((common(drawn.clipped(each), page), [each]) for each in drawn.pictures)
    pieces = (p for p in boxes if area(p[0]) and not _is_background(p[0], page, runs))
    margin, found = _MARGIN * (page.bottom - page.top), []
    joined = sorted(_joined(pieces), key=lambda piece: -area(piece[0]))
    for box, objects in joined[:_MAX_FIGURES]:
        is_in_margin = box.bottom < page.top + margin or box.top > page.bottom - margin
        if is_in_margin or choice.is_tiny(_size(box)) or _is_background(box, page, runs):
            continue
        if box.bottom - box.top < _BANNER and text_over(box, runs):
            continue
        checksums, count = _contents(objects)
        tagged = (*objects, *(drawn.holders[each] for each in objects if each in drawn.holders))
        alt = next(filter(None, map(alts.get, map(calls.content_id, tagged))), "")
        if count >= _FEWEST_PIXELS:
            found.append(Figure(box, box, checksums, (count / area(box)) ** 0.5, alt))
    return sorted(found, key=lambda figure: (round(figure.box.top / 20), figure.box.left))


def drop_furniture(sheets: list[Sheet], recognised: set[int]) -> None:
    """Drop the pictures that repeat, and the scans of the pages that were `recognised`."""
    counts = Counter[int]()
    for sheet in sheets:
        counts.update({key for figure in sheet.figures for key in figure.checksums})

    def is_logo(figure: Figure) -> bool:
        count = min(counts[key] for key in figure.checksums)
        return choice.is_logo(_size(figure.box), count, len(sheets))

    for sheet in sheets:
        most = _WHOLE * area(sheet.box) if sheet.number in recognised else float("inf")
        sheet.figures = [f for f in sheet.figures if area(f.box) < most and not is_logo(f)]
