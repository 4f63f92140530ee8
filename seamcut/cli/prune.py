"""Choose the stored documents that `--prune` may remove. In any doubt, a document stays."""

from __future__ import annotations

import argparse
import os
import stat
from collections.abc import Callable, Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any

from seamcut.cli.batch import Batch
from seamcut.cli.console import counted, say
from seamcut.cli.globs import NameFilter, PathGlob, is_glob, names_of
from seamcut.read.formats import ON_REQUEST, suffixes


def add_prune(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--prune", action="store_true", help="remove documents within PATH whose files are gone"
    )
    parser.add_argument(
        "--max-prune",
        type=int,
        metavar="N",
        help="let --prune remove up to N documents, even all of a folder; past N, it removes none",
    )


def check_prune(args: argparse.Namespace) -> None:
    if args.max_prune is not None and (args.max_prune < 0 or not args.prune):
        raise ValueError("--max-prune takes a number from 0 up, and is used only with --prune")


def is_gone(path: str) -> bool:
    """Say whether a file is gone, and not merely unreadable or behind a broken link."""
    try:
        return stat.S_ISDIR(os.lstat(path).st_mode)
    except (FileNotFoundError, NotADirectoryError):
        return not any(up.is_symlink() and not up.exists() for up in Path(path).parents)
    except OSError:
        return False


def selected_by(
    path: str, document_ids: Sequence[str], include: Sequence[str], exclude: Sequence[str]
) -> list[str]:
    """Return the documents that `path` and the filters select, or would if their files existed."""
    glob = PathGlob(path) if is_glob(path) else None
    folder = glob.folder if glob else path
    root = os.path.abspath(folder)
    wanted, unwanted = NameFilter(include), NameFilter(exclude)
    if not os.path.isdir(root):
        # A missing folder may be a typing slip, or a disk that is not mounted.
        is_file = not glob and os.path.isdir(os.path.dirname(root)) and root in document_ids
        return [root] if is_file and not unwanted.matches(path) else []
    if glob and unwanted.matches(folder, or_above=True):
        return []

    def is_selected(names: list[str]) -> bool:
        _, *paths = accumulate(names, os.path.join, initial=folder)
        if any(map(unwanted.matches, paths)) or (glob and not glob.leads_to(names)):
            return False
        return not wanted or wanted.matches(paths[-1])

    prefix = os.path.join(root, "")
    within = {d: names_of(d[len(prefix) :]) for d in document_ids if d.startswith(prefix)}
    return [d for d, names in within.items() if names and is_selected(names)]


def emptied(selected: dict[str, list[str]], gone: set[str]) -> dict[str, list[str]]:
    """Return the lost documents of each place that may be a disk which is not mounted.

    Those are the paths that lose every document, and the empty folders that lose any.
    """
    paths = {path: ids for path, ids in selected.items() if ids and gone.issuperset(ids)}
    by_folder: dict[str, list[str]] = {}
    for name in sorted(gone.difference(*paths.values())):
        folder = next(filter(os.path.isdir, Path(name).parents))
        by_folder.setdefault(str(folder), []).append(name)
    empty = [
        folder for folder in by_folder if os.access(folder, os.R_OK) and not os.listdir(folder)
    ]
    return paths | {folder: by_folder[folder] for folder in empty}


class Pruning:
    """Note before a batch is run which of the `stored` documents, by absolute path, are gone."""

    def __init__(
        self, args: argparse.Namespace, batch: Batch[Any], stored: Callable[[], list[str]]
    ) -> None:
        include, ids = args.include, stored() if args.prune else []
        if include and args.all_formats:
            include = [*include, *(f"*{suffix}" for suffix in suffixes(ON_REQUEST))]
        self._filters, self._most = (include, args.exclude), args.max_prune
        self._selected = {path: selected_by(path, ids, *self._filters) for path in args.paths}
        missing = {path: [*filter(is_gone, ids)] for path, ids in self._selected.items()}
        self._missing = missing
        # That a path now leads to no file is the very news that --prune is for.
        batch.inputs = [
            item for item in batch.inputs if not (item.error and missing.get(item.name))
        ]

    def run(self, remove: Callable[[str], None]) -> None:
        """Remove the documents that are gone, but those of a doubtful place only on request."""
        gone = {  # Asked again, since a run can be long.
            document_id
            for path, ids in self._missing.items()
            for document_id in filter(is_gone, selected_by(path, ids, *self._filters))
        }
        doubtful, most = emptied(self._selected, gone), self._most
        if most is not None and len(gone) > most:
            raise ValueError(
                f"--prune would remove {counted(len(gone), 'document')}, such as {min(gone)}, and "
                f"--max-prune allows {most:,}; none was removed"
            )
        kept = set().union(*doubtful.values()) if most is None else set()
        for document_id in sorted(gone - kept):
            remove(document_id)
        for path in doubtful:
            say(f"{path}: warning: every document that was here is gone; is a disk not mounted?")
        if kept:
            raise ValueError(
                f"--prune kept {counted(len(kept), 'document')}; mount the disk or, if the files "
                f"were deleted, run again with --max-prune {len(kept)}"
            )
