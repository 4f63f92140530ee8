"""Record how each document's rows were made, so that its file need not be read again."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from seamcut.integrations.store.schema import CHUNKS, RECEIPTS, has_table
from seamcut.integrations.store.texts import TextFiles


class Receipt(NamedTuple):
    """Hold a `stamp` of all that decides a file's chunks, and the `notes` of its reader."""

    stamp: str
    notes: list[str]


def rows_digest(rows: Sequence[Mapping[str, Any]], files: TextFiles) -> str:
    """Hash a document's rows and the sizes of its large texts, less the paths that a move changes.

    An earlier release or a user's own SQL changes rows and leaves the receipt. This shows it.
    """
    digest = hashlib.sha256()
    for row in rows:
        size = row["text_uri"] and files.own_size(row["content_hash"], row["text_uri"])
        meta = json.loads(row["meta_json"]) | {"source_artifact": None}
        values = [row[key] for key in ("chunk_hash", "text", "page_start", "page_end")]
        digest.update(json.dumps([*values, size, meta]).encode())
    return digest.hexdigest()


def find(connection: sa.Connection, document_id: str, stamp: str) -> tuple[str, list[str]] | None:
    """Return the digest of the rows and the notes, if the document's receipt has this stamp."""
    if not has_table(connection, RECEIPTS):
        return None
    query = RECEIPTS.select().filter_by(document_id=document_id, stamp=stamp)
    found = connection.execute(query).first()
    return (found.rows_digest, json.loads(found.notes_json)) if found else None


def add(connection: sa.Connection, document_id: str, receipt: Receipt, digest: str) -> None:
    RECEIPTS.create(connection, checkfirst=True)
    values = {"stamp": receipt.stamp, "notes_json": json.dumps(receipt.notes)}
    connection.execute(
        RECEIPTS.insert().values(document_id=document_id, rows_digest=digest, **values)
    )


def drop(connection: sa.Connection, document_id: str) -> None:
    if has_table(connection, RECEIPTS):
        connection.execute(RECEIPTS.delete().filter_by(document_id=document_id))


def rename(connection: sa.Connection, old: str, new: str) -> None:
    if has_table(connection, RECEIPTS):
        drop(connection, new)
        connection.execute(RECEIPTS.update().filter_by(document_id=old).values(document_id=new))


def without_rows(connection: sa.Connection) -> list[str]:
    """Return the ids of the documents that have a receipt and no chunk."""
    if not has_table(connection, RECEIPTS):
        return []
    rows = sa.exists().where(CHUNKS.c.document_id == RECEIPTS.c.document_id)
    return sorted(connection.scalars(sa.select(RECEIPTS.c.document_id).where(~rows)))
