"""Recognise the lines of a picture with rapidocr, and tell those that its model cannot read."""

from __future__ import annotations

import math
from functools import cache
from pathlib import Path
from statistics import median
from types import ModuleType
from typing import Any

from seamcut.errors import require, require_onnxruntime
from seamcut.read.job import Recognise, TextLine
from seamcut.recover.wording import width

_LEAST_SIDE = 736  # rapidocr would enlarge a narrower picture to this, however long it is.
_SURE, _VERY_SURE = 0.8, 0.95
_LONG = 20  # Characters.
_FOREIGN = 0.4  # With this share of its lines' length unread, a picture is in another script.


def load() -> Recognise:
    """Return the recogniser, or raise `MissingExtraError`."""
    require_onnxruntime("ocr")
    return _recogniser(require("rapidocr", "ocr"))


@cache
def _recogniser(rapidocr: ModuleType) -> Recognise:
    models = Path(rapidocr.__path__[0], "models")  # Given a path, it never downloads a model.
    engine = rapidocr.RapidOCR(
        params={
            "Det.model_path": str(models / "PP-OCRv6_det_small.onnx"),
            "Rec.model_path": str(models / "PP-OCRv6_rec_small.onnx"),
            "Rec.rec_batch_num": 1,  # A batch is padded to its longest line.
            "Global.use_cls": False,  # It turns upright lines over.
            "Global.use_vertical_padding": False,
            "Global.log_level": "error",
        }
    )

    def recognise(picture: Any) -> list[TextLine]:
        lines = _lines(engine, picture)
        if _unread(lines) > _FOREIGN:
            turned = _lines(engine, picture.rotate(180))
            return turned if turned and _unread(turned) <= _FOREIGN else lines
        return lines

    return recognise


def _unread(lines: list[TextLine]) -> float:
    total = sum(line.right - line.left for line in lines)
    return sum(line.right - line.left for line in lines if not line.text) / max(total, 1)


def _lines(engine: Any, picture: Any) -> list[TextLine]:
    """Return the lines. For letters that it does not know the model gives nothing, with a high
    score, so a text must also fill its box. Among many such lines, a short one is a chance
    likeness of Latin letters."""
    import numpy as np

    pixels = np.asarray(picture)[:, :, ::-1]
    room = [(0, max(_LEAST_SIDE - side, 0)) for side in pixels.shape[:2]]
    found, _, read, _ = engine.run_ocr_steps(np.pad(pixels, [*room, (0, 0)], "median"), {})
    if not read.txts:
        return []
    lines, sure = [], []
    boxes = _levelled([[complex(*point) for point in box] for box in found.boxes], picture.width)
    for box, text, score in zip(boxes, read.txts, read.scores, strict=True):
        count, shape = width("".join(text.split())), (box[2] - box[0]) / max(box[3] - box[1], 1)
        is_read = score >= _SURE and shape < count + 2
        lines.append(TextLine(text.strip() * bool(is_read), *box))
        is_full = count >= _LONG and shape < 0.65 * count and score >= _VERY_SURE
        sure.append(lines[-1] if is_full else TextLine("", *box))
    return sure if _unread(lines) > _FOREIGN else lines


def _levelled(boxes: list[list[complex]], across: int) -> list[tuple[float, float, float, float]]:
    """Return the sides of the boxes, whose corners go clockwise, as they are once a crooked
    picture is set straight and one whose lines run downwards is turned."""
    if sum(abs(d - a) - abs(b - a) for a, b, _, d in boxes) > 0:
        boxes = [[(z - across) * -1j for z in (b, c, d, a)] for a, b, c, d in boxes]
    slopes = [b - a for a, b, _, d in boxes if abs(b - a) > 8 * abs(d - a)]
    angle = median([math.atan2(slope.imag, slope.real) for slope in slopes] or [0])
    centre, sides = sum(map(sum, boxes)) / len(boxes) / 4, []
    for a, b, c, d in boxes:
        middle = centre + ((a + b + c + d) / 4 - centre) * math.e ** (-1j * angle)
        half = complex(abs(b - a), abs(d - a)) / 2
        first, last = middle - half, middle + half
        sides.append((first.real, first.imag, last.real, last.imag))
    return sides
