"""Markup within a paragraph: what is inline code, and what a cut should not split."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import pairwise

from seamcut.scan.outline import Outline
from seamcut.text import Range, lazy_pattern

MAX_INLINE = 3000
_NEAR = 200
_LABEL = r"(?:[^\[\]]|\[[^\[\]]{0,200}\]){0,500}"
_TARGET = r"\((?:[^()\n]{1,2000}(?![^()\n])|\([^()\n]{0,200}\)){0,9}\)"
_CODE = r"(?<!`)(`{1,4})(?!`)[^`]{1,1000}(?:`[^`]{1,300}){0,4}?\1(?!`)"
_LINKS = rf"|!?\[\[[^\[\]\n]{{1,500}}\]\]|!?\[{_LABEL}\](?:{_TARGET}|\[[^\[\]]{{0,200}}\])"
_OTHERS = (
    r"|<(?:[A-Za-z/]|!--)[^<>]{0,1000}>"
    r"|https?://[!-~]{1,2000}(?:(?<=/)[\w/%.-]{1,200})?"
    r"|\$\$[^$]{1,2000}\$\$"
)
_INLINE_MATH = r"|\$(?!\s)[^$\n]{1,1000}(?<!\s)\$(?!\d)"

# A comment, with `closer` if it has one. One that holds another opener has lost its own closer.
COMMENT = r"<!(?=--)(?:[^<-]+|<(?!!--)|-(?!->))*(?P<closer>-->)?"
# Whichever opens first wins, so a backtick in a comment or a tag opens no code.
_LITERAL = lazy_pattern(
    r"\\[!-~]"
    rf"|<(?:(?P<tag>code|pre)\b[^<>]{{0,300}}>(?:(?!<(?P=tag)).){{0,{MAX_INLINE}}}?</(?P=tag)>"
    rf"|!--(?:(?!<!--).){{0,{MAX_INLINE}}}?-->|[A-Za-z][^<>`]{{0,300}}=[\"'][^<>]{{0,1000}}>)"
    rf"|`(?P<ticks>`*)(?!`)(?P<code>.{{1,{MAX_INLINE}}}?(?<!`)`(?P=ticks)(?!`))?",
    re.S,
)
_PADDING = lazy_pattern(r" (?<=  ) *")
_PARAGRAPH_BREAK = lazy_pattern(
    r"\n[ \t>]*(?:\n|(?:[-*+]|1[.)])[ \t]+(?=\S)|(?:[-*_] ?){3,80}(?=\n))"
)


@cache
def _unsplit(with_links: bool, with_math: bool) -> re.Pattern[str]:
    return re.compile(_CODE + _LINKS * with_links + _OTHERS + _INLINE_MATH * with_math)


def markup_edges(text: str, start: int, end: int, with_math: bool) -> list[int]:
    """Return the starts and ends, in turn, of the links, code spans, tags and formulas in a
    range."""
    stretch = text[start:end]
    # Each stray bracket costs a long search, so links are sought only where one may end.
    with_links = "](" in stretch or "][" in stretch or "]]" in stretch
    if not (with_links or any(mark in stretch for mark in ("`", "<", "://", "$"))):
        return []
    found = _unsplit(with_links, with_math).finditer(text, start, end)
    return [edge for match in found for edge in match.span()]


def _literal_edges(text: str, start: int, end: int) -> list[int]:
    """Return the starts and ends, in turn, of the code spans and escapes in one paragraph or
    cell."""
    stretch = text[start:end]
    if not ("`" in stretch or "\\" in stretch or "<code" in stretch or "<pre" in stretch):
        return []
    found = _LITERAL.finditer(text, start, end)
    return [e for m in found if m["code"] or m["tag"] or m[0][0] == "\\" for e in m.span()]


def without_padding(rows: str) -> str:
    """Return a table's rows, less the spaces that line its columns up. Code keeps its own."""
    lines = rows.split("\n") if "`" in rows else [rows]  # No backtick pairs up across rows.
    for index, line in enumerate(lines):
        edges = [0, *_literal_edges(line, 0, len(line)), len(line)]
        parts = [line[start:end] for start, end in pairwise(edges)]
        parts[::2] = [_PADDING.sub("", part) for part in parts[::2]]
        lines[index] = "".join(parts)
    return "\n".join(lines)


@cache
def _last(pattern: re.Pattern[str]) -> re.Pattern[str]:
    return re.compile(f"(?s:.*)(?:{pattern.pattern})")


def _paragraph_around(outline: Outline, at: int, floor: int) -> Range:
    """Return the paragraph, table cell or other block that holds `at`, from `floor` at the
    earliest."""
    text, blocks = outline.text, outline.blocks
    index = bisect_right(outline.block_starts, at)
    block = blocks[index - 1] if index else None
    if block and block.end > at:
        start, end, breaks = max(floor, block.start), block.end, block.kind.rows.inline_break
    else:
        start, breaks = max(floor, block.end if block else 0), _PARAGRAPH_BREAK
        end = blocks[index].start if index < len(blocks) else len(text)
    after = breaks and breaks.search(text, at, end)
    before = breaks and _last(breaks).match(text, start, at)
    return before.end() if before else start, after.start() if after else end


def outside_code(
    outline: Outline, matches: Iterable[re.Match[str]]
) -> Iterator[tuple[re.Match[str], int]]:
    """Yield those of `matches`, which are in order, that begin in no code and are not escaped. Each
    comes with the end of its paragraph, table cell or block.

    Not every break between paragraphs is known here, and a stray backtick before one would pair up
    wrongly. So what is code by its own line counts as code too, and so does what stands between
    near backticks in a paragraph that has a stray one.
    """
    text, end, line_stop, has_stray = outline.text, 0, 0, False
    edges: list[int] = []
    line_edges: list[int] = []
    for match in matches:
        at = match.start()
        if at >= end:
            block = outline.block_holding(at)
            if block and block.kind.verbatim:
                continue
            if block and block.start == at and not block.kind.rows.inline_break:
                yield match, block.end
                continue
            start, end = _paragraph_around(outline, at, end)
            edges = _literal_edges(text, start, end)
            has_stray = bool(edges) and any(
                not m[0].strip("`") for m in _LITERAL.finditer(text, start, end)
            )
        if (
            has_stray
            and "`" in text[max(at - _NEAR, start) : at]
            and "`" in text[at : min(at + _NEAR, end)]
        ):
            continue
        if edges and at >= line_stop:
            line_start = max(text.rfind("\n", start, at) + 1, start)
            line_stop = text.find("\n", at, end) + 1 or end
            line_edges = _literal_edges(text, line_start, line_stop)
        if not (edges and (bisect_right(edges, at) % 2 or bisect_right(line_edges, at) % 2)):
            yield match, end
