"""Turn the paths, folders and globs of a command line into a list of files."""

from __future__ import annotations

import argparse
import glob
import os
import re
import stat
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from pathlib import Path
from typing import NamedTuple

from seamcut.cli.console import cause
from seamcut.read.formats import ALWAYS, ON_REQUEST, suffixes
from seamcut.text import lazy_pattern

STDIN = "-"
_LOCK_FILE = "~$"  # Office keeps one beside each open document, with the same extension.
_EXTENSION = lazy_pattern(r"\.[a-z0-9]{1,10}\Z")
_LOOSE_STARS = lazy_pattern(r"(?<=[^/])\*\*|\*\*(?!/)")  # as in "**.md", but not "a/**/b"


class Input(NamedTuple):
    """`size` is in bytes, or None for a pipe. With an `error`, the path could not be read."""

    name: str
    size: int | None = None
    error: str | None = None


def add_paths(parser: argparse.ArgumentParser) -> None:
    """Add the arguments that `find_files` takes."""
    parser.add_argument(
        "paths", nargs="+", metavar="PATH", help="a file, a folder, a glob, or - for standard input"
    )
    parser.add_argument(
        "--include",
        action="append",
        default=[],
        metavar="GLOB",
        help="take these files from folders (default: Markdown and .txt); may be repeated",
    )
    parser.add_argument(
        "--all-formats",
        action="store_true",
        help="take from folders every format that can be read, such as PDF, DOCX, CSV and HTML",
    )
    parser.add_argument(
        "--exclude",
        action="append",
        default=[],
        metavar="GLOB",
        help="leave out these files and folders; may be repeated",
    )


def find_files(
    paths: Sequence[str],
    include: Sequence[str] = (),
    exclude: Sequence[str] = (),
    all_formats: bool = False,
) -> tuple[list[Input], dict[str, str]]:
    """Return the files to read, and the type of each skipped one by its absolute path.

    Each file comes once: in the order of `paths`, and sorted by path within a folder or glob.
    Hidden and excluded files do not count as skipped.
    """
    finder = _Finder(include, exclude, all_formats)
    found: dict[str, Input] = {}
    for path in paths:
        for item in sorted(finder.expand(path), key=lambda item: item.name):
            found.setdefault(os.path.abspath(item.name), item)
    if not found:
        raise ValueError("--include and --exclude leave no file to read")
    read = {*found, *map(os.path.abspath, paths)}
    return [*found.values()], {p: kind for p, kind in finder.skipped.items() if p not in read}


def one_file(path: str, rule: str) -> Input:
    """Return the input of a command that takes one file. For more, `rule` is the error."""
    inputs, _ = find_files([path])
    if os.path.isdir(path) or len(inputs) > 1:
        raise ValueError(f"{path}: {rule}")
    return inputs[0]


def skipped_note(counts: dict[str, int], all_formats: bool) -> str:
    """Return the end of a summary, such as "; 3 skipped (2 .gif, 1 .png)", or "" for none."""
    if not counts:
        return ""
    kinds = [f"{count:,} {kind}" for kind, count in counts.items()]
    listed = ", ".join(kinds if len(kinds) <= 6 else [*kinds[:6], "..."])
    note = f"; {sum(counts.values()):,} skipped ({listed})"
    readable = sum(count for kind, count in counts.items() if kind in suffixes(ON_REQUEST))
    return (
        f"{note}; --all-formats reads {readable:,} of them"
        if readable and not all_formats
        else note
    )


def name_filter(patterns: Sequence[str]) -> Callable[[str], bool]:
    """Return a test of whether a path ends in one of the globs of --include or --exclude."""
    from pathspec import PathSpec

    # A NUL marks the end, or "drafts" would match every path below a folder of that name.
    lines = [f"{line}\0" for pattern in patterns for line in _as_gitignore(pattern)]
    try:
        spec = PathSpec.from_lines("gitignore", lines, backend="simple")
    except re.error as error:
        raise ValueError(f"bad glob among {', '.join(patterns)}: {error.msg}") from error
    return lambda path: spec.match_file(f"{path}\0")


def _as_gitignore(pattern: str) -> list[str]:
    """Our globs match at any depth and have no escapes, and their ** always crosses folders."""
    tidy = pattern.replace(os.sep, "/").replace("\\", "\\\\").removeprefix("./").rstrip("/")
    first, *rest = _LOOSE_STARS.split(tidy if tidy.startswith("/") else f"**/{tidy}")
    tails = product(*((f"*{part}", f"*/**/*{part}") for part in rest))
    return [first + "".join(tail) for tail in tails]


