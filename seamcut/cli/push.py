"""Keep a Dify knowledge base in step with files. The key comes from DIFY_API_KEY."""

from __future__ import annotations

import argparse
import json
import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import Any

from seamcut.cli.batch import Batch, FileError, add_inputs
from seamcut.cli.console import counted, progress_bar, safe_line, say
from seamcut.cli.files import STDIN, Input
from seamcut.cli.passages import PassageCutter, document_for_dify, passage_cutter
from seamcut.cli.places import Places
from seamcut.cli.prune import Pruning, add_prune, check_prune
from seamcut.cli.settings import Settings, add_settings, given_settings, read_settings
from seamcut.cli.source import Source
from seamcut.dify.text import harmless, without_surrogates
from seamcut.integrations.dify.client import Client, RefusalError
from seamcut.integrations.dify.documents import Documents, Place
from seamcut.integrations.dify.knowledge import FORMS, KnowledgeBase
from seamcut.integrations.dify.segments import Segment
from seamcut.shapes.strings import cut_strings

_COUNTS = ("added", "removed", "mended", "unchanged")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add_inputs(parser)
    add("--url", required=True, help="Dify's address, such as http://localhost")
    add("--dataset", required=True, metavar="NAME", help="the knowledge base; made if need be")
    text = "(default: that of the knowledge base; for a new one passages, which retrieve best)"
    add("--structure", choices=FORMS, help=text)
    add("--child-size", type=int, metavar="N", help="(default: a quarter of a passage)")
    add("--dry-run", action="store_true", help="say what would change, and change nothing")
    add_prune(parser)
    add("--json", action="store_true", help="print the counts as JSON, and each changed document")
    add_settings(parser, without=("engine",))
    parser.set_defaults(preset="dify")


def _sendable(text: str) -> str:
    return harmless(without_surrogates(text))


def _general(source: Source) -> Iterator[Segment]:
    settings = source.settings
    strings = cut_strings(document_for_dify(source), settings.config, embed=settings.chunker.embed)
    return (Segment(_sendable(each.text)) for each in strings if each.text)


def _passages(cut: PassageCutter, source: Source) -> Iterator[Segment]:
    for parent, children in cut(document_for_dify(source)):
        texts = (_sendable(each.text_for_embedding) for each in (parent, *children))
        yield Segment(next(texts), tuple(texts))


def _cutter(args: argparse.Namespace, structure: str) -> Callable[[Source], Iterator[Segment]]:
    """Return the function that gives a file's segments, as the plugin's tool would."""
    if structure == "general":
        if args.child_size is not None:
            raise ValueError("--child-size is for passages, and these are general chunks")
        return _general
    return partial(_passages, passage_cutter(given_settings(args), args.child_size))


def _word_pairs(text: str) -> set[tuple[str, str]]:
    return {*pairwise(re.findall(r"\w+", text))}


class _Changes:
    """Change the knowledge base, and count the changes."""

    def __init__(
        self, args: argparse.Namespace, documents: Documents, batch: Batch[Any], settings: Settings
    ) -> None:
        self._args, self._documents, self._batch = args, documents, batch
        self._settings = settings
        files = [item.name for item in batch.inputs if not item.error]
        self.places = Places(args.paths, files, documents.ours, self._is_alike)
        self.places.check_distinct(files)
        if args.max_prune is None:
            self.places.check_namesakes(files)
        self.files = self.places.files()
        self.counts = Counter(dict.fromkeys(("documents", *_COUNTS, "pruned"), 0))
        self.changed: list[dict[str, object]] = []

    def _is_alike(self, file: Path, place: Place) -> bool:
        """Say whether a file has most pairs of words that its stored document has."""
        source = Source(Input(str(file), file.stat().st_size), self._settings, False)
        try:
            with source.noting_warnings():
                own = _word_pairs(source.document().text)
        except (OSError, ValueError):  # It shows nothing, and fails when its turn comes.
            return False
        stored = _word_pairs(self._documents.text(place))
        return 2 * len(stored & own) > len(stored)

    def sync(self, name: str, segments: Iterable[Segment]) -> None:
        def ticks(total: int) -> Callable[[], object]:
            return stack.enter_context(progress_bar(total, "segment", self._args.quiet)).update

        wanted, place = [*segments], self.places.of(name)
        action = "update" if place in self._documents.ours else "create"
        try:
            with ExitStack() as stack:
                change = self._documents.sync(place, wanted, ticks)
        except RefusalError as error:
            raise FileError(f"{name}: {error}") from error
        counts = {key: getattr(change, key) for key in _COUNTS}
        self.counts.update(counts, documents=not change.fault)
        if any(change[:3]):
            self._note(action, place, {key: counts[key] for key in _COUNTS[:3]})
        if change.fault:
            raise FileError(f"{name}: {change.fault}")

    def prune(self, file: str) -> None:
        try:
            self._documents.remove(self._documents.ours[place := self.files[file]])
        except RefusalError as error:
            self._batch.failed.append(file)
            say(f"{file}: {error}")
            return
        self.counts["pruned"] += 1
        self._note("prune", place, {})

    def _note(self, action: str, place: Place, counts: dict[str, int]) -> None:
        self.changed.append({"path": place.path, "action": action, **counts})
        if not (self._args.json or self._args.quiet):
            self._batch.clear_bar()
            said = ", ".join(f"{count:,} {key}" for key, count in counts.items() if count)
            print(safe_line(f"{action} {place.path}{said and f': {said}'}"), flush=True)


def run(args: argparse.Namespace) -> int:
    if STDIN in args.paths:
        raise ValueError("standard input has no name to give its document; give a file")
    check_prune(args)
    if not (key := os.environ.get("DIFY_API_KEY", "").strip()):
        raise ValueError("set DIFY_API_KEY to a key from the Service API on Dify's Knowledge page")
    settings = read_settings(args)
    batch: Batch[Segment] = Batch(args, settings, "segment")
    with closing(Client(args.url, key)) as client:
        base = KnowledgeBase(client, args.dataset, args.structure)
        cut, documents = _cutter(args, base.structure), Documents(base, args.dry_run)
        changes, complete = _Changes(args, documents, batch, settings), False
        try:
            pruning = Pruning(args, batch, lambda: [*changes.files])
            batch.run(cut, changes.sync)
            batch.say_skipped()
            documents.remove_unfinished()
            pruning.run(changes.prune)
            complete = True
        finally:
            _report(args, batch, base, changes, complete)
    return batch.status


def _report(
    args: argparse.Namespace, batch: Batch[Any], base: KnowledgeBase, done: _Changes, complete: bool
) -> None:
    counts = done.counts
    if args.json:
        about = {"dataset_id": base.id, "structure": base.structure, "dry_run": args.dry_run}
        files = {"changed": done.changed, "failed": batch.failed, "skipped": batch.skipped_counts()}
        print(json.dumps({**about, **counts, **files, "complete": complete}))
    elif not args.quiet:
        mended = f"{counts['mended']:,} mended, " * bool(counts["mended"])
        print(
            f"{'Dry run, so nothing was sent: ' * args.dry_run}"
            f"{counted(counts['documents'], 'document')} in step, {len(batch.failed):,} failed, "
            f"{counts['pruned']:,} pruned; {counted(counts['added'], 'segment')} added, "
            f"{counts['removed']:,} removed, {mended}{counts['unchanged']:,} unchanged"
        )
