"""Find the question and answer pairs in FAQs. Other text is kept under its heading path."""

from __future__ import annotations

import argparse
from collections.abc import Callable, Iterator
from functools import partial

from seamcut.cli.batch import add_inputs
from seamcut.cli.console import safe, safe_line
from seamcut.cli.output import add_output, write_records
from seamcut.cli.settings import add_flag, add_preset, add_title
from seamcut.cli.source import Source
from seamcut.shapes.qa.pairs import MAX_ANSWER, QAPair, chunk_qa
from seamcut.shapes.render import json_line


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_inputs(parser)
    add_output(parser)
    parser.add_argument("--format", choices=["jsonl", "json", "text"])
    parser.add_argument(
        "--max-block-size",
        type=int,
        default=MAX_ANSWER,
        metavar="N",
        help=f"cut an answer beyond this (default: {MAX_ANSWER}; 0: never)",
    )
    parser.add_argument(
        "--include-context", action="store_true", help="put its headings before each answer"
    )
    for role in ("question", "answer"):
        parser.add_argument(
            f"--{role}-column",
            metavar="NAME",
            help=f"the column of {role}s in a table or CSV file (default: by its name)",
        )
    add_title(parser)
    add_flag(parser, "infer_headings", default=True)
    add_flag(parser, "ocr")
    add_preset(parser)


def run(args: argparse.Namespace) -> int:
    find = partial(
        chunk_qa,
        title=args.title,
        title_from_name=not args.no_title,
        infer_headings=args.infer_headings,
        include_context=args.include_context or bool(args.preset),
        max_block_size=args.max_block_size or None,
        question_column=args.question_column,
        answer_column=args.answer_column,
    )
    find("")  # A bad setting is one error.
    return write_records(args, partial(_records, find), "pair")


def _records(find: Callable[..., list[QAPair]], form: str, source: Source) -> Iterator[bytes]:
    for pair in find(source.document()):
        if form == "text":
            title = safe_line(f"── {source.label}:{pair.line} · {pair.question}")
            yield f"{title}\n{safe(pair.answer)}\n\n".encode()
        else:
            yield json_line({**pair.to_dict(), "source": source.name})
