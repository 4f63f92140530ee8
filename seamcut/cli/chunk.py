"""Cut documents into chunks. A pipe or a file gets JSON Lines, and a terminal gets plain text."""

from __future__ import annotations

import argparse
from collections.abc import Iterator

from seamcut.chunk import Chunk
from seamcut.cli.batch import add_inputs
from seamcut.cli.console import counted, safe, safe_line
from seamcut.cli.output import add_output, write_records
from seamcut.cli.settings import add_settings
from seamcut.cli.source import Source
from seamcut.preview.sizes import is_swollen
from seamcut.shapes import render

_RENDERERS = {
    "dify-style": render.render_dify_style,
    "embedded-overlap": render.render_with_embedded_overlap,
    "prev-overlap": render.render_with_prev_overlap,
    "inline-metadata": render.render_inline_metadata,
}


def _format(name: str) -> str:
    """Return a format's name, given that or its renderer's, such as `render_with_prev_overlap`."""
    return name.replace("_", "-").removeprefix("render-").removeprefix("with-")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_inputs(parser)
    add_output(parser)
    parser.add_argument(
        "--format",
        type=_format,
        choices=["jsonl", "json", "text", *_RENDERERS],
        metavar="NAME",
        help="jsonl, json (one array), text, or JSON Lines of one rendered text a chunk: "
        + ", ".join(_RENDERERS),
    )
    add_settings(parser)


def run(args: argparse.Namespace) -> int:
    return write_records(args, _records, "chunk")


def _records(form: str, source: Source) -> Iterator[bytes]:
    for index, chunk in enumerate(source.chunks()):
        if form in _RENDERERS:
            (text,) = _RENDERERS[form]([chunk])
            yield render.json_line({"chunk_index": index, "text": text, "source": source.name})
        elif form == "text":
            yield _readable(chunk, index, source.label).encode()
        else:
            yield render.chunk_line(chunk, source.name)


def _readable(chunk: Chunk, index: int, name: str) -> str:
    facts = [f"{name}:{chunk.start_line}-{chunk.end_line}", counted(chunk.size, "character")]
    if "token_count" in chunk.metadata:
        facts.append(counted(chunk.metadata["token_count"], "token"))
    if is_swollen(chunk):
        facts.append("with markup")
    elif chunk.is_oversize:
        facts.append(f"oversize: {chunk.metadata.get('oversize_reason', 'kept whole')}")
    lines = [f"── chunk {index} · {' · '.join(facts)}"]
    if path := chunk.metadata.get("section_path") or (chunk.heading and [chunk.heading]):
        lines.append(f"── {' › '.join(path)}")
    return "\n".join([*map(safe_line, lines), safe(chunk.content.replace("\f", "\n")), "\n"])
