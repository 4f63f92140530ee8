"""Timings that hold up on a busy machine."""

from __future__ import annotations

import gc
import math
import time
from collections.abc import Callable, Mapping

_PATIENCE = 3.0  # seconds: a job that has taken so long is steady enough, and is not run again


def best_seconds(
    jobs: Mapping[str, Callable[[], object]],
    rounds: int,
    clock: Callable[[], float] = time.process_time,
) -> dict[str, float]:
    """Each job's best time. They take turns, so that a slow spell hits all of them alike."""
    best, spent = dict.fromkeys(jobs, math.inf), dict.fromkeys(jobs, 0.0)
    for _ in range(rounds):
        for name, job in jobs.items():
            if spent[name] < _PATIENCE:
                gc.collect()
                start = clock()
                job()
                seconds = max(clock() - start, 1e-6)  # A coarse clock may not have moved.
                best[name], spent[name] = min(best[name], seconds), spent[name] + seconds
    return best
