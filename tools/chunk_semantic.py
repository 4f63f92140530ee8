"""The tool `chunk_semantic`: cuts where the workspace's embedding model sees a new topic."""

from __future__ import annotations

from collections.abc import Generator
from typing import Any

from dify_plugin import Tool
from dify_plugin.entities.tool import ToolInvokeMessage

from seamcut.config import config_from_settings
from seamcut.passages import cut_passages
from tools.support import messages
from tools.support.document import Document, opened
from tools.support.embedding import Embedder
from tools.support.form import Form
from tools.support.work import off_loop_waiting, on_loop

FORM = Form(__file__)


class ChunkSemanticTool(Tool):
    def _invoke(self, tool_parameters: dict[str, Any]) -> Generator[ToolInvokeMessage]:
        def result(document: Document) -> ToolInvokeMessage:
            document.refuse_if_hopeless()
            passages = cut_passages(document.text, config, embed=embed, name=document.name)
            texts = document.found([passage.text for passage in passages if passage.text])
            return messages.variable("result", texts, messages.SPLIT_IT)

        with messages.short_errors():
            values = FORM.read(tool_parameters)
            settings = {
                "max_chunk_size": FORM.changed(values, "max_chunk_size"),
                "min_chunk_size": values["min_chunk_size"],
                "overlap_size": 0,
                "strategy_override": "semantic",
            }
            config = config_from_settings(settings, FORM.defaults["max_chunk_size"])
            embed = on_loop(Embedder(self.session, values["model"]))
            with opened(values) as document:
                yield off_loop_waiting(result, document)
                yield from document.notes()
