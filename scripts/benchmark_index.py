"""Time a second `seamcut index` of an unchanged folder, as a share of the first."""

from __future__ import annotations

import argparse
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BAR = 0.1


def index(path: Path, database: Path) -> tuple[float, int]:
    """Return the seconds that a run takes, and the number of files that it reads."""
    command = [sys.executable, "-m", "seamcut", "index", str(path), "--db", str(database), "--json"]
    started = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    seconds = time.perf_counter() - started
    if done.returncode:
        raise SystemExit(done.stderr)
    report = json.loads(done.stdout)
    return seconds, report["documents"] - report["reused"]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="documents to index, such as PDFs")
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        word = Path(name, "word.md")
        word.write_text("Word.")
        rounds = [
            [index(path, Path(name, f"{n}.db")) for path in (args.folder, args.folder, word)]
            for n in range(args.rounds)
        ]
    (first, files), (second, _), (start, _) = map(min, zip(*rounds, strict=True))
    read_again = max(count for _, (_, count), _ in rounds)
    ratio = (second - start) / (first - start)
    print(f"best of {args.rounds}; start-up, as the index of one word: {start:.2f} s")
    print(f"first run: {first:.2f} s, {files:,} files read")
    print(f"second run: {second:.2f} s, {read_again:,} files read")
    print(
        f"second to first: {ratio:.3f} beyond start-up (bar: {BAR}), {second / first:.3f} with it"
    )
    return 0 if ratio < BAR and not read_again else 1


if __name__ == "__main__":
    sys.exit(main())
