"""The tool `chunk_qa`: the question and answer pairs of an FAQ."""

from __future__ import annotations

from collections.abc import Generator
from typing import Any

from dify_plugin import Tool
from dify_plugin.entities.tool import ToolInvokeMessage

from seamcut import chunk_qa
from tools.support import messages
from tools.support.document import Document, opened
from tools.support.form import Form
from tools.support.work import off_loop

FORM = Form(__file__)


def _result(document: Document) -> ToolInvokeMessage:
    document.refuse_if_hopeless()
    pairs = document.found(chunk_qa(document.text))
    chunks = [{"question": pair.question, "answer": pair.answer} for pair in pairs]
    return messages.variable("result", {"qa_chunks": chunks}, messages.SPLIT_IT)


class ChunkQATool(Tool):
    def _invoke(self, tool_parameters: dict[str, Any]) -> Generator[ToolInvokeMessage]:
        with messages.short_errors(), opened(FORM.read(tool_parameters)) as document:
            yield off_loop(_result, document)
            yield from document.notes()
