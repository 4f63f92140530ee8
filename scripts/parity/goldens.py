"""What each golden file holds. Given the reference this makes them; given seamcut, tests them."""

from __future__ import annotations

import dataclasses
import hashlib
import json
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

import yaml

from scripts.parity.generated import sample
from scripts.parity.mismatch import dumps, mismatch
from scripts.parity.observe import METHODS, Record, call, invoke
from scripts.parity.subjects import PROJECT, Subject
from seamcut.config.strategy_names import V2_STRATEGIES

BASELINE = PROJECT / "tests" / "baseline"
FIXTURES = sorted(path.stem for path in (BASELINE / "fixtures").glob("*.md"))
GENERATED_COUNT = 1000

Cases = Mapping[str, Mapping[str, Any]]

_SMALL = {"max_chunk_size": 400, "min_chunk_size": 80, "overlap_size": 30}
_UNMERGED = {"max_chunk_size": 400, "min_chunk_size": 1, "overlap_size": 0}
MATRIX: Cases = {
    "size_150": {"max_chunk_size": 150, "min_chunk_size": 40, "overlap_size": 20},
    "size_400": _SMALL,
    "size_1000": {"max_chunk_size": 1000},
    **{name: {**_SMALL, "strategy_override": name} for name in V2_STRATEGIES},
    "unmerged": _UNMERGED,
    "no_binding": {**_UNMERGED, "enable_code_context_binding": False},
    "narrow_context": {
        **_UNMERGED,
        "bind_output_blocks": False,
        "preserve_before_after_pairs": False,
        "related_block_max_gap": 1,
        "max_context_chars_before": 20,
        "max_context_chars_after": 1,
    },
    "wide_context": {
        **_UNMERGED,
        "related_block_max_gap": 30,
        "group_related_tables": True,
        "strip_obsidian_block_ids": True,
    },
    "thresholds": {
        **_UNMERGED,
        "structure_threshold": 1,
        "list_ratio_threshold": 0.05,
        "list_count_threshold": 2,
        "group_related_tables": True,
        "table_grouping_config": {"max_grouped_tables": 2, "require_same_section": False},
    },
    "adaptive": {**_SMALL, "use_adaptive_sizing": True, "adaptive_config": {"base_size": 500}},
}
HIERARCHIES: Cases = {
    "defaults": {},
    "structural": {**_UNMERGED, "strategy_override": "structural"},
    "no_root": {**_UNMERGED, "strategy_override": "list_aware", "include_document_summary": False},
}
TOOL_CASES: Cases = {
    "leaves": {"enable_hierarchy": True, "max_chunk_size": 600, "strategy": "structural"},
    "debug": {"enable_hierarchy": True, "debug": True, "chunk_overlap": 0},
}
_ODD_PARAMETERS: list[dict[str, Any]] = [
    *({"input_text": value} for value in (None, "", " \n\u3000", "### A\n### B\n### C", 7)),
    *({"max_chunk_size": value} for value in (None, "500", 0, -1.0, 100, 100.0, 250.5, 1)),
    *({"chunk_overlap": value} for value in (None, "20", -1, 0, 0.0, 5.0, 200.0, 4096)),
    *({"strategy": value} for value in (None, "", "semantic", "Auto")),
    *({"include_metadata": value} for value in (None, "false", 0)),
    *({"enable_hierarchy": value, "debug": value} for value in (None, "false")),
    {"enable_hierarchy": True, "leaf_only": True},
    {"enable_hierarchy": True, "debug": True, "include_metadata": False, "leaf_only": True},
    {"input_text": " ", "max_chunk_size": None},
    {"input_text": "- " + "long " * 9, "max_chunk_size": 20, "chunk_overlap": 0},
]
_ODD_SETTINGS: list[dict[str, Any]] = [
    *({key: 0} for key in ("max_chunk_size", "min_chunk_size", "structure_threshold")),
    *({key: 0} for key in ("list_count_threshold", "related_block_max_gap", "code_threshold")),
    *({key: -1} for key in ("overlap_size", "code_threshold", "latex_max_context_chars")),
    *({key: -1} for key in ("max_context_chars_before", "max_context_chars_after")),
    *({key: 1.5} for key in ("code_threshold", "list_ratio_threshold")),
    *({"strategy_override": name} for name in ("", "auto", "paragraph")),
    {"max_chunk_size": 200},
    {"max_chunk_size": 1, "overlap_size": 0},
    {"max_chunk_size": 1, "overlap_size": 0, "use_adaptive_sizing": True},
    {"min_chunk_size": -1, "overlap_size": -1, "strategy_override": "x"},
    {"max_chunk_size": 0, "adaptive_config": {"base_size": 0}},
    {"use_adaptive_sizing": True},
    {"use_adaptive_sizing": True, "adaptive_config": {"base_size": 100}},
    {"use_adaptive_sizing": True, "adaptive_config": {"base_size": 1}},
    *({"adaptive_config": {key: 0}} for key in ("min_scale", "max_scale", "code_weight")),
    *({"adaptive_config": {key: -0.1}} for key in ("list_weight", "sentence_length_weight")),
    {"adaptive_config": {"min_scale": 1.5}},
    {"table_grouping_config": {"max_distance_lines": -1}},
    {"table_grouping_config": {"max_grouped_tables": 0}},
    {"table_grouping_config": {"max_group_size": 99}},
]
_ODD_TEXT = "# Tides\n\n## Spring\n\nThe range is widest.\n\n## Neap\n\nThe range is narrowest.\n"


