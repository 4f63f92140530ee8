"""Find which part of the source each chunk holds, and which part no chunk holds."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from seamcut.chunk import Chunk
from seamcut.text import lazy_pattern

_LINE_END = lazy_pattern(r"\r\n?|\n")
_WORD = lazy_pattern(r"[^\s\ufeff]+")
_SLACK = 5000  # How far outside its line range the text of a v2 chunk is looked for.


class Piece(NamedTuple):
    """Mark a stretch of the source, in characters. `chunk` is None where text was dropped."""

    start: int
    end: int
    chunk: int | None


def tile(text: str, chunks: Sequence[Chunk]) -> list[Piece]:
    """Return pieces that cover `text` once and in order. Text in two chunks goes to the earlier."""
    starts: list[tuple[int, int | None]] = []
    reached = 0
    for start, end, index in [*sorted(_held(text, chunks)), Piece(len(text), len(text), None)]:
        if dropped := _WORD.search(text, reached, start):
            starts.append((_with_indent(text, dropped.start(), reached), None))
        if index is not None:
            starts.append((_with_indent(text, max(start, reached), reached), index))
        reached = max(reached, end)
    edges = [0, *(start for start, _ in starts[1:]), len(text)]
    return [Piece(edges[n], edges[n + 1], index) for n, (_, index) in enumerate(starts)]


def ink(text: str) -> str:
    """Return the text without whitespace, which the v2 engine changes freely."""
    return "".join(_WORD.findall(text))


def _with_indent(text: str, start: int, least: int) -> int:
    at = start
    while at > least and text[at - 1] in " \t":
        at -= 1
    return at if text[at - 1 : at] in ("\n", "\r") else start


def _held(text: str, chunks: Sequence[Chunk]) -> Iterator[Piece]:
    source = None
    for index, chunk in enumerate(chunks):
        if chunk.start_offset is not None and chunk.end_offset is not None:
            yield Piece(chunk.start_offset, chunk.end_offset, index)
            continue
        source = source or _Source(text)
        for start, end in source.find(chunk):
            yield Piece(start, end, index)


class _Source:
    """Locate chunks that have no offsets, and whose line numbers are only roughly right.

    They come nearly in order, but may skip text, repeat it, or join parts that lay apart.
    """

    def __init__(self, text: str) -> None:
        self._ink = ink(text)
        self._words = [word.start() for word in _WORD.finditer(text)]
        self._inked = [0, *accumulate(map(len, _WORD.findall(text)))]
        self._lines = [0, *accumulate(len(ink(line)) for line in _LINE_END.split(text))]
        self._cursor = self._reached = 0

    def find(self, chunk: Chunk) -> Iterator[tuple[int, int]]:
        lines = [line for line in map(ink, chunk.content.split("\n")) if line]
        wanted, line_ends = "".join(lines), list(accumulate(map(len, lines)))
        first, last = (min(n, len(self._lines) - 1) for n in (chunk.start_line - 1, chunk.end_line))
        low, high = max(self._lines[first] - _SLACK, 0), self._lines[last] + len(wanted) + _SLACK
        done = 0
        while done < len(wanted):
            rest = wanted[done:]
            start, length = self._longest(rest, low, high)
            if length < len(rest):  # Line numbers drift where v2 has cut long lines.
                around = max(self._cursor - _SLACK, 0), self._cursor + len(rest) + _SLACK
                start, length = max(
                    (start, length), self._longest(rest, *around), key=lambda m: m[1]
                )
            # A match may run on by chance, into the "#" of a heading that was dropped.
            whole = line_ends[: bisect_right(line_ends, done + length)]
            length = whole[-1] - done if whole and whole[-1] > done else length
            if length:
                self._cursor = start + length
                self._reached = max(self._reached, self._cursor)
                yield self._offset(start), self._offset(self._cursor - 1) + 1
            done += length or 1

    def _longest(self, wanted: str, low: int, high: int) -> tuple[int, int]:
        """Find the longest start of `wanted` between `low` and `high`: its place and length."""
        if self._ink.startswith(wanted, self._cursor):
            return self._cursor, len(wanted)
        near = self._ink[low:high]
        length = len(wanted)
        if wanted not in near:
            length = bisect_left(range(length), True, key=lambda n: wanted[: n + 1] not in near)
        ahead = near.find(wanted[:length], max(self._reached - low, 0))
        return low + (ahead if ahead >= 0 else near.rfind(wanted[:length])), length

    def _offset(self, inked: int) -> int:
        word = bisect_right(self._inked, inked) - 1
        return self._words[word] + inked - self._inked[word]
