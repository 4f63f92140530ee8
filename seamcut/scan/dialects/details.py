"""Group the blocks inside `<details>` and `<figure>`."""

from __future__ import annotations

import re

from seamcut.scan.blocks import HTML
from seamcut.scan.dialect import Dialect
from seamcut.scan.dialects.html_tables import html_blocks
from seamcut.scan.labelling import MAX_OPENER, REACH, add_label
from seamcut.scan.lines import Line, LineReader, Opener
from seamcut.scan.outline import Outline
from seamcut.scan.pairing import Groups
from seamcut.scan.roles import CLOSER, OPENER, Start
from seamcut.text import lazy_pattern

_TAG = lazy_pattern(r"<(/?)(details|figure)[\s>]", re.I)
_SUMMARY = lazy_pattern(r"<details[^<>]*>[\s>]*<summary[^<>]*>(.*?)</summary>", re.I | re.S)


def _read(reader: LineReader, line: Line) -> int:
    """Read a tag's block as holding Markdown, since authors put a fence right under the tag."""
    return reader.html(line.text, line.at, line.depth, line.start, line.end, holds_markdown=True)


def _pair_tags(outline: Outline, _: list[int]) -> None:
    if not (html := html_blocks(outline)):
        return
    groups, tags = Groups(), Groups()  # By whole blocks, and by the tags alone.
    for block in (block for block in html if block.kind is HTML):
        for tag in _TAG.finditer(outline.text, block.start, block.end):
            groups.mark(tag[2].lower(), not tag[1], block.start, block.end)
            tags.mark(tag[2].lower(), not tag[1], tag.start(), tag.start())
    outline.groups += groups.spans
    for start, end in tags.spans:
        if summary := _SUMMARY.match(outline.text, start, start + MAX_OPENER):
            add_label(outline, summary.end(), end, summary[1])


DIALECT = Dialect(
    example="<details>\n<summary>Why?</summary>\n\nThe queen is old.\n\n</details>",
    openers=(Opener("<", lazy_pattern("<(?:details|summary)"), _read),),
    reach=REACH,
    finish=_pair_tags,
    starts=(
        Start("<", r"<(?:details|summary|figure|div[^<>\n]*>$)", OPENER),
        Start("<", r"</(?:details|div|figure)>", CLOSER),
    ),
)
