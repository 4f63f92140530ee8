"""Run the tool `chunk_semantic`: cuts where the workspace's embedding model sees a new topic."""

from __future__ import annotations

from collections.abc import Generator
from dataclasses import replace
from functools import partial
from typing import Any

from dify_plugin import Tool
from dify_plugin.entities.tool import ToolInvokeMessage

from seamcut.config import ChunkerConfig, config_from_settings
from seamcut.cut.semantic import Embed
from seamcut.document import Document
from seamcut.shapes.strings import cut_strings
from tools.support import messages
from tools.support.embedding import ModelEmbedder
from tools.support.form import Form
from tools.support.inputs import FIRST_TRIAL
from tools.support.opening import opened
from tools.support.retries import Deadline
from tools.support.work import off_loop_waiting, on_loop

FORM = Form(__file__)


def _variables(config: ChunkerConfig, embed: Embed | None, document: Document) -> dict[str, Any]:
    strings = cut_strings(document, config, embed=embed)
    return {"result": [string.text for string in strings if string.text]}


class ChunkSemanticTool(Tool):
    def _invoke(self, tool_parameters: dict[str, Any]) -> Generator[ToolInvokeMessage]:
        with messages.short_errors():
            values = FORM.read(tool_parameters)
            settings = {
                "max_chunk_size": FORM.changed(values, "max_chunk_size"),
                "min_chunk_size": values["min_chunk_size"],
                "overlap_size": 0,
                "strategy_override": "semantic",
                "max_block_size": values["max_block_size"],
                "title_from_name": values["title_from_name"],
                "infer_headings": values["infer_headings"],
                "keep_link_targets": values["keep_link_targets"],
                "keep_table_dashes": True,
            }
            config = config_from_settings(settings, FORM.defaults["max_chunk_size"], for_users=True)
            deadline = Deadline()
            embed = on_loop(ModelEmbedder(self.session, values["model"], deadline))
            with opened(self.session, values, deadline) as given:
                if len(given.text) > FIRST_TRIAL:
                    # Cuts that cost nothing show whether the result can fit.
                    plain = replace(config, strategy_override=None)
                    given.bounded_variables(partial(_variables, plain, None))
                build = partial(_variables, config, embed)
                yield from off_loop_waiting(given.variables, build)
                yield from given.notes()
