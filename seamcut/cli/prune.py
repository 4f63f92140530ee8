"""Which stored documents `seamcut index --prune` may remove. In any doubt, a document stays."""

from __future__ import annotations

import glob
import os
import stat
from collections.abc import Sequence
from fnmatch import fnmatch
from pathlib import Path

from seamcut.cli.files import name_filter


def _is_gone(path: str) -> bool:
    """Not if it is merely unreadable, in an unreadable folder, or behind a broken link."""
    try:
        return stat.S_ISDIR(os.lstat(path).st_mode)
    except (FileNotFoundError, NotADirectoryError):
        return not any(up.is_symlink() and not up.exists() for up in Path(path).parents)
    except OSError:
        return False


def _leads_to(pattern: Sequence[str], parts: Sequence[str]) -> bool:
    """Whether a glob matches a path or one of the folders above it."""
    if not pattern or not parts:
        return not pattern
    if pattern[0] == "**":
        return _leads_to(pattern[1:], parts) or _leads_to(pattern, parts[1:])
    return fnmatch(parts[0], pattern[0]) and _leads_to(pattern[1:], parts[1:])


def _folder_and_pattern(path: str) -> tuple[Path, tuple[str, ...]]:
    parts = Path(path).parts
    if os.path.lexists(path) or not glob.has_magic(path):
        return Path(path), ()
    first = next(index for index, part in enumerate(parts) if glob.has_magic(part))
    return Path(*parts[:first]), parts[first:]


def gone_from(
    path: str, document_ids: Sequence[str], include: Sequence[str], exclude: Sequence[str]
) -> list[str]:
    """The documents that `path` and the filters would select, if their files still existed."""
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
        return _leads_to(pattern, parts) and (not parts or wanted(names[-1]))

    return [d for d, parts in within.items() if _is_gone(d) and is_selected(parts)]
