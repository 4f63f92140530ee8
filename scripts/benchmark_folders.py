"""Time `seamcut chunk` on a folder of many files, with one job and with two, and its start."""

from __future__ import annotations

import argparse
import filecmp
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

COMMAND = [sys.executable, "-m", "seamcut"]
WORDS = "the a gauge reads water level every hour and sends its log to harbour office".split()  # noqa: SIM905


class Run(NamedTuple):
    seconds: float
    cpu_seconds: float
    peak_mb: float


def measure(command: list[str], output: Path) -> Run:
    """CPU time is that of all processes; memory is that of the largest."""
    started = time.perf_counter()
    with output.open("wb") as file:
        _, status, usage = os.wait4(subprocess.Popen(command, stdout=file).pid, 0)
    if status:
        raise SystemExit(f"failed: {' '.join(command)}")
    per_mb = 1e6 if sys.platform == "darwin" else 1e3
    cpu = usage.ru_utime + usage.ru_stime
    return Run(time.perf_counter() - started, cpu, usage.ru_maxrss / per_mb)


def generated(rng: random.Random) -> str:
    def prose(sentences: int) -> str:
        return " ".join(
            " ".join(rng.choices(WORDS, k=12)).capitalize() + "." for _ in range(sentences)
        )

    blocks = ["- " + "\n- ".join(prose(1) for _ in range(4)), f"```\n{prose(2)}\n```", prose(4)]
    sections = (
        f"## Part {n}\n\n{prose(6)}\n\n{rng.choice(blocks)}" for n in range(rng.randint(2, 12))
    )
    return "# Report\n\n" + "\n\n".join(sections) + "\n"


def fill(folder: Path, count: int, source: Path | None) -> int:
    rng = random.Random(0)
    if source:
        documents = [path.read_bytes() for path in sorted(source.rglob("*.md"))]
    else:
        documents = [generated(rng).encode() for _ in range(200)]
    if not documents:
        raise SystemExit(f"{source} has no .md file")
    size = 0
    for n in range(count):
        path = folder / f"{n // 100}" / f"{n}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        size += path.write_bytes(rng.choice(documents))
    return size


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source", nargs="?", type=Path, help="documents to copy (default: made up)")
    parser.add_argument("--files", type=int, default=10_000)
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        size = fill(root / "in", args.files, args.source)
        command = [*COMMAND, "chunk", str(root / "in"), "--max-chunk-size", "1000", "--jobs"]
        rounds = [
            [measure([*command, jobs], root / jobs) for jobs in "12"] for _ in range(args.rounds)
        ]
        same = filecmp.cmp(root / "1", root / "2", shallow=False)
        start = min(measure([*COMMAND, "--help"], root / "help") for _ in range(10))
    one, two = map(min, zip(*rounds, strict=True))
    print(f"{args.files:,} files, {size / 1e6:.0f} MB, best of {args.rounds}")
    for jobs, run in (("1", one), ("2", two)):
        print(
            f"--jobs {jobs}: {run.seconds:.2f} s, CPU {run.cpu_seconds:.2f} s, {run.peak_mb:.0f} MB"
        )
    print(f"two jobs are {one.seconds / two.seconds:.2f} times as fast; same output: {same}")
    print(f"--help: {start.seconds:.3f} s, CPU {start.cpu_seconds:.3f} s")
    return 0 if same else 1


if __name__ == "__main__":
    sys.exit(main())
