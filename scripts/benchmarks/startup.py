"""How long the package and the command take to start, by the wall clock."""

from __future__ import annotations

import subprocess
import sys
import time
from functools import partial

from scripts.benchmarks.child import ROOT
from scripts.benchmarks.inputs import Inputs
from scripts.benchmarks.report import Report, table
from scripts.benchmarks.timing import best_seconds

_COMMANDS = {
    "Python alone": ["-c", "pass"],
    "`import seamcut`": ["-c", "import seamcut"],
    "`seamcut --help`": ["-m", "seamcut", "--help"],
}


def run(inputs: Inputs) -> Report:
    start = partial(subprocess.run, cwd=ROOT, stdout=subprocess.DEVNULL, check=True)
    jobs = {name: partial(start, [sys.executable, *args]) for name, args in _COMMANDS.items()}
    seconds = best_seconds(jobs, inputs.rounds, time.perf_counter)
    rows = [[name, f"{spent:.3f}"] for name, spent in seconds.items()]
    return Report(table(["command", "seconds"], rows))
