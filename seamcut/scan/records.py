"""Hold the members of a JSON or YAML text: its documents, items and entries."""

from __future__ import annotations

from array import array
from bisect import bisect_right

MAX_DEPTH = 24  # What lies deeper is cut as one value.
NAMING_KEYS = ("id", "title", "name")  # Each may say what a record is. The later, the better.
MAX_NAME = 120


class Records:
    """Holds members in the order that they open. Each ends at the next that is not inside it."""

    def __init__(self, end: int) -> None:
        self.starts, self.ends, self.parents = array("q"), array("q"), array("q")
        self.depths = bytearray()
        self.keys: list[str | None] = []  # None for a document or a list's item.
        self._names: dict[int, tuple[int, str]] = {}
        self._open = [-1]
        self._end = end

    def add(self, start: int, depth: int, key: str | None) -> None:
        """Open a member at `start`. A document has the depth 0."""
        if depth <= MAX_DEPTH:
            stack = self._open
            while len(stack) > depth + 1:
                self.ends[stack.pop()] = start
            self.parents.append(stack[-1])
            stack.append(len(self.keys))
            self.starts.append(start)
            self.ends.append(self._end)
            self.depths.append(depth)
            self.keys.append(key)

    def name(self, depth: int, key: str, value: str) -> None:
        """Name the record that holds the latest member, whose key is one of `NAMING_KEYS`."""
        if depth <= MAX_DEPTH and 0 < len(value) <= MAX_NAME:
            record, rank = self.parents[-1], NAMING_KEYS.index(key)
            if self.keys[record] is None and rank > self._names.get(record, (-1,))[0]:
                self._names[record] = rank, value if rank else f"{key} {value}"

    def path(self, at: int) -> list[str]:
        """Return the keys of the members that begin before `at` and hold it, outermost first.

        A record among others goes by its name. A lone document has none: "title" is a mere key of
        many a file of translations.
        """
        index = bisect_right(self.starts, at) - 1
        is_lone = not self.ends or self.ends[0] == self._end
        found = []
        while index >= 0:
            if self.starts[index] < at and (self.depths[index] or not is_lone):
                found.append(self.keys[index] or self._names.get(index, (0, ""))[1])
            index = self.parents[index]
        return [step for step in reversed(found) if step]
