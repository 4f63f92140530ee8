"""Define what every reader is given."""

from __future__ import annotations

import logging
import os
from collections.abc import Callable, Iterable, Iterator
from typing import IO, Any, NamedTuple

from seamcut.document import Document
from seamcut.errors import LimitError, UnreadableError

ENCRYPTED = "it is encrypted; save a copy with no password"


class TextLine(NamedTuple):
    """A recognised line, and its box in pixels. One that could not be read has no text."""

    text: str
    left: float
    top: float
    right: float
    bottom: float


# From a Pillow image in RGB to its lines, or to its text if their places are not known.
Recognise = Callable[[Any], str | Iterable[TextLine]]


class Ocr(NamedTuple):
    """How pictures are read."""

    mode: str = "pages"  # The setting `ocr`.
    recognise: Recognise | None = None  # Without one, rapidocr, if it is installed.
    track: Callable[[list[int]], Iterable[int]] = iter  # Passes on the pages, to show progress.
    why_off: str = "the setting ocr is off"  # For messages, if `mode` is "off".


DEFAULT_OCR = Ocr()

# From a picture's bytes and its kind ("png", "jpeg", "gif" or "webp") to the target of its link.
LinkPicture = Callable[[bytes, str], str]


class Job(NamedTuple):
    """One file to read."""

    file: IO[bytes]  # It can seek.
    name: str  # For messages.
    max_size: int
    advice: str  # For a file of a format that cannot be read.
    warnings: list[str]
    ocr: Ocr = DEFAULT_OCR
    link_picture: LinkPicture | None = None  # Without it, pictures are left out.
    within: tuple[str, ...] = ()  # The names of the attachments that lead to it, with its own.
    numbers: Iterator[int] | None = None  # Counts the attachments of the outermost mail.
    read_attached: Callable[[Job, str], Document] | None = None  # It is given an encoding too.

    def whole(self) -> bytes:
        """Return all the bytes of a file that holds its pictures and attachments as text."""
        self.check_size(self.file.seek(0, os.SEEK_END), "it is larger than")
        self.file.seek(0)
        return self.file.read()

    def encrypted(self, what: str) -> UnreadableError:
        return self.refusal(f"this is {what}, but {ENCRYPTED}")

    def refusal(self, why: str) -> UnreadableError:
        return UnreadableError(f"{self.name}: {why}")

    def damaged(self, what: str, cause: object) -> UnreadableError:
        return self.refusal(f"this is {what}, but it is damaged ({cause})")

    def check_size(self, size: int, what: str = "its text is longer than") -> None:
        if size > self.max_size:
            limit = f"max_input_size ({self.max_size:,})"
            raise LimitError(f"{self.name}: {what} {limit}; raise that, or split the file")

    def joined(self, parts: Iterable[str]) -> str:
        """Join the parts of a text, and stop as soon as they pass the limit."""
        kept, size = [], 0
        for part in parts:
            self.check_size(size := size + len(part))
            kept.append(part)
        return "".join(kept)

    def warn_once(self, message: str) -> None:
        if ": ".join((*self.within, message)) not in self.warnings:
            self.warn(message)

    def warn(self, message: str) -> None:
        self.warnings.append(": ".join((*self.within, message)))
        logging.getLogger(__name__).warning("%s: %s", self.name, message)
