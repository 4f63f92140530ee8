"""Which stored documents `seamcut index --prune` may remove. In any doubt, a document stays."""

from __future__ import annotations

import glob
import os
import stat
from collections.abc import Sequence
from fnmatch import fnmatch
from pathlib import Path

from seamcut.cli.files import name_filter


def is_gone(path: str) -> bool:
    """Not if it is merely unreadable, in an unreadable folder, or behind a broken link."""
    try:
        return stat.S_ISDIR(os.lstat(path).st_mode)
    except (FileNotFoundError, NotADirectoryError):
        return not any(up.is_symlink() and not up.exists() for up in Path(path).parents)
    except OSError:
        return False


def _leads_to(pattern: Sequence[str], folder: Path, parts: Sequence[str]) -> bool:
    """Whether a glob in `folder` matches a path or one of the folders above it.

    As in `find_files`, wildcards pass over hidden names, and from a ** on, links to folders.
    """
    deep = "**" in pattern
    links = [deep and folder.joinpath(*parts[:n]).is_symlink() for n in range(1, len(parts))]

    def matches(depth: int, part: str, after_stars: bool) -> bool:
        if depth == len(parts) or (parts[depth][0] == "." and part[0] != "."):
            return False
        stops = after_stars and glob.has_magic(part) and any(links[depth : depth + 1])
        return not stops and fnmatch(parts[depth], part)

    depths = {0}  # How many of `parts` the pattern so far may have matched.
    for index, part in enumerate([*pattern, "*"] if pattern[-1:] == ("**",) else pattern):
        if part != "**":
            depths = {n + 1 for n in depths if matches(n, part, "**" in pattern[:index])}
            continue
        for depth in range(len(parts)):
            if depth in depths and matches(depth, "*", True):
                depths.add(depth + 1)
    return bool(depths)


def _folder_and_pattern(path: str) -> tuple[Path, tuple[str, ...]]:
    parts = Path(path).parts
    if os.path.lexists(path) or not glob.has_magic(path):
        return Path(path), ()
    first = next(index for index, part in enumerate(parts) if glob.has_magic(part))
    return Path(*parts[:first]), parts[first:]


def selected_by(
    path: str, document_ids: Sequence[str], include: Sequence[str], exclude: Sequence[str]
) -> list[str]:
    """The documents that `path` and the filters select, or would if their files still existed."""
    folder, pattern = _folder_and_pattern(path)
    root = os.path.abspath(folder)
    if os.path.isdir(root):
        prefix = os.path.join(root, "")
        within = {d: Path(d[len(prefix) :]).parts for d in document_ids if d.startswith(prefix)}
    elif os.path.isdir(os.path.dirname(root)) and root in document_ids:
        within = {root: ()}
    else:
        return []  # A missing folder may be a typing slip, or a disk that is not mounted.
    wanted, unwanted = name_filter(include or ["*"]), name_filter(exclude)

    def is_selected(parts: tuple[str, ...]) -> bool:
        names = [
            folder.joinpath(*parts[: depth + 1]).as_posix() for depth in range(len(parts) or 1)
        ]
        if any(map(unwanted, names)):
            return False
        return _leads_to(pattern, folder, parts) and (not parts or wanted(names[-1]))

    return [d for d, parts in within.items() if is_selected(parts)]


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
