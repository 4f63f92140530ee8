"""Score the share of evidence that is retrieved, for `seamcut tune` and the benchmark.

Passages are taken in rank order until a budget of characters is spent, the last one cut short.
A word of evidence counts if it lies in a taken passage's span and its text shows it. So added
context and overlap are paid for, markup may be left out, and claiming a wide span gains nothing.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from seamcut.document import Document
from seamcut.read.formats import as_document
from seamcut.search.ranking import rankings
from seamcut.search.retrievers import Retriever
from seamcut.tune.credit import counted, shown

BUDGET = 4000

Recalls = NDArray[np.float64]


class Passage(NamedTuple):
    """Hold a `text` that is returned and paid for. Any `children` are searched in its place."""

    start: int
    end: int
    text: str
    children: Sequence[str] = ()


class Evidence(NamedTuple):
    document: str
    start: int
    end: int


class Question(NamedTuple):
    """Hold a question. Each piece of `evidence` lists its places, of which one is enough."""

    text: str
    evidence: Sequence[Sequence[Evidence]]


Cutter = Callable[[str], Iterable[Passage]]  # The benchmark's peers take only a text.
Cuttable = TypeVar("Cuttable", str, Document)


def recalls(
    documents: Mapping[str, Cuttable],
    questions: Sequence[Question],
    cut: Callable[[Cuttable], Iterable[Passage]],
    retriever: Retriever,
    budget: int = BUDGET,
) -> Recalls:
    """Return each question's recall, from 0 to 1. All documents share one index."""
    texts = {name: as_document(document).text for name, document in documents.items()}
    index = [
        (name, passage)
        for name, document in documents.items()
        for passage in cut(document)
        if passage.text.strip()
    ]
    groups = [passage.children or [passage.text] for _, passage in index]
    ranked = rankings(groups, [question.text for question in questions], retriever)
    return np.array(
        [
            _recall(texts, question, (index[i] for i, _ in ranking), budget)
            for question, ranking in zip(questions, ranked, strict=True)
        ]
    )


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
