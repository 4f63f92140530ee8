"""Run seamcut's v2 engine beside dify-markdown-chunker 2.1.4, and report every difference.

Exits with 0 when all agrees, 1 on a mismatch, and 2 when the comparison could not be made.
"""

from __future__ import annotations

import argparse
import json
import logging
import sys
import time
from collections import Counter
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from scripts.parity.generated import Sample, sample
from scripts.parity.mismatch import mismatch
from scripts.parity.observe import METHODS, Record, call, invoke
from scripts.parity.subjects import Subject, ours, reference
from seamcut import ChunkerConfig
from seamcut.read.decoding import read_text

SUFFIXES = (".md", ".markdown", ".mdx", ".txt")
MISMATCHES_SHOWN = 10
TIMED_RUNS = 7


def parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("paths", nargs="*", type=Path, help=f"files, or folders of {', '.join(SUFFIXES)} files")
    add("--plugin-path", required=True, type=Path, help="a checkout of the pinned commit")
    add("--config", type=Path, help="a JSON file of the v2 settings to use on your files")
    add("--sizes", nargs="+", type=int, metavar="N", help="values of max_chunk_size to try")
    add("--generated", type=int, default=0, metavar="N", help="also try N generated documents")
    add("--seed", type=int, default=0, help="the first generated document's seed")
    add("--tool", action="store_true", help="compare the Dify tools too; needs dify-plugin")
    add("--speed", action="store_true", help="time both on your files")
    return parser


def read_documents(paths: list[Path]) -> dict[str, str]:
    files = []
    for path in paths:
        found = [p for p in sorted(path.rglob("*")) if p.suffix.lower() in SUFFIXES and p.is_file()]
        if path.is_dir() and not found:
            raise ValueError(f"{path} has no {', '.join(SUFFIXES)} files")
        files += found or [path]
    return {str(file): read_text(file, "auto") for file in files}


def read_settings(path: Path | None, sizes: list[int] | None, old: Subject) -> list[Record]:
    """Checked here, since settings that both refuse would agree on every document."""
    try:
        given = {**json.loads(path.read_bytes())} if path else {}
        if not given.pop("enable_overlap", True):
            given["overlap_size"] = 0
        variants = [{**given, "max_chunk_size": size} for size in sizes] if sizes else [given]
        for settings in variants:
            old.config(settings)
    except (TypeError, ValueError) as error:
        raise ValueError(f"these are not valid v2 settings: {error}") from error
    return variants


def file_samples(documents: dict[str, str], variants: list[Record]) -> Iterator[tuple[str, Sample]]:
    for name, text in documents.items():
        for settings in variants:
            size = settings.get("max_chunk_size", ChunkerConfig.max_chunk_size)
            parameters = {
                "input_text": text,
                "max_chunk_size": size,
                "chunk_overlap": settings.get("overlap_size", ChunkerConfig.overlap_size),
                "strategy": settings.get("strategy_override"),
            }
            yield f"{name!r} at size {size}", Sample(text, settings, parameters)


def outputs(subject: Subject, case: Sample, with_tool: bool) -> Iterator[tuple[str, list[Record]]]:
    for method in METHODS:
        yield method, call(subject, method, case.text, case.settings)
    if with_tool:
        yield "tool", invoke(subject, case.tool_parameters)
        for switch, value in (("include_metadata", False), ("enable_hierarchy", True)):
            yield (
                f"tool, {switch}={value}",
                invoke(subject, {**case.tool_parameters, switch: value}),
            )


def compare(old: Subject, samples: Iterator[tuple[str, Sample]], with_tool: bool) -> Counter[str]:
    tally: Counter[str] = Counter()
    new = ours()
    for name, case in samples:
        pairs = zip(outputs(old, case, with_tool), outputs(new, case, with_tool), strict=True)
        for (method, expected), (_, actual) in pairs:
            tally["comparisons"] += 1
            if report := mismatch(f"{name}, {method}", expected, actual):
                tally["mismatches"] += 1
                if tally["mismatches"] <= MISMATCHES_SHOWN:
                    print(report, end="\n\n")
            elif expected and "error" in expected[0]:
                tally["errors"] += 1
    return tally


def seconds(subject: Subject, texts: list[str], settings: dict[str, Any]) -> float:
    config = subject.config(settings)
    start = time.process_time()
    for text in texts:
        subject.chunker(config).chunk(text)
    return time.process_time() - start


def report_speed(old: Subject, documents: dict[str, str], settings: dict[str, Any]) -> None:
    """The best CPU time of runs that alternate, on the documents that v2 does not fail on."""
    results = ((text, call(old, "chunk", text, settings)) for text in documents.values())
    texts = [text for text, records in results if records and "error" not in records[0]]
    runs = [[seconds(s, texts, settings) for s in (old, ours())] for _ in range(TIMED_RUNS)]
    theirs, mine = map(min, zip(*runs, strict=True))
    ratio = f"{theirs / mine:.1f} times as fast" if texts and mine else "too little to time"
    print(
        f"size {old.config(settings).max_chunk_size}, {len(texts)} documents: "
        f"reference {theirs * 1000:.0f} ms, seamcut {mine * 1000:.0f} ms, {ratio}"
    )


def main() -> int:
    command = parser()
    args = command.parse_args()
    if not args.paths and args.generated <= 0:
        command.error("nothing to compare: give files, folders or --generated N")
    try:
        old = reference(args.plugin_path)
        documents = read_documents(args.paths)
        variants = read_settings(args.config, args.sizes, old)
        if args.tool:
            invoke(old, {})
    except (OSError, ValueError, ImportError) as error:
        command.error(str(error))
    # Both warn of dropped text. The warnings are hidden but still made, so the timing is fair.
    logging.basicConfig(handlers=[logging.NullHandler()], force=True)

    seeds = range(args.seed, args.seed + args.generated)
    generated = ((f"generated document {seed}", sample(seed)) for seed in seeds)
    tally = compare(old, chain(file_samples(documents, variants), generated), args.tool)
    print(
        f"{len(documents)} files and {len(seeds)} generated documents: "
        f"{tally['comparisons']} comparisons, {tally['mismatches']} mismatches "
        f"(in {tally['errors']}, both gave the same error)"
    )
    for settings in variants if args.speed else ():
        report_speed(old, documents, settings)
    return 1 if tally["mismatches"] else 0


if __name__ == "__main__":
    sys.exit(main())
