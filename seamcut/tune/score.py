"""The scorer of `seamcut tune` and the benchmark: the share of evidence that is retrieved.

Passages are taken in rank order until a budget of characters is spent, the last one cut short.
A word of evidence counts if it lies in a taken passage's span and its text shows it. So added
context and overlap are paid for, markup may be left out, and claiming a wide span gains nothing.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from seamcut.search.retrievers import Retriever
from seamcut.tune.credit import counted, shown

BUDGET = 4000

Recalls = NDArray[np.float64]


class Passage(NamedTuple):
    """`text` is returned and paid for. `children`, if any, are searched in its place."""

    start: int
    end: int
    text: str
    children: Sequence[str] = ()


class Evidence(NamedTuple):
    document: str
    start: int
    end: int


class Question(NamedTuple):
    """Each piece of `evidence` is the list of places that hold it, of which one is enough."""

    text: str
    evidence: Sequence[Sequence[Evidence]]


Cutter = Callable[[str], Iterable[Passage]]


def recalls(
    documents: Mapping[str, str],
    questions: Sequence[Question],
    cut: Cutter,
    retriever: Retriever,
    budget: int = BUDGET,
) -> Recalls:
    """Each question's recall, from 0 to 1. All documents share one index."""
    index = [
        (name, passage)
        for name, text in documents.items()
        for passage in cut(text)
        if passage.text.strip()
    ]
    if not index:
        return np.zeros(len(questions))
    groups = [passage.children or [passage.text] for _, passage in index]
    scores = retriever([text for group in groups for text in group], [q.text for q in questions])
    first_columns = np.cumsum([0, *map(len, groups[:-1])])
    results = []
    for question, row in zip(questions, scores, strict=True):
        order = np.argsort(-np.maximum.reduceat(row, first_columns), kind="stable")
        results.append(_recall(documents, question, (index[i] for i in order), budget))
    return np.array(results)


def _recall(
    documents: Mapping[str, str],
    question: Question,
    ranked: Iterable[tuple[str, Passage]],
    budget: int,
) -> float:
    every_place = [place for places in question.evidence for place in places]
    seen: dict[str, set[int]] = defaultdict(set)
    for name, (start, end, text, _) in ranked:
        if any(d == name and a < end and start < b for d, a, b in every_place):
            seen[name].update(shown(documents[name], start, end, text, budget))
        budget -= len(text)
        if budget <= 0:
            break

    # A set, so that pieces of evidence which overlap count their shared characters once.
    wanted: set[tuple[str, int]] = set()
    for places in question.evidence:
        options = [(name, counted(documents[name], start, end)) for name, start, end in places]
        name, best = max(options, key=lambda o: len(seen[o[0]].intersection(o[1])) / len(o[1]))
        wanted.update((name, offset) for offset in best)
    return sum(offset in seen[name] for name, offset in wanted) / len(wanted)
