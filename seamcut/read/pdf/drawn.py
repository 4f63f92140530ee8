"""Find what a page draws besides text: rules, pictures, and forms that hold other objects."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import compress, pairwise, repeat
from typing import Any

from pypdfium2 import PdfMatrix, raw

from seamcut.read.pdf import calls
from seamcut.read.pdf.frame import Frame
from seamcut.read.pdf.model import Box, Run, common

_THIN = 3.5  # A rule is no thicker than this,
_SHORT = 4.0  # and no shorter.
_MAX_PATHS = 12_000  # A page with more is a map or a drawing, and its lines are no table's.
_MAX_SEGMENTS = 6_000  # Of the paths that are read point by point.
_MAX_DEPTH = 8


class Drawn:
    def __init__(self, page: Any, frame: Frame) -> None:
        self.across: list[Box] = []
        self.down: list[Box] = []
        self.pictures: dict[int, Box] = {}
        self.forms: dict[int, int] = {}  # From a text object to the innermost form that holds it.
        self.holders: dict[int, int] = {}  # The same, for a picture.
        self._frame = frame
        self._matrices: dict[int, PdfMatrix] = {}  # From each form's space to the page's.
        self._paths, self._segments = _MAX_PATHS, _MAX_SEGMENTS
        self.count = raw.FPDFPage_CountObjects(page)
        handles = repeat(calls.address(page.raw))
        self._read([*map(calls.page_object, handles, range(self.count))], None, 0, 0)
        if self._paths < 0:
            self.across, self.down = [], []

    def _read(self, objects: list[int], matrix: PdfMatrix | None, form: int, depth: int) -> None:
        types = [*map(calls.object_type, objects)]

        def of_type(wanted: int) -> list[int]:
            return [*compress(objects, map(wanted.__eq__, types))] if wanted in types else []

        if form:
            self.forms |= dict.fromkeys(of_type(raw.FPDF_PAGEOBJ_TEXT), form)
            self.holders |= dict.fromkeys(of_type(raw.FPDF_PAGEOBJ_IMAGE), form)
        self.pictures.update(self._boxes(of_type(raw.FPDF_PAGEOBJ_IMAGE), matrix))
        paths = of_type(raw.FPDF_PAGEOBJ_PATH)
        self._paths -= len(paths)
        for path, box in self._boxes(paths, matrix) if self._paths >= 0 else ():
            if not self._add(box):
                self._read_path(path, matrix)
        for inner in of_type(raw.FPDF_PAGEOBJ_FORM) if depth < _MAX_DEPTH else ():
            held = map(calls.form_object, repeat(inner), range(calls.form_size(inner)))
            self._matrices[inner] = _matrix_of(inner, matrix)
            self._read([*held], self._matrices[inner], inner, depth + 1)

    def place(self, run: Run, text_object: int) -> None:
        """Put a run where its object is, in a form. Where a file spells out a glyph, such as a
        ligature, PDFium gives the letters' place within the form and not on the page."""
        matrix = self._matrices[self.forms[text_object]]
        _, box = next(self._boxes([text_object], matrix))
        if not (
            box.left - 2 < run.right
            and run.left < box.right
            and box.top < run.base < box.bottom + run.style.size
        ):
            own = _matrix_of(text_object, matrix)
            run.left, run.right, run.base = box.left, box.right, self._frame.point(own.e, own.f)[1]

    def clipped(self, picture: int) -> Box:
        """Return the part of a picture's box that lies within the bounds of its clipping paths."""
        box, clip = self.pictures[picture], calls.clip_of(picture)
        matrix = self._matrices.get(self.holders.get(picture, 0), PdfMatrix())
        for path in range(calls.clip_size(clip) if clip else 0):
            if not 0 < (size := calls.clip_path_size(clip, path)) <= _MAX_SEGMENTS:
                continue
            segments = map(calls.clip_segment, repeat(clip), repeat(path), range(size))
            numbers = calls.gathered(calls.segment_point, "f", 2, size, segments)
            xs, ys = numbers[::2], numbers[1::2]
            box = common(box, self._frame.box(*matrix.on_rect(min(xs), min(ys), max(xs), max(ys))))
        return box

    def _boxes(self, objects: list[int], matrix: PdfMatrix | None) -> Iterator[tuple[int, Box]]:
        if not objects:
            return
        sides = iter(calls.gathered(calls.object_bounds, "f", 4, len(objects), objects))
        for each, *bounds in zip(objects, sides, sides, sides, sides, strict=True):
            yield each, self._frame.box(*(matrix.on_rect(*bounds) if matrix else bounds))

    def _add(self, box: Box) -> bool:
        """Take a box as a rule if it is one, and say whether it is too thin to hold any other."""
        width, height = box.right - box.left, box.bottom - box.top
        if height <= _THIN < _SHORT <= width:
            self.across.append(box)
        elif width <= _THIN < _SHORT <= height:
            self.down.append(box)
        return min(width, height) <= _THIN

    def _read_path(self, path: int, outer: PdfMatrix | None) -> None:
        """Take the straight sides of a stroked path, or the thin parts of a filled one."""
        size = calls.path_size(path)
        is_stroked = calls.gathered(calls.path_mode, "i", 2, 1, [path])[1]
        if size > self._segments or not (is_stroked or size > 7):
            return
        self._segments -= size
        segments = [*map(calls.path_segment, repeat(path), range(size))]
        kinds = [*map(calls.segment_type, segments)]
        if not is_stroked and raw.FPDF_SEGMENT_BEZIERTO in kinds:
            return
        numbers = calls.gathered(calls.segment_point, "f", 2, len(segments), segments)
        points = [*map(_matrix_of(path, outer).on_point, numbers[::2], numbers[1::2])]
        if is_stroked:
            for kind, (start, end) in zip(kinds[1:], pairwise(points), strict=True):
                if kind == raw.FPDF_SEGMENT_LINETO:
                    self._add(self._frame.box(*start, *end))
            return
        moves = [at for at, kind in enumerate(kinds) if kind == raw.FPDF_SEGMENT_MOVETO]
        for first, last in pairwise([*moves, size]):
            xs, ys = zip(*points[first:last], strict=True)
            self._add(self._frame.box(min(xs), min(ys), max(xs), max(ys)))


def _matrix_of(drawn: int, outer: PdfMatrix | None) -> PdfMatrix:
    own = PdfMatrix(*calls.gathered(calls.object_matrix, "f", 6, 1, [drawn], is_struct=True))
    return own.multiply(outer) if outer else own
