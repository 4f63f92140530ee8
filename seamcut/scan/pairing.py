"""Pair openers with their closers."""

from __future__ import annotations

import re

from seamcut.text import Range


class Closers:
    """Looks ahead for closers, and remembers, so that a page of lost openers takes one search."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.unclosed = len(text)
        self._next: dict[re.Pattern[str], tuple[int, re.Match[str] | None]] = {}

    def find(self, closer: re.Pattern[str], start: int, reach: int) -> re.Match[str] | None:
        """The first match from `start`, if it begins within `reach`."""
        searched_from, match = self._next.get(closer, (len(self.text) + 1, None))
        if start < searched_from or (match and match.start() < start):
            match = closer.search(self.text, start)
            self._next[closer] = start, match
        if match and match.start() - start <= reach:
            return match
        if start + reach + 100 > len(self.text):
            self.unclosed = min(self.unclosed, start)
        return None


class Groups:
    """Collects the runs of blocks that lie between an opening and a closing line."""

    def __init__(self) -> None:
        self.spans: list[Range] = []
        self._open: dict[str, list[int]] = {}

    def mark(self, name: str, opens: bool, start: int, end: int) -> None:
        """The text at `start..end` opens a group, or closes the latest one of that name."""
        starts = self._open.setdefault(name, [])
        if opens:
            starts.append(start)
        elif starts:
            self.spans.append((starts.pop(), end))
