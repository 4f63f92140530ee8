"""The sizes of a chunk, and the stretch of text in which one chunk's end is chosen."""

from __future__ import annotations

from dataclasses import dataclass

from seamcut.config import ChunkerConfig
from seamcut.scan import Block

LATE = 0.6  # The share of a window, at its end, in which equal seams count as equally good.
CRUMB = 8  # A chunk under this fraction of the maximum is avoided even at the cost of a paragraph.


class Sizes:
    """The minimum, the target and the maximum, and two lengths that follow from them."""

    __slots__ = ("crumb", "late", "max", "min", "target")

    def __init__(self, minimum: int, target: int, maximum: int) -> None:
        self.min, self.target, self.max = minimum, target, maximum
        self.late = int(target * LATE)
        self.crumb = max(min(minimum, maximum // CRUMB), 1)

    @classmethod
    def within(cls, config: ChunkerConfig, maximum: int) -> Sizes:
        """The config's sizes under a maximum that may be lower than its own."""
        target = min(config.target_chunk_size or maximum, maximum)
        minimum = config.min_chunk_size
        return cls(minimum if minimum <= target else max(target // 2, 1), target, maximum)

    def scaled(self, maximum: int) -> Sizes:
        minimum, target = (max(size * maximum // self.max, 1) for size in (self.min, self.target))
        return Sizes(minimum, target, max(maximum, 1))


@dataclass(slots=True)
class Window:
    """All that a step knows about the chunk being cut. No step changes it: one that needs
    another makes a copy. It is not frozen only because that would slow every chunk."""

    start: int
    min_end: int  # Where the chunk would end at each of the three sizes.
    target_end: int
    max_end: int
    stop: int  # The wall or the end of the text, which the chunk cannot pass.
    sizes: Sizes
    mid_unit: bool = False  # The chunk begins in a paragraph or block that is cut already.
    narrowed: bool = False  # A longer chunk was tried first, so no block may reach past this one.
    too_large: Block | None = None  # A stream's block that memory cannot hold whole.
    refused: int = 0  # The end of the last chunk that was tried and did not fit.
    splitting: Block | None = None  # The one block that may be cut.
