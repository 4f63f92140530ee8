"""Speed and peak memory on one large document."""

from __future__ import annotations

import signal
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.benchmarks.child import COPIES, measure
from scripts.benchmarks.chunkers import OURS, OURS_READ, YARDSTICK, Peers
from scripts.benchmarks.inputs import SIZE, Inputs, size_label
from scripts.benchmarks.report import Report, paragraphs, table

_TIMEOUT = 60  # CPU seconds; the yardstick is always waited for


def run(inputs: Inputs) -> Report:
    label, rivals = size_label(COPIES * inputs.unit), Peers(inputs.skip)
    results, unfinished = {}, {}
    with TemporaryDirectory() as folder:
        path = Path(folder, "large.md")
        path.write_bytes(inputs.unit_document.encode())
        for name in (OURS, OURS_READ, *rivals):
            if name in (OURS, OURS_READ, YARDSTICK):
                results[name] = measure(name, path, inputs.rounds)
                continue
            try:
                results[name] = measure(name, path, inputs.rounds, _TIMEOUT)
            except subprocess.CalledProcessError as error:  # A traceback goes to standard error.
                killed = error.returncode == -signal.SIGKILL
                unfinished[name] = f"stopped after {_TIMEOUT}" if killed else "raised an error"

    ratio = {name: results[YARDSTICK]["seconds"] / r["seconds"] for name, r in results.items()}
    peak = {name: result["peak"] for name, result in results.items()}
    header = ["chunker", "seconds", f"times {YARDSTICK}", "peak MB before the call", "peak MB"]
    rows = [
        [
            name,
            f"{r['seconds']:.2f}",
            f"{ratio[name]:.1f}",
            f"{r['before']:.0f}",
            f"{r['peak']:.0f}",
        ]
        for name, r in results.items()
    ]
    rows += [[name, why, "", "", ""] for name, why in unfinished.items()]
    report = Report(paragraphs(f"One document of {label}, at size {SIZE}.", table(header, rows)))
    finished = [name for name in rivals if name in results]
    if faster := [name for name in finished if ratio[name] > ratio[OURS]]:
        report.losses.append(f"Faster on {label}: {', '.join(faster)}.")
    if leaner := [name for name in finished if round(peak[name]) < round(peak[OURS])]:
        report.losses.append(f"Less peak memory on {label}: {', '.join(leaner)}.")
    return report
