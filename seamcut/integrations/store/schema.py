"""Define the store's tables, and make a row of a chunk."""

from __future__ import annotations

import json
from typing import Any

import sqlalchemy as sa

from seamcut.chunk import Chunk
from seamcut.integrations.store.database import StoreError
from seamcut.text import lazy_pattern

SCHEMA_VERSION = 1

_TABLES = sa.MetaData()
VERSION = sa.Table("seamcut_schema", _TABLES, sa.Column("version", sa.Integer, nullable=False))
CHUNKS = sa.Table(
    "chunks",
    _TABLES,
    sa.Column("document_id", sa.Text, primary_key=True),
    sa.Column("chunk_index", sa.Integer, primary_key=True),
    sa.Column("chunk_hash", sa.String(64), nullable=False),
    sa.Column("content_hash", sa.String(64), nullable=False, index=True),
    sa.Column("text", sa.Text, nullable=False),
    sa.Column("text_uri", sa.Text),
    sa.Column("page_start", sa.Integer),
    sa.Column("page_end", sa.Integer),
    sa.Column("meta_json", sa.Text, nullable=False),
    sa.UniqueConstraint("document_id", "chunk_hash"),
)
# `seamcut index` adds the tables below, so a store may lack them.
# Where an SQLite file was when it last ran.
HOME = sa.Table("seamcut_home", sa.MetaData(), sa.Column("path", sa.Text, nullable=False))
SETTINGS = sa.Table(
    "seamcut_settings", sa.MetaData(), sa.Column("settings_json", sa.Text, nullable=False)
)
RECEIPTS = sa.Table(
    "seamcut_receipts",
    sa.MetaData(),
    sa.Column("document_id", sa.Text, primary_key=True),
    sa.Column("stamp", sa.String(64), nullable=False),
    sa.Column("rows_digest", sa.String(64), nullable=False),
    sa.Column("notes_json", sa.Text, nullable=False),
)

# PostgreSQL holds no NUL, and UTF-8 no lone surrogate.
_UNSTORABLE = lazy_pattern("[\0\ud800-\udfff]")
_PLACE = ("start_line", "end_line", "start_offset", "end_offset")


def storable(text: str) -> str:
    return _UNSTORABLE.sub("\ufffd", text)


def has_table(connection: sa.Connection, table: sa.Table) -> bool:
    return sa.inspect(connection).has_table(table.name)


def check_version(connection: sa.Connection, name: str) -> None:
    version = connection.scalar(sa.select(sa.func.max(VERSION.c.version)))
    if version != SCHEMA_VERSION:
        raise StoreError(
            f"{name}: the store has schema version {version}, and this seamcut knows only "
            f"{SCHEMA_VERSION}; use a newer seamcut, or another database. Nothing was changed"
        )


def exists(connection: sa.Connection, name: str) -> bool:
    """Say whether the database has a store. One that cannot be used is an error."""
    tables = sa.inspect(connection).get_table_names()
    if VERSION.name in tables:
        check_version(connection, name)
    elif CHUNKS.name in tables:
        raise StoreError(f"{name}: it has a table chunks that seamcut did not make")
    return VERSION.name in tables


def create(connection: sa.Connection) -> None:
    _TABLES.create_all(connection)
    connection.execute(VERSION.insert().values(version=SCHEMA_VERSION))


def swap_home(connection: sa.Connection, file: str) -> str | None:
    """Record the database's path, and return the one that was recorded before."""
    HOME.create(connection, checkfirst=True)
    before: str | None = connection.scalar(HOME.select())
    if before != storable(file):
        connection.execute(HOME.delete())
        connection.execute(HOME.insert().values(path=storable(file)))
    return before


def chunk_row(chunk: Chunk, index: int, source_artifact: str | None) -> dict[str, Any]:
    """Return a chunk's row. `index` is its place in what is stored, as a caller may filter some."""
    metadata, text = chunk.metadata, chunk.text_for_embedding
    placed = Chunk(text, 1, 1, {"chunk_index": index}, chunker_version=chunk.chunker_version)
    meta = {
        "chunker_version": chunk.chunker_version,
        "section_path": [*map(storable, metadata.get("section_path", ()))],
        "captions": [*map(storable, metadata.get("captions", ()))],
        "source_artifact": source_artifact and storable(source_artifact),
    }
    meta.update({key: metadata[key] for key in ("token_count", "ocr") if key in metadata})
    if chunk.start_offset is not None:
        meta.update({key: getattr(chunk, key) for key in _PLACE})
    return {
        "chunk_index": index,
        "chunk_hash": placed.chunk_hash,
        "content_hash": placed.content_hash,
        "text": storable(text),
        "text_uri": None,
        "page_start": metadata.get("page_start"),
        "page_end": metadata.get("page_end"),
        "meta_json": json.dumps(meta, ensure_ascii=False),
    }
