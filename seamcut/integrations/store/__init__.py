"""Keep chunks in SQLite or PostgreSQL, and learn which texts need an embedding."""

from seamcut.errors import require

require("sqlalchemy", "store")

from seamcut.integrations.store.database import StoreError  # noqa: E402
from seamcut.integrations.store.store import ChunkStore, SyncResult  # noqa: E402

__all__ = ["ChunkStore", "StoreError", "SyncResult"]
