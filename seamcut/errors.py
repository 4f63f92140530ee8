"""Define the errors that several parts of the package raise."""

from __future__ import annotations

import importlib
import os
from types import ModuleType


class LimitError(ValueError):
    """Report that a document passes `max_input_size` or `max_chunks`."""

    @classmethod
    def too_many_chunks(cls, most: int) -> LimitError:
        return cls(
            f"the document makes more than max_chunks ({most}) chunks; "
            "raise that limit or the chunk size"
        )


class UnreadableError(UnicodeDecodeError):
    """Refuse a file that is damaged, encrypted, of an unknown format, or in a wrong encoding."""

    def __init__(self, message: str, encoding: str = "utf-8", bad: bytes = b"") -> None:
        super().__init__(encoding, bad, 0, len(bad), message)
        self.args = message, encoding, bad  # So that it can be pickled.

    def __str__(self) -> str:
        return self.reason


class MissingExtraError(ImportError):
    """Report that a feature needs an optional dependency that is not installed."""


def require(module: str, extra: str) -> ModuleType:
    """Import a module of an optional extra, or say how to install it."""
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"this needs the extra seamcut[{extra}] ({error}); "
            f'in a seamcut checkout, run: pip install ".[{extra}]"'
        ) from error


def require_onnxruntime(extra: str) -> ModuleType:
    """Import onnxruntime with its telemetry off. It reads the variable as it is imported."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    runtime = require("onnxruntime", extra)
    runtime.disable_telemetry_events()
    return runtime
