"""Reach a database by URL, in transactions, without ever showing its password."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import ArgumentError, SQLAlchemyError

from seamcut.errors import require

_FORMS = "a file name, sqlite:///FILE or postgresql://USER:PASSWORD@HOST/DATABASE"
# Writers take turns, so that each one's answer to "is this text in the store?" is final.
_LOCKS = {
    "sqlite": "BEGIN IMMEDIATE",
    "postgresql": f"SELECT pg_advisory_xact_lock({int.from_bytes(b'seamcut', 'big')})",
}
_DRIVER_DEFAULTS: dict[str, dict[str, Any]] = {
    "sqlite": {"timeout": 120},
    "postgresql": {"connect_timeout": 15, "client_encoding": "utf8"},
}


class StoreError(OSError):
    """Report that the store cannot be reached, read or written, with no password in the message."""


def _parse(text: str) -> sa.URL:
    """Parse a database's URL or path. No error repeats it, since it may hold a password."""
    if "://" not in text:
        if not text or re.search(r":.*@|password\s*=", text, re.IGNORECASE):
            raise ValueError(f"the database must be {_FORMS}")
        return sa.URL.create("sqlite", database=os.path.expanduser(text))
    if not text.startswith("sqlite") and re.search(r"://[^:]*:.*@.*@", text):
        raise ValueError("the database URL is ambiguous: write an @ in its password as %40")
    try:
        url = sa.make_url(re.sub(r"^postgres(ql)?://", "postgresql+psycopg://", text))
    except (ArgumentError, ValueError):
        raise ValueError(f"the database must be {_FORMS}") from None
    if url.get_backend_name() not in _LOCKS:
        raise ValueError(f"the database must be {_FORMS}, got {url.get_backend_name()}://")
    return url


class Database:
    """Connect to a database. `file` is its path, if it has one, and `name` is safe to show."""

    def __init__(self, location: str | os.PathLike[str]) -> None:
        url = _parse(os.fspath(location))
        self._backend = url.get_backend_name()
        options: dict[str, Any] = {}
        self.file = None
        if self._backend == "postgresql":
            if url.get_driver_name() == "psycopg":
                require("psycopg", "postgres")
            # A stricter level would fix a writer's view before it has waited for the lock.
            options = {"isolation_level": "READ COMMITTED", "pool_pre_ping": True}
        elif url.database and url.database != ":memory:" and "uri" not in url.query:
            self.file = os.path.abspath(url.database)
            url = url.set(database=self.file)
        secret_keys = [key for key in url.query if "password" in key.lower()]
        self._secrets = [url.password, *(v for k in secret_keys for v in url.normalized_query[k])]
        self.name = self.file or url.difference_update_query(secret_keys).render_as_string()
        defaults = {k: v for k, v in _DRIVER_DEFAULTS[self._backend].items() if k not in url.query}
        with self._reporting():
            self._engine = sa.create_engine(
                url, hide_parameters=True, connect_args=defaults, **options
            )

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except SQLAlchemyError as error:
            cause = " ".join(str(getattr(error, "orig", None) or error).split())
            for secret in filter(None, self._secrets):
                cause = re.sub(rf"(?<!\w){re.escape(secret)}(?!\w)", "***", cause)
            raise StoreError(f"{self.name}: {cause}") from None

    @contextmanager
    def reading(self) -> Iterator[sa.Connection]:
        with self._reporting(), self._engine.connect() as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sa.Connection]:
        """Open one transaction, with no other writer at work."""
        with self._reporting(), self._engine.begin() as connection:
            connection.exec_driver_sql(_LOCKS[self._backend])
            yield connection

    def is_temporary(self) -> bool:
        if self._backend != "sqlite":
            return False
        with self.reading() as connection:  # SQLite knows every spelling of "in memory".
            query = "SELECT length(file) FROM pragma_database_list WHERE name = 'main'"
            return not connection.exec_driver_sql(query).scalar()

    def close(self) -> None:
        self._engine.dispose()
