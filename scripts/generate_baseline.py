"""Write the golden files of tests/baseline from dify-markdown-chunker 2.1.4. See BASELINE.md."""

from __future__ import annotations

import argparse
import logging
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from scripts.parity.goldens import BASELINE, GOLDENS, difference, encode, strays
from scripts.parity.observe import Record, invoke
from scripts.parity.subjects import COMMIT, reference


def write(made: dict[str, list[Record]]) -> int:
    for name, records in made.items():
        (BASELINE / name).parent.mkdir(exist_ok=True)
        (BASELINE / name).write_bytes(encode(records))
    for name in strays():
        (BASELINE / name).unlink()
        print(f"removed {name}, which has no fixture")
    print(f"wrote {len(made)} golden files from commit {COMMIT}")
    return 0


def check(made: dict[str, list[Record]]) -> int:
    faults = [f"{name} has no fixture" for name in strays()]
    for name, records in made.items():
        if not (BASELINE / name).exists():
            faults.append(f"{name} is missing")
        elif fault := difference(name, (BASELINE / name).read_bytes(), records):
            faults.append(fault)
    print("\n\n".join(faults) or f"all {len(made)} golden files match commit {COMMIT}")
    return 1 if faults else 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--plugin-path", required=True, type=Path, help=f"a checkout of {COMMIT}")
    parser.add_argument("--check", action="store_true", help="write nothing; exit 1 if any differ")
    args = parser.parse_args()
    try:
        subject = reference(args.plugin_path)
        invoke(subject, {})  # Fails here if the Dify SDK is missing.
    except (OSError, ValueError, ImportError) as error:
        parser.error(str(error))
    logging.disable(logging.ERROR)  # The reference reports each chunk that it drops.
    made = {name: make(subject) for name, make in GOLDENS.items()}
    return check(made) if args.check else write(made)


if __name__ == "__main__":
    sys.exit(main())
