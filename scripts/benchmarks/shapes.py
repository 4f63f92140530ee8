"""Time on awkward documents, and how it grows."""

from __future__ import annotations

import runpy
from functools import partial

from scripts.benchmarks.chunkers import ours_read, split_all
from scripts.benchmarks.inputs import SIZE, Inputs, size_label
from scripts.benchmarks.report import Report, paragraphs, table, target
from scripts.benchmarks.timing import best_seconds

_LINEAR = 1.25  # A shape that grows no faster than this is not timed again.


def run(inputs: Inputs) -> Report:
    shapes = runpy.run_path(str(inputs.shapes)).get("SHAPES")
    if not shapes:
        raise ValueError(f"{inputs.shapes} defines no SHAPES")
    splits = {"": ours_read(SIZE), ", hard limit": ours_read(SIZE, hard_limit=True)}
    times, growths, rows = {}, {}, []
    for shape, build in shapes.items():
        # Both jobs do as much work, or the short one alone could fall in a quiet moment.
        texts = {"ones": [build(inputs.unit)] * 10, "ten": [build(10 * inputs.unit)]}
        row = [f"`{shape}`"]
        for mode, split in splits.items():
            jobs = {label: partial(split_all, split, batch) for label, batch in texts.items()}
            seconds = best_seconds(jobs, 1)
            # Noise only adds time, so more rounds clear it, and real growth stays.
            for _ in range(inputs.rounds - 1):
                if seconds["ten"] <= _LINEAR * seconds["ones"]:
                    break
                seconds = {k: min(seconds[k], v) for k, v in best_seconds(jobs, 1).items()}
            case = f"`{shape}`{mode}"
            times[case] = seconds["ones"] / 10
            growths[case] = seconds["ten"] / times[case]
            row += [f"{times[case]:.3f}", f"{growths[case]:.1f}"]
        rows.append(row)

    one = size_label(inputs.unit)
    header = ["shape", "seconds", "growth", "hard limit: seconds", "growth"]
    slowest, time = max(times.items(), key=lambda item: item[1])
    steepest, growth = max(growths.items(), key=lambda item: item[1])
    targets = [
        target(f"Slowest shape, {one}", "under 2 s", f"{time:.2f} s ({slowest})", time < 2),
        target("Steepest growth", "15 times at most", f"{growth:.1f} ({steepest})", growth <= 15),
    ]
    intro = f"{inputs.unit:,} characters at size {SIZE}, with the embedding text read."
    return Report(paragraphs(intro, table(header, rows)), targets)
