"""Keep the chunks of files in a database, and count the texts that need a new embedding."""

from __future__ import annotations

import argparse
import json
import os
import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from seamcut.chunk import Chunk
from seamcut.cli.batch import Batch, FileError, add_inputs
from seamcut.cli.console import counted
from seamcut.cli.document import Document
from seamcut.cli.files import STDIN
from seamcut.cli.prune import gone_from
from seamcut.cli.settings import add_settings, read_settings

if TYPE_CHECKING:
    from seamcut.integrations.store import ChunkStore, SyncResult


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_inputs(parser)
    parser.add_argument(
        "--db",
        default="seamcut.db",
        metavar="URL",
        help="an SQLite file, sqlite:///FILE or postgresql://... (default: seamcut.db)",
    )
    parser.add_argument(
        "--prune", action="store_true", help="remove documents within PATH whose files are gone"
    )
    parser.add_argument(
        "--text-dir", metavar="FOLDER", help="for very large texts (default: seamcut-texts)"
    )
    parser.add_argument(
        "--json", action="store_true", help="print the counts as JSON, with the hashes to embed"
    )
    add_settings(parser)


class _Changes:
    """What a run did to the store as a whole."""

    def __init__(self, store: ChunkStore) -> None:
        self._store = store
        self.counts = Counter(added=0, removed=0, unchanged=0, pruned=0)
        # A passage that leaves one file and enters another comes to 0, in either order.
        self._balance: Counter[str] = Counter()

    def sync(self, name: str, chunks: Iterable[Chunk]) -> None:
        path = os.path.abspath(name)
        try:
            self._count(self._store.sync(path, chunks, Path(path).as_uri()))
        except ValueError as error:
            raise FileError(f"{name}: {error}") from error

    def prune(self, document_id: str) -> None:
        self._count(self._store.remove(document_id))
        self.counts["pruned"] += 1

    def _count(self, result: SyncResult) -> None:
        self.counts.update(added=result.added, removed=result.removed, unchanged=result.unchanged)
        self._balance.update(result.needs_embedding)
        self._balance.subtract(result.unused)

    def hashes(self) -> dict[str, list[str]]:
        return {"needs_embedding": [*+self._balance], "unused": [*-self._balance]}


def _check_paths(paths: list[str]) -> None:
    if STDIN in paths:
        raise ValueError("standard input has no name to store its chunks under; give a file")
    if any(re.match(r"[\w+]+://", path) for path in paths):  # Not repeated: it may hold a password.
        raise ValueError("a PATH cannot be a URL; give the database's URL after --db")


def run(args: argparse.Namespace) -> int:
    from seamcut.integrations.store import ChunkStore

    _check_paths(args.paths)
    batch: Batch[Chunk] = Batch(args, read_settings(args))
    with ChunkStore(args.db, text_dir=args.text_dir) as store:
        stored = store.document_ids() if args.prune else []
        gone = {path: gone_from(path, stored, args.include, args.exclude) for path in args.paths}
        # That a path now leads to no file is the very news that --prune is for.
        batch.inputs = [item for item in batch.inputs if not (item.error and gone.get(item.name))]
        changes = _Changes(store)
        batch.run(Document.chunks, changes.sync)
        for path, candidates in gone.items():  # Asked again, since a run can be long.
            for document_id in gone_from(path, candidates, args.include, args.exclude):
                if store.rows(document_id):  # Two paths may overlap.
                    changes.prune(document_id)
    counts, hashes = changes.counts, changes.hashes()
    if args.json:
        print(json.dumps({"documents": batch.done, "failed": batch.failed, **counts, **hashes}))
    elif not args.quiet:
        print(
            f"{counted(batch.done, 'document')} indexed, {len(batch.failed):,} failed, "
            f"{counts['pruned']:,} pruned; {counted(counts['added'], 'chunk')} added, "
            f"{counts['removed']:,} removed, {counts['unchanged']:,} unchanged; "
            f"{len(hashes['needs_embedding']):,} to embed"
        )
    return batch.status
