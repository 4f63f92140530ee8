"""Name the files of `seamcut push` by their paths within their folders."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from seamcut.cli.globs import PathGlob, is_glob
from seamcut.dify.text import without_surrogates
from seamcut.integrations.dify.documents import Place


def _folder_of(path: str) -> Path:
    folder = Path(os.path.abspath(PathGlob(path).folder if is_glob(path) else path))
    return folder if folder.is_dir() else folder.parent


class Places:
    """Map files to their places, and the places that Dify has `stored` back to files.

    A folder is known by its name or, as a checkout may have another, by holding most of the files
    that came from it. A PATH inside a known folder is named from there.
    """

    def __init__(self, paths: Sequence[str], stored: Iterable[Place]) -> None:
        self._stored: dict[str, list[str]] = defaultdict(list)
        for place in stored:
            self._stored[place.folder].append(place.path)
        folders = sorted({*map(_folder_of, paths)}, key=lambda folder: len(folder.parts))
        self._roots: dict[Path, str] = {}  # The outermost come first.
        for folder in folders:
            if self._roots.keys().isdisjoint(folder.parents):
                self._roots.update([self._root(folder)])

    def _holds_most(self, folder: Path, name: str) -> bool:
        paths = self._stored.get(name, [])
        return 2 * sum(os.path.lexists(folder / path) for path in paths) > len(paths)

    def _root(self, folder: Path) -> tuple[Path, str]:
        if (own := without_surrogates(folder.name)) in self._stored:
            return folder, own
        for above in folder.parents:
            if self._holds_most(above, name := without_surrogates(above.name)):
                return above, name
        return folder, next((name for name in self._stored if self._holds_most(folder, name)), own)

    def of(self, file: str) -> Place:
        path = Path(os.path.abspath(file))
        root = next(root for root in self._roots if root in path.parents)
        return Place(self._roots[root], without_surrogates(path.relative_to(root).as_posix()))

    def files(self) -> dict[str, Place]:
        """Return the stored places within these folders, by the paths that their files would have.

        A place that two of them could hold goes to the one that has the file.
        """
        found: dict[Place, str] = {}
        for root, name in self._roots.items():
            for path in self._stored.get(name, []):
                file = os.path.abspath(root / path)
                # The bytes of a name that is not UTF-8 are lost, so its file would seem gone.
                if "\ufffd" not in path and (
                    Place(name, path) not in found or os.path.lexists(file)
                ):
                    found[Place(name, path)] = file
        return {file: place for place, file in found.items()}

    def check_distinct(self, files: Iterable[str]) -> None:
        seen: dict[str, str] = {}
        for file in files:
            if (other := seen.setdefault(path := self.of(file).path, file)) != file:
                raise ValueError(
                    f"{other} and {file} would both be named {path}; push a folder that holds both"
                )
