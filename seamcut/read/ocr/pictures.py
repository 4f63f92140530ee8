"""Read a PNG, JPEG or TIFF file as scanned pages."""

from __future__ import annotations

import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from seamcut.document import Document
from seamcut.errors import UnreadableError, require
from seamcut.read.job import Job
from seamcut.read.ocr.scans import MAX_DECODED, Pictures, Scans, fitting_scale, listed, recogniser
from seamcut.read.pdf.model import Box, Sheet

_WHAT = "an image"
_PAGE_WIDTH = 595  # Points. A picture's own resolution is seldom true.
_MAX_PAGES = 5000  # Pillow's time to count them grows with the square.


def too_large(job: Job) -> UnreadableError:
    return job.refusal(f"this is {_WHAT} of over {MAX_DECODED:,} pixels; save a smaller copy")


@contextmanager
def decoding(job: Job) -> Iterator[None]:
    """Turn Pillow's errors into refusals. It warns of sizes that are checked here, and of tags."""
    from PIL import Image, UnidentifiedImageError

    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="PIL")
            yield
    except UnreadableError:
        raise
    except Image.DecompressionBombError as error:
        raise too_large(job) from error
    except UnidentifiedImageError as error:
        raise job.damaged(_WHAT, "its header cannot be read") from error
    except (OSError, SyntaxError, ValueError, TypeError, LookupError, struct.error) as error:
        raise job.damaged(_WHAT, error) from error


def _count(job: Job, image: Any) -> int:
    """Return the number of pages. The later frames of a PNG or a JPEG are none."""
    for count in range(1, _MAX_PAGES + 1):
        if image.format != "TIFF":
            return count
        try:
            image.seek(count)
        except EOFError:
            return count
    raise job.refusal(f"this is {_WHAT} of over {_MAX_PAGES:,} pages; split it")


def as_seen(job: Job, image: Any, may_grow: bool = True) -> Any:
    """Return the current frame upright, in RGB on white, and at the size at which it is read."""
    from PIL import Image, ImageOps

    scale = fitting_scale(image.width, image.height, 1)
    image.draft(None, [max(int(side * scale), 1) for side in image.size])  # A JPEG decodes smaller.
    if image.width * image.height > MAX_DECODED:
        raise too_large(job)
    across, down = map(float, image.info.get("dpi", (1, 1)))  # A fax has half its rows.
    stretch = across / down if down and 1.5 < across / down < 2.5 else 1
    image.load()
    if image.mode.startswith(("I", "F")):  # Converting would clip it at 255.
        image = image.convert("F")
        factor = 255 / (image.getextrema()[1] or 1)
        image = image.point(lambda value: value * factor)
    mode = "RGBA" if image.has_transparency_data else "L" if image.mode in "1LF" else "RGB"
    width, height = image.width, image.height * stretch
    scale = fitting_scale(width, height, 2 if may_grow and max(width, height) < 1000 else 1)
    image = image if image.mode == mode else image.convert(mode)
    image = image.resize((max(int(width * scale), 1), max(int(height * scale), 1)))
    image = ImageOps.exif_transpose(image).convert("RGBA")
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")


def read(job: Job) -> Document:
    if isinstance(recognise := recogniser(job), str):
        raise job.refusal(f"this is {_WHAT}, which only OCR can read; {recognise}")
    pillow = require("PIL.Image", "ocr")
    with decoding(job):
        image = pillow.open(job.file, formats=["PNG", "JPEG", "TIFF"])
        numbers = [*range(1, _count(job, image) + 1)]
    sheets = [Sheet(number, Box(0, 0, 0, 0), [], []) for number in numbers]

    def pictures(number: int) -> Pictures:
        with decoding(job):
            image.seek(number - 1)
            picture = as_seen(job, image)
        box = Box(0, 0, _PAGE_WIDTH, _PAGE_WIDTH * picture.height / picture.width)
        sheets[number - 1].box = box
        return [(box, picture)]

    scans = Scans(job, sheets)
    scans.recognise(recognise, numbers, pictures)
    if blank := sorted({*numbers} - scans.read - scans.unread):
        job.warn(f"OCR found no text on {listed(blank, len(numbers))}")
    return scans.document([])
