"""Turn paths, folders and globs into a list of files."""

from __future__ import annotations

import os
import stat
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from seamcut.read.formats import ALWAYS, ON_REQUEST, suffixes
from seamcut.read.globs import NameFilter, PathGlob, is_glob
from seamcut.text import lazy_pattern

STDIN = "-"
UNREADABLE_FOLDER = "unreadable folder"
_LOCK_FILE = "~$"  # Office keeps one beside each open document, with the same extension.
_EXTENSION = lazy_pattern(r"\.[a-z0-9]{1,10}\Z")


class Input(NamedTuple):
    """Name a file to read, or hold its `error`. `size` is in bytes, or None for a pipe."""

    name: str
    size: int | None = None
    error: str | None = None


def _flag(option: str) -> str:
    return f"--{option.replace('_', '-')}"


def find_files(
    paths: Sequence[str],
    include: Sequence[str] = (),
    exclude: Sequence[str] = (),
    all_formats: bool = False,
    spell: Callable[[str], str] = _flag,
) -> tuple[list[Input], dict[str, str]]:
    """Return the files to read, and the type of each skipped one by its absolute path.

    Each file comes once: in the order of `paths`, and sorted by path within a folder or glob.
    Hidden and excluded files do not count as skipped. `spell` names an option in a message.
    """
    finder = _Finder(include, exclude, all_formats, spell)
    found: dict[str, Input] = {}
    for path in paths:
        for item in sorted(finder.expand(path), key=lambda item: item.name):
            found.setdefault(os.path.abspath(item.name), item)
    if not found:
        raise ValueError(f"{spell('include')} and {spell('exclude')} leave no file to read")
    read = {*found, *map(os.path.abspath, paths)}
    return [*found.values()], {p: kind for p, kind in finder.skipped.items() if p not in read}


class _Finder:
    def __init__(
        self,
        include: Sequence[str],
        exclude: Sequence[str],
        all_formats: bool,
        spell: Callable[[str], str],
    ) -> None:
        self._all_formats, self._spell = all_formats, spell
        self._suffixes = suffixes(ON_REQUEST if all_formats else ALWAYS)
        self._include, self._exclude = NameFilter(include), NameFilter(exclude)
        self.skipped: dict[str, str] = {}

    def expand(self, path: str) -> list[Input]:
        if path == STDIN:
            return [Input(STDIN)]
        if os.path.isdir(path):
            wanted, flags = "readable", f"{self._spell('include')} and {self._spell('exclude')}"
            if not self._all_formats:
                wanted = "Markdown, text, PDF, office, book or mail"
                flags = f"{self._spell('all_formats')}, {flags}"
            if self._include or self._exclude:
                wanted = "matching"
            none = f"{path}: this folder has no {wanted} file; see {flags}"
            return list(self._walk(path)) or [Input(path, error=none)]
        if not is_glob(path):
            return [] if self._exclude.matches(path) else [_input(path)]
        glob = PathGlob(path)
        is_excluded = self._exclude.matches(glob.folder, or_above=True)
        found = [] if is_excluded else list(self._globbed(glob, glob.folder, glob.start))
        return found or [Input(path, error=f"{path}: no file matches")]

    def _globbed(self, glob: PathGlob, path: str, state: set[int]) -> Iterator[Input]:
        """Yield what the glob takes at and below `path`, where it is in `state`."""
        if not os.path.isdir(path or os.curdir):
            if glob.is_met(state) and glob.takes_files:
                if not self._include or self._included(path):
                    yield _input(path)
                else:
                    self._skip(path)
            return
        if glob.is_met(state):
            yield from self._walk(path or os.curdir)
        try:
            names = glob.candidates(state, path)
        except OSError:
            self.skipped[os.path.abspath(path)] = UNREADABLE_FOLDER
            return
        for name in names:
            if not self._exclude.matches(child := os.path.join(path, name)):
                inner, is_link = glob.enter(state, child)
                if is_link:
                    self._skip(child)
                if inner:
                    yield from self._globbed(glob, child, inner)

    def _walk(self, folder: str) -> Iterator[Input]:
        try:
            entries = list(os.scandir(folder))
        except OSError as error:
            yield _refused(folder, error)
            return
        for entry in entries:
            path = entry.name if folder == os.curdir else entry.path
            if entry.name.startswith(".") or self._exclude.matches(path):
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
        if (self._all_formats or not self._include) and path.lower().endswith(self._suffixes):
            return not os.path.basename(path).startswith(_LOCK_FILE)
        return bool(self._include) and self._include.matches(path)


def _refused(path: str, error: OSError) -> Input:
    return Input(path, error=f"{path}: {error.strerror or error}")


def _input(path: str) -> Input:
    try:
        status = os.stat(path)
    except OSError as error:
        return _refused(path, error)
    return Input(path, status.st_size if stat.S_ISREG(status.st_mode) else None)
