"""Fail if too little of the structure of real PDFs is recovered from their bare text.

python scripts/check_recovery.py SHARED_FOLDER
"""

from __future__ import annotations

import argparse
import json
import runpy
import sys
from pathlib import Path

AT_LEAST = {"titled": 0.95, "named Parts": 0.2}
AT_MOST = {"misfiled": 0.03, "furniture": 0.10, "lost": 0.012, "wrong Parts": 0.02}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("shared", type=Path, help="holds tools/, manuals/ and questions/")
    shared = parser.parse_args().shared
    judge = runpy.run_path(str(shared / "tools" / "recovery.py"))["run"]
    mean = judge(shared / "manuals")["mean"]
    annual, count_parts = (
        shared / "questions" / "annual",
        runpy.run_path(str(shared / "tools" / "parts.py"))["run"],
    )
    parts = count_parts(
        annual / "files", json.loads((annual / "parts.json").read_bytes()), bare=True
    )
    mean["named Parts"] = parts["named"] / parts["judged"]
    mean["wrong Parts"] = parts["wrong"] / max(parts["named"], 1)
    print(*(f"{name} {share:.3f}" for name, share in mean.items()))
    missed = [f"{name} is below {bar}" for name, bar in AT_LEAST.items() if mean[name] < bar]
    missed += [f"{name} is above {bar}" for name, bar in AT_MOST.items() if mean[name] > bar]
    for line in missed:
        print(line, file=sys.stderr)
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main())
