"""Run the `seamcut` command.

A subcommand is a row of `COMMANDS` and a module of this package, imported only when it is run,
with `add_arguments(parser)` and `run(args) -> int`. `stats.py` is a short example. Whatever
`run` raises becomes one line on standard error and the exit status 2.
"""

from __future__ import annotations

import argparse
import importlib
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NoReturn

from seamcut.cli.console import cause, say, warnings_to
from seamcut.version import __version__

# The module of "some-name" is some_name.py.
COMMANDS = {
    "chunk": "cut files, folders or standard input into chunks",
    "index": "keep chunks in a database, and count those that need a new embedding",
    "push": "keep a Dify knowledge base in step with files, and send only what changed",
    "parent-child": "cut into sections or passages, and each into small chunks to embed",
    "qa": "find the question and answer pairs in an FAQ",
    "stats": "show the sizes of the chunks, and those that are too large or too small",
    "search": "ask a question, and see the chunks that are found",
    "tune": "find the settings that retrieve best for your documents and questions",
    "preview": "write an HTML page that shows where a document is cut",
    "convert": "write the text of a PDF, an office file or a notebook, as it is cut",
}

_CANNOT_RUN, _INTERRUPTED, _PIPE_CLOSED = 2, 130, 141


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        say(f"{message} (see {self.prog} --help)")
        self.exit(_CANNOT_RUN)


def _overview() -> _Parser:
    parser = _Parser(
        prog="seamcut",
        description="Cut documents at their seams, for retrieval.",
        epilog="Start with: seamcut chunk README.md",
    )
    parser.add_argument("--version", action="version", version=f"seamcut {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    return parser


def _run(argv: Sequence[str]) -> int:
    if not argv or argv[0] not in COMMANDS:
        overview = _overview()
        overview.parse_args(argv)
        overview.print_help(sys.stderr)
        return _CANNOT_RUN
    name, *rest = argv
    command = importlib.import_module(f"{__name__}.{name.replace('-', '_')}")
    parser = _Parser(prog=f"seamcut {name}", description=command.__doc__, allow_abbrev=False)
    command.add_arguments(parser)
    # Only the first lets paths stand between flags, and only the second obeys "--".
    parse = parser.parse_args if "--" in rest else parser.parse_intermixed_args
    with warnings_to(lambda record: say(record.getMessage())):
        status: int = command.run(parse(rest))
    sys.stdout.flush()
    return status


@contextmanager
def _unwinding_on_sigterm() -> Iterator[None]:
    """Turn SIGTERM into an exit, so that workers stop and a half-written output is removed."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


def _settle_stdout() -> None:
    """Flush standard output or discard it, so that a closed pipe prints no traceback on exit."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command line and return its exit status."""
    try:
        with _unwinding_on_sigterm():
            return _run(sys.argv[1:] if argv is None else argv)
    except KeyboardInterrupt:
        say("interrupted")
        return _INTERRUPTED
    except BrokenPipeError:
        return _PIPE_CLOSED
    except Exception as error:
        say(cause(error))
        return _CANNOT_RUN
    finally:
        _settle_stdout()
