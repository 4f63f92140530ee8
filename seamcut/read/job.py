"""What every converter is given."""

from __future__ import annotations

import logging
from types import ModuleType
from typing import IO, NamedTuple

from seamcut.errors import LimitError, MissingExtraError, require
from seamcut.read.decoding import UnreadableError

ENCRYPTED = "it is encrypted; save a copy with no password"


class Job(NamedTuple):
    """One file to convert. `file` can seek, and `name` is for messages."""

    file: IO[bytes]
    name: str
    max_size: int

    def library(self, module: str, what: str) -> ModuleType:
        """Import a converter. Without it the file is unreadable, like any that is not text."""
        try:
            return require(module, "convert")
        except MissingExtraError as error:
            raise self.refusal(f"this is {what}; to convert it, {error}") from error

    def refusal(self, why: str) -> UnreadableError:
        return UnreadableError("utf-8", b"", 0, 0, f"{self.name}: {why}")

    def damaged(self, what: str, cause: object) -> UnreadableError:
        return self.refusal(f"this is {what}, but it is damaged ({cause})")

    def check_size(self, size: int, what: str) -> None:
        if size > self.max_size:
            limit = f"max_input_size ({self.max_size:,})"
            raise LimitError(f"{self.name}: {what} {limit}; raise that, or split the file")

    def warn(self, message: str) -> None:
        logging.getLogger(__name__).warning("%s: %s", self.name, message)
