"""Tie the questions of a file to the places in the documents that answer them."""

from __future__ import annotations

import os
import textwrap
from collections.abc import Callable, Mapping
from typing import Any

from seamcut.config.checks import quoted
from seamcut.errors import UnreadableError
from seamcut.read.decoding import read_text
from seamcut.tune.question_files import read_rows
from seamcut.tune.quotations import QuotationFinder
from seamcut.tune.score import Evidence, Question

_MOST_PLACES = 20  # More, and retrieving the quotation says nothing about the question.


class _Unusable(ValueError):
    """Report that one row cannot be scored. The rest still can."""


def read_questions(
    path: str | os.PathLike[str],
    documents: Mapping[str, str],
    report: Callable[[str], object],
    encoding: str = "auto",
) -> list[Question]:
    """Return the questions whose evidence is in `documents`. Each one left out goes to `report`."""
    try:
        rows = read_rows(read_text(path, encoding))
    except UnreadableError as error:
        raise ValueError(str(error).replace("(--encoding ", "(--questions-encoding ")) from error
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from error
    finder, questions = QuotationFinder(documents), []
    for line, row in rows:
        try:
            questions.append(_question(row, documents, finder))
        except _Unusable as reason:
            report(f"{path}: line {line}: {reason}")
    if not questions:
        raise ValueError(f"{path}: no question has a quotation that the documents hold")
    return questions


def _question(
    row: Mapping[str, Any], documents: Mapping[str, str], finder: QuotationFinder
) -> Question:
    text, given = row.get("question"), row.get("quotation")
    if not isinstance(text, str) or not text.strip():
        raise _Unusable("no question")
    names = _named(row.get("document"), documents)
    evidence = [
        [_at_offsets(piece, documents)]
        if isinstance(piece, dict)
        else _quoted(piece, names, finder)
        for piece in (given if isinstance(given, list) and given else [given])
    ]
    return Question(" ".join(text.split()), evidence)


def _named(name: object, documents: Mapping[str, str]) -> list[str]:
    """Return the documents whose path ends in `name`; all of them if it is blank."""

    def rooted(path: object) -> str:
        return "/" + str(path).strip().replace("\\", "/").removeprefix("./").lstrip("/")

    if name is None or rooted(name) == "/":
        return list(documents)
    if name in list(documents):
        return [str(name)]
    if found := [path for path in documents if rooted(path).endswith(rooted(name))]:
        return found
    raise _Unusable(f"{name} is not among the documents")


def _quoted(quotation: object, names: list[str], finder: QuotationFinder) -> list[Evidence]:
    if quotation is None or not str(quotation).strip():
        raise _Unusable("no quotation")
    places = finder.places(str(quotation), names)
    shown = textwrap.wrap(" ".join(str(quotation).split()), 70)
    label = shown[0] + " ..." * (len(shown) > 1)
    if not places:
        raise _Unusable(f"quotation not found: {label}")
    if len(places) > _MOST_PLACES:
        raise _Unusable(f"quotation found in {len(places)} places, so quote more: {label}")
    return places


def _at_offsets(span: Mapping[str, Any], documents: Mapping[str, str]) -> Evidence:
    start, end = span.get("start"), span.get("end")
    names = _named(span.get("doc"), documents)
    if len(names) != 1:
        raise _Unusable(f"evidence must name one document in doc, got {quoted(span.get('doc'))}")
    text = documents[names[0]]
    if not (isinstance(start, int) and isinstance(end, int) and 0 <= start < end <= len(text)):
        raise _Unusable(f"evidence from {start} to {end} is not inside {names[0]}")
    if text[start:end].isspace():
        raise _Unusable(f"evidence from {start} to {end} of {names[0]} is blank")
    return Evidence(names[0], start, end)
