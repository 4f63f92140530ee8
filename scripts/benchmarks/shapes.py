"""Time on awkward documents, and how it grows."""

from __future__ import annotations

import runpy
from collections.abc import Callable
from functools import partial

from scripts.benchmarks.chunkers import Split, ours_read, split_all
from scripts.benchmarks.inputs import SIZE, Inputs
from scripts.benchmarks.report import Report, paragraphs, table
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


def run(inputs: Inputs) -> Report:
    shapes = runpy.run_path(str(inputs.shapes)).get("SHAPES")
    if not shapes:
        raise ValueError(f"{inputs.shapes} defines no SHAPES")
    splits = ours_read(SIZE), ours_read(SIZE, hard_limit=True)
    rows = []
    for shape, build in shapes.items():
        one, ten, row = build(inputs.unit), build(10 * inputs.unit), [f"`{shape}`"]
        for split in splits:
            time, growth = time_and_growth(split, one, ten, inputs.rounds)
            row += [f"{time:.3f}", f"{growth:.1f}"]
        rows.append(row)

    header = ["shape", "seconds", "growth", "hard limit: seconds", "growth"]
    intro = f"{inputs.unit:,} characters at size {SIZE}, with the embedding text read."
    return Report(paragraphs(intro, table(header, rows)))
