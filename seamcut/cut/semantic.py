"""Rank the seams between sentences by how far the topic shifts there."""

from __future__ import annotations

import math
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import combinations, pairwise, product
from operator import mul

from seamcut.cut import ranks
from seamcut.cut.kinds import SENTENCE_OR_BLOCK
from seamcut.cut.seams import Seam, Seams
from seamcut.cut.window import Sizes, Window
from seamcut.text import skip_whitespace

Embed = Callable[[list[str]], Iterable[Sequence[float]]]
Vector = Sequence[float]

BATCH = 32
SIDE = 4  # Sentences compared on each side of a seam.
NEAR = 1500  # Characters. A sentence farther from a seam than this has no say in it.
MAX_UNIT = 1000  # Only this much of a long sentence or block is embedded.
SHIFT = 0.15  # The contrast at which a topic has changed.
_STRIDE = 16_384
_REMEMBERED = 1024


def _unit_vector(values: Sequence[float]) -> Vector:
    vector = [float(value) for value in values]
    length = math.hypot(*vector)
    if not vector or not math.isfinite(length):
        raise ValueError("embed must return vectors of finite numbers")
    # Single precision, as models give it. Many are remembered, and a list takes eight times this.
    return array("f", [value / length for value in vector] if length else vector)


class Embedder:
    """Calls `embed` in batches, and keeps the latest vectors, which a stream asks for again."""

    def __init__(self, embed: Embed) -> None:
        self._embed = embed
        self._known: dict[str, Vector] = {}
        self._width = 0

    def vectors(self, texts: list[str]) -> list[Vector]:
        known = self._known
        found = {text: known[text] for text in texts if text in known}
        new = [text for text in dict.fromkeys(texts) if text not in found]
        for at in range(0, len(new), BATCH):
            batch = new[at : at + BATCH]
            vectors = [_unit_vector(values) for values in self._embed(batch)]
            if len(vectors) != len(batch):
                raise ValueError(f"embed returned {len(vectors)} vectors for {len(batch)} texts")
            self._width = self._width or len(vectors[0])
            if any(len(vector) != self._width for vector in vectors):
                raise ValueError("embed must return vectors of one length")
            found.update(zip(batch, vectors, strict=True))
        known.update(found)
        for text in list(known)[:-_REMEMBERED]:
            del known[text]
        return [found[text] for text in texts]


class TopicShifts:
    """A step of the packer. It embeds sentences as the packer comes near them."""

    def __init__(self, embedder: Embedder, shown: Callable[[int, int], str], seams: Seams) -> None:
        self._embedder, self._shown = embedder, shown
        self._edges = _unit_edges(seams)
        self._batches: dict[int, list[Vector]] = {}
        self._contrasts: dict[int, float] = {}
        self._likenesses: dict[tuple[int, int], float] = {}

    def __call__(self, window: Window) -> Seam | None:
        """The first shift between the minimum and the target. With none, the seam nearest to
        being one, unless the rest of the text fits."""
        edges, high = self._edges, min(window.target_end, window.stop - 1)
        first = bisect_left(edges, window.min_end, 1)
        inside = range(first, bisect_right(edges, high, 0, len(edges) - 1))
        for edge in inside:
            contrast = self._contrast(edge)
            if contrast >= SHIFT and all(self._contrast(n) <= contrast for n in self._around(edge)):
                return ranks.TOPIC, edges[edge]
        if not inside or window.stop <= window.target_end:
            return None
        return ranks.TOPIC, edges[max(reversed(inside), key=self._contrast)]

    def _around(self, edge: int) -> list[int]:
        edges = self._edges
        nearby = range(max(edge - 2, 1), min(edge + 3, len(edges) - 1))
        return [other for other in nearby if abs(edges[other] - edges[edge]) <= NEAR]

    def _vector(self, unit: int) -> Vector:
        number = unit // BATCH
        if number not in self._batches:
            edges = self._edges[number * BATCH : (number + 1) * BATCH + 1]
            texts = [
                self._shown(a, min(b, a + MAX_UNIT)).strip() or "." for a, b in pairwise(edges)
            ]
            # The packer moves forwards, so what lies well behind is not needed again.
            self._batches = {n: v for n, v in self._batches.items() if abs(n - number) <= 2}
            self._likenesses.clear()
            self._batches[number] = self._embedder.vectors(texts)
        return self._batches[number][unit % BATCH]

    def _likeness(self, first: int, second: int) -> float:
        if (first, second) not in self._likenesses:
            cosine = sum(map(mul, self._vector(first), self._vector(second)))
            self._likenesses[first, second] = cosine
        return self._likenesses[first, second]

    def _contrast(self, edge: int) -> float:
        if edge not in self._contrasts:
            self._contrasts[edge] = self._contrast_at(edge)
        return self._contrasts[edge]

    def _contrast_at(self, edge: int) -> float:
        """How much more alike the sentences are on each side than across. Taken as a share of
        the distance across, it means the same for models whose vectors all lie close."""
        from statistics import fmean  # It is slow to load.

        edges = self._edges
        at = edges[edge]
        before = [u for u in range(max(edge - SIDE, 0), edge) if at - edges[u + 1] <= NEAR]
        after = [u for u in range(edge, min(edge + SIDE, len(edges) - 1)) if edges[u] - at <= NEAR]
        across = fmean(self._likeness(*pair) for pair in product(before, after))
        within = [self._likeness(*p) for side in (before, after) for p in combinations(side, 2)]
        if not within or across > 0.9999:
            return 0.0
        trust = min(len(before), len(after), 3) / 3  # A side of one or two proves little.
        return trust * (fmean(within) - across) / (1 - across)


def _unit_edges(seams: Seams) -> list[int]:
    """The text's ends and, between them, every seam that ends a sentence or a block."""
    text, stop = seams.text, len(seams.text)
    edges = [0]
    window = Window(0, stop, stop, stop, stop, Sizes(1, 1, 1))  # No judge asks for the sizes.
    for low in range(0, stop, _STRIDE):
        for cut in SENTENCE_OR_BLOCK.find(seams, window, low, min(low + _STRIDE, stop) - 1):
            window = replace(window, start=max(edges[-1], cut - NEAR))
            is_new = cut > skip_whitespace(text, edges[-1]) and skip_whitespace(text, cut) < stop
            if is_new and SENTENCE_OR_BLOCK.judge(seams, window, cut) <= ranks.DEEP:
                edges.append(cut)
    return [*edges, stop]
