"""Load the examples, and change their tool's node as a user would."""

from __future__ import annotations

from typing import Any

import yaml

from scripts.dify_check.console import Json
from scripts.dify_check.reference import Reference
from scripts.plugin.package import ROOT

SEMANTIC = "chunk_semantic"
TOOLS = ("chunk", "chunk_parent_child", "chunk_qa", SEMANTIC, "markdown_chunk_tool")


def load(name: str) -> Json:
    return dict(yaml.safe_load((ROOT / "examples" / name).read_bytes()))


def tool_node(example: Json) -> Json:
    return example["workflow"]["graph"]["nodes"][-2]["data"]  # type: ignore[no-any-return]


def with_settings(example: Json, **settings: Any) -> Json:
    for name, value in settings.items():
        tool_node(example)["tool_configurations"][name] = {"type": "constant", "value": value}
    return example


def with_tool(example: Json, tool: str, reference: Reference, embedding: Json) -> Json:
    """Put a new node of the tool, with its form's defaults, in place of the example's own."""
    form = reference.form(tool)
    tool_node(example).update(tool_name=tool, tool_label=tool, tool_configurations=form)
    return with_settings(example, model=embedding) if tool == SEMANTIC else example
