"""Keep a call within Dify's time, and decide when a model that failed is asked again."""

from __future__ import annotations

import random
import time

import gevent

from seamcut.dify.retries import PAUSES, gist, is_passing

CALL_SECONDS = 580  # The daemon gives up at 600, and would then pass on no error.
_FEW = 2  # New tries after any other error, in case a passing one was not recognised.


class Deadline:
    """The end of one call. The daemon does not cancel work that it has given up on."""

    def __init__(self, seconds: float | None = None) -> None:
        self._end = time.monotonic() + (CALL_SECONDS if seconds is None else seconds)

    @property
    def left(self) -> float:
        return max(self._end - time.monotonic(), 0)


def pause(error: Exception, tries: int, deadline: Deadline, model: str) -> None:
    """Sleep before the next try, after `tries` new ones. With none left, or no time, fail."""
    pauses = PAUSES[tries : None if is_passing(error) else _FEW]
    # Uneven, so that the documents of one pipeline do not all come back together.
    seconds = pauses[0] * random.uniform(1, 1.25) if pauses else 0
    if not seconds or seconds > deadline.left:
        raise ValueError(f"the {model} failed: {gist(error)}") from error
    gevent.sleep(seconds)
