"""Keep the settings of `seamcut index` in the store, and learn what earlier runs left."""

from __future__ import annotations

import json
import os
from contextlib import closing
from typing import Any, NamedTuple

import sqlalchemy as sa

from seamcut.integrations.store import schema
from seamcut.integrations.store.database import Database
from seamcut.integrations.store.schema import CHUNKS, SETTINGS


class History(NamedTuple):
    """Hold a store's saved settings or, if it has none, what its rows say of them."""

    folder: str | None  # That of an SQLite file.
    settings: dict[str, Any] | None = None
    has_files: bool = False
    has_token_counts: bool = False


def read_history(url: str) -> History:
    """Look into a store, and create none if there is none."""
    with closing(Database(url)) as database:
        folder = database.file and os.path.dirname(database.file)
        if database.file and not os.path.exists(database.file):
            return History(folder)
        with database.reading() as connection:
            if not schema.exists(connection, database.name):
                return History(folder)
            if schema.has_table(connection, SETTINGS) and (
                saved := connection.scalar(SETTINGS.select())
            ):
                return History(folder, json.loads(saved))
            files = sa.exists().where(CHUNKS.c.meta_json.contains('"source_artifact": "file:'))
            counted = files.where(CHUNKS.c.meta_json.contains('"token_count": '))
            found = connection.execute(sa.select(files, counted)).one()
            return History(folder, None, *map(bool, found))


def save_settings(connection: sa.Connection, settings: dict[str, Any]) -> None:
    SETTINGS.create(connection, checkfirst=True)
    if connection.scalar(SETTINGS.select()) != (text := json.dumps(settings, sort_keys=True)):
        connection.execute(SETTINGS.delete())
        connection.execute(SETTINGS.insert().values(settings_json=text))
