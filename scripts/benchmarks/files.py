"""Recall from real files, reading included, as an independent judge scores it."""

from __future__ import annotations

import os
import runpy
import sys
from collections.abc import Iterator, Mapping
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace
from typing import Any, NamedTuple
from unittest import mock

from scripts.benchmarks import pipelines
from scripts.benchmarks.indexed import GENERAL, PASSAGES
from scripts.benchmarks.inputs import Inputs
from scripts.benchmarks.report import Report, paragraphs, table
from scripts.benchmarks.verdicts import is_tie, not_won
from seamcut.tune.noise import Interval
from seamcut.tune.score import Recalls

_OURS = {PASSAGES: "passages", GENERAL: "general chunks"}


class _Column(NamedTuple):
    """One set under one retriever."""

    folder: str
    retriever: str
    found: dict[str, Interval]  # by pipeline
    gaps: dict[str, dict[str, Interval]]  # by our pipeline, then by peer

    @property
    def name(self) -> str:
        return f"{self.folder}, {self.retriever}"


def _load_judge(path: Path) -> Any:
    with mock.patch.object(sys, "path", [str(path.parent), *sys.path]):  # It imports a neighbour.
        return SimpleNamespace(**runpy.run_path(str(path)))


def _cut(judge: Any, folder: Path) -> dict[str, dict[str, pipelines.Chunks]]:
    """Return each pipeline's chunks, by file."""
    paths = sorted((folder / "files").iterdir())
    ways = {PASSAGES: judge.passages, GENERAL: judge.general, **pipelines.peers(paths)}
    chunks = {name: {path.name: cut(path) for path in paths} for name, cut in ways.items()}
    # The judge takes a command that failed for a file with no chunks.
    if empty := [file for name in _OURS for file, own in chunks[name].items() if not own]:
        raise ValueError(f"seamcut gave no chunks for {empty[0]}")
    return chunks


def _column(judge: Any, folder: str, retriever: str, scores: Mapping[str, Recalls]) -> _Column:
    def gap(ours: Recalls, theirs: Recalls) -> Interval:
        return Interval(*judge.paired_bootstrap(ours, theirs))

    found = {name: gap(own, 0 * own) for name, own in scores.items()}
    peers = [name for name in scores if name not in _OURS]
    gaps = {ours: {peer: gap(scores[ours], scores[peer]) for peer in peers} for ours in _OURS}
    return _Column(folder, retriever, found, gaps)


def _found(share: Interval | None) -> str:
    return "{:.2f} ({:.2f}–{:.2f})".format(*share) if share else ""


def _gap(gap: Interval | None) -> str:
    return "{:+.2f} ({:+.2f}, {:+.2f})".format(*gap) + " tie" * is_tie(gap) if gap else ""


def _tables(columns: list[_Column]) -> Iterator[str]:
    names = list(dict.fromkeys(name for column in columns for name in column.found))
    header = [column.name for column in columns]
    rows = [[name, *(_found(c.found.get(name)) for c in columns)] for name in names]
    yield table(["pipeline", *header], rows, numbers=False)
    peers = [name for name in names if name not in _OURS]
    for ours, label in _OURS.items():
        rows = [[peer, *(_gap(c.gaps[ours].get(peer)) for c in columns)] for peer in peers]
        yield table([f"our {label}, less", *header], rows, numbers=False)


def run(inputs: Inputs) -> Report:
    assert inputs.judge
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # The judge and markitdown load onnxruntime.
    judge = _load_judge(inputs.judge)
    retrievers = {"BM25": judge.bm25}
    if inputs.dense:
        retrievers["MiniLM"] = judge.Dense(cache=inputs.cache)
    columns, ceilings, vectors = [], {}, {}
    for folder, scope in inputs.file_sets:
        name, questions, chunks = folder.resolve().name, judge.load(folder), _cut(judge, folder)
        for label, retriever in retrievers.items():
            scores = {
                way: judge.score(questions, judge.rank(questions, own, retriever, scope))
                for way, own in chunks.items()
            }
            columns.append(_column(judge, name, label, scores))
        for way, own in chunks.items():
            ceilings[name, way] = f"{judge.ceiling(questions, own).mean():.2f}"
            vectors[name, way] = f"{sum(len(keys) for file in own.values() for _, keys in file):,}"

    sets, ways = (list(dict.fromkeys(names)) for names in zip(*ceilings, strict=True))
    costs = table(
        ["pipeline", *(f"{name}: {what}" for name in sets for what in ("ceiling", "vectors"))],
        [[w, *(of.get((s, w), "") for s in sets for of in (ceilings, vectors))] for w in ways],
    )
    note = (
        f"With markitdown {version('markitdown')}."
        if find_spec("markitdown")
        else f"For markitdown's rows, run `{pipelines.INSTALL}`."
    )
    report = Report(paragraphs(*_tables(columns), costs, note))
    for column in columns:
        means = {way: share.mean for way, share in column.found.items()}
        report.figures[f"recall from files: {column.name}"] = means
        for ours, label in _OURS.items():
            report.losses += not_won(f"{column.name}: our {label}", column.gaps[ours])
    return report
