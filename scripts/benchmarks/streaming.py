"""Peak memory while a very large file is streamed."""

from __future__ import annotations

from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.benchmarks.child import STREAM, measure
from scripts.benchmarks.formats import SAMPLES
from scripts.benchmarks.inputs import Inputs, size_label
from scripts.benchmarks.report import Report, table


def _row(name: str, opening: str, piece: str, copies: int, unit: int) -> list[str]:
    with TemporaryDirectory() as folder:
        path = Path(folder, f"huge.{name}")
        with path.open("wb") as file:
            file.writelines([opening.encode(), *[piece.encode()] * copies])
        result = measure(STREAM, path, rounds=1)
    figures = f"{result['seconds']:.1f}", f"{result['before']:.0f}", f"{result['peak']:.0f}"
    return [f"{size_label(copies * unit)}, `.{name}`", *figures]


def run(inputs: Inputs) -> Report:
    csv = SAMPLES["CSV"]
    records = csv.text(inputs.unit).removeprefix(csv.opening)
    rows = (
        _row("md", "", inputs.unit_document, 200, inputs.unit),
        _row("csv", csv.opening, records, 100, inputs.unit),
    )
    return Report(table(["file", "seconds", "peak MB before the call", "peak MB"], rows))
