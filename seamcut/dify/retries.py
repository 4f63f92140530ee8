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
# A model's plugin wraps its error in JSON, with a traceback whose words and numbers mislead.
_TRACEBACK = re.compile(r'"traceback": ?"(?:\\.|[^"\\])*"')
_MESSAGE = re.compile(r'PluginInvokeError: .*"message": ?"((?:\\.|[^"\\])+)"')


def gist(error: object) -> str:
    """Return what the model's provider said."""
    wrapped = _MESSAGE.search(text := str(error))
    return wrapped[1] if wrapped else text


def is_passing(error: object) -> bool:
    """Say whether an error is a rate limit, an outage or a lost connection."""
    text = _TRACEBACK.sub("", str(error))
    return bool(_PASSING.search(text) and not _LASTING.search(text))
