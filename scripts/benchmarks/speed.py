"""Speed on the documents as they are."""

from __future__ import annotations

from functools import partial

from scripts.benchmarks.chunkers import (
    OURS,
    OURS_READ,
    YARDSTICK,
    Builder,
    Peers,
    ours,
    ours_read,
    split_all,
)
from scripts.benchmarks.inputs import MEGABYTE, SIZE, Inputs
from scripts.benchmarks.report import Report, paragraphs, table, target
from scripts.benchmarks.timing import best_seconds

_GOALS = {SIZE: 0.4, 4096: 0.5}  # size: the least share of the yardstick's speed


def run(inputs: Inputs) -> Report:
    rivals = Peers(inputs.skip)
    builders: dict[str, Builder] = {
        OURS: ours,
        OURS_READ: ours_read,
        "seamcut, overlap 200": partial(ours, overlap_size=200),
        **rivals,
    }
    report, megabytes = Report(""), inputs.total_bytes / MEGABYTE
    header, rows = ["chunker"], {name: [name] for name in builders}
    for size, goal in _GOALS.items():
        jobs = {name: partial(split_all, b(size), inputs.texts) for name, b in builders.items()}
        seconds = best_seconds(jobs, inputs.rounds)
        ratio = {name: seconds[YARDSTICK] / spent for name, spent in seconds.items()}
        header += [f"size {size}: MB/s", f"times {YARDSTICK}"]
        for name, row in rows.items():
            row += [f"{megabytes / seconds[name]:.1f}", f"{ratio[name]:.2f}"]
        report.figures[f"speed {size}"] = ratio
        paid = ratio[OURS_READ]
        what = f"Speed at size {size} with the embedding text read, times {YARDSTICK}"
        report.targets.append(target(what, f"{goal:g} or more", f"{paid:.2f}", paid >= goal))
        if faster := [
            f"{name} ({ratio[name] / paid:.1f} times)" for name in rivals if ratio[name] > paid
        ]:
            report.losses.append(f"Faster at size {size}: {', '.join(faster)}.")
    report.text = paragraphs(
        f"{inputs.described}.", table(header, rows.values()), rivals.failures()
    )
    return report
