"""Take the paths, folders and globs of a command line."""

from __future__ import annotations

import argparse
import os

from seamcut.read.finding import STDIN, Input, find_files

__all__ = ["STDIN", "Input", "add_paths", "find_files", "one_file"]


def add_paths(parser: argparse.ArgumentParser) -> None:
    """Add the arguments that `find_files` takes."""
    add = parser.add_argument
    add("paths", nargs="+", metavar="PATH", help="a file, folder or glob, or - for standard input")
    for flag, text in (
        (
            "--include",
            "take these files from folders (default: text, PDF, office files, books, mail)",
        ),
        ("--exclude", "leave out these files and folders"),
    ):
        add(flag, action="append", default=[], metavar="GLOB", help=f"{text}; may be repeated")
    text = "take from folders data files, web pages, notebooks and pictures too"
    add("--all-formats", action="store_true", help=text)


def one_file(path: str, rule: str) -> Input:
    """Return the input of a command that takes one file. For more, `rule` is the error."""
    inputs, _ = find_files([path])
    if os.path.isdir(path) or len(inputs) > 1:
        raise ValueError(f"{path}: {rule}")
    return inputs[0]
