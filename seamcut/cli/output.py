"""Where a command's result goes: standard output, or a file that appears whole or not at all."""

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
from seamcut.cli.console import safe_json
from seamcut.cli.document import Document
from seamcut.cli.files import Input
from seamcut.cli.settings import read_settings

_STDOUT = (None, "-", "/dev/stdout")


class _NothingToWriteError(Exception):
    """Leaves an older output in place."""


def add_output(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-o", "--output", metavar="FILE", help="write here, atomically (default: standard output)"
    )


def is_terminal(path: str | None) -> bool:
    return path in _STDOUT and sys.stdout.isatty()


@contextmanager
def open_output(path: str | None, inputs: Iterable[Input] = ()) -> Iterator[IO[bytes]]:
    """`path` is replaced only if the block ends well, and never if it is among `inputs`."""
    if path is None or path in _STDOUT:
        yield sys.stdout.buffer
        sys.stdout.flush()
        return
    old = os.stat(path) if os.path.exists(path) else None
    if old and not stat.S_ISREG(old.st_mode):  # /dev/null or a pipe must not be replaced.
        with open(path, "wb") as device:
            yield device
        return
    if old and any(i.size == old.st_size and os.path.samefile(i.name, path) for i in inputs):
        raise ValueError(f"{path}: the output would replace an input; name another --output")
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
    args: argparse.Namespace, records: Callable[[str, Document], Iterable[bytes]], unit: str
) -> int:
    """Write what `records(format, document)` yields for each input. Return the exit status.

    If no file could be read, an older output stays as it was.
    """
    form = args.format or ("text" if is_terminal(args.output) else "jsonl")
    as_array = form == "json"
    batch: Batch[bytes] = Batch(args, read_settings(args), unit)
    with suppress(_NothingToWriteError), open_output(args.output, batch.inputs) as file:
        clear = batch.clear_bar if file.isatty() else None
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
