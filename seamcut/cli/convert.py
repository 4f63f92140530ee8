"""Write the text that a file's offsets and line numbers refer to."""

from __future__ import annotations

import argparse

from seamcut.cli.console import cause, safe, say
from seamcut.cli.files import one_file
from seamcut.cli.output import add_output, is_terminal, open_output
from seamcut.cli.settings import add_encoding, add_flag, read_settings
from seamcut.cli.source import Source


def add_arguments(parser: argparse.ArgumentParser) -> None:
    text = "a PDF, DOCX, XLSX, PPTX, notebook or text file, or - for standard input"
    parser.add_argument("file", metavar="FILE", help=text)
    add_output(parser)
    add_encoding(parser)
    add_flag(parser, "ocr")
    parser.add_argument(
        "--config", metavar="FILE", help="settings; only ocr and max_input_size count"
    )


def run(args: argparse.Namespace) -> int:
    settings = read_settings(args)
    item = one_file(args.file, "convert takes one file")
    source = Source(item, settings)
    try:
        with source.noting_warnings():
            text = source.document().text
    except (OSError, ValueError) as error:
        say(cause(error, source.label))
        return 1
    with open_output(args, settings, [item]) as file:
        file.write((safe(text) if is_terminal(args.output) else text).encode(errors="replace"))
    for note in source.notes:
        say(note)
    return 0
