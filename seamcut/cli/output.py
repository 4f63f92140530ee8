"""Write a command's result to standard output, or to a file that appears whole or not at all."""

from __future__ import annotations

import argparse
import os
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import IO

from seamcut.cli.batch import Batch, FileError
from seamcut.cli.console import is_console, safe_json
from seamcut.cli.files import STDIN, Input
from seamcut.cli.settings import Settings, read_settings
from seamcut.cli.source import Source

_STDOUT = (None, "-", "/dev/stdout")


class _NothingToWriteError(Exception):
    """Abandon the output, so that an older one stays in place."""


def add_output(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--output", metavar="FILE", help="write here, atomically (default: standard output)"
    )


def is_terminal(path: str | None) -> bool:
    return path in _STDOUT and is_console(sys.stdout)


@contextmanager
def open_output(
    args: argparse.Namespace, settings: Settings, inputs: Iterable[Input]
) -> Iterator[IO[bytes]]:
    """Open --output. It is replaced only if the block ends well, and never if the run reads it."""
    path = args.output
    if path not in _STDOUT and _is_read(path, args, settings, inputs):
        raise ValueError(f"{path}: the output would replace an input; name another --output")
    try:
        with _opened(path) as file:
            yield file
    except OSError as error:
        if error.strerror and not error.filename:  # A failed write names no file.
            error.filename = "standard output" if path in _STDOUT else path
        raise


def _is_read(
    path: str, args: argparse.Namespace, settings: Settings, inputs: Iterable[Input]
) -> bool:
    """Say whether `path` is a document, or a file that a flag or a setting names."""
    if not os.path.isfile(path):
        return False
    tokenizer = getattr(settings.config.tokenizer, "name", settings.config.tokenizer)
    named = [getattr(args, flag, None) for flag in ("config", "questions", "cache")]
    named += getattr(args, "compare", None) or ()
    named += [tokenizer, f"{tokenizer}/tokenizer.json", os.environ.get("SEAMCUT_EMBEDDING_SETS")]
    named += ["/dev/stdin" if item.name == STDIN else item.name for item in inputs]
    files = (name for name in named if isinstance(name, str) and os.path.exists(name))
    return any(os.path.samefile(name, path) for name in files)


@contextmanager
def _opened(path: str | None) -> Iterator[IO[bytes]]:
    if path is None or path in _STDOUT:
        yield sys.stdout.buffer
        sys.stdout.flush()
        return
    old = os.stat(path) if os.path.exists(path) else None
    if old and not stat.S_ISREG(old.st_mode):  # /dev/null or a pipe must not be replaced.
        with open(path, "wb") as device:
            yield device
        return
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".seamcut-{os.urandom(6).hex()}.tmp")
    try:
        with _create(draft, path) as file:
            if old:
                os.chmod(draft, stat.S_IMODE(old.st_mode))
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    finally:
        with suppress(FileNotFoundError):
            os.unlink(draft)


def _create(draft: str, path: str) -> IO[bytes]:
    try:
        return open(draft, "xb", buffering=1 << 18)
    except OSError as error:
        raise ValueError(f"{path}: cannot be written: {error.strerror}") from error


def write_records(
    args: argparse.Namespace, records: Callable[[str, Source], Iterable[bytes]], unit: str
) -> int:
    """Write what `records(format, document)` yields for each input. Return the exit status.

    If no file could be read, an older output stays as it was.
    """
    form = args.format or ("text" if is_terminal(args.output) else "jsonl")
    as_array = form == "json"
    settings = read_settings(args)
    batch: Batch[bytes] = Batch(args, settings, unit)
    with suppress(_NothingToWriteError), open_output(args, settings, batch.inputs) as file:
        clear = batch.clear_bar if is_console(file) else None
        writer = _Writer(file, clear, as_array, can_undo=file is not sys.stdout.buffer)
        batch.run(partial(records, form), writer.write)
        if as_array:
            file.write(b"\n]\n" if writer.count else b"[]\n")
        if not batch.done:
            raise _NothingToWriteError
    batch.summarize()
    return batch.status


class _Writer:
    def __init__(
        self, file: IO[bytes], clear: Callable[[], None] | None, as_array: bool, can_undo: bool
    ) -> None:
        self.count = 0
        self._file, self._clear, self._as_array = file, clear, as_array
        self._can_undo = can_undo and file.seekable() and os.path.isfile(file.name)

    def write(self, _name: str, records: Iterable[bytes]) -> None:
        count, written = self.count, 0
        try:
            for record in records:
                written += self._write(record)
        except FileError as error:
            if written and not self._can_undo:
                partly = f"{error}; its first {self.count - count:,} records were already written"
                raise FileError(partly) from error
            if written:
                self._file.truncate(self._file.seek(-written, os.SEEK_CUR))
                self.count = count
            raise

    def _write(self, record: bytes) -> int:
        if self._as_array:
            record = (b",\n" if self.count else b"[\n") + record[:-1]
        self.count += 1
        if self._clear:
            self._clear()
            record = safe_json(record)
        self._file.write(record)
        if self._clear:
            self._file.flush()
        return len(record)
