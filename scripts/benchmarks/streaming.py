"""Peak memory while a very large file is streamed."""

from __future__ import annotations

from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.benchmarks.child import STREAM, measure
from scripts.benchmarks.inputs import Inputs, size_label
from scripts.benchmarks.report import Report, table, target

_UNITS = 200


def run(inputs: Inputs) -> Report:
    with TemporaryDirectory() as folder:
        path = Path(folder, "huge.md")
        with path.open("wb") as file:
            file.writelines([inputs.unit_document.encode()] * _UNITS)
        result = measure(STREAM, path, rounds=1)
    label, peak = size_label(_UNITS * inputs.unit), result["peak"]
    header = ["file", "seconds", "peak MB before the call", "peak MB"]
    row = [label, f"{result['seconds']:.1f}", f"{result['before']:.0f}", f"{peak:.0f}"]
    goal = target(
        f"Resident memory, streaming {label}", "under 100 MB", f"{peak:.0f} MB", peak < 100
    )
    return Report(table(header, [row]), [goal])
