"""Decide when a model behind Dify is asked again. Its errors arrive as text alone."""

from __future__ import annotations

import re

# Seconds before each new try. A rate limit is commonly counted by the minute.
PAUSES = (0.5, 1, 2, 4, 8, 15, 30, 30, 30, 30)
_PASSING = re.compile(
    r"\b(?:429|50[0234]|529)\b|rate.?limit|too many requests|throttl|resource.?exhausted"
    r"|unavailable|overloaded|connection|try again",
    re.I,
)
_LASTING = re.compile(r"too large|batch.?size|context length|insufficient.(?:quota|balance)", re.I)


def is_passing(error: object) -> bool:
    """Say whether an error is a rate limit, an outage or a lost connection."""
    return bool(_PASSING.search(str(error)) and not _LASTING.search(str(error)))
