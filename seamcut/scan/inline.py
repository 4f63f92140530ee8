"""Markup within a paragraph: what is inline code, and what a cut should not split."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cache

from seamcut.scan.outline import Outline
from seamcut.scan.syntax import LIST_MARKER

MAX_INLINE = 3000
_LABEL = r"(?:[^\[\]]|\[[^\[\]]{0,200}\]){0,500}"
_TARGET = r"\((?:[^()\n]{1,2000}(?![^()\n])|\([^()\n]{0,200}\)){0,9}\)"
_UNSPLIT = (
    r"(?<!`)(`{1,4})(?!`)[^`]{1,1000}(?:`[^`]{1,300}){0,4}?\1(?!`)"
    r"|!?\[\[[^\[\]\n]{1,500}\]\]"
    rf"|!?\[{_LABEL}\](?:{_TARGET}|\[[^\[\]]{{0,200}}\])"
    r"|<(?:[A-Za-z/]|!--)[^<>]{0,1000}>"
    r"|https?://[!-~]{1,2000}(?:(?<=/)[\w/%.-]{1,200})?"
    r"|\$\$[^$]{1,2000}\$\$"
)
_INLINE_MATH = r"|\$(?!\s)[^$\n]{1,1000}(?<!\s)\$(?!\d)"
_STARTS_UNSPLIT = ("`", "[", "<", "://", "$")

# A comment, with `closer` if it has one. One that holds another opener has lost its own closer.
COMMENT = r"<!(?=--)(?:[^<-]+|<(?!!--)|-(?!->))*(?P<closer>-->)?"
# Whichever opens first wins, so a backtick in a comment or a tag opens no code.
_LITERAL = re.compile(
    r"\\[!-~]|<(?:!--(?:(?!<!--).){0,3000}?-->|[A-Za-z][^<>`]{0,300}=[\"'][^<>]{0,1000}>)"
    rf"|`(?P<ticks>`*)(?!`)(?P<code>.{{1,{MAX_INLINE}}}?(?<!`)`(?P=ticks)(?!`))?",
    re.S,
)
_PARAGRAPH_BREAK = re.compile(rf"\n[ \t>]*(?:\n|{LIST_MARKER}[ \t])")


@cache
def _unsplit(with_math: bool) -> re.Pattern[str]:
    return re.compile(_UNSPLIT + _INLINE_MATH * with_math)


def markup_edges(text: str, start: int, end: int, with_math: bool) -> list[int]:
    """The starts and ends, in turn, of the links, code spans, tags and formulas in a range."""
    stretch = text[start:end]
    if not any(mark in stretch for mark in _STARTS_UNSPLIT):
        return []
    return [edge for m in _unsplit(with_math).finditer(text, start, end) for edge in m.span()]


def literal_edges(text: str, start: int, end: int) -> list[int]:
    """The starts and ends, in turn, of the code spans and escapes in one paragraph or cell."""
    found = _LITERAL.finditer(text, start, end)
    return [edge for m in found if m["code"] or m[0][0] == "\\" for edge in m.span()]


@cache
def _last(pattern: re.Pattern[str]) -> re.Pattern[str]:
    return re.compile(f"(?s:.*)(?:{pattern.pattern})")


def outside_code(
    outline: Outline, matches: Iterable[re.Match[str]]
) -> Iterator[tuple[re.Match[str], int]]:
    """Of `matches`, which are in order, those that begin in no code and are not escaped. Each
    comes with the end of its paragraph, table cell or block."""
    text, blocks, end = outline.text, outline.blocks, 0
    edges: list[int] = []
    for match in matches:
        at = match.start()
        if at >= end:
            start, index = end, bisect_right(outline.block_starts, at)
            block = blocks[index - 1] if index else None
            if block and block.end > at:
                if block.kind.verbatim:
                    continue
                if block.start == at and not block.kind.rows.inline_break:
                    yield match, block.end
                    continue
                start, end, breaks = (
                    max(start, block.start),
                    block.end,
                    block.kind.rows.inline_break,
                )
            else:
                start, breaks = max(start, block.end if block else 0), _PARAGRAPH_BREAK
                end = blocks[index].start if index < len(blocks) else len(text)
            if breaks and (after := breaks.search(text, at, end)):
                end = after.start()
            if breaks and (before := _last(breaks).match(text, start, at)):
                start = before.end()
            may_be_quoted = text.find("`", start, end) >= 0 or text.find("\\", start, end) >= 0
            edges = literal_edges(text, start, end) if may_be_quoted else []
        if not bisect_right(edges, at) % 2:
            yield match, end
