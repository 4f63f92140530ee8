"""Time the command from its start to its exit, by the wall clock."""

from __future__ import annotations

import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from scripts.benchmarks.child import ROOT
from scripts.benchmarks.inputs import Inputs
from scripts.benchmarks.report import Report, table
from scripts.benchmarks.timing import best_seconds

_TINY = "# Notes\n\nSome *text* here.\n\n- one\n- two\n"


def run(inputs: Inputs) -> Report:
    with TemporaryDirectory() as folder:
        (path := Path(folder, "tiny.md")).write_text(_TINY)
        commands = {
            "Python alone": ["-c", "pass"],
            "`seamcut --help`": ["-m", "seamcut", "--help"],
            "`seamcut chunk` on one tiny file": ["-m", "seamcut", "chunk", str(path)],
        }
        start = partial(subprocess.run, cwd=ROOT, capture_output=True, check=True)
        jobs = {name: partial(start, [sys.executable, *args]) for name, args in commands.items()}
        seconds = best_seconds(jobs, inputs.rounds, time.perf_counter)
    rows = [[name, f"{spent:.3f}"] for name, spent in seconds.items()]
    return Report(table(["command", "seconds"], rows))
