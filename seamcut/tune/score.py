"""The scorer of `seamcut tune` and the benchmark: the share of evidence that is retrieved.

Passages are taken in rank order until a budget of characters is spent, the last one cut short.
A character of evidence counts if it lies in a taken passage's span and its text shows it. So
added context and overlap are paid for, and claiming a wide span gains nothing.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

BUDGET = 4000

Recalls = NDArray[np.float64]
# From texts and questions to scores: a row for each question, a column for each text.
Retriever = Callable[[list[str], list[str]], NDArray[np.float32]]


class Passage(NamedTuple):
    """`text` is returned and paid for. `children`, if any, are searched in its place."""

    start: int
    end: int
    text: str
    children: Sequence[str] = ()


class Place(NamedTuple):
    document: str
    start: int
    end: int


class Question(NamedTuple):
    """Each piece of `evidence` is the list of places that hold it, of which one is enough."""

    text: str
    evidence: Sequence[Sequence[Place]]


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
    for name, passage in ranked:
        if any(d == name and a < passage.end and passage.start < b for d, a, b in every_place):
            seen[name].update(_shown(documents[name], passage, budget))
        budget -= len(passage.text)
        if budget <= 0:
            break

    # A set, so that pieces of evidence which overlap count their shared characters once.
    wanted: set[tuple[str, int]] = set()
    for places in question.evidence:
        options = [(name, ink(documents[name], start, end)) for name, start, end in places]
        name, best = max(options, key=lambda o: len(seen[o[0]].intersection(o[1])) / len(o[1]))
        wanted.update((name, offset) for offset in best)
    return sum(offset in seen[name] for name, offset in wanted) / len(wanted)


def squeeze(text: str) -> str:
    """The text without its whitespace, which chunkers change freely."""
    return "".join(text.split())


def ink(text: str, start: int, end: int) -> list[int]:
    """The offsets of the characters that `squeeze` keeps."""
    return [at for at, char in enumerate(text[start:end], start) if not char.isspace()]


def _shown(document: str, passage: Passage, room: int) -> Iterator[int]:
    """The offsets of the passage's span that the first `room` characters of its text show."""
    span, text = document[passage.start : passage.end], squeeze(passage.text)
    offsets = ink(document, passage.start, passage.end)
    visible = len(squeeze(passage.text[:room]))
    if (at := text.rfind(squeeze(span))) >= 0:
        yield from offsets[: max(visible - at, 0)]
        return
    # Something inside was dropped or added, so only whole lines count, in order.
    done = cursor = 0
    for line in map(squeeze, span.split("\n")):
        if (at := text.find(line, cursor)) >= 0:
            cursor = at + len(line)
            yield from offsets[done : done + max(min(cursor, visible) - at, 0)]
        done += len(line)
