"""Find the question and answer pairs in FAQs. Other text is kept under its heading path."""

from __future__ import annotations

import argparse
from collections.abc import Iterator
from functools import partial

from seamcut.cli.batch import Batch, add_inputs
from seamcut.cli.console import safe, safe_line
from seamcut.cli.document import Document
from seamcut.cli.output import add_output, is_terminal, write_records
from seamcut.cli.settings import read_settings
from seamcut.qa import chunk_qa
from seamcut.render import json_line


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_inputs(parser)
    add_output(parser)
    parser.add_argument("--format", choices=["jsonl", "json", "text"])


def run(args: argparse.Namespace) -> int:
    form = args.format or ("text" if is_terminal(args.output) else "jsonl")
    batch: Batch[bytes] = Batch(args, read_settings(args), "pair")
    return write_records(batch, partial(_records, form), args.output, as_array=form == "json")


def _records(form: str, document: Document) -> Iterator[bytes]:
    for pair in chunk_qa(document.text()):
        if form == "text":
            title = safe_line(f"── {document.label}:{pair.line} · {pair.question}")
            yield f"{title}\n{safe(pair.answer)}\n\n".encode()
        else:
            yield json_line({**pair.to_dict(), "source": document.name})
