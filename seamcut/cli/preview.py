"""Write one self-contained HTML page that shows where a document is cut."""

from __future__ import annotations

import argparse
import os
from dataclasses import replace
from typing import Any

from seamcut.cli.console import cause, counted, say
from seamcut.cli.document import Document
from seamcut.cli.files import one_file
from seamcut.cli.output import add_output, is_terminal, open_output
from seamcut.cli.settings import (
    Settings,
    add_encoding,
    add_settings,
    build_config,
    given_settings,
    read_config_file,
    read_settings,
)
from seamcut.config import ChunkerConfig
from seamcut.config.chunker import ENGINES, NATIVE_ONLY
from seamcut.config.names import V2_STRATEGIES
from seamcut.config.settings import load_yaml
from seamcut.errors import LimitError
from seamcut.preview.page import Side, build_page


def add_arguments(parser: argparse.ArgumentParser) -> None:
    file = parser.add_argument("file", metavar="FILE", help="a document, or - for standard input")
    file.required = False  # In "--compare guide.md", argparse takes the file for WITH.
    add_output(parser)
    parser.add_argument(
        "--compare",
        nargs="?",
        const="v2",
        metavar="WITH",
        help="show a second cut beside the first: v2 (the default) or native, a config file, "
        "or one changed setting, such as max_chunk_size=500",
    )
    add_encoding(parser)
    add_settings(parser)


def run(args: argparse.Namespace) -> int:
    if args.file is None:
        if args.compare in (None, *ENGINES) or not os.path.isfile(args.compare):
            raise ValueError("name the FILE to show (see seamcut preview --help)")
        args.file, args.compare = args.compare, "v2"
    if is_terminal(args.output):
        raise ValueError("name the page to write, as in --output page.html")
    first = read_settings(args)
    cuts = {_label(first.config): first}
    if args.compare:
        second = replace(first, config=_compared(args.compare, given_settings(args)))
        label = _label(second.config) if args.compare in ENGINES else args.compare
        cuts[f"{label} (again)" if label in cuts else label] = second
    source = one_file(args.file, "preview shows one file; for many, see seamcut stats")
    document = Document(source, first)
    try:
        with document.noting_warnings():
            text = document.text()
            sides = [_side(*cut, text, document.name, len(cuts) > 1) for cut in cuts.items()]
    except (OSError, ValueError) as error:
        say(cause(error, document.label))
        return 1
    with open_output(args, first, [source]) as file:
        file.write(build_page(os.path.basename(document.label), text, sides).encode())
    for note in document.notes:
        say(note)
    if is_terminal(None):
        counts = " beside ".join(counted(len(side.chunks), "chunk") for side in sides)
        say(f"wrote {args.output}, with {counts}")
    return 0


def _side(label: str, settings: Settings, text: str, name: str, comparing: bool) -> Side:
    try:
        title = settings.title if settings.config.engine == "native" else None
        return Side(label, settings.config, settings.chunker.chunk(text, name=name, title=title))
    except ValueError as error:
        if settings.config.engine != "v2" or not comparing or isinstance(error, LimitError):
            raise
        # v2 fails on some ordinary documents, and that is part of the comparison.
        say(f"the v2 engine fails on this document: {error}")
        return Side(f"{label}: fails on this document", settings.config, [])


def _label(config: ChunkerConfig) -> str:
    engine = "v2 engine" if config.engine == "v2" else "Native engine"
    return ", ".join(
        filter(None, [engine, config.strategy_override, "hard limit" * config.hard_limit])
    )


def _compared(what: str, given: dict[str, Any]) -> ChunkerConfig:
    """The other engine and a changed setting start from `given`. A file stands alone."""
    if what == "v2":
        given = {
            key: value for key, value in given.items() if key not in (*NATIVE_ONLY, "delimiter")
        }
        if given.get("strategy_override") not in V2_STRATEGIES:
            given["strategy_override"] = None
    if what in ENGINES:
        return build_config({**given, "engine": what})
    key, equals, value = what.partition("=")
    if not equals or os.path.exists(what):
        return build_config(read_config_file(what), what)
    try:
        changed = {key.replace("-", "_"): load_yaml(value)}
    except ValueError as error:
        raise ValueError(f"--compare {what}: the value is not valid YAML: {error}") from error
    return build_config(given | changed)
