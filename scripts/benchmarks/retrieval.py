"""Recall on question sets, as the mean over several sizes."""

from __future__ import annotations

import sys
from functools import cache
from pathlib import Path

import numpy as np

from scripts.benchmarks.chunkers import OURS, Peers, Split
from scripts.benchmarks.inputs import Inputs, read_document
from scripts.benchmarks.placing import placed
from scripts.benchmarks.report import Report, paragraphs, table, target
from seamcut.tune import load_embedder
from seamcut.tune.candidates import Candidate
from seamcut.tune.embedder import Embed
from seamcut.tune.noise import Interval, difference
from seamcut.tune.questions import read_questions
from seamcut.tune.retrievers import bm25, dense
from seamcut.tune.score import Cutter, Question, Recalls, recalls

_AIM = 0.25  # of the best peer's misses
Column = dict[str, Recalls]  # for one set and one retriever: each question's recall, by chunker


def load_set(folder: Path) -> tuple[dict[str, str], list[Question]]:
    files = {p.relative_to(folder / "docs").as_posix(): p for p in (folder / "docs").rglob("*")}
    documents = {
        name: read_document(files[name]) for name in sorted(files) if files[name].is_file()
    }
    return documents, read_questions(folder / "questions.jsonl", documents, _log)


def _log(message: str) -> None:
    print(message, file=sys.stderr)


def _cutters(inputs: Inputs, rivals: Peers, size: int, embed: Embed | None) -> dict[str, Cutter]:
    cutters = {OURS: Candidate("auto", size).cutter()}
    for mode in inputs.modes:
        cutters[f"{OURS}, {mode}"] = Candidate(mode, size).cutter(embed=embed)
    for name, build in rivals.items():
        cutters[name] = _with_offsets(build(size))
    return cutters


def _with_offsets(split: Split) -> Cutter:
    return lambda text: placed(text, split(text))


def _measure(inputs: Inputs, rivals: Peers) -> tuple[dict[str, Column], list[str]]:
    needs_model = inputs.dense or "semantic" in inputs.modes
    embed = load_embedder(inputs.model, inputs.cache) if needs_model else None
    retrievers = {"BM25": bm25, "dense": dense(embed)} if embed and inputs.dense else {"BM25": bm25}
    runs: dict[str, dict[str, list[Recalls]]] = {}
    sets = []
    for folder in inputs.question_sets:
        documents, questions = load_set(folder)
        sets.append(f"{folder.resolve().name}: {len(questions)} questions")
        for size in inputs.sizes:
            for name, cutter in _cutters(inputs, rivals, size, embed).items():
                cut = cache(lambda text, cutter=cutter: list(cutter(text)))
                for kind, retriever in retrievers.items():
                    column = f"{folder.resolve().name}, {kind}"
                    scores = recalls(documents, questions, cut, retriever)
                    runs.setdefault(column, {}).setdefault(name, []).append(scores)
                    if inputs.dense:  # Only then is the run long enough to need signs of life.
                        _log(f"  {column}, size {size}, {name}: {scores.mean():.3f}")
    return {c: {n: np.mean(s, axis=0) for n, s in by.items()} for c, by in runs.items()}, sets


def _signed(gap: Interval) -> str:
    return f"{gap.mean:+.3f} ({gap.low:+.3f} to {gap.high:+.3f})"


def run(inputs: Inputs) -> Report:
    rivals = Peers(inputs.skip)
    columns, sets = _measure(inputs, rivals)
    means = {c: {name: float(r.mean()) for name, r in by.items()} for c, by in columns.items()}
    names = list(next(iter(means.values())))
    report = Report("", figures={f"recall: {column}": mean for column, mean in means.items()})
    comparisons = []
    for column, scores in columns.items():
        best = max(rivals, key=means[column].__getitem__)
        misses = 1 - means[column][best]
        gaps = {
            name: difference(scores[name], scores[best]) for name in names if name not in rivals
        }
        avoided = {name: gap.mean / misses if misses else 0.0 for name, gap in gaps.items()}
        comparisons += [[column, best, n, _signed(gaps[n]), f"{avoided[n]:.0%}"] for n in gaps]
        mode, share = max(avoided.items(), key=lambda item: item[1])
        ahead, what = round(gaps[OURS].mean, 3) >= 0, f"Best peer's misses avoided, {column}"
        report.targets += [
            target(
                f"Recall against the best peer, {column}", "0 or more", _signed(gaps[OURS]), ahead
            ),
            target(what, f"{_AIM:.0%} by any mode", f"{share:.0%} ({mode})", share >= _AIM),
        ]
        if not ahead:
            noise = ", which is within noise" if gaps[OURS].high >= 0 else ""
            report.losses.append(
                f"Higher recall on {column}: {best}, by {-gaps[OURS].mean:.3f}{noise}."
            )

    rows = [[name, *(f"{mean[name]:.3f}" for mean in means.values())] for name in names]
    header = ["set, retriever", "best peer", "ours", "difference (95% interval)", "misses avoided"]
    report.text = paragraphs(
        f"Mean recall over sizes {', '.join(map(str, inputs.sizes))} ({'; '.join(sets)}).",
        table(["chunker", *columns], rows),
        rivals.failures(),
        table(header, comparisons, numbers=False),
    )
    return report
