"""Groups of blocks inside `<details>` and `<figure>`."""

from __future__ import annotations

import re

from seamcut.scan.blocks import HTML
from seamcut.scan.dialect import Dialect
from seamcut.scan.lines import Line, LineReader, Opener
from seamcut.scan.outline import Outline
from seamcut.scan.pairing import Groups
from seamcut.scan.roles import CLOSER, OPENER, Start

_TAG = re.compile(r"<(/?)(details|figure)[\s>]", re.I)


def _read(reader: LineReader, line: Line) -> int:
    """Authors put a fence right under these tags, where CommonMark wants a blank line."""
    return reader.html(line.text, line.at, line.depth, line.start, line.end, holds_markdown=True)


def _pair_tags(outline: Outline, _: list[int]) -> None:
    groups = Groups()
    for block in outline.blocks:
        if block.kind is HTML:
            for tag in _TAG.finditer(outline.text, block.start, block.end):
                groups.mark(tag[2].lower(), not tag[1], block.start, block.end)
    outline.groups += groups.spans


DIALECT = Dialect(
    example="<details>\n<summary>Why?</summary>\n\nThe queen is old.\n\n</details>",
    openers=(Opener("<", re.compile("<(?:details|summary)"), _read),),
    finish=_pair_tags,
    starts=(
        Start("<", r"<(?:details|summary|figure|div[^<>\n]*>$)", OPENER),
        Start("<", r"</(?:details|div|figure)>", CLOSER),
    ),
)
