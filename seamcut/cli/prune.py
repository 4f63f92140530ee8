"""Choose the stored documents that `index --prune` may remove. In any doubt, a document stays."""

from __future__ import annotations

import os
import stat
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path

from seamcut.cli.globs import NameFilter, PathGlob, is_glob, names_of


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
