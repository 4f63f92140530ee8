"""Find the question and answer pairs in FAQs. Other text is kept under its heading path."""

from __future__ import annotations

import argparse
from collections.abc import Iterator

from seamcut.cli.batch import add_inputs
from seamcut.cli.console import safe, safe_line
from seamcut.cli.document import Document
from seamcut.cli.output import add_output, write_records
from seamcut.qa import chunk_qa
from seamcut.render import json_line


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_inputs(parser)
    add_output(parser)
    parser.add_argument("--format", choices=["jsonl", "json", "text"])


def run(args: argparse.Namespace) -> int:
    return write_records(args, _records, "pair")


def _records(form: str, document: Document) -> Iterator[bytes]:
    for pair in chunk_qa(document.text()):
        if form == "text":
            title = safe_line(f"── {document.label}:{pair.line} · {pair.question}")
            yield f"{title}\n{safe(pair.answer)}\n\n".encode()
        else:
            yield json_line({**pair.to_dict(), "source": document.name})
