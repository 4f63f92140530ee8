"""Give 95% intervals for a mean recall, and for a difference between two."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from seamcut.tune.score import Recalls

_Z = 1.96
_ROUNDS = 10_000
_ROUNDS_AT_ONCE = 500
# Five wins and no loss happen by chance one time in sixteen, whatever resampling says.
_FEWEST_TO_TELL = 6


class Interval(NamedTuple):
    mean: float
    low: float
    high: float


def mean_interval(recalls: Recalls) -> Interval:
    """Return Wilson's interval, which stays wide for a few questions that all score alike."""
    count, mean = len(recalls), float(recalls.mean())
    centre = mean * count + _Z**2 / 2
    reach = _Z * math.sqrt(mean * (1 - mean) * count + _Z**2 / 4)
    total = count + _Z**2
    return Interval(mean, max((centre - reach) / total, 0), min((centre + reach) / total, 1))


def resampled(values: Recalls) -> Recalls:
    """Return the means of many draws from `values`. Any values of one length are drawn alike."""
    count, random = len(values), np.random.default_rng(0)
    draws = (
        random.integers(count, size=(_ROUNDS_AT_ONCE, count))
        for _ in range(_ROUNDS // _ROUNDS_AT_ONCE)
    )
    return np.concatenate([values[draw].mean(axis=1) for draw in draws])


def difference(ours: Recalls, theirs: Recalls) -> Interval:
    """Return the mean of `ours - theirs`, with a paired bootstrap over the questions."""
    gaps = ours - theirs
    low, high = np.percentile(resampled(gaps), [2.5, 97.5])
    return Interval(float(gaps.mean()), float(low), float(high))


def within_noise(ours: Recalls, theirs: Recalls) -> bool:
    _, low, high = difference(ours, theirs)
    return low <= 0 <= high or int(np.count_nonzero(ours != theirs)) < _FEWEST_TO_TELL
