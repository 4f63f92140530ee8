"""Rank what a search returns by the best of the strings by which it is found."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from seamcut.search.retrievers import Retriever

Ranking = Iterator[tuple[int, float]]


def rankings(
    groups: Sequence[Sequence[str]], questions: list[str], retriever: Retriever
) -> Iterator[Ranking]:
    """Yield for each question the index and score of every group of strings, the best first.

    A group, such as a parent's children, has the best score of its strings, and none may be
    empty. Equal groups stay in order.
    """
    if not groups:
        yield from (iter(()) for _ in questions)
        return
    first_columns = np.cumsum([0, *map(len, groups[:-1])])
    for row in retriever([text for group in groups for text in group], questions):
        best = np.maximum.reduceat(row, first_columns)
        order = np.argsort(-best, kind="stable")
        yield zip(map(int, order), map(float, best[order]), strict=True)
