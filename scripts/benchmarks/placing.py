"""Find where a chunk came from, for chunkers that give no offsets and change whitespace."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from seamcut.tune.credit import ink
from seamcut.tune.score import Passage


def squeeze(text: str) -> str:
    """The text without its whitespace, which chunkers change freely."""
    return "".join(text.split())


def squeezed_spans(flat: str, chunks: Iterable[str]) -> Iterator[tuple[int, int] | None]:
    """Each chunk's span in `flat`, the squeezed source, or None. Chunks come in order."""
    start, end = -1, 0
    for chunk in chunks:
        body = squeeze(chunk)
        at = end if flat.startswith(body, end) else flat.find(body, start + 1)
        if at < 0:
            at = flat.find(body)
        span = (at, at + len(body)) if at >= 0 else _by_lines(flat, chunk, end)
        if body and span:
            start, end = span
        yield span if body else None


def _by_lines(flat: str, chunk: str, cursor: int) -> tuple[int, int] | None:
    """For a chunk that is not one run of the source: from its first line found to its last."""
    reach, starts = 2 * len(squeeze(chunk)), []
    for line in filter(None, map(squeeze, chunk.split("\n"))):
        if (at := flat.find(line, cursor, cursor + len(line) + reach)) >= 0:
            starts.append(at)
            cursor = at + len(line)
    return (starts[0], cursor) if starts else None


def placed(text: str, chunks: list[str]) -> list[Passage]:
    offsets = ink(text, 0, len(text))
    return [
        Passage(offsets[span[0]], offsets[span[1] - 1] + 1, chunk) if span else Passage(0, 0, chunk)
        for chunk, span in zip(chunks, squeezed_spans(squeeze(text), chunks), strict=True)
    ]
