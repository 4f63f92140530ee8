"""Call a subject and write down all that it gives, as records that JSON can hold."""

from __future__ import annotations

import dataclasses
import re
from collections.abc import Callable, Iterable, Mapping
from typing import Any

from scripts.parity.subjects import Subject

Record = dict[str, Any]

_SET = re.compile(r"(?<=one of \{)[^}]*")
_FIGURES = (
    *("total_chars", "total_lines", "code_ratio", "list_ratio", "latex_ratio"),
    *("code_block_count", "header_count", "table_count", "latex_block_count"),
    *("list_count", "list_item_count", "max_header_depth", "max_list_depth"),
    *("has_preamble", "preamble_end_line", "has_checkbox_lists", "avg_sentence_length"),
)
_LINES = ("start_line", "end_line")
_FIELDS = {
    "headers": ("level", "text", "line", "pos"),
    "code_blocks": (*_LINES, "language", "content", "fence_char", "fence_length", "is_closed"),
    "tables": (*_LINES, "content", "column_count", "row_count"),
    "latex_blocks": (*_LINES, "content", "latex_type", "environment_name"),
    "list_blocks": (*_LINES, "list_type", "max_depth", "items"),
    "items": ("content", "marker", "depth", "line_number", "list_type", "is_checked"),
}


def _error(message: str) -> list[Record]:
    """The reference prints sets, whose order changes from one process to the next."""
    return [{"error": _SET.sub(lambda names: ", ".join(sorted(names[0].split(", "))), message)}]


def _chunks(chunks: Iterable[Any]) -> list[Record]:
    fields = ("content", "start_line", "end_line", "metadata")
    return [
        {"chunk_index": index, **{field: getattr(chunk, field) for field in fields}}
        for index, chunk in enumerate(chunks)
    ]


def _ids(chunks: Iterable[Any]) -> list[str]:
    return [chunk.metadata["chunk_id"] for chunk in chunks]


def _hierarchy(chunker: Any, text: str) -> list[Record]:
    tree = chunker.chunk_hierarchical(text)
    records = _chunks(tree.chunks)
    for record, chunk_id in zip(records, _ids(tree.chunks), strict=True):
        record["ancestors"] = _ids(tree.get_ancestors(chunk_id))
        record["children"] = _ids(tree.get_children(chunk_id))
        record["sibling_count"] = len(tree.get_siblings(chunk_id))
    summary = {
        "root_id": tree.root_id,
        "strategy_used": tree.strategy_used,
        "leaves": _ids(tree.get_flat_chunks()),
        "levels": [_ids(tree.get_by_level(level)) for level in range(4)],
        "tree": tree.to_tree_dict(),
    }
    return [*records, summary]


def _finding(owner: Any, name: str) -> Any:
    value = getattr(owner, name)
    if name in _FIELDS:
        return [{field: _finding(item, field) for field in _FIELDS[name]} for item in value]
    return getattr(value, "value", value)  # The reference's kinds are enums.


def _analysis(chunker: Any, text: str) -> list[Record]:
    chunks, strategy, analysis = chunker.chunk_with_analysis(text)
    names = [*_FIGURES, *(name for name in _FIELDS if name != "items")] if analysis else []
    return [*_chunks(chunks), {"strategy": strategy, **{n: _finding(analysis, n) for n in names}}]


def _metrics(chunker: Any, text: str) -> list[Record]:
    chunks, metrics = chunker.chunk_with_metrics(text)
    # Python 3.12 sums floats more exactly than 3.10 does, which moves the last digits.
    figures = {name: round(float(value), 6) for name, value in dataclasses.asdict(metrics).items()}
    return [{"sizes": [len(chunk.content) for chunk in chunks], **figures}]


METHODS: dict[str, Callable[[Any, str], list[Record]]] = {
    "chunk": lambda chunker, text: _chunks(chunker.chunk(text)),
    "chunk_hierarchical": _hierarchy,
    "chunk_with_analysis": _analysis,
    "chunk_with_metrics": _metrics,
}


def call(subject: Subject, method: str, text: str, settings: Mapping[str, Any]) -> list[Record]:
    """With a new chunker each time: a reused reference remembers earlier documents' headings."""
    try:
        return METHODS[method](subject.chunker(subject.config(settings)), text)
    except ValueError as error:
        return _error(str(error))


def texts(strings: Iterable[str]) -> list[Record]:
    return [{"chunk_index": index, "text": text} for index, text in enumerate(strings)]


def invoke(subject: Subject, parameters: Mapping[str, Any]) -> list[Record]:
    """What the Dify tool sends. It must be one message: `result`, or an error as text."""
    (sent,) = subject.tool._invoke(dict(parameters))
    if sent.type.value == "text":
        return _error(sent.message.text)
    if sent.message.variable_name != "result":
        return _error(f"a variable named {sent.message.variable_name}")
    return texts(sent.message.variable_value)
