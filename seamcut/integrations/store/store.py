"""Bring a document's rows up to date."""

from __future__ import annotations

import logging
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from seamcut.chunk import Chunk
from seamcut.config.checks import invalid, quoted
from seamcut.integrations.store import history, receipts, schema
from seamcut.integrations.store.database import Database, StoreError
from seamcut.integrations.store.moves import Move
from seamcut.integrations.store.receipts import Receipt
from seamcut.integrations.store.schema import CHUNKS
from seamcut.integrations.store.texts import TextFiles

Row = dict[str, Any]

PREVIEW_SIZE = 500
MAX_ID_BYTES = 2000  # PostgreSQL refuses an index entry of over 2,704 bytes.
_BATCH = 500  # Old SQLite takes 999 parameters in a statement.
_HASHES = sa.select(CHUNKS.c.content_hash).where(CHUNKS.c.text != "").distinct()


@dataclass(frozen=True)
class SyncResult:
    """Hold counts of rows, and the `content_hash` values that entered or left the whole store."""

    added: int
    removed: int
    unchanged: int
    needs_embedding: list[str]
    unused: list[str]


def _batches(values: list[Any]) -> Iterator[list[Any]]:
    return (values[start : start + _BATCH] for start in range(0, len(values), _BATCH))


def _absent(connection: sa.Connection, rows: Iterable[Row]) -> list[str]:
    """Return the hashes of these rows' texts that no stored row has, but for empty texts."""
    hashes = [*dict.fromkeys(row["content_hash"] for row in rows if row["text"])]
    stored: set[str] = set()
    for batch in _batches(hashes):
        stored.update(connection.scalars(_HASHES.where(CHUNKS.c.content_hash.in_(batch))))
    return [value for value in hashes if value not in stored]


def _rows(connection: sa.Connection, document_id: str) -> list[Row]:
    query = CHUNKS.select().where(CHUNKS.c.document_id == document_id).order_by("chunk_index")
    return [dict(row) for row in connection.execute(query).mappings()]


def _replace(connection: sa.Connection, old: list[Row], new: list[Row]) -> SyncResult:
    old_by_hash = {row["chunk_hash"]: row for row in old}
    new_by_hash = {row["chunk_hash"]: row for row in new}
    added = [row for row in new if row["chunk_hash"] not in old_by_hash]
    stale = [row for row in old if row["chunk_hash"] not in new_by_hash]
    # The same text at the same index, on other lines: an update keeps a user's foreign keys.
    shifted = [row for row in new if old_by_hash.get(row["chunk_hash"], row) != row]
    needs_embedding = _absent(connection, added)
    same_row = sa.and_(
        CHUNKS.c.document_id == sa.bindparam("id"), CHUNKS.c.chunk_index == sa.bindparam("index")
    )

    def key(row: Row) -> Row:
        return {"id": row["document_id"], "index": row["chunk_index"]}

    if stale:
        connection.execute(CHUNKS.delete().where(same_row), [*map(key, stale)])
    if shifted:
        connection.execute(CHUNKS.update().where(same_row), [row | key(row) for row in shifted])
    if added:
        connection.execute(CHUNKS.insert(), added)
    unused = _absent(connection, stale)
    return SyncResult(len(added), len(stale), len(new) - len(added), needs_embedding, unused)


@contextmanager
def _tidying() -> Iterator[None]:
    """Log a failure to delete unused files. To raise it would lose the result of a commit."""
    try:
        yield
    except OSError as error:
        logging.getLogger(__name__).warning("an unused text could not be deleted: %s", error)


