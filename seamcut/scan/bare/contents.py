"""Read a printed table of contents, which says what the titles are and where they end."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator

from seamcut.scan.titles import title_key

# The end of an entry: leader dots or a tab, then a page number.
ENTRY_END = re.compile(
    r"[.·…_\t](?:(?<=\t)|(?<!\t)(?: ?[.·…_]){2,8}[ \t]*)"
    r"(?:\d{1,4}|[ivx]{1,5})(?:\]\([^()\n]*\))?[ \t]*$",
    re.M,
)
_LEADERS = re.compile(r"[ .·…_\t]*(?:(?<=[ .·…_\t])[ivx]{1,5}|\d{1,4})(?:\]\([^()\n]*\))?\Z")
_NUMBER = re.compile(r"(?:[^\W\d]{2,12} )?(?:\d{1,3}|[A-Z])(?:\.\d{1,3})*\.?\s|第\w{1,4}[章节節]")
_NUMBERED_LINES = re.compile(r"^(?:[^\n]{3,100} \d{1,4} *\n)+\Z", re.M)
_LONGEST = 300
_APART = 2500  # Entries that are further apart than this are of two lists.
_FEWEST = 3


def _printed(text: str) -> str:
    """The first run of entries, if it is in the first half of the text. An index comes later."""
    ends: list[int] = []
    for entry in ENTRY_END.finditer(text):
        if ends and entry.end() - ends[-1] > _APART:
            if len(ends) >= _FEWEST:
                break
            ends = []
        ends.append(entry.end())
    if len(ends) < _FEWEST or ends[0] > len(text) // 2:
        return ""
    # The first chapters' entries may have no leader dots.
    above = _NUMBERED_LINES.search(text, max(ends[0] - 500, 0), text.rfind("\n", 0, ends[0]) + 1)
    return text[above.start() if above else text.rfind("\n", 0, ends[0]) + 1 : ends[-1]]


def _entries(printed: str) -> Iterator[str]:
    """Each entry's title. One with a number may be wrapped."""
    above = ""
    for line in map(str.strip, printed.split("\n")):
        if line[-1:].isdecimal() or ENTRY_END.search(line[-60:]):
            title = _LEADERS.sub("", line[-_LONGEST:])
            yield f"{above} {title}" if _NUMBER.match(above) and not _NUMBER.match(title) else title
            above = ""
        else:
            above = f"{above} {line}" if above and not _NUMBER.match(line) else line
            above = above[:_LONGEST]


class Contents:
    def __init__(self, opening: str) -> None:
        entries = [*_entries(_printed(opening))]
        self._whole = {title_key(entry) for entry in entries} - {""}
        self._labels: dict[str, list[str]] = defaultdict(list)
        for label in filter(None, map(_NUMBER.match, entries)):
            if key := title_key(label.string[label.end() :]):
                self._labels[key].append(label[0].rstrip(". \t\xa0"))

    def __bool__(self) -> bool:
        return bool(self._whole)

    def __contains__(self, title: str) -> bool:
        return bool(self._whole) and title_key(title) in self._whole

    def labels(self, words: str) -> list[str]:
        """The numbers of the entries that have these words. "2 Pumps" may be set as "Chapter 2
        Pumps", and Word's text has only "Pumps"."""
        return self._labels.get(title_key(words), []) if self._labels else []
