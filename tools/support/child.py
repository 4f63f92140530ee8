"""Convert one file, as a process of its own: `python -m tools.support.child FOLDER`.

The folder holds the file and the order, and takes the outcome and the pictures. This module must
not import the SDK, which would triple the process's start and memory.
"""

from __future__ import annotations

import faulthandler
import hashlib
import io
import pickle
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from seamcut.config import ChunkerConfig
from seamcut.document import Document
from seamcut.errors import LimitError, UnreadableError
from seamcut.read.job import Ocr
from seamcut.read.opening import open_stream

FILE, ORDER, OUTCOME = "file", "order", "outcome"
SCANS, PICTURES = "scans", "pictures"
MAX_SCAN_BYTES = 2_500_000  # In base64, it must leave room in a line of 5 MiB.
MAX_PICTURES = 1000  # To read, and again to upload.
MAX_TEXT = 20_000_000  # Characters. The plugin's own share of memory can cut so many.
_ORPHAN_SECONDS = 600  # It ends itself then, should the plugin have been killed.
_NO_MODEL = "no vision_model is chosen in this node"


class Order(NamedTuple):
    name: str
    # What the target of a picture starts with, before its name in PICTURES. Empty for no pictures.
    link: str
    # By file name in SCANS, what the vision model has read. None if there is no such model.
    texts: Mapping[str, str] | None = None


class _Keeper:
    """Write to the folder what the plugin must send to Dify."""

    def __init__(self, folder: Path, order: Order) -> None:
        self._folder, self._order = folder, order
        self._scans = self._pictures = 0

    def _check(self, count: int, what: str) -> None:
        if count > MAX_PICTURES:
            limit = f"and at most {MAX_PICTURES:,} fit in one call"
            raise LimitError(f"{self._order.name}: it has more {what}, {limit}; split the file")

    def track(self, pages: list[int]) -> list[int]:
        self._check(len(pages), "pages for the vision_model")
        return pages

    def recognise(self, picture: Any) -> str:
        """Return a picture's text if the model has read it. Else leave the picture for it."""
        name = f"{hashlib.sha256(picture.tobytes()).hexdigest()}.jpeg"
        if (text := (self._order.texts or {}).get(name)) is not None:
            return text
        self._scans += 1
        self._check(self._scans, "pictures for the vision_model")
        while True:
            picture.save(data := io.BytesIO(), "JPEG", quality=85)
            if data.tell() <= MAX_SCAN_BYTES:
                break
            picture = picture.resize([max(side * 3 // 4, 1) for side in picture.size])
        (self._folder / SCANS / name).write_bytes(data.getvalue())
        return ""

    def link_picture(self, data: bytes, kind: str) -> str:
        self._pictures += 1
        self._check(self._pictures, "pictures for upload_images")
        name = f"image-{self._pictures}.{kind}"
        (self._folder / PICTURES / name).write_bytes(data)
        return self._order.link + name


def _converted(folder: Path, order: Order) -> Document:
    keeper = _Keeper(folder, order)
    mode = "off" if order.texts is None else "pictures"
    with open(folder / FILE, "rb") as file:
        document = open_stream(
            file,
            "auto",
            order.name,
            ChunkerConfig.max_input_size,
            Ocr(mode, keeper.recognise, keeper.track, _NO_MODEL),
            link_picture=keeper.link_picture if order.link else None,
        ).document
    if len(document.text) > MAX_TEXT:
        raise LimitError(f"{order.name}: it has over {MAX_TEXT:,} characters; split the file")
    return document


def main(folder: Path) -> None:
    """Write the document, or the error that refuses it. Any other error ends the process."""
    faulthandler.dump_traceback_later(_ORPHAN_SECONDS, exit=True)
    outcome: Document | LimitError | UnreadableError
    try:
        outcome = _converted(folder, Order(*pickle.loads((folder / ORDER).read_bytes())))
    except (LimitError, UnreadableError) as error:
        outcome = error
    with open(folder / OUTCOME, "wb") as file:
        pickle.dump(outcome, file)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
