"""Cut documents into sections or passages, and those into chunks to embed: a record a parent."""

from __future__ import annotations

import argparse
from collections.abc import Callable, Iterator
from functools import partial

from seamcut.cli.batch import add_inputs
from seamcut.cli.console import safe, safe_line
from seamcut.cli.output import add_output, write_records
from seamcut.cli.settings import add_flag, add_preset, add_title
from seamcut.cli.source import Source
from seamcut.shapes.parent_child import (
    CHILD_SIZE,
    PARENT_MODES,
    PARENT_SIZE,
    PASSAGE_SIZE,
    ParentChunk,
    chunk_parent_child,
)
from seamcut.shapes.render import json_line


class _Unset(str):
    """Mark a flag's default, to tell it from the same word typed, which outranks a preset."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_inputs(parser)
    add_output(parser)
    parser.add_argument("--format", choices=["jsonl", "json", "text"])
    group = parser.add_argument_group("how to cut")
    sizes = (
        f"{PARENT_SIZE}, or {PASSAGE_SIZE} for a passage",
        f"{CHILD_SIZE}, or a quarter of a passage",
    )
    for flag, size in zip(("--parent-size", "--child-size"), sizes, strict=True):
        group.add_argument(flag, type=int, metavar="N", help=f"in characters (default: {size})")
    group.add_argument(
        "--parent-mode",
        choices=PARENT_MODES,
        default=_Unset("paragraph"),
        help="a parent is a section, the whole document, or a passage, which retrieves best "
        "(default: paragraph)",
    )
    group.add_argument(
        "--max-split-level",
        type=int,
        default=6,
        metavar="N",
        help="the deepest heading that starts a parent (default: 6)",
    )
    group.add_argument("--delimiter", metavar="TEXT", help="plain text that starts a parent")
    group.add_argument("--max-tokens", type=int, metavar="N", help="the model's limit for a child")
    group.add_argument("--tokenizer", metavar="NAME", help="as for seamcut chunk")
    add_title(group)
    add_flag(group, "infer_headings", default=True)
    add_flag(group, "chunk_per_row", default=False)
    add_flag(group, "ocr")
    add_preset(group)


def run(args: argparse.Namespace) -> int:
    preset_decides = args.preset and isinstance(args.parent_mode, _Unset)
    cut = partial(
        chunk_parent_child,
        parent_size=args.parent_size,
        child_size=args.child_size,
        parent_mode="passage" if preset_decides else str(args.parent_mode),
        max_split_level=args.max_split_level,
        title=args.title,
        title_from_name=not args.no_title,
        infer_headings=args.infer_headings,
        chunk_per_row=args.chunk_per_row,
        delimiter=args.delimiter,
        max_tokens=args.max_tokens,
        tokenizer=args.tokenizer,
        limit_counts_markup=False,  # No record holds the markup.
    )
    cut("")  # A bad setting is one error, not one for each file.
    return write_records(args, partial(_records, cut), "parent")


def _records(cut: Callable[..., list[ParentChunk]], form: str, source: Source) -> Iterator[bytes]:
    for family in cut(source.document()):
        record, first, last = family.to_dict(), family.parent.start_line, family.parent.end_line
        if form != "text":
            where = {"start_line": first, "end_line": last, "source": source.name}
            yield json_line(record | where)
            continue
        title = safe_line(f"══ parent · {source.label}:{first}-{last}")
        children = "".join(f"── child\n{safe(child)}\n\n" for child in record["child_contents"])
        yield f"{title}\n{children}".encode()
