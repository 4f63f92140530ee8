"""The `fixed_size` strategy: windows that overlap, blind to structure."""

from __future__ import annotations

import logging
from collections.abc import Iterator

from seamcut.config import ChunkerConfig
from seamcut.cut import ranks
from seamcut.cut.packer import Span
from seamcut.cut.ruler import Ruler
from seamcut.cut.window import Sizes
from seamcut.text import LAST_SPACE, SPACE, grapheme_start, skip_whitespace, trim_end

log = logging.getLogger(__name__)


def _window_end(text: str, start: int, stop: int, sizes: Sizes, at_words: bool, warns: bool) -> int:
    """End a window at the last whitespace in its final fifth, else at the first within a tenth
    beyond it but never past the maximum, else at the target."""
    end = start + sizes.target
    if end >= stop:
        return stop
    if not at_words:
        return end
    if before := LAST_SPACE.match(text, max(end - sizes.target // 5, start + 1), end + 1):
        return before.end() - 1
    if after := SPACE.search(text, end, min(end + sizes.target // 10 + 1, stop)):
        if after.start() - start <= sizes.max:
            return after.start()
        if warns:
            log.warning(
                "a word boundary would make a chunk of %d characters, past the maximum of %d",
                after.start() - start,
                sizes.max,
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
    text: str, start: int, walls: list[int], config: ChunkerConfig, ruler: Ruler
) -> Iterator[Span]:
    """Cut from `start` to the last of `walls`."""
    at_words, trims = config.respect_word_boundaries, not config.preserve_whitespace
    for wall in walls:
        while (visible := skip_whitespace(text, start)) < wall:
            # A blank window is dropped.
            start = visible if trims or visible - start >= ruler.sizes.target else start
            sizes, is_settled = ruler.guess(start, wall), ruler.exact
            while True:
                cut = max(_window_end(text, start, wall, sizes, at_words, ruler.exact), visible + 1)
                end = trim_end(text, start, cut) if trims else cut
                if not ruler.fits(start, end):
                    start, sizes = visible, ruler.retreat(start, end)
                elif is_settled or not (better := ruler.revise(start, end, wall)):
                    break
                else:
                    sizes = better
                is_settled = True
            yield start, end, ranks.WORD
            if skip_whitespace(text, cut) >= wall:
                break
            overlap = config.overlap_size
            if overlap >= ruler.sizes.target:
                overlap = ruler.sizes.target // 2
            start = _next_start(
                text, start, cut, overlap * sizes.target // ruler.sizes.target, at_words
            )
        start = wall
