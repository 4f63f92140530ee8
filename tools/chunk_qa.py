"""Run the tool `chunk_qa`: the question and answer pairs of an FAQ."""

from __future__ import annotations

from collections.abc import Generator
from functools import partial
from typing import Any

from dify_plugin import Tool
from dify_plugin.entities.tool import ToolInvokeMessage

from seamcut import chunk_qa
from seamcut.document import Document
from tools.support import messages
from tools.support.form import Form
from tools.support.inputs import string
from tools.support.opening import opened

FORM = Form(__file__)


def _variables(values: dict[str, Any], document: Document) -> dict[str, Any]:
    pairs = chunk_qa(
        document,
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
        with messages.short_errors():
            values = FORM.read(tool_parameters)
            with opened(self.session, values) as given:
                yield from given.bounded_variables(partial(_variables, values))
                yield from given.notes()
