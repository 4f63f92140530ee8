"""Keep vectors in a SQLite file, so that no text is embedded twice."""

from __future__ import annotations

import os
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

_WAIT_SECONDS = 60


class VectorCache:
    """Keep bytes by key. Each call is one short transaction, so processes can share the file."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = Path(path).absolute()
        self._path.parent.mkdir(parents=True, exist_ok=True)
        with self._transaction() as db:
            db.execute("create table if not exists vectors (key blob primary key, v blob)")

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        try:
            with closing(sqlite3.connect(self._path, timeout=_WAIT_SECONDS)) as db, db:
                yield db
        except sqlite3.DatabaseError as error:
            raise ValueError(f"cannot use {self._path} as a vector cache: {error}") from error

    def read(self, keys: Iterable[bytes]) -> dict[bytes, bytes]:
        query = "select key, v from vectors where key = ?"
        with self._transaction() as db:
            return dict(row for key in keys for row in db.execute(query, (key,)))

    def write(self, vectors: Mapping[bytes, bytes]) -> None:
        with self._transaction() as db:
            db.executemany("insert or ignore into vectors values (?, ?)", vectors.items())
