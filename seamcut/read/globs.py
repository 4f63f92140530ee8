"""Match globs, a name at a time: those of PATH, --include, --exclude and --prune."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from fnmatch import fnmatch
from itertools import product

from seamcut.text import lazy_pattern

_WILDCARD = lazy_pattern(r"[*?[]")
_SET, _RANGE = lazy_pattern(r"\[!?([^]/]+)\]"), lazy_pattern(r"(.)-(.)")
_LOOSE_STARS = lazy_pattern(r"(?<=[^/])\*\*|\*\*(?!/)")  # as in "**.md", but not "a/**/b"


def names_of(path: str) -> list[str]:
    return [name for name in path.replace(os.sep, "/").split("/") if name not in ("", ".")]


def is_glob(path: str) -> bool:
    """Say whether a PATH is a glob, and not a file with a name such as "[1].md"."""
    return bool(_WILDCARD.search(path)) and not os.path.lexists(path)


def _is_folder_link(path: str) -> bool:
    return os.path.islink(path) and os.path.isdir(path)


class Glob:
    """Match a path name by name. A state holds the indexes of the parts that may match next."""

    def __init__(self, pattern: str) -> None:
        self.parts = names_of(pattern)
        self.start = self._past_stars([0])

    def _past_stars(self, indexes: Iterable[int]) -> set[int]:
        state = set(indexes)
        for index, part in enumerate(self.parts):
            if part == "**" and index in state:
                state.add(index + 1)
        return state

    def after(self, state: set[int], name: str) -> set[int]:
        """Return the state after one more name of a path. It is empty if nothing can match."""
        return self._past_stars(
            index + (part != "**")
            for index, part in enumerate(self.parts)
            if index in state and fnmatch(name, part)
        )

    def is_met(self, state: set[int]) -> bool:
        return len(self.parts) in state


class PathGlob(Glob):
    """Match a glob that is given as a PATH, from the `folder` before its first wildcard.

    Its wildcards pass over hidden names and, from the first ** on, over links to folders.
    """

    def __init__(self, pattern: str) -> None:
        self.folder = os.path.dirname(_WILDCARD.split(pattern)[0])
        self.takes_files = bool(os.path.basename(pattern))  # "a/*/" takes only folders.
        rest = pattern[len(self.folder) :]
        super().__init__(f"{rest}/*" if os.path.basename(rest) == "**" else rest)
        self._wild = {index for index, part in enumerate(self.parts) if _WILDCARD.search(part)}
        self._deep = {index for index in self._wild if "**" in self.parts[: index + 1]}
        self._dotted = {index for index, part in enumerate(self.parts) if part[0] == "."}

    def candidates(self, state: set[int], folder: str) -> set[str]:
        """Return the names in `folder` that may match. It is listed only for a wildcard."""
        spelt = {part for n, part in enumerate(self.parts) if n in state - self._wild}
        listed = os.listdir(folder or os.curdir) if state & self._wild else []
        spelt -= {name for name in spelt if not os.path.lexists(os.path.join(folder, name))}
        return spelt.union(listed)

    def enter(self, state: set[int], path: str) -> tuple[set[int], bool]:
        """Return the state at `path`, given its folder's, and whether a link was passed over."""
        if (name := os.path.basename(path)).startswith("."):
            state = state & self._dotted
        reached = self.after(state, name)
        if not (reached and _is_folder_link(path)):
            return reached, False
        allowed = self.after(state - self._deep, name)
        return allowed, allowed != reached

    def leads_to(self, names: list[str]) -> bool:
        """Say whether it would read the file that `names` lead to in `folder`."""
        state, path, is_walked = self.start, self.folder, False
        for name in names:
            path = os.path.join(path, name)
            # A folder that matches is read whole, but for its hidden names and its links.
            is_walked = is_walked or self.is_met(state)
            is_walked = is_walked and not (name.startswith(".") or _is_folder_link(path))
            state, _ = self.enter(state, path)
        return is_walked or (self.takes_files and self.is_met(state))


class NameFilter(list[Glob]):
    """Match the globs of --include or --exclude against a path's end. Any ** crosses folders."""

    def __init__(self, patterns: Iterable[str]) -> None:
        super().__init__(Glob(each) for pattern in patterns for each in _spelt_out(pattern))

    def matches(self, path: str, or_above: bool = False) -> bool:
        """Say whether a glob matches `path` or, with `or_above`, one of the folders in it."""
        for glob in self:
            state = glob.start
            for name in names_of(path):
                state = glob.after(state, name)
                if or_above and glob.is_met(state):
                    return True
            if glob.is_met(state):
                return True
        return False


def _spelt_out(pattern: str) -> Iterator[str]:
    """Yield the globs that a filter stands for, in which ** is a whole part."""
    tidy = pattern.replace(os.sep, "/").replace("[^", "[!").rstrip("/")
    if any(low > high for held in _SET.findall(tidy) for low, high in _RANGE.findall(held)):
        raise ValueError(f"bad glob {pattern}: a range in its brackets runs backwards")
    first, *rest = _LOOSE_STARS.split(tidy if tidy.startswith("/") else f"**/{tidy}")
    for tail in product(*((f"*{part}", f"*/**/*{part}") for part in rest)):
        yield first + "".join(tail)
