"""What a person reads in the terminal: safe text, error lines and progress."""

from __future__ import annotations

import os
import re
import sys
import time

# Control characters, what reorders a line, and the surrogates that stand for bytes in a path.
_UNSAFE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_EXPECTED = (OSError, ValueError, ImportError)
_BAR_WIDTH = 24


def safe(text: str) -> str:
    """Text that cannot command a terminal. Line feeds and tabs stay."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def safe_line(text: str) -> str:
    return safe(text).replace("\n", "\\n")


def safe_json(data: bytes) -> bytes:
    """The same JSON, with escapes for the characters that a terminal would obey."""
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", data.decode()).encode()


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def say(message: str) -> None:
    """One line on standard error."""
    print(f"seamcut: {safe_line(message)}", file=sys.stderr)


def cause(error: BaseException, name: str | None = None) -> str:
    """An error in words, starting with `name` if that is given."""
    if os.environ.get("SEAMCUT_TRACEBACK"):
        import traceback

        traceback.print_exception(error)
    text = str(error)
    if isinstance(error, OSError) and error.strerror:
        text = f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    elif isinstance(error, MemoryError):
        text = "out of memory"
    elif not isinstance(error, _EXPECTED):
        text = f"{type(error).__name__}: {text} (set SEAMCUT_TRACEBACK=1 to see where)"
    return text if name is None or text.startswith(f"{name}: ") else f"{name}: {text}"


class Progress:
    """A bar on standard error, drawn only in a terminal and at most ten times a second."""

    def __init__(self, total: int, unit: str) -> None:
        self.shown = sys.stderr.isatty()
        self._total, self._unit = total, unit
        self._drawn = 0
        self._due = 0.0

    def draw(self, done: int, detail: str = "") -> None:
        if not self.shown or (now := time.monotonic()) < self._due:
            return
        self._due = now + 0.1
        full = _BAR_WIDTH * done // max(self._total, 1)
        line = f"[{'#' * full:-<{_BAR_WIDTH}}] {done:,}/{self._total:,} {self._unit}  {detail}"
        columns = os.get_terminal_size(sys.stderr.fileno()).columns or 80
        self._write(safe_line(line)[: columns - 1])

    def clear(self) -> None:
        """Call this before anything else is written to the terminal."""
        if self._drawn:
            self._write("")

    def _write(self, line: str) -> None:
        sys.stderr.write(f"\r{line:{self._drawn}}\r")
        sys.stderr.flush()
        self._drawn = len(line)
