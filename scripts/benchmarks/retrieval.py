"""Recall on question sets, beside the best peer of each."""

from __future__ import annotations

import sys
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from scripts.benchmarks import indexed
from scripts.benchmarks.chunkers import OURS, Peers
from scripts.benchmarks.indexed import CONTROL, GENERAL, NESTED_PEER, PASSAGES, Row
from scripts.benchmarks.inputs import Inputs, read_document
from scripts.benchmarks.report import Report, paragraphs, table
from scripts.benchmarks.verdicts import is_tie, not_won
from seamcut.search.embedder import Embed
from seamcut.search.retrievers import Retriever, bm25, dense
from seamcut.tune import load_embedder
from seamcut.tune.noise import Interval, difference, resampled
from seamcut.tune.questions import read_questions
from seamcut.tune.score import Cutter, Question, Recalls, recalls
from seamcut.tune.trials import Trial

_MODEL_READS = 512  # tokens, whatever the model's files say, so that runs and caches compare
_NOT_RUN = "not run"


class _Search(NamedTuple):
    """One retriever, and what it is run on."""

    name: str
    retriever: Retriever
    sizes: Sequence[int]
    sets: Sequence[Path]
    left_out: Sequence[str] = ()


class _Column(NamedTuple):
    """One set under one retriever."""

    name: str
    scores: dict[str, Recalls]  # each question's recall, by row
    best_flat: str

    def mean(self, row: str) -> float:
        return float(self.scores[row].mean())

    @property
    def best_peer(self) -> str:
        return max(
            (row for row in (self.best_flat, NESTED_PEER) if row in self.scores), key=self.mean
        )

    def gap(self, row: str) -> Interval:
        return difference(self.scores[row], self.scores[self.best_peer])


def _log(message: str) -> None:
    print(message, file=sys.stderr)


def _named(folder: Path) -> str:
    return folder.resolve().name


def load_set(folder: Path) -> tuple[dict[str, str], list[Question]]:
    files = {p.relative_to(folder / "docs").as_posix(): p for p in (folder / "docs").rglob("*")}
    documents = {
        name: read_document(files[name]) for name in sorted(files) if files[name].is_file()
    }
    return documents, read_questions(folder / "questions.jsonl", documents, _log)


def _strategy(mode: str, embed: Embed | None, size: int) -> Cutter:
    return Trial(mode, size, {"hard_limit": True}).cutter(embed)


def _searches(inputs: Inputs, embed: Embed | None, rows: Sequence[str]) -> Iterator[_Search]:
    names = [_named(folder) for folder in inputs.question_sets]
    for given, known in ((inputs.dense_sets, names), (inputs.dense_skip, rows)):
        if unknown := [name for name in given if name not in known]:
            raise ValueError(f"{unknown[0]} is not one of: {'; '.join(known)}")
    if embed and inputs.dense:
        sets = [f for f in inputs.question_sets if _named(f) in (inputs.dense_sets or names)]
        yield _Search("dense", dense(embed), inputs.dense_sizes, sets, inputs.dense_skip)
    yield _Search("BM25", partial(bm25, only_pairs=True), inputs.sizes, inputs.question_sets)


def _column(search: _Search, folder: Path, rows: Mapping[str, Row], flat: Sequence[str]) -> _Column:
    documents, questions = load_set(folder)
    # A row that ignores the size gives the same cutter each time, and is scored once.
    score = cache(partial(recalls, documents, questions, retriever=search.retriever))
    scores: dict[str, Recalls] = {}

    def add(name: str, row: Row) -> None:
        if name not in search.left_out:
            scores[name] = np.mean([score(row(size)) for size in search.sizes], axis=0)
            _log(f"  {_named(folder)}, {search.name}, {name}: {scores[name].mean():.3f}")

    for name, row in rows.items():
        add(name, row)
    best = max(flat, key=lambda name: scores[name].mean())
    add(CONTROL, partial(indexed.with_title, rows[best]))
    return _Column(_named(folder), scores, best)


def share_of_misses(ours: Recalls, theirs: Recalls) -> Interval | None:
    """Return the difference as a share of what `theirs` misses, or None if it misses nothing."""
    gaps, misses = ours - theirs, 1 - theirs
    if not misses.any():
        return None
    gained, missed = resampled(gaps), resampled(misses)
    low, high = np.percentile(gained[missed > 0] / missed[missed > 0], [2.5, 97.5])
    return Interval(float(gaps.mean() / misses.mean()), float(low), float(high))


def _against_the_best(column: _Column, row: str) -> list[str]:
    if row not in column.scores:
        return [_NOT_RUN] * 2
    gap = column.gap(row)
    share = share_of_misses(column.scores[row], column.scores[column.best_peer])
    return [
        f"{gap.mean:+.3f} ({gap.low:+.3f} to {gap.high:+.3f}){' tie' * is_tie(gap)}",
        f"{share.mean:.0%} ({share.low:.0%} to {share.high:.0%})" if share else "",
    ]


def _tables(search: _Search, columns: Sequence[_Column], rows: Sequence[str]) -> str:
    sizes = ", ".join(map(str, search.sizes))
    scope = f"the mean over sizes {sizes}" if len(search.sizes) > 1 else f"at size {sizes} only"
    means = [
        [row, *(f"{c.mean(row):.3f}" if row in c.scores else _NOT_RUN for c in columns)]
        for row in rows
    ]
    gaps = [
        [c.name, c.best_peer, *_against_the_best(c, PASSAGES), *_against_the_best(c, GENERAL)]
        for c in columns
    ]
    header = ["set", "best peer", "passages", "misses avoided", "general", "misses avoided"]
    return paragraphs(
        f"**Recall, {search.name}**, {scope}.",
        table(["chunker", *(f"{c.name} ({len(c.scores[c.best_flat])})" for c in columns)], means),
        table(header, gaps, numbers=False),
    )


def _losses(search: _Search, columns: Sequence[_Column]) -> Iterator[str]:
    for row, ours in ((PASSAGES, "passages"), (GENERAL, "general chunks")):
        gaps = {f"{c.best_peer} on {c.name}": c.gap(row) for c in columns if row in c.scores}
        yield from not_won(f"Text, {search.name}: our {ours}", gaps)


def run(inputs: Inputs) -> Report:
    needs_model = inputs.dense or "semantic" in inputs.modes
    embed = load_embedder(inputs.model, inputs.cache, _MODEL_READS) if needs_model else None
    rivals = Peers(inputs.skip)
    rows: dict[str, Row] = {
        **indexed.OUR_ROWS,
        **{f"{OURS}, {mode}": partial(_strategy, mode, embed) for mode in inputs.modes},
        **{name: partial(indexed.flat, build) for name, build in rivals.items()},
        NESTED_PEER: indexed.langchain_nested,
    }
    names = [*rows, CONTROL]
    report, texts = Report(""), []
    for search in _searches(inputs, embed, [name for name in names if name not in rivals]):
        columns = [_column(search, folder, rows, list(rivals)) for folder in search.sets]
        texts.append(_tables(search, columns, names))
        report.losses += _losses(search, columns)
        for column in columns:
            means = {row: column.mean(row) for row in column.scores}
            report.figures[f"recall, {search.name}: {column.name}"] = means
    report.text = paragraphs(*texts, rivals.failures())
    return report
