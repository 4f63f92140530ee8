"""Measure seamcut beside other chunkers. docs/benchmarks.md explains each part.

    python scripts/benchmark.py FOLDER
    python scripts/benchmark.py FOLDER QUESTION_SETS --parts all --dense --page docs/benchmarks.md
    python scripts/benchmark.py --parts pdfs --pdfs FOLDER
    python scripts/benchmark.py --parts files --judge answers.py --scope-file SET --scope-all SET

Needs the extra `bench`.
"""

from __future__ import annotations

import argparse
import importlib
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from scripts.benchmarks import page
from scripts.benchmarks.chunkers import PEERS, YARDSTICK, silence_warnings
from scripts.benchmarks.inputs import SIZE, Inputs
from scripts.benchmarks.report import Report
from seamcut.errors import MissingExtraError

# Each is a module of scripts/benchmarks, imported with its libraries only when it runs.
PARTS = (
    *("files", "retrieval", "speed", "faults", "edits", "large", "scaling"),
    *("streaming", "tokens", "evenness", "shapes", "awkward", "startup", "formats"),
    *("pdfs", "office"),
)
BY_DEFAULT = ("files", "retrieval", "speed", "faults", "edits", "shapes", "pdfs")
_NEED_NO_FOLDER = ("files", "pdfs", "office")
MODEL = "Xenova/all-MiniLM-L6-v2"


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("folders", nargs="*", type=Path, metavar="FOLDER", help="Markdown, or question sets")
    add(
        "--parts",
        nargs="+",
        choices=[*PARTS, "all"],
        metavar="PART",
        help=f"all, or some of: {', '.join(PARTS)} (default: {', '.join(BY_DEFAULT)})",
    )
    add("--page", type=Path, help="refresh this page's tables, and benchmark.png beside it")
    add("--rounds", type=int, default=7, help="take the best of this many timings (7)")
    add("--scale", type=float, default=1.0, help="shrink the inputs that are built (1.0)")
    skippable = [name for name in PEERS if name != YARDSTICK]
    add("--skip", nargs="+", default=[], choices=skippable, help="peers to leave out")
    add("--sizes", nargs="+", type=int, default=range(800, 1201, 100), help="for BM25")
    add("--modes", nargs="*", default=[], help="more strategies, for retrieval")
    add("--dense", action="store_true", help="retrieve by embedding as well as by BM25 (slow)")
    add("--dense-sizes", nargs="+", type=int, default=[SIZE], help=f"for --dense ({SIZE})")
    add("--dense-sets", nargs="+", default=[], metavar="NAME", help="the sets for --dense (all)")
    add("--dense-skip", nargs="+", default=[], metavar="ROW", help="rows that --dense leaves out")
    add("--model", default=MODEL, help=f"the embedding model: a hub name or a folder ({MODEL})")
    add("--cache", type=Path, help="a SQLite file that keeps vectors between runs")
    add("--tokenizer", default=MODEL, help=f"a hub name or a tokenizer.json ({MODEL})")
    add("--shapes", type=Path, help="a Python file whose SHAPES maps names to length -> text")
    add("--bare", type=Path, help="a folder of .txt files that were extracted from PDFs, for speed")
    add("--pdfs", type=Path, metavar="FOLDER", help="a folder of PDFs, for the part pdfs")
    add("--office", type=Path, metavar="FOLDER", help="real office files, for the part office")
    add("--judge", type=Path, metavar="FILE", help="the scorer answers.py, for the part files")
    for scope, how in (("file", "one file at a time"), ("all", "in one index")):
        about = f"folders with questions.jsonl and files/, searched {how}"
        add(f"--scope-{scope}", nargs="+", default=[], type=Path, metavar="SET", help=about)
    return parser


def _chosen(asked: list[str] | None, inputs: Inputs) -> list[str]:
    """A part that lacks its input is left out, unless it was asked for by name."""
    judged = inputs.judge and inputs.file_sets
    lacks = {
        "files": None if judged else "--judge FILE, and --scope-file SET or --scope-all SET",
        "retrieval": None if inputs.question_sets else "a folder with questions.jsonl and docs/",
        "shapes": None if inputs.shapes else "--shapes FILE",
        "pdfs": None if inputs.pdfs else "--pdfs FOLDER",
    }
    if not inputs.folders and not (asked and set(asked) <= set(_NEED_NO_FOLDER)):
        raise ValueError(f"name a FOLDER of Markdown; only {', '.join(_NEED_NO_FOLDER)} need none")
    for folder in inputs.folders:
        if not folder.is_dir():
            raise ValueError(f"{folder} is not a folder")
    if min(inputs.rounds, inputs.scale) <= 0:
        raise ValueError("--rounds and --scale must be above 0")
    for part in asked or ():
        if lacks.get(part):
            raise ValueError(f"the part {part} needs {lacks[part]}")
    wanted = PARTS if asked and "all" in asked else asked or BY_DEFAULT
    return [part for part in PARTS if part in wanted and not lacks.get(part)]


def main(argv: list[str] | None = None) -> int:
    arguments = vars(_parser().parse_args(argv))
    asked, page_path = arguments.pop("parts"), arguments.pop("page")
    inputs = Inputs(**arguments)
    reports: dict[str, Report] = {}
    try:
        for part in _chosen(asked, inputs):
            reports[part] = importlib.import_module(f"scripts.benchmarks.{part}").run(inputs)
            print(f"## {part.capitalize()}\n\n{reports[part].text}\n", flush=True)
            if page_path:
                page.update(page_path, part, reports[part], PARTS)
    except (ValueError, OSError, MissingExtraError) as error:
        print(f"benchmark: {error}", file=sys.stderr)
        return 1
    for name, body in page.summaries(reports).items():
        print(f"## {name.capitalize()}\n\n{body}\n")
    return 0


if __name__ == "__main__":
    silence_warnings()
    sys.exit(main())
