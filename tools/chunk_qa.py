"""The tool `chunk_qa`: the question and answer pairs of an FAQ."""

from __future__ import annotations

from collections.abc import Generator
from functools import partial
from typing import Any

from dify_plugin import Tool
from dify_plugin.entities.tool import ToolInvokeMessage

from seamcut import chunk_qa
from tools.support import messages
from tools.support.form import Form
from tools.support.inputs import Input, opened, string

FORM = Form(__file__)


def _variables(document: Input, values: dict[str, Any], text: str) -> dict[str, Any]:
    pairs = chunk_qa(
        text,
        name=document.file_name,
        title=document.title,
        title_from_name=values["title_from_name"],
        infer_headings=values["infer_headings"],
        include_context=values["include_context"],
        max_block_size=values["max_block_size"] or None,
        question_column=string(values, "question_column"),
        answer_column=string(values, "answer_column"),
    )
    chunks = [{"question": pair.question, "answer": pair.answer} for pair in pairs]
    return {"result": {"qa_chunks": chunks}}


class ChunkQATool(Tool):
    def _invoke(self, tool_parameters: dict[str, Any]) -> Generator[ToolInvokeMessage]:
        with messages.short_errors(), opened(values := FORM.read(tool_parameters)) as document:
            yield from document.bounded_variables(partial(_variables, document, values))
            yield from document.notes()
