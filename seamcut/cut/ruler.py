"""Sizes as the packer needs them: in characters from a chunk's start, whatever the unit."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from seamcut.cut.window import Sizes
from seamcut.size import TokenLimit

MAX_CHARS_PER_TOKEN = 24  # Bounds a window over text that costs nothing, such as base64.


class Ruler:
    """Measures in characters."""

    def __init__(self, sizes: Sizes, hard: bool) -> None:
        self.sizes = sizes
        self.hard = hard  # The maximum outranks whole blocks.
        self.exact = True  # Whatever `guess` allows is sure to fit.
        self.reach = sizes.max  # No window is longer.

    def guess(self, start: int, stop: int) -> Sizes:
        """The sizes, in characters, of the chunk that begins at `start`."""
        return self.sizes

    def size(self, start: int, end: int) -> int:
        return end - start

    def fits(self, start: int, end: int) -> bool:
        return end - start <= self.sizes.max

    def retreat(self, start: int, end: int) -> Sizes:
        """A smaller window, after the span did not fit."""
        return self.sizes.scaled(min(self.sizes.max, end - start - 1))


class TableRuler(Ruler):
    """In characters too. `room` narrows the window where a table's embedding text swells."""

    def __init__(self, sizes: Sizes, hard: bool, room: Callable[[int], int | None]) -> None:
        super().__init__(sizes, hard)
        self._room = room

    def guess(self, start: int, stop: int) -> Sizes:
        room = self._room(start)
        return self.sizes.scaled(room) if room else self.sizes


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
        minimum = min(sizes.min, max(sizes.target // 2, 1))
        super().__init__(Sizes(minimum, sizes.target, sizes.max), hard=True)
        self.exact = False
        self.limit = limit
        self.texts = texts  # Each makes, of a span, a string that must fit.
        self.reach = MAX_CHARS_PER_TOKEN * sizes.max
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
        # The maximum may be below the model's limit, which alone can refuse a single character.
        budget = self.sizes.max if end - start > 1 else self.limit.max_tokens
        return end - start <= self.reach and self.size(start, end) <= budget

    def guess(self, start: int, stop: int) -> Sizes:
        budget, rest = self.sizes.max, min(stop - start, self.reach)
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
        guess = length * self.sizes.max // max(self.size(start, end), 1)
        return self.sizes.scaled(min(guess, length - 1 - length // 50, self.reach))
