"""Bind the functions of PDFium that are called for each character or object of a page.

They take plain addresses and keep the GIL, which makes a call three times as quick as pypdfium2's
own. Run through `map`, a whole page of them costs no Python.
"""

from __future__ import annotations

import ctypes
from array import array
from collections import deque
from collections.abc import Callable, Iterable
from ctypes import c_double, c_int, c_size_t, c_ulong, c_void_p
from typing import Any

from pypdfium2 import raw

Call = Callable[..., Any]
_P = c_void_p


def address(pointer: Any) -> int:
    return ctypes.cast(pointer, c_void_p).value or 0


def _bound(name: str, result: Any, *arguments: Any) -> Call:
    call: Call = ctypes.PYFUNCTYPE(result, *arguments)(address(getattr(raw, name)))
    return call


char_code = _bound("FPDFText_GetUnicode", c_int, _P, c_int)
char_box = _bound("FPDFText_GetLooseCharBox", c_int, _P, c_int, _P)
char_origin = _bound("FPDFText_GetCharOrigin", c_int, _P, c_int, _P, _P)
char_matrix = _bound("FPDFText_GetMatrix", c_int, _P, c_int, _P)
char_size = _bound("FPDFText_GetFontSize", c_double, _P, c_int)
char_object = _bound("FPDFText_GetTextObject", c_size_t, _P, c_int)

font_of = _bound("FPDFTextObj_GetFont", c_size_t, _P)
font_name = _bound("FPDFFont_GetBaseFontName", c_size_t, _P, _P, c_size_t)
font_weight = _bound("FPDFFont_GetWeight", c_int, _P)
render_mode = _bound("FPDFTextObj_GetTextRenderMode", c_int, _P)

page_object = _bound("FPDFPage_GetObject", c_size_t, _P, c_int)
form_size = _bound("FPDFFormObj_CountObjects", c_int, _P)
form_object = _bound("FPDFFormObj_GetObject", c_size_t, _P, c_ulong)
object_type = _bound("FPDFPageObj_GetType", c_int, _P)
object_bounds = _bound("FPDFPageObj_GetBounds", c_int, _P, _P, _P, _P, _P)
object_matrix = _bound("FPDFPageObj_GetMatrix", c_int, _P, _P)
object_colour = _bound("FPDFPageObj_GetFillColor", c_int, _P, _P, _P, _P, _P)
set_active = _bound("FPDFPageObj_SetIsActive", c_int, _P, c_int)
content_id = _bound("FPDFPageObj_GetMarkedContentID", c_int, _P)
mark_count = _bound("FPDFPageObj_CountMarks", c_int, _P)
mark_at = _bound("FPDFPageObj_GetMark", c_size_t, _P, c_ulong)
mark_name = _bound("FPDFPageObjMark_GetName", c_int, _P, _P, c_ulong, _P)

path_size = _bound("FPDFPath_CountSegments", c_int, _P)
path_mode = _bound("FPDFPath_GetDrawMode", c_int, _P, _P, _P)
path_segment = _bound("FPDFPath_GetPathSegment", c_size_t, _P, c_int)
segment_type = _bound("FPDFPathSegment_GetType", c_int, _P)
segment_point = _bound("FPDFPathSegment_GetPoint", c_int, _P, _P, _P)
clip_of = _bound("FPDFPageObj_GetClipPath", c_size_t, _P)
clip_size = _bound("FPDFClipPath_CountPaths", c_int, _P)
clip_path_size = _bound("FPDFClipPath_CountPathSegments", c_int, _P, c_int)
clip_segment = _bound("FPDFClipPath_GetPathSegment", c_size_t, _P, c_int, c_int)

root_count = _bound("FPDF_StructTree_CountChildren", c_int, _P)
root_at = _bound("FPDF_StructTree_GetChildAtIndex", c_size_t, _P, c_int)
child_count = _bound("FPDF_StructElement_CountChildren", c_int, _P)
child_at = _bound("FPDF_StructElement_GetChildAtIndex", c_size_t, _P, c_int)
child_content_id = _bound("FPDF_StructElement_GetChildMarkedContentID", c_int, _P, c_int)
element_type = _bound("FPDF_StructElement_GetType", c_ulong, _P, _P, c_ulong)


def gathered(
    call: Call, kind: str, width: int, count: int, *given: Iterable[int], is_struct: bool = False
) -> array[Any]:
    """Call a function `count` times, and return the `width` numbers that each call writes.

    `given` has its first arguments. It takes one more address for each number, or one for all of
    them if they are a struct. `kind` is their type code in `array`.
    """
    found = array(kind, [0]) * (width * count)
    start, step = found.buffer_info()[0], found.itemsize * width
    firsts = [start] if is_struct else range(start, start + step, found.itemsize)
    deque(map(call, *given, *(range(at, at + step * count, step) for at in firsts)), 0)
    return found


def wide_string(call: Call, *given: Any) -> str:
    """Return the UTF-16 text of one of pypdfium2's functions that fill a buffer."""
    buffer = ctypes.create_string_buffer(size := call(*given, None, 0))
    call(*given, ctypes.cast(buffer, call.argtypes[-2]), size)  # type: ignore[attr-defined]
    return buffer.raw[:-2].decode("utf-16-le", "replace")
