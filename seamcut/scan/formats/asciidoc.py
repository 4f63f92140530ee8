"""Find AsciiDoc's titles, and the delimited blocks that hold code or a table."""

from __future__ import annotations

import re
from functools import lru_cache

from seamcut.scan.blocks import HEADING, listing_kind, table_kind
from seamcut.scan.facts import HORIZON
from seamcut.scan.formats.format import Format
from seamcut.scan.outline import Block, Outline
from seamcut.scan.pairing import Closers
from seamcut.tables.rows import Rows
from seamcut.text import lazy_pattern

_LISTING = listing_kind("listing")
_TABLE = table_kind("delimited_table", Rows())

_TITLE = r"(={1,6})[ \t]+(\S[^\n]*)"
# A block takes in the title and the attributes above its delimiter: ".Setup", "[source,sh]".
_LINE = lazy_pattern(
    rf"(?:^|(?<=\A\ufeff))(?:{_TITLE}|(?:(?:\.[^\s.][^\n]{{0,200}}|\[[^\n]{{0,200}}\])\n){{0,3}}"
    r"(?:(?P<delimiter>-{4,99}|\.{4,99}|\+{4,99}|/{4,99}|[|,]={3,99})"
    r"|(?P<fence>```)[^`\n]*))[ \t]*$",
    re.M,
)
_OPEN_TITLE = lazy_pattern(r"^={1,6} \w[^\n]*(?<![= ]) *$", re.M)  # MediaWiki closes its titles.
_MARKDOWN = lazy_pattern(r"^#{1,6} .*\n\n|^:::|^={1,6} [^\n]*[=\"] *$", re.M)


@lru_cache(maxsize=64)
def _closer(delimiter: str) -> re.Pattern[str]:
    return re.compile(rf"\n{re.escape(delimiter)}(?=[ \t]*$)", re.M)


def _read(outline: Outline, at: int) -> None:
    text, closers = outline.text, Closers(outline.text)
    while line := _LINE.search(text, at):
        start, at = line.span()
        if line[1]:
            outline.blocks.append(Block(start, start + len(text[start:at].rstrip()), HEADING))
            outline.headings.append((start, at, len(line[1]), line[2].rstrip("= \t") or line[2]))
        elif closer := closers.find(_closer(line["delimiter"] or line["fence"]), at, HORIZON):
            kind, head_end = (_TABLE, 0) if "=" in closer[0] else (_LISTING, at)
            outline.blocks.append(Block(start, closer.end(), kind, head_end))
            at = closer.end()
    outline.unclosed = closers.unclosed


def _shows(sample: str) -> bool:
    if not (sample.startswith("= ") or "\n== " in sample) or _MARKDOWN.search(sample):
        return False
    return bool(_OPEN_TITLE.match(sample)) or len(_OPEN_TITLE.findall(sample)) > 1


FORMAT = Format(_read, _shows, "infer_headings")
