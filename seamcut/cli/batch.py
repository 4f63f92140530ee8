"""Take a command's work through its files: in order, in parallel, and past a bad file."""

from __future__ import annotations

import argparse
import os
import sys
import time
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing, nullcontext
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, NoReturn, TypeVar

from seamcut.cli.console import cause, counted, is_console, progress_bar, say
from seamcut.cli.files import Input, add_paths, find_files
from seamcut.cli.settings import Settings, add_encoding
from seamcut.cli.source import STREAM_FROM, Source
from seamcut.read.formats import ON_REQUEST, suffixes

if TYPE_CHECKING:
    from tqdm import tqdm

Item = TypeVar("Item")
Work = Callable[[Source], Iterable[Item]]

# A worker's share at a time: enough to pay for the message, and little to hold.
_SHARE_FILES, _SHARE_BYTES = 64, 500_000


class FileError(Exception):
    """Report that one file failed, while the rest go on. The message starts with its name."""


class _Finished(NamedTuple):
    """Hold a small file's items and notes, or else its error."""

    items: list[Any]
    notes: list[str]
    error: str | None


def _job_count(text: str) -> int:
    if text == "auto":
        return os.cpu_count() or 1
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be a positive number or auto, got {text}")
    return int(text)


def add_inputs(parser: argparse.ArgumentParser) -> None:
    """Add the paths and flags that `Batch` reads."""
    add_paths(parser)
    add_encoding(parser)
    parser.add_argument(
        "-j",
        "--jobs",
        type=_job_count,
        default=1,
        metavar="N",
        help="processes to use, or auto; the output is the same (default: 1)",
    )
    add_quiet(parser)


def add_quiet(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-q", "--quiet", action="store_true", help="no progress, summary or count of skipped files"
    )


