"""Keep texts that are too large for a row, as files named by their hash."""

from __future__ import annotations

import hashlib
import os
from pathlib import Path
from urllib.parse import unquote_to_bytes, urlsplit


def _folder_name(database: str | Path) -> str:
    return hashlib.sha256(os.fsencode(database)).hexdigest()[:12]


def _path_of(uri: str) -> Path:
    if os.name == "posix":  # `url2pathname` may mangle a name that is not UTF-8.
        return Path(os.fsdecode(unquote_to_bytes(urlsplit(uri).path)))
    from urllib.request import url2pathname

    return Path(url2pathname(uri.removeprefix("file:")))


class TextFiles:
    """Write, find and delete large texts. To write or delete, hold the store's write lock.

    Each store has a folder, named for the database's path or URL, so that none deletes a file
    that another still points to. `file` is the path of an SQLite database.
    """

    def __init__(self, parent: Path, name: str, file: str | None) -> None:
        self.folder = parent.absolute() / _folder_name(name)
        self._file = file

    def _path(self, content_hash: str) -> Path:
        return self.folder / f"{content_hash}.chunk"  # `seamcut index .` would read a .txt.

    def write(self, content_hash: str, data: bytes) -> str:
        """Write the whole text to the disk, and return its file's URI."""
        path = self._path(content_hash)
        if not path.is_file() or path.stat().st_size != len(data):
            self.folder.mkdir(parents=True, exist_ok=True)
            partial = self.folder / "partial"
            try:
                with partial.open("wb") as file:
                    file.write(data)
                    file.flush()
                    os.fsync(file.fileno())
                partial.replace(path)
                self._flush_folder()
            except OSError as error:  # A failed write names no file.
                raise OSError(error.errno, error.strerror, str(path)) from error
        return path.as_uri()

    def _flush_folder(self) -> None:
        if os.name == "posix":  # Or a power cut could keep the row and lose the file's name.
            folder = os.open(self.folder, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)

    def own_size(self, content_hash: str, uri: str) -> int:
        """Return a text's size in bytes, or -1 unless `uri` is a file where `write` puts it."""
        path = self._path(content_hash)
        return path.stat().st_size if uri == path.as_uri() and os.path.isfile(path) else -1

    def delete(self, content_hash: str) -> None:
        self._path(content_hash).unlink(missing_ok=True)

    def find(self, uri: str) -> Path:
        """Return the file that `uri` names or, if that is missing, where a move has put it."""
        path = _path_of(uri)
        if os.path.isfile(path):
            return path
        near = [self.folder / path.name, self.folder.parent / path.parent.name / path.name]
        return next(filter(os.path.isfile, [*near, *self._counterparts(path).values()]), path)

    def leftovers(self, uri: str) -> list[Path]:
        """Return the file for `uri` that came along with this very database, if there is one.

        Not one behind a link or on a shared mount, since the original of a copy may use that.
        """
        path = _path_of(uri)
        return [
            moved
            for former, moved in self._counterparts(path).items()
            if _folder_name(former) == path.parent.name
            and moved.resolve() == moved
            and not (os.path.exists(path) and moved.samefile(path))
        ]

    def _counterparts(self, path: Path) -> dict[Path, Path]:
        """Return the files that `path` may have become, each by the database's former path.

        With the database at /q/s.db, /p/texts/a gives {/p/s.db: /q/texts/a} if that file exists.
        """
        if not self._file:
            return {}
        database = Path(self._file)
        return {
            old / database.relative_to(new): moved
            for new in database.parents
            for old in path.parents
            if old != new and os.path.isfile(moved := new / path.relative_to(old))
        }
