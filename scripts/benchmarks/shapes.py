"""Time on awkward documents, and how it grows."""

from __future__ import annotations

import runpy
from collections.abc import Callable, Mapping
from functools import partial

from scripts.benchmarks.chunkers import Split, ours_read, split_all
from scripts.benchmarks.inputs import SIZE, Inputs, size_label
from scripts.benchmarks.report import Report, paragraphs, table, target
from scripts.benchmarks.timing import best_seconds

_LINEAR = 1.25  # A shape that grows no faster than this is not timed again.


def time_and_growth(split: Split, one: str, ten: str, rounds: int) -> tuple[float, float]:
    """The seconds for `one`, and how many times as long `ten` takes."""
    # Both jobs do as much work, or the short one alone could fall in a quiet moment.
    jobs: dict[str, Callable[[], object]] = {
        "ones": partial(split_all, split, [one] * 10),
        "ten": partial(split, ten),
    }
    seconds = best_seconds(jobs, 1)
    # Noise only adds time, so more rounds clear it, and real growth stays.
    for _ in range(rounds - 1):
        if seconds["ten"] <= _LINEAR * seconds["ones"]:
            break
        seconds = {k: min(seconds[k], v) for k, v in best_seconds(jobs, 1).items()}
    return seconds["ones"] / 10, 10 * seconds["ten"] / seconds["ones"]


def worst(figures: Mapping[str, tuple[float, float]]) -> list[tuple[str, float]]:
    """The case that is slowest and the one that grows most steeply, each with its figure."""
    return [max(((k, v[n]) for k, v in figures.items()), key=lambda item: item[1]) for n in (0, 1)]


def targets(what: str, figures: Mapping[str, tuple[float, float]]) -> list[list[str]]:
    (slowest, time), (steepest, growth) = worst(figures)
    return [
        target(f"Slowest of the {what}", "under 2 s", f"{time:.2f} s ({slowest})", time < 2),
        target("Their steepest growth", "15 at most", f"{growth:.1f} ({steepest})", growth <= 15),
    ]


def run(inputs: Inputs) -> Report:
    shapes = runpy.run_path(str(inputs.shapes)).get("SHAPES")
    if not shapes:
        raise ValueError(f"{inputs.shapes} defines no SHAPES")
    splits = {"": ours_read(SIZE), ", hard limit": ours_read(SIZE, hard_limit=True)}
    figures, rows = {}, []
    for shape, build in shapes.items():
        one, ten, row = build(inputs.unit), build(10 * inputs.unit), [f"`{shape}`"]
        for mode, split in splits.items():
            time, growth = time_and_growth(split, one, ten, inputs.rounds)
            figures[f"`{shape}`{mode}"] = time, growth
            row += [f"{time:.3f}", f"{growth:.1f}"]
        rows.append(row)

    header = ["shape", "seconds", "growth", "hard limit: seconds", "growth"]
    intro = f"{inputs.unit:,} characters at size {SIZE}, with the embedding text read."
    found = targets(f"shapes, {size_label(inputs.unit)}", figures)
    return Report(paragraphs(intro, table(header, rows)), found)
