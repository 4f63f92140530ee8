"""Write one self-contained HTML page that shows where a document is cut."""

from __future__ import annotations

import argparse
import os
from dataclasses import replace

from seamcut.cli.compare import compared
from seamcut.cli.console import cause, counted, say
from seamcut.cli.files import one_file
from seamcut.cli.output import add_output, is_terminal, open_output
from seamcut.cli.settings import Settings, add_encoding, add_settings, given_settings, read_settings
from seamcut.cli.source import Source
from seamcut.config import ChunkerConfig
from seamcut.config.chunker import ENGINES
from seamcut.config.strategy_names import REGISTERED
from seamcut.document import Document
from seamcut.errors import LimitError
from seamcut.preview.page import build_page
from seamcut.preview.reading import Reading
from seamcut.preview.side import Side
from seamcut.text import with_lf


def add_arguments(parser: argparse.ArgumentParser) -> None:
    file = parser.add_argument("file", metavar="FILE", help="a document, or - for standard input")
    file.required = False  # In "--compare guide.md", argparse takes the file for WITH.
    add_output(parser)
    parser.add_argument(
        "--compare",
        action="append",
        nargs="?",
        const="v2",
        metavar="WITH",
        help="show a second cut beside the first: v2 (the default) or native, a config file, "
        "or a changed setting, such as max_chunk_size=500; repeat it to change several",
    )
    add_encoding(parser)
    add_settings(parser)


def run(args: argparse.Namespace) -> int:
    changes = [value for value in args.compare or () if value]
    if args.file is None:
        paths = [value for value in changes if value not in ENGINES and os.path.isfile(value)]
        if not paths:
            raise ValueError("name the FILE to show (see seamcut preview --help)")
        args.file = paths[-1]
        changes[changes.index(args.file)] = "v2"
    if is_terminal(args.output):
        raise ValueError("name the page to write, as in --output page.html")
    first = read_settings(args)
    cuts = {_label(first.config): first}
    if changes:
        # A preset gives its defaults to the native engine alone.
        flags = (
            argparse.Namespace(**vars(args) | {"engine": "native"}) if "native" in changes else args
        )
        second = replace(first, config=compared(changes, given_settings(flags)))
        label = ", ".join(_label(second.config) if value in ENGINES else value for value in changes)
        cuts[f"{label} (again)" if label in cuts else label] = second
    item = one_file(args.file, "preview shows one file; for many, see seamcut stats")
    source = Source(item, first)
    try:
        with source.noting_warnings():
            document = source.document()
            document = replace(document, text=with_lf(document.text))
            sides = [_side(*cut, document, len(cuts) > 1) for cut in cuts.items()]
    except (OSError, ValueError) as error:
        say(cause(error, source.label))
        return 1
    with open_output(args, first, [item]) as file:
        file.write(build_page(os.path.basename(source.label), document.text, sides).encode())
    for note in source.notes:
        say(note)
    if is_terminal(None):
        counts = " beside ".join(counted(len(side.chunks), "chunk") for side in sides)
        say(f"wrote {args.output}, with {counts}")
    return 0


def _side(label: str, settings: Settings, document: Document, comparing: bool) -> Side:
    config, chunker = settings.config, settings.chunker
    if config.engine == "native":
        if config.strategy_override in REGISTERED:
            return Side(label, config, chunker.chunk(document))
        reading = Reading(document, chunker)
        return Side(label, config, reading.chunks, reading)
    try:
        return Side(label, config, chunker.chunk(document.text))
    except ValueError as error:
        if not comparing or isinstance(error, LimitError):
            raise
        # v2 fails on some ordinary documents, and that is part of the comparison.
        say(f"the v2 engine fails on this document: {error}")
        return Side(label, config, [], error=str(error))


def _label(config: ChunkerConfig) -> str:
    engine = "v2 engine" if config.engine == "v2" else "Native engine"
    return ", ".join(
        filter(None, [engine, config.strategy_override, "hard limit" * config.hard_limit])
    )
