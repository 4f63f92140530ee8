"""Keep the chunks of files in a database, and count the texts that need a new embedding."""

from __future__ import annotations

import argparse
import json
import os
import re
import signal
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from seamcut.chunk import Chunk
from seamcut.cli.batch import Batch, FileError, add_inputs
from seamcut.cli.console import cause, counted, say
from seamcut.cli.files import STDIN
from seamcut.cli.prune import Pruning, add_prune, check_prune, is_gone, selected_by
from seamcut.cli.remembered import Remembered, add_forgetting
from seamcut.cli.settings import add_settings
from seamcut.cli.source import Source
from seamcut.cli.stamps import Stamps
from seamcut.cli.unchanged import Unchanged

if TYPE_CHECKING:
    from seamcut.integrations.store import ChunkStore, SyncResult
    from seamcut.integrations.store.receipts import Receipt


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_inputs(parser)
    parser.add_argument(
        "--db",
        default="seamcut.db",
        metavar="URL",
        help="an SQLite file, sqlite:///FILE or postgresql://... (default: seamcut.db)",
    )
    add_prune(parser)
    parser.add_argument("--reread", action="store_true", help="read unchanged files too")
    parser.add_argument(
        "--text-dir", metavar="FOLDER", help="for very large texts (default: seamcut-texts)"
    )
    parser.add_argument(
        "--json", action="store_true", help="print the counts as JSON, with the hashes to embed"
    )
    add_settings(parser)
    add_forgetting(parser)


@contextmanager
def _signal_held() -> Iterator[None]:
    """Put off Ctrl-C or SIGTERM to the end of the block. A second signal acts at once."""
    in_main = threading.current_thread() is threading.main_thread()
    held: list[int] = []

    def hold(number: int, _: object) -> None:
        held.append(number)
        handlers.close()

    try:
        with ExitStack() as handlers:
            for number in (signal.SIGINT, signal.SIGTERM) if in_main else ():
                handlers.callback(signal.signal, number, signal.signal(number, hold))
            yield
    finally:
        if held:
            signal.raise_signal(held[0])


class _Changes:
    """Change the store, and count the changes. A signal waits until a commit has been counted."""

    def __init__(self, store: ChunkStore, receipt_of: Callable[[str], Receipt | None]) -> None:
        self._store, self._receipt_of = store, receipt_of
        self.counts = Counter(documents=0, reused=0, added=0, removed=0, unchanged=0, pruned=0)
        # By hash, 1 if it entered the store and -1 if it left.
        # A passage that leaves one file and enters another comes to 0, in either order.
        self._balance: Counter[str] = Counter()

    def sync(self, name: str, chunks: Iterable[Chunk]) -> None:
        def receipt_then_hold() -> Receipt | None:
            receipt = self._receipt_of(name)
            stack.enter_context(_signal_held())  # Until here, a large file may be interrupted.
            return receipt

        path = os.path.abspath(name)
        try:
            with ExitStack() as stack:
                result = self._store.sync(path, chunks, Path(path).as_uri(), receipt_then_hold)
                self._count(result, "documents")
        except ValueError as error:
            raise FileError(f"{name}: {error}") from error
        except OSError as error:
            raise OSError(f"{name}: cannot be stored: {cause(error)}") from error

    def reuse(self, rows: int) -> None:
        self.counts.update(documents=1, reused=1, unchanged=rows)

    def prune(self, document_id: str) -> None:
        with _signal_held():
            self._count(self._store.remove(document_id), "pruned")

    def _count(self, result: SyncResult, outcome: str) -> None:
        self.counts[outcome] += 1
        self.counts.update(added=result.added, removed=result.removed, unchanged=result.unchanged)
        self._balance.update(result.needs_embedding)
        self._balance.subtract(result.unused)

    def hashes(self) -> dict[str, list[str]]:
        return {"needs_embedding": [*+self._balance], "unused": [*-self._balance]}


def _check(args: argparse.Namespace) -> None:
    if STDIN in args.paths:
        raise ValueError("standard input has no name to store its chunks under; give a file")
    if any(re.match(r"[\w+]+://", path) for path in args.paths):  # It may hold a password.
        raise ValueError("a PATH cannot be a URL; give the database's URL after --db")
    check_prune(args)


def _forget_blank_files(args: argparse.Namespace, store: ChunkStore) -> None:
    """Drop the receipts of files that had no chunks and are gone. No row is at stake."""
    blank = store.blank_ids()
    for path in args.paths:
        for document_id in filter(is_gone, selected_by(path, blank, args.include, args.exclude)):
            store.remove(document_id)


def run(args: argparse.Namespace) -> int:
    from seamcut.integrations.store import ChunkStore
    from seamcut.integrations.store.history import read_history

    _check(args)
    remembered = Remembered(args, read_history(args.db))
    stamps = Stamps(remembered.settings)
    batch: Batch[Chunk] = Batch(args, remembered.settings)
    with ChunkStore(args.db, text_dir=args.text_dir) as store:
        if store.is_temporary():
            raise ValueError("--db names no file, so nothing would be saved; use sqlite:///FILE")
        batch.skipped = {path: kind for path, kind in batch.skipped.items() if not store.owns(path)}
        if moved := store.follow_move(os.path.abspath(item.name) for item in batch.inputs):
            say(f"the store has moved; {counted(len(moved), 'document')} moved with it")
        remembered.save(store)
        unchanged = Unchanged(store, batch, stamps, args.reread)
        changes, complete = _Changes(store, unchanged.receipt), False
        try:
            pruning = Pruning(args, batch, store.document_ids)
            unchanged.skip(changes.reuse)
            batch.run(Source.chunks, changes.sync)
            batch.say_skipped()
            pruning.run(changes.prune)
            if args.prune:
                _forget_blank_files(args, store)
            complete = True
        finally:  # A hash is reported only once, so what was committed is printed in any case.
            more = {**remembered.report(), "moved": moved, "complete": complete}
            _report(args, batch, changes, more)
    return batch.status


def _report(
    args: argparse.Namespace, batch: Batch[Chunk], changes: _Changes, more: dict[str, object]
) -> None:
    counts, hashes, skipped = changes.counts, changes.hashes(), batch.skipped_counts()
    if args.json:
        print(json.dumps({**counts, "failed": batch.failed, "skipped": skipped, **more, **hashes}))
    elif not args.quiet:
        reused = f" ({counts['reused']:,} not read again)" if counts["reused"] else ""
        print(
            f"{counted(counts['documents'], 'document')} indexed{reused}, "
            f"{len(batch.failed):,} failed, {counts['pruned']:,} pruned; "
            f"{counted(counts['added'], 'chunk')} added, "
            f"{counts['removed']:,} removed, {counts['unchanged']:,} unchanged; "
            f"{len(hashes['needs_embedding']):,} to embed{batch.skipped_note()}"
        )
