"""The tool `chunk_parent_child`: sections, and the small chunks by which they are found."""

from __future__ import annotations

from collections.abc import Generator
from typing import Any

from dify_plugin import Tool
from dify_plugin.entities.tool import ToolInvokeMessage

from seamcut import chunk_parent_child
from tools.support import messages
from tools.support.document import Document, opened
from tools.support.form import Form
from tools.support.work import off_loop

FORM = Form(__file__)


def _result(document: Document, values: dict[str, Any]) -> ToolInvokeMessage:
    document.refuse_if_hopeless()
    parents = chunk_parent_child(
        document.text,
        parent_size=FORM.changed(values, "parent_size"),
        child_size=FORM.changed(values, "child_size"),
        parent_mode=values["parent_mode"],
        max_split_level=values["max_split_level"],
        name=document.name,
    )
    result = {
        "parent_mode": values["parent_mode"],
        "parent_child_chunks": [parent.to_dict() for parent in document.found(parents)],
    }
    return messages.variable("result", result, messages.SPLIT_IT)


class ChunkParentChildTool(Tool):
    def _invoke(self, tool_parameters: dict[str, Any]) -> Generator[ToolInvokeMessage]:
        with messages.short_errors():
            values = FORM.read(tool_parameters)
            with opened(values) as document:
                yield off_loop(_result, document, values)
                yield from document.notes()
