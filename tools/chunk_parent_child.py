"""Run the tool `chunk_parent_child`: passages or sections, and the chunks that find them."""

from __future__ import annotations

from collections.abc import Generator
from functools import partial
from typing import Any

from dify_plugin import Tool
from dify_plugin.entities.tool import ToolInvokeMessage

from seamcut import chunk_parent_child
from seamcut.config import config_from_settings
from seamcut.document import Document
from tools.support import messages
from tools.support.form import Form
from tools.support.inputs import string
from tools.support.opening import opened
from tools.support.tokenizer import chosen_tokenizer, load_tokenizer

FORM = Form(__file__)


def _variables(values: dict[str, Any], document: Document) -> dict[str, Any]:
    mode = values["parent_mode"]
    parents = chunk_parent_child(
        document,
        parent_size=values["parent_size"],
        child_size=values["child_size"],
        parent_mode=mode,
        max_split_level=values["max_split_level"],
        title_from_name=values["title_from_name"],
        infer_headings=values["infer_headings"],
        delimiter=string(values, "delimiter"),
        chunk_per_row=values["chunk_per_row"],
        max_tokens=values["max_tokens"],
        tokenizer=chosen_tokenizer(values["tokenizer"]),
        limit_counts_markup=False,  # No string holds the markup.
    )
    chunks = [parent.to_dict() for parent in parents]
    known_to_dify = "paragraph" if mode == "passage" else mode
    return {"result": {"parent_mode": known_to_dify, "parent_child_chunks": chunks}}


class ChunkParentChildTool(Tool):
    def _invoke(self, tool_parameters: dict[str, Any]) -> Generator[ToolInvokeMessage]:
        with messages.short_errors():
            values = FORM.read(tool_parameters)
            # A new node saves the form's default. The manual gives sections to one that names none.
            if not tool_parameters.get("parent_mode"):
                values["parent_mode"] = "paragraph"
            tokenizer = chosen_tokenizer(values["tokenizer"])
            limit = {"max_tokens": values["max_tokens"], "tokenizer": tokenizer}
            load_tokenizer(config_from_settings(limit))
            with opened(self.session, values) as given:
                build = partial(_variables, values)
                yield from given.bounded_variables(build)
                yield from given.notes()
