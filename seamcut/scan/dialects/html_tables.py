"""Find HTML tables, which PDF converters often write on one line and with merged cells."""

from __future__ import annotations

import re

from seamcut.scan.blocks import HTML, table_kind
from seamcut.scan.dialect import Dialect, enclosed
from seamcut.scan.facts import HORIZON
from seamcut.scan.outline import Block, Outline
from seamcut.scan.pairing import Closers
from seamcut.scan.syntax import BLANK_LINE
from seamcut.tables.html import HtmlRows
from seamcut.text import lazy_pattern

_MAX_NESTING = 8

_OPENER = r"(?i:(?:<(?:html|body|div|figure|center)\b[^<>]{0,200}>\s*){0,4}<table(?![^\s>]))"
_TABLE_TAG = lazy_pattern(r"<(/?)table[\s>]|\n(?:```|~~~|#{1,6} )", re.I)

HTML_TABLE = table_kind("html_table", HtmlRows())


def html_blocks(outline: Outline) -> list[Block]:
    """Return the blocks of HTML, tables included. They are sought once for all the dialects."""
    if (found := outline.memo.get(html_blocks)) is None:
        blocks = outline.blocks if "<" in outline.text else ()
        found = outline.memo[html_blocks] = [b for b in blocks if b.kind in (HTML, HTML_TABLE)]
    return found


def _table_end(closers: Closers, opener: re.Match[str]) -> int | None:
    """Return the end of the closing tag, if it comes before a heading or a fence. With no blank
    line in it, a table may be of any length."""
    text, after = closers.text, opener.end()
    blank = closers.find(BLANK_LINE, after, len(text))
    limit = max(after + HORIZON, blank.start() if blank else len(text))
    depth = 1
    while 0 < depth <= _MAX_NESTING:
        tag = closers.find(_TABLE_TAG, after, limit - after)
        if not tag or tag[1] is None:
            return None
        depth += -1 if tag[1] else 1
        after = tag.end() - 1
    return None if depth else after


DIALECT = Dialect(
    example="<table><tr><td>Boat</td></tr>\n\n<tr><td>Tern</td></tr></table>",
    openers=(enclosed(HTML_TABLE, "<", _OPENER, _table_end),),
)
