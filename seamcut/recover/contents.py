"""Read a printed table of contents, which says what the titles are and where they end."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator

from seamcut.scan.heading_numbers import WORDED, split_label
from seamcut.scan.titles import title_key
from seamcut.text import Range, lazy_pattern

# The end of an entry: leader dots or a tab, then a page number.
ENTRY_END = lazy_pattern(
    r"[.·…_\t](?:(?<=\t)|(?<!\t)(?: ?[.·…_]){2}[ \t]*)"
    r"(?:\d{1,4}|[ivx]{1,5})(?:\]\([^()\n]*\))?[ \t]*$",
    re.M,
)
_LEADERS = lazy_pattern(r"[ .·…_\t]*(?:(?<=[ .·…_\t])[ivx]{1,5}|\d{1,4})(?:\]\([^()\n]*\))?\Z")
_NUMBER = lazy_pattern(
    r"(?:[^\W\d]{2,12} )?(?:\d{1,3}[A-Z]?|[A-Z]|[IVX]+)(?:\.\d{1,3})*\.?\s|第\w{1,4}[章节節]"
)
# An entry with no leader dots: words, and then one number.
_PLAIN_ENTRY = lazy_pattern(r" (?<=[^\W\d_][^\d\s] )(?<=[^\n]{9})(\d{1,3}) *$", re.M)
_NUMBERED_LINES = lazy_pattern(r"^(?:[^\n]{3,100} \d{1,4} *\n)+\Z", re.M)
_LONGEST = 300
_APART = 2500  # Entries that are further apart than this are of two lists.
_FEWEST = 3
_PLAIN_APART = 300  # The same two for entries with no leader dots.
_PLAIN_FEWEST = 4
_PLAIN_MANY = 10


def _is_contents(text: str, run: list[re.Match[str]]) -> bool:
    """Say whether lines that end in rising numbers list titles. Those of a form repeat their words,
    and the rows of a small table begin with no number."""
    titles = [text[text.rfind("\n", 0, entry.start()) + 1 : entry.start()] for entry in run]
    is_dense = 3 * len(run) > text.count("\n", run[0].start(), run[-1].end())
    numbered = sum(bool(_NUMBER.match(title.lstrip())) for title in titles)
    kinds = len({*titles})
    is_listing = kinds >= _PLAIN_MANY or (kinds >= _PLAIN_FEWEST and 2 * numbered >= len(run))
    return is_dense and is_listing


def plain_runs(text: str, start: int, end: int) -> Iterator[Range]:
    """Yield each run of entries with no leader dots: lines near one another that end in rising
    numbers."""
    runs: list[list[re.Match[str]]] = []
    for entry in _PLAIN_ENTRY.finditer(text, start, end):
        last = runs[-1][-1] if runs else None
        if last and entry.end() - last.end() < _PLAIN_APART and int(entry[1]) >= int(last[1]):
            runs[-1].append(entry)
        else:
            runs.append([entry])
    for run in runs:
        if len(run) >= _PLAIN_FEWEST and run[0][1] != run[-1][1] and _is_contents(text, run):
            yield text.rfind("\n", 0, run[0].start()) + 1, run[-1].end()


def _dotted_run(text: str) -> Range | None:
    """Return the first run of entries with leader dots."""
    ends: list[int] = []
    for entry in ENTRY_END.finditer(text):
        if ends and entry.end() - ends[-1] > _APART:
            if len(ends) >= _FEWEST:
                break
            ends = []
        ends.append(entry.end())
    if len(ends) < _FEWEST:
        return None
    # The first chapters' entries may have no leader dots.
    first = text.rfind("\n", 0, ends[0]) + 1
    above = _NUMBERED_LINES.search(text, max(ends[0] - 500, 0), first)
    return above.start() if above else first, ends[-1]


def printed_contents(opening: str) -> str:
    """Return the contents page, if it begins in the first half. An index comes later."""
    half = len(opening) // 2
    run = _dotted_run(opening)
    if not run or run[0] > half:
        run = next(plain_runs(opening, 0, half), None)
    if not run:
        return ""
    above = opening.rfind("\n", 0, max(run[0] - 1, 0)) + 1  # "Part I" may have no page number.
    return opening[above if _NUMBER.fullmatch(opening, above, run[0]) else run[0] : run[1]]


def _entries(printed: str) -> Iterator[str]:
    """Yield each entry's title. One with a number may be wrapped."""
    above = ""
    for line in map(str.strip, printed.split("\n")):
        label, words = split_label(line)
        if label and label.family in WORDED and not words.strip(".:"):
            yield line
            above = ""
        elif line[-1:].isdecimal() or ENTRY_END.search(line[-60:]):
            title = _LEADERS.sub("", line[-_LONGEST:])
            yield f"{above} {title}" if _NUMBER.match(above) and not _NUMBER.match(title) else title
            above = ""
        else:
            above = f"{above} {line}" if above and not _NUMBER.match(line) else line
            above = above[:_LONGEST]


class Contents:
    def __init__(self, printed: str) -> None:
        entries = [*_entries(printed)]
        self._whole = {key: entry for entry in entries if (key := title_key(entry))}
        self._labels: dict[str, list[str]] = defaultdict(list)
        for label in filter(None, map(_NUMBER.match, entries)):
            if key := title_key(label.string[label.end() :]):
                self._labels[key].append(label[0].rstrip(". \t\xa0"))
        self._keys = sorted([*self._whole, *self._labels])

    def __bool__(self) -> bool:
        return bool(self._whole)

    def __contains__(self, title: str) -> bool:
        return bool(self._whole) and title_key(title) in self._whole

    def has_longer(self, words: str) -> bool:
        """Say whether an entry begins with these words, after its number or not, and has more."""
        index = bisect_right(self._keys, key := title_key(words))
        return index < len(self._keys) and self._keys[index].startswith(key)

    def entry(self, title: str) -> str:
        """Return a title as the contents page spells it, or an empty string."""
        return self._whole.get(title_key(title), "") if self._whole else ""

    def labels(self, words: str) -> list[str]:
        """Return the numbers of the entries that have these words. "2 Pumps" may be set as "Chapter
        2 Pumps", and Word's text has only "Pumps"."""
        return self._labels.get(title_key(words), []) if self._labels else []
