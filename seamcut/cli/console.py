"""Write to the terminal: safe text, error lines, warnings and progress."""

from __future__ import annotations

import argparse
import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import IO, TYPE_CHECKING, Any, NoReturn

if TYPE_CHECKING:
    from logging import LogRecord

    from tqdm import tqdm

# Control characters, what reorders a line, and the surrogates that stand for bytes in a path.
_UNSAFE = re.compile("[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_EXPECTED = (OSError, ValueError, ImportError)


def safe(text: str) -> str:
    """Escape the characters that could command a terminal. Line feeds and tabs stay."""
    return _UNSAFE.sub(lambda found: ascii(found[0])[1:-1], text)


def safe_line(text: str) -> str:
    return safe(text).replace("\n", "\\n")


def safe_json(data: bytes) -> bytes:
    """Return the same JSON, with escapes for the characters that a terminal would obey."""
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", data.decode()).encode()


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def positive(text: str) -> int:
    """Parse a flag's value as a count above 0."""
    if not text.strip().isdecimal() or not int(text):
        raise argparse.ArgumentTypeError(f"expected a whole number above 0, got {text!r}")
    return int(text)


def is_console(stream: IO[Any] | None) -> bool:
    """Say whether `stream` is a terminal, by its size: on Windows `isatty` is true of NUL too."""
    try:
        return stream is not None and bool(os.get_terminal_size(stream.fileno()))
    except (OSError, ValueError):
        return False


def say(message: str) -> None:
    """Write one line of bounded length to standard error."""
    from seamcut.config.checks import clipped  # Not at the top, so that --help stays quick.

    if sys.stderr:  # If it is closed, `print` would write into the output.
        print(f"seamcut: {safe_line(clipped(message, 1500))}", file=sys.stderr)


def cause(error: BaseException, name: str | None = None) -> str:
    """Return an error in words, starting with `name` if that is given."""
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


@contextmanager
def warnings_to(report: Callable[[LogRecord], None]) -> Iterator[None]:
    """Give the library's warnings to `report`, in place of the one that an outer block set."""
    import logging

    logger, handler = logging.getLogger("seamcut"), logging.Handler(logging.WARNING)
    handler.emit = report  # type: ignore[assignment,method-assign]
    outer, logger.handlers = logger.handlers, [handler]
    try:
        yield
    finally:
        logger.handlers = outer


def progress_bar(total: int, unit: str, quiet: bool = False) -> tqdm[NoReturn]:
    """Return a bar on standard error. Its `disable` is true if quiet, or in no terminal."""
    from tqdm import tqdm

    tqdm.monitor_interval = 0  # No thread, which would make it unsafe to fork workers.
    hidden = quiet or not is_console(sys.stderr)
    # Without `nrows`, tqdm draws nothing in a terminal that reports no size.
    return tqdm(total=total, unit=unit, disable=hidden, leave=False, miniters=0, nrows=24)
