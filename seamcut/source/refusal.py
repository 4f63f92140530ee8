"""The error for bytes that cannot be read as text."""

from __future__ import annotations

HOW_TO_CHOOSE = "save it as UTF-8, or name its encoding (--encoding NAME; in Python, encoding=NAME)"


class UnreadableError(UnicodeDecodeError):
    """A binary file, or text in a wrong or unknown encoding. `reason` is the whole message."""

    def __str__(self) -> str:
        return self.reason


def refusal(name: str, why: str, encoding: str = "utf-8", bad: bytes = b"") -> UnreadableError:
    return UnreadableError(encoding, bad, 0, len(bad), f"{name}: {why}")
