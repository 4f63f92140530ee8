"""Show how chunk sizes are spread, which chunks are oversize and why, and which are crumbs."""

from __future__ import annotations

import argparse
import json
from collections.abc import Iterator

from seamcut.cli.batch import Batch, add_inputs
from seamcut.cli.output import add_output, open_output
from seamcut.cli.settings import add_settings, read_settings
from seamcut.cli.source import Source
from seamcut.cli.tally import Fact, Tally, as_table
from seamcut.preview.sizes import Scale


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_inputs(parser)
    add_output(parser)
    parser.add_argument("--format", choices=["table", "json"], default="table")
    parser.add_argument(
        "--json", dest="format", action="store_const", const="json", help="short for --format json"
    )
    add_settings(parser)


def run(args: argparse.Namespace) -> int:
    settings = read_settings(args)
    batch: Batch[Fact] = Batch(args, settings)
    tally = Tally(Scale.of(settings.config))
    with open_output(args, settings, batch.inputs) as file:
        batch.run(_facts, tally.add)
        batch.say_skipped()
        if not batch.done:
            raise SystemExit(batch.status)
        report = {"files": batch.done, "failed": batch.failed, **tally.report()}
        report["skipped"] = batch.skipped_counts()
        is_json = args.format == "json"
        text = json.dumps(report, indent=2) if is_json else as_table(report, batch.skipped_note())
        file.write(f"{text}\n".encode())
    return batch.status


def _facts(source: Source) -> Iterator[Fact]:
    scale = Scale.of(source.settings.config)
    for chunk in source.chunks():
        reason = chunk.metadata.get("oversize_reason")
        yield Fact(scale.measure(chunk), chunk.start_line, chunk.end_line, reason)
