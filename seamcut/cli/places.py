"""Name the files of `seamcut push` by their paths within their folders."""

from __future__ import annotations

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from seamcut.cli.globs import PathGlob, is_glob
from seamcut.dify.text import without_surrogates
from seamcut.integrations.dify.documents import Place

_SAMPLE = 5  # So many files show whether a folder is a copy.


def _folder_of(path: str) -> Path:
    folder = Path(os.path.abspath(PathGlob(path).folder if is_glob(path) else path))
    return folder if folder.is_dir() else folder.parent


def _name(folder: Path) -> str:
    return without_surrogates(folder.name)


class Places:
    """Map `files` to their places, and the places that Dify has `stored` back to files.

    A folder that was pushed before keeps its documents' names, whether a PATH lies inside it or
    around it. It is known by its name or, since a checkout may have another, by its files.
    `is_alike` says whether a file has about the text of a stored document.
    """

    def __init__(
        self,
        paths: Sequence[str],
        files: Iterable[str],
        stored: Iterable[Place],
        is_alike: Callable[[Path, Place], bool],
    ) -> None:
        self._is_alike = is_alike
        self._stored: dict[str, list[str]] = defaultdict(list)
        for place in stored:
            self._stored[place.folder].append(place.path)
        self._roots: dict[Path, str] = {}
        for folder in sorted({*map(_folder_of, paths)}, key=lambda folder: folder.parts):
            if self._roots.keys().isdisjoint(folder.parents):
                self._roots.update([self._root(folder)])
        for folder in sorted({up for file in files for up in Path(os.path.abspath(file)).parents}):
            is_new = (name := _name(folder)) not in self._roots.values()
            if is_new and not self._roots.keys().isdisjoint(folder.parents):
                self._roots.update([(folder, name)] * self._is_copy(folder, name))

    def _present(self, folder: Path, name: str) -> list[str]:
        return [path for path in self._stored.get(name, ()) if os.path.isfile(folder / path)]

    def _is_copy(self, folder: Path, name: str) -> bool:
        """Say whether a folder has most files of a stored one. Many folders have a README.md, so
        some of their texts are compared too."""
        return all(self._likeness(folder, name))

    def _likeness(self, folder: Path, name: str) -> Iterator[bool]:
        """Yield whether a folder has most files of a stored one, and then whether it has their
        texts, which takes reading them."""
        present = self._present(folder, name)
        yield 2 * len(present) > len(self._stored.get(name, ()))
        sample = sorted(present, key=lambda path: os.path.getsize(folder / path))[:_SAMPLE]
        yield 2 * sum(self._is_alike(folder / p, Place(name, p)) for p in sample) > len(sample)

    def _root(self, folder: Path) -> tuple[Path, str]:
        for above in reversed(folder.parents):
            if self._is_copy(above, _name(above)):
                return above, _name(above)
        if _name(folder) in self._stored:
            return folder, _name(folder)
        copied = (name for name in self._stored if self._is_copy(folder, name))
        return folder, next(copied, _name(folder))

    def of(self, file: str) -> Place:
        path = Path(os.path.abspath(file))
        root = next(above for above in path.parents if above in self._roots)
        return Place(self._roots[root], without_surrogates(path.relative_to(root).as_posix()))

    def files(self) -> dict[str, Place]:
        """Return the stored places within these folders, by the paths that their files would have.

        A place that two of them could hold goes to the one that has the file.
        """
        found: dict[Place, str] = {}
        for root, name in self._roots.items():
            for path in self._stored.get(name, []):
                file, place = os.path.abspath(root / path), Place(name, path)
                # The bytes of a name that is not UTF-8 are lost, so its file would seem gone.
                if "\ufffd" not in path and (place not in found or os.path.lexists(file)):
                    found[place] = file
        return {file: place for place, file in found.items()}

    def check_distinct(self, files: Iterable[str]) -> None:
        seen: dict[str, str] = {}
        for file in files:
            if (other := seen.setdefault(path := self.of(file).path, file)) != file:
                raise ValueError(
                    f"{other} and {file} would both be named {path}; rename one, or push a folder "
                    "that holds both into a new knowledge base"
                )

    def check_namesakes(self, files: Iterable[str]) -> None:
        """Refuse to overwrite the documents of what may be another folder of the same name."""
        places = {*map(self.of, files)}
        for root, name in self._roots.items():
            shared = [path for path in self._stored.get(name, ()) if Place(name, path) in places]
            if shared and not any(self._likeness(root, name)):
                raise ValueError(
                    f"{root} has neither the files nor the texts of the folder {name} that was "
                    f"pushed before, and would overwrite its {min(shared)}; give another folder "
                    "its own name or, if this one replaces that, add --prune --max-prune "
                    f"{len(self._stored[name])}"
                )
