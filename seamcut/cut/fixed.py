"""The `fixed_size` strategy: windows that overlap, blind to structure."""

from __future__ import annotations

import logging
from collections.abc import Iterator

from seamcut.config import ChunkerConfig
from seamcut.cut import ranks
from seamcut.cut.packer import Span
from seamcut.cut.prose import LAST_SPACE, SPACE, grapheme_start
from seamcut.cut.ruler import Ruler, Sizes
from seamcut.cut.seams import skip_whitespace, trim_end

log = logging.getLogger(__name__)


def _window_end(text: str, start: int, stop: int, sizes: Sizes, at_words: bool, warns: bool) -> int:
    end = start + sizes.aim
    if end >= stop:
        return stop
    if not at_words:
        return end
    if before := LAST_SPACE.match(text, max(end - sizes.aim // 5, start + 1), end + 1):
        return before.end() - 1
    if after := SPACE.search(text, end, min(end + sizes.aim // 10 + 1, stop)):
        if after.start() - start <= sizes.most:
            return after.start()
        if warns:
            log.warning(
                "a word boundary would make a chunk of %d characters, past the maximum of %d",
                after.start() - start,
                sizes.most,
            )
    return grapheme_start(text, start, end)


def _next_start(text: str, start: int, end: int, overlap: int, at_words: bool) -> int:
    at = max(end - overlap, start + 1)
    if not at_words or at >= end:
        return at
    # The word is looked for nearby only, or a long one would stop the windows from advancing.
    if space := LAST_SPACE.match(text, start + (at - start) // 2, at):
        return space.end()
    if (space := SPACE.search(text, at, end + 1)) and space.start() - at < 40:
        return space.end()
    return grapheme_start(text, start, at)


def fixed_spans(
    text: str, start: int, stop: int, config: ChunkerConfig, ruler: Ruler, walls: list[int]
) -> Iterator[Span]:
    at_words, trims = config.respect_word_boundaries, not config.preserve_whitespace
    for wall in (*(wall for wall in walls if start < wall < stop), stop):
        while (visible := skip_whitespace(text, start)) < wall:
            # A blank window is dropped.
            start = visible if trims or visible - start >= ruler.sizes.aim else start
            sizes = ruler.window(start, wall)
            while True:
                cut = max(_window_end(text, start, wall, sizes, at_words, ruler.exact), visible + 1)
                end = trim_end(text, start, cut) if trims else cut
                if ruler.fits(start, end):
                    break
                start, sizes = visible, ruler.retreat(start, end)
            yield start, end, ranks.WORD
            if skip_whitespace(text, cut) >= wall:
                break
            overlap = config.overlap_size
            if overlap >= ruler.sizes.aim:
                overlap = ruler.sizes.aim // 2
            start = _next_start(text, start, cut, overlap * sizes.aim // ruler.sizes.aim, at_words)
        start = wall
