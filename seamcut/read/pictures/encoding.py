"""Give a picture as bytes that a browser shows. Only this module and OCR need Pillow."""

from __future__ import annotations

import io
from typing import Any

from seamcut.errors import require
from seamcut.read.job import Job
from seamcut.read.ocr.pictures import as_seen, decoding, too_large
from seamcut.read.ocr.scans import MAX_DECODED

Crop = tuple[float, ...]  # The shares that are cut off at the left, top, right and bottom.
Encoded = tuple[bytes, str]  # With its kind.

_MAX_BYTES = 10 * 2**20
_KINDS = {"PNG": "png", "JPEG": "jpeg", "MPO": "jpeg", "GIF": "gif", "WEBP": "webp"}
_FORMATS = ["PNG", "JPEG", "GIF", "WEBP", "BMP", "DIB", "TIFF"]
_PHOTO_COLOURS = 20_000  # With more, a picture is no drawing, and PNG would be large.


def opened(data: bytes, job: Job) -> Any:
    """Return a Pillow image, of which only the header has been read."""
    pillow = require("PIL.Image", "ocr")
    with decoding(job):
        try:
            return pillow.open(io.BytesIO(data), formats=_FORMATS)
        except pillow.UnidentifiedImageError as error:
            raise job.refusal("no browser shows their format, such as EMF or WMF") from error


def pixels(image: Any, crop: Crop, job: Job) -> Any:
    """Return what the page shows of an image, in RGB on white and at a bounded size."""
    with decoding(job):
        image = as_seen(job, image, may_grow=False)
    if not crop:
        return image
    left, top, right, bottom = (s * side for s, side in zip(crop, image.size * 2, strict=True))
    right, bottom = max(image.width - right, left + 1), max(image.height - bottom, top + 1)
    return image.crop((int(left), int(top), int(right), int(bottom)))


def encoded(image: Any) -> Encoded:
    """Return an RGB image of up to three million pixels, which always fits, as PNG or JPEG."""
    buffer = io.BytesIO()
    if image.getcolors(_PHOTO_COLOURS) is None:
        image.save(buffer, "JPEG", quality=88)
        return buffer.getvalue(), "jpeg"
    image.save(buffer, "PNG", compress_level=3)
    return buffer.getvalue(), "png"


def for_browser(data: bytes, crop: Crop, job: Job) -> Encoded:
    """Return a picture as it is if a browser can show it so, and else convert it."""
    image = opened(data, job)
    is_huge = image.width * image.height > MAX_DECODED
    if is_huge and image.format != "JPEG":
        raise too_large(job)
    if crop or is_huge or image.format not in _KINDS or len(data) >= _MAX_BYTES:
        return encoded(pixels(image, crop, job))
    with decoding(job):
        image.verify()
    return data, _KINDS[image.format]