class Batch(Generic[Item]):
    """Work through one command's files. `done` counts the good ones; `failed` names the others."""

    def __init__(self, args: argparse.Namespace, settings: Settings, unit: str = "chunk") -> None:
        self.inputs, self.skipped = find_files(
            args.paths, args.include, args.exclude, args.all_formats
        )
        self._all_formats = args.all_formats
        self.failed: list[str] = []
        self.done = self.items = 0
        self.notes: list[str] = []  # Of the file in use. They are whole once its items are read.
        self._quiet, self._watched = args.quiet, not args.quiet and is_console(sys.stderr)
        self._bar: tqdm[NoReturn] | None = None
        self._settings, self._jobs, self._unit = settings, args.jobs, unit
        self._started = time.monotonic()

    @property
    def status(self) -> int:
        return 1 if self.failed else 0

    def skipped_counts(self) -> dict[str, int]:
        """Count the skipped files by type, the commonest first."""
        return dict(Counter(sorted(self.skipped.values())).most_common())

    def skipped_note(self) -> str:
        """Return the end of a summary, such as "; 3 skipped (2 .gif, 1 .png)", or "" for none."""
        if not (counts := self.skipped_counts()):
            return ""
        kinds = [f"{count:,} {kind}" for kind, count in counts.items()]
        listed = ", ".join(kinds if len(kinds) <= 6 else [*kinds[:6], "..."])
        note = f"; {len(self.skipped):,} skipped ({listed})"
        readable = sum(count for kind, count in counts.items() if kind in suffixes(ON_REQUEST))
        if self._all_formats or not readable:
            return note
        return f"{note}; --all-formats reads {readable:,} of them"

    def say_skipped(self) -> None:
        """Count any skipped files on standard error, for a command with no summary there."""
        if self.skipped and not self._quiet:
            say(f"{counted(self.done, 'file')} read{self.skipped_note()}")

    def pass_over(self, is_done: Callable[[Input], bool]) -> None:
        """Count as done the files that need no work, and leave them out of `run`."""
        bar = progress_bar(len(self.inputs), "file") if self._watched else nullcontext()
        left = []
        with bar as self._bar:
            for item in self.inputs:
                if is_done(item):
                    self.done += 1
                else:
                    left.append(item)
                if self._bar is not None:
                    self._bar.update()
        self.inputs = left

    def run(self, work: Work[Item], use: Callable[[str, Iterable[Item]], object]) -> None:
        """Call `use(name, work(document))` for each file, in order.

        `work` may run in another process: it is a module's function or a `partial` of one, and
        its items are pickled. Whatever it raises fails that file alone. `use` runs here, and
        fails the file with `FileError`; its other errors end the command. The items of a large
        file are made as `use` reads them, so they can raise `FileError` midway.
        """
        bar = progress_bar(len(self.inputs), "file") if self._watched else nullcontext()
        with bar as self._bar, closing(self._results(work)) as results:
            for item in self.inputs:
                self._take(item, work, use, next(results) if _is_small(item) else None)
                self._advance(files=1)

    def clear_bar(self) -> None:
        """Call this before anything else is written to the terminal."""
        if self._bar is not None:
            self._bar.clear()

    def summarize(self) -> None:
        """Say how it went: in a terminal, or anywhere if files were skipped."""
        if self._watched or (self.skipped and not self._quiet):
            sys.stdout.flush()
            made = f"{counted(self.items, self._unit)} from {counted(self.done, 'file')}"
            failed = f"; {len(self.failed):,} failed" if self.failed else ""
            say(f"{made} in {time.monotonic() - self._started:.1f} s{failed}{self.skipped_note()}")

    def _results(self, work: Work[Item]) -> Generator[_Finished, None, None]:
        small = list(filter(_is_small, self.inputs))
        if self._jobs == 1 or len(small) < 2:
            yield from (_do(work, self._settings, item, self._watched) for item in small)
            return
        from seamcut.cli.jobs import in_order

        shares = list(_shares(small, min(_SHARE_FILES, len(small) // self._jobs // 4)))
        with closing(in_order(partial(_do_all, work, self._settings), shares, self._jobs)) as done:
            for share in done:
                yield from share

    def _take(
        self,
        item: Input,
        work: Work[Item],
        use: Callable[[str, Iterable[Item]], object],
        done: _Finished | None,
    ) -> None:
        before = self.items
        source = Source(item, self._settings, self._watched)
        try:
            if error := item.error or (done and done.error):
                raise FileError(error)
            if done:
                self.items += len(done.items)
                source.notes = done.notes
            self.notes = source.notes
            use(item.name, done.items if done else self._streamed(work, source))
            self.done += 1
        except FileError as failure:
            self.items = before
            self.failed.append(item.name)
            source.notes.append(str(failure))
        for note in source.notes:
            self.clear_bar()
            say(note)

    def _streamed(self, work: Work[Item], source: Source) -> Iterator[Item]:
        try:
            with source.noting_warnings():
                for item in work(source):
                    self.items += 1
                    self._advance(files=0)
                    yield item
        except Exception as error:
            raise FileError(cause(error, source.label)) from error

    def _advance(self, files: int) -> None:
        if self._bar is not None:
            self._bar.set_postfix_str(counted(self.items, self._unit), refresh=False)
            self._bar.update(files)


def _is_small(item: Input) -> bool:
    """Say whether the file's items may be held all at once."""
    return item.size is not None and item.size <= STREAM_FROM


def _shares(inputs: list[Input], most_files: int) -> Iterator[list[Input]]:
    share, size = [], 0
    for item in inputs:
        share.append(item)
        size += item.size or 0
        if len(share) >= most_files or size >= _SHARE_BYTES:
            yield share
            share, size = [], 0
    if share:
        yield share


def _do(work: Work[Item], settings: Settings, item: Input, is_watched: bool = False) -> _Finished:
    source = Source(item, settings, is_watched)
    try:
        with source.noting_warnings():
            return _Finished(list(work(source)), source.notes, None)
    except Exception as error:
        return _Finished([], [], cause(error, source.label))


def _do_all(work: Work[Item], settings: Settings, share: list[Input]) -> list[_Finished]:
    return [_do(work, settings, item) for item in share]
