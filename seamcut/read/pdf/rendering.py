"""Choose the parts of a page that may hold text as pixels, and render parts of a page."""

from __future__ import annotations

from typing import Any, NamedTuple

from pypdfium2 import raw

from seamcut.read.pdf.drawn import Drawn
from seamcut.read.pdf.model import Box, Run, area, common

_LARGE = 0.08  # Of the page's area.
_MAX_PICTURES = 8
CAPTIONED = 200  # With this many characters over it, a picture is a background or was recognised.


class Pictured(NamedTuple):
    boxes: list[Box]  # What to render.
    typed: list[Box]  # The page's own text, which is painted over so that it is not read twice.
    page: Box
    turns: int


def covered(drawn: Drawn, page: Box) -> float:
    """Return the share of the page that pictures cover."""
    return sum(area(common(box, page)) for box in drawn.pictures.values()) / max(area(page), 1)


def text_over(box: Box, runs: list[Run]) -> int:
    """Return the number of characters that are drawn over a box."""
    over = (r for r in runs if box.top < r.base < box.bottom and box.left < r.left < box.right)
    return sum(len(run.text) for run in over)


def large_pictures(drawn: Drawn, page: Box, runs: list[Run]) -> list[Box]:
    """Return the large pictures from the top down, less any that lies mostly in a larger one."""
    found: list[Box] = []
    boxes = sorted((common(box, page) for box in drawn.pictures.values()), key=area, reverse=True)
    for box in boxes[:_MAX_PICTURES]:
        if (
            area(box) > _LARGE * area(page)
            and all(area(common(box, other)) < area(box) / 2 for other in found)
            and text_over(box, runs) < CAPTIONED
        ):
            found.append(box)
    return sorted(found, key=lambda box: box.top)


def typed_boxes(runs: list[Run]) -> list[Box]:
    return [
        Box(run.left - 1, run.base - run.style.size, run.right + 1, run.base + run.style.size / 4)
        for run in runs
        if not run.is_slanted
    ]


def decoded_pixels(page: Any) -> int:
    """Return the size of the page's pictures, all of which PDFium may decode to render it."""
    sizes = (each.get_px_size() for each in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
    return sum(width * height for width, height in sizes)


def rendered(page: Any, pictured: Pictured, box: Box, scale: float) -> Any:
    """Return a part of a page as a Pillow image, upright as its text was read."""
    raw.FPDFPage_SetRotation(page, pictured.turns)
    left, top, right, bottom = pictured.page
    crop = box.left - left, bottom - box.bottom, right - box.right, box.top - top
    picture = page.render(scale, crop=crop, draw_annots=False).to_pil().convert("RGB")
    origin = (box.left, box.top) * 2
    for typed in pictured.typed:
        if area(hidden := common(typed, box)):
            sides = [round((side - at) * scale) for side, at in zip(hidden, origin, strict=True)]
            picture.paste("white", sides)
    return picture
