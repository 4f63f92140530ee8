"""The blocks of a document according to markdown-it-py, which no chunker here cuts by."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

from markdown_it import MarkdownIt

from seamcut.errors import require


class Block(NamedTuple):
    kind: str
    first: int  # lines count from 0, and `last` is excluded
    last: int
    nested: bool


@cache
def blocks(text: str) -> list[Block]:
    front_matter = require("mdit_py_plugins.front_matter", "bench").front_matter_plugin
    parser = MarkdownIt("commonmark").enable("table").disable("inline").use(front_matter)
    return [
        Block(token.type.removesuffix("_open"), token.map[0], token.map[1], token.level > 0)
        for token in parser.parse(text)
        if token.map
    ]


def top_level(text: str, kind: str) -> list[Block]:
    return [block for block in blocks(text) if block.kind == kind and not block.nested]