class ChunkStore:
    """Keep the table `chunks` in the database at `url`, which may also be an SQLite file's name.

    A text of more than `max_text_size` characters goes to a file under `text_dir`.
    """

    def __init__(
        self,
        url: str | os.PathLike[str] = "seamcut.db",
        *,
        text_dir: str | os.PathLike[str] | None = None,
        max_text_size: int = 32_768,
    ) -> None:
        if max_text_size <= 0:
            raise invalid("max_text_size", "positive", max_text_size)
        self._max_text_size = max_text_size
        self._database = database = Database(url)
        folder = text_dir or os.path.join(os.path.dirname(database.file or ""), "seamcut-texts")
        self._files = TextFiles(Path(folder), database.name, database.file)
        self._texts_may_be_foreign = database.file is not None
        try:
            self._open()
        except BaseException:
            self.close()
            raise

    def _open(self) -> None:
        name = self._database.name
        with self._database.reading() as connection:  # A reader need not wait for the writers.
            if schema.exists(connection, name):
                return
        with self._database.writing() as connection:
            if not schema.exists(connection, name):
                schema.create(connection)

    @contextmanager
    def _writing(self) -> Iterator[sa.Connection]:
        with self._database.writing() as connection:
            schema.check_version(connection, self._database.name)  # It may have changed since.
            yield connection

    def _adopt_texts(self) -> None:
        """Copy the large texts of a moved or copied SQLite file into the folder of its new path."""
        if not self._texts_may_be_foreign:
            return
        foreign = CHUNKS.c.text_uri.not_like(f"%/{self._files.folder.name}/%")
        query = sa.select(CHUNKS.c.content_hash, CHUNKS.c.text_uri).where(foreign).distinct()
        leftovers = []
        with self._writing() as connection:
            for content_hash, uri in connection.execute(query).all():
                if os.path.isfile(path := self._files.find(uri)):  # Else `text` will say so.
                    own = self._files.write(content_hash, path.read_bytes())
                    rows = CHUNKS.update().where(CHUNKS.c.content_hash == content_hash)
                    connection.execute(rows.where(CHUNKS.c.text_uri == uri).values(text_uri=own))
                    leftovers += self._files.leftovers(uri)
        self._texts_may_be_foreign = False
        with _tidying():
            for path in leftovers:
                path.unlink(missing_ok=True)
                if not os.listdir(path.parent):
                    path.parent.rmdir()

    def follow_move(self, indexing: Iterable[str] = ()) -> dict[str, str]:
        """Give new ids to the documents that were moved or copied along with an SQLite file.

        Return each one's new id by its old id. It is for ids that are absolute paths, and
        `indexing` holds those that the caller is about to sync. The first call on a store only
        records where it is.
        """
        if (file := self._database.file) is None:
            return {}
        self._adopt_texts()
        with self._writing() as connection:
            home = schema.swap_home(connection, file)
            if home is None or home == schema.storable(file):
                return {}
            ids = connection.scalars(sa.select(CHUNKS.c.document_id).distinct()).all()

            def start_of(document_id: str) -> str:
                return " ".join(row["text"] for row in _rows(connection, document_id)[:5])

            blank = set(receipts.without_rows(connection))
            new_ids = Move(Path(file), ids, indexing, start_of, blank).new_ids(Path(home))
            for old, new in new_ids.items():
                receipts.rename(connection, old, new)
                uris = (f'"{Path(name).as_uri()}"' for name in (old, new))
                meta = sa.func.replace(CHUNKS.c.meta_json, *uris)
                rows = CHUNKS.update().where(CHUNKS.c.document_id == old)
                connection.execute(rows.values(document_id=new, meta_json=meta))
        return {old: new for old, new in new_ids.items() if old not in blank}

    def sync(
        self,
        document_id: str,
        chunks: Iterable[Chunk],
        source_artifact: str | None = None,
        get_receipt: Callable[[], Receipt | None] | None = None,
    ) -> SyncResult:
        """Make `chunks` the document's rows, in one transaction.

        `get_receipt` is called after the last chunk. Without a receipt, `unchanged` says no.
        """
        if not 0 < len(document_id.encode(errors="replace")) <= MAX_ID_BYTES:
            raise invalid("document_id", f"1 to {MAX_ID_BYTES} bytes long", quoted(document_id))
        if schema.storable(document_id) != document_id:  # Mending it could merge two documents.
            raise invalid("document_id", "valid Unicode without NUL", ascii(document_id))
        new = [
            {"document_id": document_id, **schema.chunk_row(chunk, index, source_artifact)}
            for index, chunk in enumerate(chunks)
        ]
        receipt = get_receipt() if get_receipt else None
        self._adopt_texts()
        with self._writing() as connection:
            for row in new:
                if len(row["text"]) > self._max_text_size:
                    row["text_uri"] = self._files.write(row["content_hash"], row["text"].encode())
                    row["text"] = row["text"][: min(PREVIEW_SIZE, self._max_text_size)]
            old = _rows(connection, document_id)
            result = _replace(connection, old, new)
            receipts.drop(connection, document_id)
            if receipt:
                digest = receipts.rows_digest(new, self._files)
                receipts.add(connection, document_id, receipt, digest)
        in_use = {row["text_uri"] for row in new}
        if left := [row for row in old if row["text_uri"] and row["text_uri"] not in in_use]:
            # After the commit, since a rollback needs the files.
            with _tidying(), self._writing() as connection:
                for content_hash in _absent(connection, left):
                    self._files.delete(content_hash)
        return result

    def remove(self, document_id: str) -> SyncResult:
        return self.sync(document_id, [])

    def unchanged(self, document_id: str, stamp: str) -> tuple[int, list[str]] | None:
        """Return the count of rows and the notes, if all is as a sync with this stamp left it."""
        if schema.storable(document_id) != document_id:
            return None
        with self._database.reading() as connection:
            if not (found := receipts.find(connection, document_id, stamp)):
                return None
            rows = _rows(connection, document_id)
        digest, notes = found
        return (len(rows), notes) if digest == receipts.rows_digest(rows, self._files) else None

    def blank_ids(self) -> list[str]:
        """Return the ids of the documents that have a receipt and no rows."""
        with self._database.reading() as connection:
            return receipts.without_rows(connection)

    def save_settings(self, settings: dict[str, Any]) -> None:
        """Keep the settings of `seamcut index`, for `read_history`."""
        with self._writing() as connection:
            history.save_settings(connection, settings)

    def document_ids(self) -> list[str]:
        with self._database.reading() as connection:
            return sorted(connection.scalars(sa.select(CHUNKS.c.document_id).distinct()))

    def rows(self, document_id: str) -> list[Row]:
        """Return a document's rows, in order, as dicts of their columns."""
        with self._database.reading() as connection:
            return _rows(connection, document_id)

    def content_hashes(self) -> set[str]:
        """Return every `content_hash` that should have an embedding."""
        with self._database.reading() as connection:
            return set(connection.scalars(_HASHES))

    def text(self, content_hash: str) -> str:
        """Return the whole text, from its row or its file. Raise `KeyError` if no row has it."""
        query = CHUNKS.select().where(CHUNKS.c.content_hash == content_hash).limit(1)
        with self._database.reading() as connection:
            row = connection.execute(query).mappings().first()
        if row is None:
            raise KeyError(content_hash)
        if not row["text_uri"]:
            return str(row["text"])
        try:
            return self._files.find(row["text_uri"]).read_bytes().decode()
        except OSError as error:
            advice = f"sync {row['document_id']} again to write it anew"
            raise StoreError(f"cannot read {row['text_uri']} ({error}); {advice}") from error

    def is_temporary(self) -> bool:
        """Say whether the database is lost when it is closed, as `sqlite://` is."""
        return self._database.is_temporary()

    def owns(self, path: str) -> bool:
        """Say whether an absolute path is the store's SQLite file, or named like a large text."""
        return path == self._database.file or path.endswith(".chunk")

    def close(self) -> None:
        self._database.close()

    def __enter__(self) -> ChunkStore:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
