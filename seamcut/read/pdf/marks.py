"""Read the marks on a page's text: which is an artifact, and which is on a layer that is off.

PDFium does not tell whether a layer is on, but it draws only those that are. So a character of
each layer is drawn with and without its object, and the two small pictures are compared.
"""

from __future__ import annotations

import ctypes
from bisect import bisect_left
from collections.abc import Sequence
from typing import Any

from pypdfium2 import raw

from seamcut.read.pdf import calls
from seamcut.read.pdf.drawn import Drawn
from seamcut.read.pdf.model import Run
from seamcut.read.pdf.words import Words

_PIXELS = 24
_TRIES = 4  # A character may lie under something else.
_BUFFER = ctypes.create_string_buffer(256)  # The reader's lock guards these too.
_SIZE = ctypes.c_ulong()
_AT, _SIZE_AT = ctypes.addressof(_BUFFER), ctypes.addressof(_SIZE)
_ARTIFACT, _LAYER = ("Artifact".encode("utf-16-le"), "OC".encode("utf-16-le"))


def _marks(text_object: int) -> tuple[bool, list[int]]:
    """Return whether an object is an artifact, and the marks of the layers that it is on."""
    is_artifact, layers = False, []
    for index in range(calls.mark_count(text_object)):
        mark = calls.mark_at(text_object, index)
        calls.mark_name(mark, _AT, len(_BUFFER), _SIZE_AT)
        name = _BUFFER.raw[: max(_SIZE.value - 2, 0)]
        is_artifact |= name == _ARTIFACT
        layers += [mark] * (name == _LAYER)
    return is_artifact, layers


def _drawing(page: Any, box: Sequence[float]) -> bytes:
    """Draw a box of the page, on a grey that no text is likely to have."""
    corners = []
    for x, y in (box[:2], box[2:]):
        across, down = ctypes.c_int(), ctypes.c_int()
        raw.FPDF_PageToDevice(page, 0, 0, 4000, 4000, 0, x, y, across, down)
        corners.append((across.value, down.value))
    (x0, y0), (x1, y1) = corners
    scale = _PIXELS / max(abs(x1 - x0), abs(y1 - y0), 8)
    pixels = ctypes.create_string_buffer(b"\x7d" * (4 * _PIXELS * _PIXELS))
    bitmap = raw.FPDFBitmap_CreateEx(_PIXELS, _PIXELS, raw.FPDFBitmap_BGRx, pixels, 4 * _PIXELS)
    left, top, size = int(-min(x0, x1) * scale), int(-min(y0, y1) * scale), int(4000 * scale) + 1
    raw.FPDF_RenderPageBitmap(bitmap, page, left, top, size, size, 0, 0)
    raw.FPDFBitmap_Destroy(bitmap)
    return pixels.raw


def _is_drawn(page: Any, text_object: int, box: Sequence[float]) -> bool:
    if calls.render_mode(text_object) == raw.FPDF_TEXTRENDERMODE_INVISIBLE:
        return True  # It is a scan's text, which a reader sees in the picture.
    with_it = _drawing(page, box)
    calls.set_active(text_object, False)
    without_it = _drawing(page, box)
    calls.set_active(text_object, True)
    return with_it != without_it


def shown(page: Any, words: Words, drawn: Drawn, runs: dict[Run, int]) -> list[Run]:
    """Mark the artifacts among the runs, and return those that are on no layer that is off."""
    layers: dict[int, list[Run]] = {}  # By mark, or by form: a form may be on a layer as a whole.
    counts = map(calls.mark_count, runs.values())
    for (run, text_object), count in zip(runs.items(), counts, strict=True):
        marks: list[int] = []
        if count > (run.tag is not None):
            run.is_artifact, marks = _marks(text_object)
        if form := drawn.forms.get(text_object):
            is_artifact, outer = _marks(form)
            run.is_artifact |= is_artifact
            marks += [form, *outer]
        for mark in marks:
            layers.setdefault(mark, []).append(run)
    if not layers:
        return [*runs]
    for picture in drawn.pictures:  # They are slow to draw, and may cover the text.
        calls.set_active(picture, False)
    hidden: set[Run] = set()
    for held in layers.values():
        tried = held[:: len(held) // _TRIES + 1]
        if not any(_is_drawn(page, runs[run], words.boxes([run.order])) for run in tried):
            hidden.update(held)
    return [run for run in runs if run not in hidden]


def put_away(words: Words, runs: list[Run], hidden: set[Run]) -> None:
    """Switch off the objects of the hidden runs, so that PDFium reads the page without them."""
    starts = [bisect_left(words.firsts, run.order) for run in runs]
    for run, start, end in zip(runs, starts, [*starts[1:], len(words.firsts)], strict=True):
        for text_object in words.objects[start:end] if run in hidden else ():
            calls.set_active(text_object, False)
