"""Hold the scanner to markdown-it-py, but for the departures named here."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import zip_longest
from typing import NamedTuple

from markdown_it import MarkdownIt

from seamcut.scan import scan
from tests.property.cases import Case, with_lf

_PARSER = MarkdownIt("commonmark", {"maxNesting": 250}).enable("table").disable("inline")
_KINDS = {"heading_open": "heading", "fence": "fence", "table_open": "table", "html_block": "html"}


class Found(NamedTuple):
    first: int  # Lines count from 0, and both ends are included.
    last: int
    kind: str
    level: int  # Of a heading that opens a section.


def _found(lines: list[str], first: int, last: int, kind: str, level: int) -> Found:
    while last > first and not lines[last].strip(" \t>"):
        last -= 1
    return Found(first, last, kind, level)


def by_referee(text: str) -> list[Found]:
    lines, found = text.split("\n"), []
    for token in _PARSER.parse(text):
        if token.type in _KINDS and token.map:
            level = int(token.tag[1]) if token.type == "heading_open" and not token.level else 0
            found.append(_found(lines, token.map[0], token.map[1] - 1, _KINDS[token.type], level))
    return found


def by_scanner(text: str) -> list[Found]:
    outline, lines = scan(text), text.split("\n")
    levels = {text.count("\n", 0, section.end): section.level for section in outline.sections}
    return [
        _found(
            lines,
            text.count("\n", 0, block.start),
            text.count("\n", 0, block.end),
            block.kind,
            levels.get(text.count("\n", 0, block.end), 0),
        )
        for block in outline.blocks
        if block.kind in _KINDS.values()
    ]


_PREFIX = r"^(?:[ \t>]|[-*+][ \t]|\d+[.)][ \t])*"
_DELIMITER_ROW = r"\n[ \t>]*[-:|][-:| \t]+$"
Departure = Callable[[str, str], object]  # Given the text up to the disagreement, and all of it.


def _has(pattern: str) -> Departure:
    compiled = re.compile(pattern, re.M)
    return lambda before, _: compiled.search(before)


def _has_unclosed_html(before: str, text: str) -> bool:
    pairs = (("<!--", "-->"), ("<pre", "</pre>"), (r"<\?", "?>"), ("<![A-Za-z]", ">"))
    return any(
        closer not in text[opener.start() :]
        for pattern, closer in pairs
        for opener in re.finditer(_PREFIX + pattern, before, re.M)
    )


def _has_lazy_header(before: str, _: str) -> bool:
    """A header less deep in quotes or lists than the paragraph above it, or its delimiter row."""
    for row in re.finditer(_DELIMITER_ROW, before, re.M):
        lines = before[: row.end()].rpartition("\n\n")[2].split("\n")
        depths = [len(re.findall(_PREFIX, line)[0]) for line in lines]
        if len(lines) > 2 and "|" in lines[-2] and depths[-2] < max(depths):
            return True
    return False


DEPARTURES: dict[str, Departure] = {
    "front matter": _has(r"\A(?:---|\+\+\+)[ \t]*\n"),
    "formulas": _has(_PREFIX + r"(?:\$\$|\\\[|\\begin\{)"),
    "HTML tables": _has(r"<table"),
    "admonitions and definitions": _has(_PREFIX + r"""(?:!!! |\?\?\?|===[+!]* +"|:   )"""),
    "containers and shortcodes": _has(_PREFIX + r"(?::::|///|\{%|\{\{[<%])"),
    "wiki headings": _has(r"^ ?=+ .* =+ ?$"),
    "a fence needs no blank line above it in <details>": _has(
        r"</?details.*(?:\n.+)*\n.*(?:```|~~~)"
    ),
    "a caption written as HTML is a caption": lambda _, text: scan(text).captions,
    "nesting past max_nesting_depth is text": _has(r"^(?:[ \t]*(?:>|[-*+] |\d+[.)] )){100}"),
    "MDX components": _has(_PREFIX + r"</?[A-Z]"),
    "a byte order mark": _has(r"\A\ufeff"),
    "page breaks, and other whitespace that CommonMark does not know": _has(r"[^\S \t\n]|\0"),
    "source code is not Markdown": lambda _, text: scan(text).origin.language,
    "an opener with no closer is prose": _has_unclosed_html,
    "markdown-it-py lets a marker indented by four go on with a quote; CommonMark does not": _has(
        r">.*\n[ \t>]*(?:    |\t)>"
    ),
    "a table's header on a lazy line": _has_lazy_header,
    "a table's header on a marker's line": _has(
        rf"{_PREFIX}(?:[-*+]|\d+[.)])[ \t][^\n]*\|[^\n]*{_DELIMITER_ROW}"
        r"|^ *>.*\|.*\n *[-:|][-:| \t]+$"
    ),
}


def scanner_agrees(case: Case) -> None:
    text = with_lf(case.text)
    for ours, theirs in zip_longest(by_scanner(text), by_referee(text)):
        if ours != theirs:
            first = min(found.first for found in (ours, theirs) if found)
            last = max(found.last for found in (ours, theirs) if found and found.first == first)
            before = "\n".join(text.split("\n")[: last + 3])
            is_named = any(applies(before, text) for applies in DEPARTURES.values())
            assert is_named, f"the scanner has {ours}, markdown-it-py {theirs}"
            return
