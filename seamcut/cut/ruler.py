"""Sizes as the packer needs them: in characters from a chunk's start, whatever the unit."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from seamcut.cut.window import Sizes
from seamcut.size import TokenLimit

MAX_CHARS_PER_TOKEN = 24  # Bounds a window over text that costs nothing, such as base64.
_DOUBT = 1.2  # Text that is estimated at up to this many budgets may yet fit.
_HOPE = 1.05  # Up to this many, a count is worth its cost just to fill a chunk.
_PLAIN = 0.6  # Text that is estimated at up to this share of the budget is taken to fit.
_SLACK = 0.08  # A window is guessed again if the estimate of its chunk was further off.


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

    def may_fit(self, start: int, end: int) -> bool:
        """A cheap test, which may be wrong either way. So may `plainly_fits`."""
        return self.fits(start, end)

    def plainly_fits(self, start: int, end: int) -> bool:
        return self.fits(start, end)

    def revise(self, start: int, end: int, stop: int) -> Sizes | None:
        """A better window, if a span that fits shows that the guess was far off."""
        return None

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
    """Counts do not add up, so it guesses from estimates and counts the exact embedding text."""

    def __init__(
        self,
        text: str,
        sizes: Sizes,
        limit: TokenLimit,
        texts: Sequence[Callable[[int, int], str]],
        max_chars: int | None,
    ) -> None:
        # The default minimum is meant for characters, and could be the whole budget.
        minimum = min(sizes.min, max(sizes.target // 2, 1))
        super().__init__(Sizes(minimum, sizes.target, sizes.max), hard=True)
        self.exact = False
        self.text = text
        self.limit = limit
        self.texts = texts  # Each makes, of a span, a string that must fit.
        self.reach = MAX_CHARS_PER_TOKEN * sizes.max
        if max_chars:
            self.reach = min(self.reach, max_chars)
        self._counts: dict[tuple[int, int], int] = {}
        self._latest: tuple[tuple[int, int] | None, list[str]] = None, []

    def size(self, start: int, end: int) -> int:
        if (start, end) not in self._counts:
            self._counts[start, end] = max(map(self.limit.count, self._strings(start, end)))
        return self._counts[start, end]

    def fits(self, start: int, end: int) -> bool:
        # The maximum may be below the model's limit, which alone can refuse a single character.
        budget = self.sizes.max if end - start > 1 else self.limit.max_tokens
        return end - start <= self.reach and self.size(start, end) <= budget

    def may_fit(self, start: int, end: int) -> bool:
        return end - start <= self.reach and self._estimate(start, end) <= _HOPE * self.sizes.max

    def plainly_fits(self, start: int, end: int) -> bool:
        return end - start <= self.reach and self._estimate(start, end) <= _PLAIN * self.sizes.max

    def guess(self, start: int, stop: int) -> Sizes:
        return self._window(start, stop, 1)

    def revise(self, start: int, end: int, stop: int) -> Sizes | None:
        if end >= stop:
            return None
        error = max(self.size(start, end), 1) / self._estimate(start, end)
        # Under a target that is the maximum, a window that was too wide has done no harm.
        is_off = error < 1 - _SLACK or (error > 1 + _SLACK and self.sizes.target < self.sizes.max)
        return self._window(start, stop, error) if is_off else None

    def _estimate(self, start: int, end: int) -> float:
        return max(1, *map(self.limit.estimate, self._strings(start, end)))

    def _strings(self, start: int, end: int) -> list[str]:
        """A span is often estimated and counted in turn."""
        if self._latest[0] != (start, end):
            self._latest = (start, end), [text(start, end) for text in self.texts]
        return self._latest[1]

    def _window(self, start: int, stop: int, error: float) -> Sizes:
        """The window that the budget fills, if counts are `error` times their estimates."""
        budget, rest = self.sizes.max, min(stop - start, self.reach)
        # The bare slice is a poor sample, but it is much cheaper to make than the embedding text.
        bare = self.text[start : start + min(rest, 2 * budget)]
        guess = max(int(len(bare) * budget / max(error * self.limit.estimate(bare), 1)), 1)
        for _ in range(4):
            sample = rest if guess * _DOUBT >= rest else guess
            tokens = error * self._estimate(start, start + sample)
            if sample == stop - start and tokens <= _DOUBT * budget:  # It may be the last chunk.
                tokens = max(self.size(start, stop), 1)
            guess = min(int(sample * budget / tokens), self.reach)
            is_close = 0.7 < tokens / budget < 1.4 and not guess * _DOUBT >= rest > sample
            if is_close or (sample == rest and tokens <= budget):
                break
        return self.sizes.scaled(guess)

    def retreat(self, start: int, end: int) -> Sizes:
        length = end - start
        if length <= 1:
            raise self.limit.too_small(self.texts[-1](start, end))
        guess = length * self.sizes.max // max(self.size(start, end), 1)
        return self.sizes.scaled(min(guess, length - 1 - length // 50, self.reach))