class _Finder:
    def __init__(self, include: Sequence[str], exclude: Sequence[str], all_formats: bool) -> None:
        self._all_formats = all_formats
        self._suffixes = suffixes(ON_REQUEST if all_formats else ALWAYS)
        self._include = name_filter(include) if include else None
        self._exclude = name_filter(exclude) if exclude else None
        self.skipped: dict[str, str] = {}

    def expand(self, path: str) -> list[Input]:
        if path == STDIN:
            return [Input(STDIN)]
        if os.path.isdir(path):
            wanted, flags = "Markdown or .txt", "--all-formats, --include and --exclude"
            if self._all_formats:
                wanted, flags = "readable", "--include and --exclude"
            if self._include or self._exclude:
                wanted = "matching"
            none = f"{path}: this folder has no {wanted} file; see {flags}"
            return list(self._walk(path)) or [Input(path, error=none)]
        if os.path.lexists(path) or not glob.has_magic(path):  # A file may be named "[1].md".
            return [] if self._excluded(path) else [_input(path)]
        return list(self._globbed(path)) or [Input(path, error=f"{path}: no file matches")]

    def _globbed(self, pattern: str) -> Iterator[Input]:
        if os.path.basename(pattern) == "**":
            pattern = os.path.join(pattern, "*")
        for match in self._matches(pattern):
            if self._under_excluded(match):
                continue
            if os.path.isdir(match):
                yield from self._walk(match)
            elif self._include is None or self._included(match):
                yield _input(match)
            else:
                self._skip(match)

    def _matches(self, pattern: str) -> list[str]:
        """As `glob.glob`, but a pattern with ** follows only the links that it spells out."""
        head, part = os.path.split(pattern)
        if "**" not in Path(pattern).parts:
            return glob.glob(pattern)
        found = self._matches(head) if glob.has_magic(head) else [head]
        if part != "**":
            return [match for folder in found for match in self._children(folder, part)]
        for folder in found:  # The list grows by each folder's subfolders.
            if os.path.isdir(folder) and not os.access(folder, os.R_OK):
                self.skipped[os.path.abspath(folder)] = "unreadable folder"
            found.extend(filter(os.path.isdir, self._children(folder, "*")))
        return [*dict.fromkeys(found)]

    def _children(self, folder: str, part: str) -> Iterator[str]:
        for match in glob.glob(os.path.join(glob.escape(folder), part)):
            if not (glob.has_magic(part) and os.path.islink(match) and os.path.isdir(match)):
                yield match
            elif not self._under_excluded(match):
                self._skip(match)

    def _walk(self, folder: str) -> Iterator[Input]:
        try:
            entries = list(os.scandir(folder))
        except OSError as error:
            yield Input(folder, error=cause(error, folder))
            return
        for entry in entries:
            path = entry.name if folder == os.curdir else entry.path
            if entry.name.startswith(".") or self._excluded(path):
                continue
            if entry.is_dir(follow_symlinks=False):
                if entry.name != "node_modules":
                    yield from self._walk(path)
            elif self._included(path) and ((item := _input(path)).error or item.size is not None):
                yield item  # Not a pipe, which might never end.
            else:
                self._skip(path)

    def _skip(self, path: str) -> None:
        extension = _EXTENSION.search(path.lower())
        kind = "folder link" if os.path.isdir(path) else extension[0] if extension else "other"
        self.skipped[os.path.abspath(path)] = kind

    def _included(self, path: str) -> bool:
        if self._all_formats and path.lower().endswith(self._suffixes):
            return not os.path.basename(path).startswith(_LOCK_FILE)
        if self._include is None:
            return path.lower().endswith(self._suffixes)
        return self._include(path)

    def _excluded(self, path: str) -> bool:
        return bool(self._exclude and self._exclude(path))

    def _under_excluded(self, path: str) -> bool:
        parts = path.split(os.sep)
        return any(self._excluded(os.sep.join(parts[: n + 1])) for n in range(len(parts)))


def _input(path: str) -> Input:
    try:
        status = os.stat(path)
    except OSError as error:
        return Input(path, error=cause(error, path))
    return Input(path, status.st_size if stat.S_ISREG(status.st_mode) else None)
