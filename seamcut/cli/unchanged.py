"""Spare `index` the files whose rows are already what reading them would give."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import TYPE_CHECKING

from seamcut.chunk import Chunk
from seamcut.cli.batch import Batch
from seamcut.cli.console import say
from seamcut.cli.files import Input
from seamcut.cli.stamps import Stamps

if TYPE_CHECKING:
    from seamcut.integrations.store import ChunkStore
    from seamcut.integrations.store.receipts import Receipt


class Unchanged:
    """Take unchanged files out of a batch, and write the receipts of those that are read."""

    def __init__(
        self, store: ChunkStore, batch: Batch[Chunk], stamps: Stamps, reread: bool
    ) -> None:
        self._store, self._batch, self._stamps = store, batch, stamps
        self._reread = reread
        self._before_reading: dict[str, str] = {}

    def skip(self, count: Callable[[int], None]) -> None:
        """Call `count` with the number of rows of each unchanged file, and repeat its notes."""

        def is_unchanged(item: Input) -> bool:
            if item.size is None or not (stamp := self._stamps.of(item.name)):
                return False  # A pipe can be read only once.
            path = os.path.abspath(item.name)
            if self._reread or not (found := self._store.unchanged(path, stamp)):
                self._before_reading[item.name] = stamp
                return False
            rows, notes = found
            count(rows)
            for note in notes:
                self._batch.clear_bar()
                say(f"{item.name}: {note}")
            return True

        self._batch.pass_over(is_unchanged)

    def receipt(self, name: str) -> Receipt | None:
        """Return the receipt of the file that was just read, unless it changed meanwhile."""
        from seamcut.integrations.store.receipts import Receipt

        stamp = self._before_reading.get(name)
        if stamp is None or stamp != self._stamps.of(name):
            return None
        return Receipt(stamp, [note.removeprefix(f"{name}: ") for note in self._batch.notes])
