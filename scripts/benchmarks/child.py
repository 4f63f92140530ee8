"""Measure one job in a process of its own, where peak memory is that job's alone."""

from __future__ import annotations

import importlib
import json
import resource
import subprocess
import sys
from functools import partial
from pathlib import Path

from scripts.benchmarks.chunkers import CHUNKERS, ours_from_file, seamcut_chunker, silence_warnings
from scripts.benchmarks.inputs import MEGABYTE, SIZE
from scripts.benchmarks.timing import best_seconds

ROOT = Path(__file__).resolve().parents[2]
STREAM, PDF = "stream", "pdf"
COPIES = 10  # of the file, for a chunker: decoding a large one would set the peak by itself


def measure(job: str, path: Path, rounds: int, limit: int = 0) -> dict[str, float]:
    """Return the CPU seconds and peak resident megabytes of a chunker's name, `STREAM` or `PDF`.

    The process is killed after `limit` seconds of CPU time, which a busy machine does not eat into.
    """
    cap = partial(resource.setrlimit, resource.RLIMIT_CPU, (limit, limit)) if limit else None
    command = [sys.executable, "-m", "scripts.benchmarks.child", job, str(path), str(rounds)]
    done = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=True, preexec_fn=cap)
    figures: dict[str, float] = json.loads(done.stdout.splitlines()[-1])
    return figures


def _peak_megabytes() -> float:
    # On Linux, getrusage would start from the peak of the process that launched this one.
    if (status := Path("/proc/self/status")).exists():
        return int(status.read_text().partition("VmHWM:")[2].split()[0]) * 1024 / MEGABYTE
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / MEGABYTE  # bytes on macOS


def _main(job: str, path: Path, rounds: int) -> None:
    if job == STREAM:
        chunker = seamcut_chunker(SIZE)

        def work() -> int:
            return sum(len(c.text_for_embedding) for c in chunker.chunk_file_streaming(path))
    elif job == PDF:
        importlib.import_module("seamcut.read.pdf.reader")  # Imports are not timed.
        read = ours_from_file(SIZE)

        def work() -> int:
            return len(read(path))
    else:
        split, text = CHUNKERS[job](SIZE), path.read_text(encoding="utf-8") * COPIES

        def work() -> int:
            return len(split(text))

    before = _peak_megabytes()
    seconds = best_seconds({job: work}, rounds)[job]
    print(json.dumps({"seconds": seconds, "before": before, "peak": _peak_megabytes()}))


if __name__ == "__main__":
    silence_warnings()
    _main(sys.argv[1], Path(sys.argv[2]), int(sys.argv[3]))
