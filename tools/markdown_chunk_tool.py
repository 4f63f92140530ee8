"""Run the tool of dify-markdown-chunker 2.1.4, with the same parameters, result and errors."""

from __future__ import annotations

from collections.abc import Generator, Mapping
from typing import Any

from dify_plugin import Tool
from dify_plugin.entities.tool import ToolInvokeMessage

from seamcut import ChunkerConfig, MarkdownChunker, render_dify_style, render_with_embedded_overlap
from tools.support.form import Form
from tools.support.messages import short_errors, variable
from tools.support.work import off_loop, turn

FORM = Form(__file__)


def _strings(values: Mapping[str, Any]) -> list[str]:
    config = ChunkerConfig(
        engine="v2",
        max_chunk_size=values["max_chunk_size"],
        overlap_size=values["chunk_overlap"],
        strategy_override=None if values["strategy"] == "auto" else values["strategy"],
    )
    chunker = MarkdownChunker(config)
    if values["enable_hierarchy"]:
        tree = chunker.chunk_hierarchical(values["input_text"])
        chunks = tree.chunks if values["debug"] else tree.get_flat_chunks()
    else:
        chunks = chunker.chunk(values["input_text"])
    if values["include_metadata"]:
        return render_dify_style(chunks, debug=bool(values["debug"]))
    return render_with_embedded_overlap(chunks)


class MarkdownChunkTool(Tool):
    def _invoke(self, tool_parameters: dict[str, Any]) -> Generator[ToolInvokeMessage, None, None]:
        """Yield `result` or, for bad parameters, a text message, as saved workflows expect."""
        # Not FORM.read: v2 casts nothing, so a null is not a default and "false" is true.
        values = {**FORM.defaults, **tool_parameters}
        text = values["input_text"]
        try:
            if not text or not text.strip():
                yield self.create_text_message("Error: input_text is required and cannot be empty")
                return
            with short_errors(), turn(len(text)):
                strings = off_loop(_strings, values)
        except ValueError as error:
            yield self.create_text_message(f"Validation error: {error}")
        except (TypeError, AttributeError) as error:
            yield self.create_text_message(f"Error chunking document: {error}")
        else:
            yield off_loop(variable, "result", strings, text)