def fixture_text(name: str) -> str:
    """Read as bytes, so that CRLF and a BOM reach the chunker."""
    return (BASELINE / "fixtures" / f"{name}.md").read_bytes().decode()


def _cases(outcomes: Iterable[tuple[Any, list[Record]]]) -> list[Record]:
    return [{"case": case, **r} for case, records in outcomes for r in records or [{"chunks": 0}]]


def _matrix(method: str, cases: Cases, text: str, subject: Subject) -> list[Record]:
    return _cases((name, call(subject, method, text, case)) for name, case in cases.items())


def _tool(text: str, subject: Subject, **parameters: Any) -> list[Record]:
    return invoke(subject, {"input_text": text, **parameters})


_FOLDERS: dict[str, Callable[[str, Subject], list[Record]]] = {
    "golden_canonical": lambda text, subject: call(subject, "chunk", text, {}),
    "golden_dify_style": partial(_tool, include_metadata=True),
    "golden_no_metadata": partial(_tool, include_metadata=False),
    "golden_matrix": partial(_matrix, "chunk", MATRIX),
    "golden_hierarchy": partial(_matrix, "chunk_hierarchical", HIERARCHIES),
    "golden_analysis": partial(_matrix, "chunk_with_analysis", {"size_400": _SMALL}),
    "golden_tool": lambda text, subject: _cases(
        (name, _tool(text, subject, **case)) for name, case in TOOL_CASES.items()
    ),
}


def _generated(subject: Subject) -> list[Record]:
    """Digests, to stay small. compare_with_v2.py shows the difference for a seed."""
    records = []
    for seed in range(GENERATED_COUNT):
        text, settings, _ = sample(seed)
        output = dumps([call(subject, method, text, settings) for method in METHODS])
        records.append({"case": seed, "sha256": hashlib.sha256(output.encode()).hexdigest()[:16]})
    return records


def _config_keys(subject: Subject) -> list[Record]:
    config = subject.config({"adaptive_config": {}, "table_grouping_config": {}})
    defaults = {**dataclasses.asdict(config), "enable_overlap": config.enable_overlap}
    return [{"key": key, "default": value} for key, value in defaults.items()]


def _tool_parameters(subject: Subject) -> list[Record]:
    """Names, types and defaults. The labels and help are each project's own."""
    tool = yaml.safe_load((subject.root / "tools" / "markdown_chunk_tool.yaml").read_bytes())
    parameters = [
        {key: declared.get(key) for key in ("name", "type", "required", "form", "default")}
        | {"options": [option["value"] for option in declared.get("options", ())]}
        for declared in tool["parameters"]
    ]
    return [{"name": tool["identity"]["name"], "output_schema": tool["output_schema"]}, *parameters]


def _of_fixture(folder: str, name: str, subject: Subject) -> list[Record]:
    return _FOLDERS[folder](fixture_text(name), subject)


GOLDENS: dict[str, Callable[[Subject], list[Record]]] = {
    **{f"{f}/{name}.jsonl": partial(_of_fixture, f, name) for f in _FOLDERS for name in FIXTURES},
    "golden_snapshots/generated.jsonl": _generated,
    "golden_snapshots/config_keys.jsonl": _config_keys,
    "golden_snapshots/tool_parameters.jsonl": _tool_parameters,
    "golden_snapshots/odd_settings.jsonl": lambda subject: _cases(
        (case, call(subject, "chunk", _ODD_TEXT, case)) for case in _ODD_SETTINGS
    ),
    "golden_snapshots/blank_input.jsonl": lambda subject: _cases(
        ([method, text], call(subject, method, text, {"strip_obsidian_block_ids": True}))
        for method in METHODS
        for text in ("", " \r\n\u3000", " ^id")
    ),
    "golden_snapshots/odd_parameters.jsonl": lambda subject: _cases(
        (case, _tool(_ODD_TEXT, subject, **case)) for case in _ODD_PARAMETERS
    ),
}


def encode(records: Iterable[Record]) -> bytes:
    return "".join(f"{dumps(record)}\n" for record in records).encode()


def decode(stored: bytes) -> list[Record]:
    return [json.loads(line) for line in stored.splitlines()]


def difference(name: str, stored: bytes, records: list[Record]) -> str | None:
    """How `records` differ from a golden file's bytes, if they do."""
    if stored == encode(records):
        return None
    try:
        report = mismatch(name, decode(stored), records)
    except ValueError as error:
        return f"{name} is damaged: {error}"
    return report or f"{name}: the records agree, but its spacing, escapes or line ends changed"


def strays() -> list[str]:
    """Golden files that nothing makes any more."""
    found = (path.relative_to(BASELINE).as_posix() for path in BASELINE.glob("golden_*/*.jsonl"))
    return sorted(set(found) - set(GOLDENS))
