"""The tool `chunk`: general chunks as a variable, or their records as files."""

from __future__ import annotations

import json
from collections.abc import Generator, Iterator
from contextlib import suppress
from functools import partial
from pathlib import PurePosixPath
from typing import Any

import gevent
from dify_plugin import Tool
from dify_plugin.entities.tool import ToolInvokeMessage

from seamcut import Chunk, ChunkerConfig, MarkdownChunker, render_json
from seamcut.config import config_from_settings
from seamcut.config.checks import invalid
from seamcut.config.settings import load_yaml
from seamcut.passages import cut_passages
from seamcut.render import chunk_line
from seamcut.size import named_tokenizer, token_limit
from tools.support import messages
from tools.support.document import Document, opened
from tools.support.form import Form
from tools.support.work import off_loop

FORM = Form(__file__)
TOKENIZER_SECONDS = 120
TOO_LARGE = "Set `output: file` to get the chunks as JSON Lines files, or split the document."


def _rules(typed: object) -> object:
    """The form has no list field, so the rules come as JSON or YAML."""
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
    tokenizer = named_tokenizer(values["tokenizer"]) if values["tokenizer"] else None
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
        "tokenizer": tokenizer if tokenizer and tokenizer.kind != "bytes" else None,
        "custom_rules": _rules(values["custom_rules"]),
    }
    try:
        return config_from_settings(settings, max_chunk_size=FORM.defaults["max_chunk_size"])
    except ValueError as error:
        raise ValueError(str(error).replace("overlap_size", "chunk_overlap")) from error


def _load_tokenizer(config: ChunkerConfig) -> None:
    """On the event loop, where a slow download holds no thread and can be stopped."""
    late = ValueError(f"the tokenizer did not load in {TOKENIZER_SECONDS} s; is there internet?")
    with gevent.Timeout(TOKENIZER_SECONDS, late):  # tiktoken would wait for ever.
        token_limit(config)


def _variables(
    document: Document, config: ChunkerConfig, values: dict[str, Any]
) -> list[ToolInvokeMessage]:
    """Both are measured before either is sent."""
    document.refuse_if_hopeless(TOO_LARGE)
    passages = cut_passages(
        document.text, config, include_context=values["include_context"], name=document.name
    )
    result = document.found([passage.text for passage in passages if passage.text])
    variables = [messages.variable("result", result, TOO_LARGE)]
    if values["include_records"]:
        records = render_json(passage.chunk for passage in passages)
        advice = "Turn include_records off, or set `output: file` to get the records as files."
        variables.append(messages.variable("records", records, advice))
    return variables


def _parts(chunks: list[Chunk], source: str) -> list[bytearray]:
    """JSON Lines, parted between lines. `chunks` is emptied on the way, to free its memory."""
    parts = [bytearray()]
    chunks.reverse()
    while chunks:
        chunk = chunks.pop()
        line = chunk_line(chunk, source)
        if len(line) > messages.MAX_FILE_BYTES:
            raise ValueError(
                f"the chunk at line {chunk.start_line} alone passes Dify's 30 MiB for a file: "
                "turn hard_limit on, with a smaller max_chunk_size if need be"
            )
        if len(parts[-1]) + len(line) > messages.MAX_FILE_BYTES:
            parts.append(bytearray())
        parts[-1] += line
    return parts


def _files(document: Document, config: ChunkerConfig) -> Iterator[ToolInvokeMessage]:
    cut = partial(MarkdownChunker(config).chunk, name=document.name)
    chunks = document.found(off_loop(cut, document.text))
    parts = off_loop(_parts, chunks, document.name)
    stem = PurePosixPath(document.name).stem
    for number, part in enumerate(parts, 1):
        suffix = f".{number:03}" if len(parts) > 1 else ""
        yield from messages.file(part, f"{stem}.chunks{suffix}.jsonl", "application/x-ndjson")


class ChunkTool(Tool):
    def _invoke(self, tool_parameters: dict[str, Any]) -> Generator[ToolInvokeMessage]:
        with messages.short_errors():
            values = FORM.read(tool_parameters)
            config = off_loop(_config, values)
            _load_tokenizer(config)
            with opened(values) as document:
                if values["output"] == "file":
                    yield from _files(document, config)
                else:
                    yield from off_loop(_variables, document, config, values)
                yield from document.notes()
