"""Make a heading of `<h2>Title</h2>` on a line of its own."""

from __future__ import annotations

import re

from seamcut.scan.blocks import HEADING, HTML
from seamcut.scan.dialect import Dialect
from seamcut.scan.dialects.html_tables import html_blocks
from seamcut.scan.outline import Block, Outline
from seamcut.scan.titles import plain_title
from seamcut.text import lazy_pattern

_TAG = lazy_pattern(
    r"^[ \t]*<h([1-6])(?:\s[^<>]{0,500})?>((?:(?!</?h[1-6]).){1,2000})</h\1>(?=[ \t]*$)"
    # A side box is passed over, since its headings head nothing outside it.
    r"|<(aside|dialog|noscript|template)[\s>].*?(?:</\3>|\Z)",
    re.M | re.S | re.I,
)


def _find(outline: Outline, _: list[int]) -> None:
    text, found = outline.text, []
    for block in html_blocks(outline):
        # A block that is indented or quoted is in a container, where no heading opens a section.
        if block.kind is HTML and text[block.start] == "<":
            tags = (tag for tag in _TAG.finditer(text, block.start, block.end) if tag[1])
            found += [(*tag.span(), int(tag[1]), tag[2]) for tag in tags if plain_title(tag[2])]
    if found:
        del outline.memo[html_blocks]  # The headings divide them.
        outline.add_headings([Block(start, end, HEADING) for start, end, _, _ in found])
        outline.headings = sorted(outline.headings + found)


DIALECT = Dialect(example="<h2>Moorings</h2>", nests=False, setting="infer_headings", survey=_find)
