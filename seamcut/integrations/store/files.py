"""Texts that are too large for a row, as files named by their hash."""

from __future__ import annotations

import os
from pathlib import Path
from urllib.parse import urlsplit


class TextFiles:
    """Only the holder of the store's write lock may write or delete."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def _path(self, content_hash: str) -> Path:
        return self._folder / f"{content_hash}.chunk"  # `seamcut index .` would read a .txt.

    def write(self, content_hash: str, text: str) -> str:
        """The file's URI, once the whole text is on the disk."""
        path, data = self._path(content_hash), text.encode()
        if not path.is_file() or path.stat().st_size != len(data):
            self._folder.mkdir(parents=True, exist_ok=True)
            partial = self._folder / "partial"
            with partial.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
            self._flush_folder()
        return path.as_uri()

    def _flush_folder(self) -> None:
        if os.name == "posix":  # Or a power cut could keep the row and lose the file's name.
            folder = os.open(self._folder, os.O_RDONLY)
            try:
                os.fsync(folder)
            finally:
                os.close(folder)

    def delete(self, content_hash: str) -> None:
        self._path(content_hash).unlink(missing_ok=True)


def read_uri(uri: str) -> bytes:
    from urllib.request import url2pathname

    return Path(url2pathname(urlsplit(uri).path)).read_bytes()
