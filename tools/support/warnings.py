"""Gather what seamcut warns of in one call, since a Dify user sees no log."""

from __future__ import annotations

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_gathering: ContextVar[list[str]] = ContextVar("warnings")


class _Gatherer(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        _gathering.get([]).append(record.getMessage())


logging.getLogger("seamcut").addHandler(_Gatherer(logging.WARNING))


@contextmanager
def gathered(warnings: list[str]) -> Iterator[None]:
    """Add to `warnings` what seamcut logs during the block, in this thread alone."""
    token = _gathering.set(warnings)
    try:
        yield
    finally:
        _gathering.reset(token)
