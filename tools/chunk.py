"""Run the tool `chunk`: general chunks as a variable, or their records as files."""

from __future__ import annotations

import json
import pickle
from collections.abc import Generator, Iterator
from contextlib import suppress
from functools import partial
from pathlib import PurePosixPath
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from dify_plugin import Tool
from dify_plugin.entities.tool import ToolInvokeMessage

from seamcut import ChunkerConfig, iter_chunks, render_json
from seamcut.config import config_from_settings
from seamcut.config.checks import invalid
from seamcut.config.settings import load_yaml
from seamcut.dify.text import harmless
from seamcut.document import Document
from seamcut.shapes.render import chunk_line
from seamcut.shapes.strings import cut_strings
from tools.support import messages
from tools.support.form import Form
from tools.support.inputs import Input, string
from tools.support.opening import opened
from tools.support.tokenizer import chosen_tokenizer, load_tokenizer
from tools.support.warnings import gathered
from tools.support.work import LARGE_DOCUMENT, off_loop

FORM = Form(__file__)


def _rules(typed: object) -> object:
    """Parse the custom rules, which come as JSON or YAML, since the form has no list field."""
    if not isinstance(typed, str):
        return typed
    with suppress(ValueError, RecursionError):
        typed = json.loads(typed)
    if isinstance(typed, str):
        try:
            typed = load_yaml(typed)
        except ValueError as error:
            rule = f"a JSON or YAML list ({error}); in double quotes, write a backslash twice"
            raise invalid("custom_rules", rule, typed) from error
    return [typed] if isinstance(typed, dict) else typed


def _config(values: dict[str, Any]) -> ChunkerConfig:
    most, overlap = FORM.changed(values, "max_chunk_size"), values["chunk_overlap"]
    if values["hard_limit"] and most is None:
        # The size in the form is then a promise, so it is the overlap that gives way.
        most = values["max_chunk_size"]
        overlap = overlap if overlap < most else most // 2
    settings = {
        "max_chunk_size": most,
        "min_chunk_size": values["min_chunk_size"],
        "overlap_size": overlap,
        "strategy_override": FORM.changed(values, "strategy"),
        "hard_limit": values["hard_limit"],
        "max_tokens": values["max_tokens"],
        "tokenizer": chosen_tokenizer(values["tokenizer"]),
        "custom_rules": _rules(values["custom_rules"]),
        "delimiter": string(values, "delimiter"),
        "chunk_per_row": values["chunk_per_row"],
        "max_block_size": values["max_block_size"],
        "title_from_name": values["title_from_name"],
        "infer_headings": values["infer_headings"],
        "keep_link_targets": values["keep_link_targets"],
        "keep_table_dashes": True,
        "limit_counts_markup": False,  # No string holds the markup.
    }
    try:
        return config_from_settings(settings, FORM.defaults["max_chunk_size"], for_users=True)
    except ValueError as error:
        raise ValueError(str(error).replace("overlap_size", "chunk_overlap")) from error


def _variables(config: ChunkerConfig, values: dict[str, Any], document: Document) -> dict[str, Any]:
    strings = cut_strings(
        document,
        config,
        include_context=values["include_context"],
    )
    variables: dict[str, Any] = {"result": [each.text for each in strings if each.text]}
    if values["include_records"]:
        variables["records"] = render_json(each.chunk for each in strings)
    return variables


def _write_lines(given: Input, config: ChunkerConfig, lines: IO[bytes]) -> list[int]:
    """Write the chunks as JSON Lines, and return the sizes of the files that they make.

    Each record holds `total_chunks`, so the chunks wait on disk until they have been counted.
    """
    total, sizes = 0, [0]
    with SpooledTemporaryFile(LARGE_DOCUMENT) as waiting, gathered(given.warnings):
        chunks = iter_chunks(given.document, config)
        for chunk in chunks:
            pickle.dump(chunk, waiting)
            total += 1
        if not total:
            raise given.blank()
        waiting.seek(0)
        for _ in range(total):
            chunk = pickle.load(waiting)
            chunk.metadata["total_chunks"] = total
            size = lines.write(chunk_line(chunk, given.name))
            if size > messages.MAX_FILE_BYTES:
                raise ValueError(
                    f"the chunk at line {chunk.start_line} alone passes Dify's 30 MiB for a file: "
                    "turn hard_limit on, with a smaller max_chunk_size if need be"
                )
            if sizes[-1] + size > messages.MAX_FILE_BYTES:
                sizes.append(0)
            sizes[-1] += size
    return sizes


def _files(given: Input, config: ChunkerConfig) -> Iterator[ToolInvokeMessage]:
    stem = PurePosixPath(harmless(given.name)).stem
    with SpooledTemporaryFile(LARGE_DOCUMENT) as lines:
        sizes = off_loop(_write_lines, given, config, lines)
        lines.seek(0)
        for number, size in enumerate(sizes, 1):
            suffix = f".{number:03}" if len(sizes) > 1 else ""
            name = f"{stem}.chunks{suffix}.jsonl"
            yield from messages.file(lines, size, name, "application/x-ndjson")


class ChunkTool(Tool):
    def _invoke(self, tool_parameters: dict[str, Any]) -> Generator[ToolInvokeMessage]:
        with messages.short_errors():
            values = FORM.read(tool_parameters)
            config = off_loop(_config, values)
            load_tokenizer(config)
            with opened(self.session, values) as given:
                if values["output"] == "file":
                    yield from _files(given, config)
                else:
                    build = partial(_variables, config, values)
                    yield from given.bounded_variables(build)
                yield from given.notes()
