"""Sizes as the packer needs them: in characters from a chunk's start, whatever the unit."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from seamcut.config import ChunkerConfig
from seamcut.size import TokenLimit

MAX_CHARS_PER_TOKEN = 24  # Bounds a window over text that costs nothing, such as base64.


LATE = 0.6  # The share of a window, at its end, in which equal seams count as equally good.
CRUMB = 8  # A chunk under this fraction of the maximum is avoided even at the cost of a paragraph.


class Sizes:
    """The minimum, the target and the maximum, and two lengths that follow from them."""

    __slots__ = ("aim", "crumb", "late", "least", "most")

    def __init__(self, least: int, aim: int, most: int) -> None:
        self.least, self.aim, self.most = least, aim, most
        self.late = int(aim * LATE)
        self.crumb = max(min(least, most // CRUMB), 1)

    def scaled(self, most: int) -> Sizes:
        least, aim = (max(size * most // self.most, 1) for size in (self.least, self.aim))
        return Sizes(least, aim, max(most, 1))


def sizes_within(config: ChunkerConfig, most: int) -> Sizes:
    """The config's sizes under a maximum that may be lower than its own."""
    aim = min(config.target_chunk_size or most, most)
    least = config.min_chunk_size
    return Sizes(least if least <= aim else max(aim // 2, 1), aim, most)


class Ruler:
    """Measures in characters."""

    def __init__(self, sizes: Sizes, hard: bool) -> None:
        self.sizes = sizes
        self.hard = hard  # The maximum outranks whole blocks.
        self.exact = True  # Whatever `window` allows is sure to fit.
        self.reach = sizes.most  # No window is longer.

    def window(self, start: int, stop: int) -> Sizes:
        return self.sizes

    def size(self, start: int, end: int) -> int:
        return end - start

    def fits(self, start: int, end: int) -> bool:
        return end - start <= self.sizes.most

    def retreat(self, start: int, end: int) -> Sizes:
        """A smaller window, after the span did not fit."""
        return self.sizes.scaled(min(self.sizes.most, end - start - 1))


class TokenRuler(Ruler):
    """Counts do not add up, so it guesses from a sample and measures the exact embedding text."""

    def __init__(
        self,
        sizes: Sizes,
        limit: TokenLimit,
        texts: Sequence[Callable[[int, int], str]],
        max_chars: int | None,
    ) -> None:
        # The default minimum is meant for characters, and could be the whole budget.
        least = min(sizes.least, max(sizes.aim // 2, 1))
        super().__init__(Sizes(least, sizes.aim, sizes.most), hard=True)
        self.exact = False
        self.limit = limit
        self.texts = texts  # Each makes, of a span, a string that must fit.
        self.reach = MAX_CHARS_PER_TOKEN * sizes.most
        if max_chars:
            self.reach = min(self.reach, max_chars)
        self._counts: dict[tuple[int, int], int] = {}

    def size(self, start: int, end: int) -> int:
        if (start, end) not in self._counts:
            self._counts[start, end] = max(
                self.limit.count(text(start, end)) for text in self.texts
            )
        return self._counts[start, end]

    def fits(self, start: int, end: int) -> bool:
        # `most` may be below the model's limit, which alone can refuse a single character.
        most = self.sizes.most if end - start > 1 else self.limit.max_tokens
        return end - start <= self.reach and self.size(start, end) <= most

    def window(self, start: int, stop: int) -> Sizes:
        budget, rest = self.sizes.most, min(stop - start, self.reach)
        guess = 4 * budget
        for _ in range(4):
            sample = rest if guess * 1.15 >= rest else guess
            count = max(self.size(start, start + sample), 1)
            guess = min(sample * budget // count, self.reach)
            is_close = 0.8 < count / budget < 1.25 and not guess * 1.15 >= rest > sample
            if is_close or (sample == rest and count <= budget):
                break
        return self.sizes.scaled(guess)

    def retreat(self, start: int, end: int) -> Sizes:
        length = end - start
        if length <= 1:
            raise self.limit.too_small(self.texts[-1](start, end))
        guess = length * self.sizes.most // max(self.size(start, end), 1)
        return self.sizes.scaled(min(guess, length - 1 - length // 50, self.reach))
