"""Find the documents that went along when an SQLite file was moved or copied."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from pathlib import Path

from seamcut.config import ChunkerConfig
from seamcut.integrations.store.schema import storable
from seamcut.read.opening import open_file

_SAMPLE = 50  # documents
_START = 1_000_000  # characters of a file


def _sample(names: Sequence[str]) -> Sequence[str]:
    return names[:: len(names) // _SAMPLE + 1]


def _word_pairs(text: str) -> set[tuple[str, str]]:
    return set(pairwise(re.findall(r"\w+", text)))


class Move:
    """Work out the new paths of the stored `ids`, for a database that is now at `database`.

    `indexing` holds the paths about to be synced, and `start_of` gives a stored text's start.
    The documents in `blank` have no text to judge by, and go where the others go.
    """

    def __init__(
        self,
        database: Path,
        ids: Iterable[str],
        indexing: Iterable[str],
        start_of: Callable[[str], str],
        blank: Iterable[str],
    ) -> None:
        self._blank = set(filter(os.path.isabs, blank))
        self._database, self._start_of = database, start_of
        self._ids, self._indexing = set(filter(os.path.isabs, ids)), set(indexing)

    def new_ids(self, former: Path) -> dict[str, str]:
        """Return new ids by old id, given the database's `former` path.

        The database's folder is judged, and then each one above it that may have moved as well.
        """
        found: dict[str, str] = {}
        left = sorted(self._ids | self._blank)
        copied = os.path.exists(former)
        linked = copied and former.samefile(self._database)
        for old, new in zip(former.parents, self._database.parents, strict=False):
            if old == new:
                break
            prefix = os.path.join(old, "")
            within = {name: name[len(prefix) :] for name in left if name.startswith(prefix)}
            left = [name for name in left if name not in within]
            targets = {}
            for name, rest in within.items():
                target, top = str(new / rest), new.joinpath(*Path(rest).parts[:-1][:1])
                # A file that is still there stayed behind, unless its top folder was copied too.
                stayed = os.path.exists(name) and not (copied and os.path.isdir(top))
                if not stayed and target not in self._ids and storable(target) == target:
                    targets[name] = target
            # Through a link both paths lead to one project, and the path in use decides.
            in_use = not linked or not self._indexing.isdisjoint(targets.values())
            judged = {name: target for name, target in targets.items() if name in self._ids}
            if in_use and self._indexing.isdisjoint(judged) and self._arrived(judged):
                found |= targets
            if old.name != new.name:
                break
        return found

    def _arrived(self, targets: dict[str, str]) -> bool:
        """Return whether the files at the new paths are, on the whole, the stored documents."""
        there = {name for name, target in targets.items() if os.path.isfile(target)}
        behind = set(filter(os.path.exists, targets))
        if not behind and 2 * len(there) > len(targets):
            return True
        votes = [self._holds(targets[name], name) for name in _sample(sorted(there | behind))]
        return any(votes) and 2 * sum(votes) >= len(votes)

    def _holds(self, path: str, document_id: str) -> bool:
        """Return whether the file has half of the word pairs of the stored document's start."""
        if not os.path.isfile(path):
            return False
        stored = _word_pairs(self._start_of(document_id))
        try:
            with open_file(path, "auto", ChunkerConfig.max_input_size) as opened:
                shared = stored & _word_pairs(opened.read(_START).document.text[:_START])
        except (OSError, ValueError):  # It proves nothing, and reading it to index it will say why.
            return False
        return 2 * len(shared) >= len(stored) > 0
