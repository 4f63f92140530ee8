"""Hold the scanner to markdown-it-py, but for the departures named here.

A dialect that has a CommonMark twin is translated for markdown-it-py, and excuses nothing. Any
other departure excuses one stretch, and markdown-it-py starts afresh at the next. A stretch begins
at the first column after a blank line, outside all blocks, where no quote or list item is open.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from itertools import accumulate, zip_longest
from typing import NamedTuple

from markdown_it import MarkdownIt

from seamcut import ChunkerConfig
from tests.property.cases import Case, scan, with_lf

_PARSER = MarkdownIt("commonmark", {"maxNesting": 250}).enable("table").disable("inline")
_KINDS = {"heading_open": "heading", "fence": "fence", "table_open": "table", "html_block": "html"}


class Found(NamedTuple):
    first: int  # Lines count from 0, and both ends are included.
    last: int
    kind: str
    level: int  # Of a heading that opens a section.


def _found(lines: list[str], first: int, last: int, kind: str, level: int) -> Found:
    while last > first and not lines[last].replace(">", "").strip():
        last -= 1
    return Found(first, last, kind, level)


def _line_starts(lines: list[str]) -> list[int]:
    """With one more, past the end."""
    return [0, *accumulate(len(line) + 1 for line in lines)]


def by_referee(text: str) -> list[Found]:
    lines, found = text.split("\n"), []
    for token in _PARSER.parse(text):
        if token.type in _KINDS and token.map:
            level = int(token.tag[1]) if token.type == "heading_open" and not token.level else 0
            found.append(_found(lines, token.map[0], token.map[1] - 1, _KINDS[token.type], level))
    return found


def _all_blocks(text: str) -> list[Found]:
    """The scanner's blocks, of the kinds that markdown-it-py does not know too."""
    outline, lines = scan(text, ChunkerConfig(infer_headings=False)), text.split("\n")
    starts = _line_starts(lines)

    def line(at: int) -> int:
        return bisect_right(starts, at) - 1

    levels = {line(section.end): section.level for section in outline.sections}
    placed = ((line(block.start), line(block.end), block.kind.name) for block in outline.blocks)
    return [_found(lines, first, last, kind, levels.get(last, 0)) for first, last, kind in placed]


def by_scanner(text: str) -> list[Found]:
    return [block for block in _all_blocks(text) if block.kind in _KINDS.values()]


_PREFIX = r"^(?:[ \t>]|[-*+][ \t]|\d+[.)][ \t])*"
_DELIMITER_ROW = r"\n[ \t>]*[-:|][-:| \t]+$"
_ODD_SPACE = r"[^\S \t\n]"
_FRONT_MATTER = re.compile(
    r"\A(?:---\n\w+: (?s:.*?)\n(?:---+|\.\.\.)|\+\+\+\n\w+ = (?s:.*?)\n\+\+\+)[ \t]*$", re.M
)
_REST = r"[^|>\n]*$"  # A `|` may make the line a table's header, and a `>` may close a comment.
_TWINS = {
    # An admonition or tab indents its body by four, and so does this list item.
    re.compile(rf"""({_PREFIX})(?:!!!|\?\?\?\+?|===[+!]?(?= ")) ["\w]{_REST}""", re.M): "+   ___",
    # The line that opens or closes a container ends a paragraph, and so does a rule.
    re.compile(rf"({_PREFIX})(?::::|///){_REST}", re.M): "___",
}


def in_commonmark(text: str) -> str:
    """The text with the same blocks on the same lines, and fewer dialects."""
    text = _FRONT_MATTER.sub(lambda found: "\n" * found[0].count("\n"), text.removeprefix("\ufeff"))
    runs = text.split("\n\n")
    for index, run in enumerate(runs):
        table = re.search(rf"^.*\|.*{_DELIMITER_ROW}", run, re.M)  # Below it, they may be rows.
        head, rows = (run[: table.start()], run[table.start() :]) if table else (run, "")
        for pattern, twin in _TWINS.items():
            head = pattern.sub(rf"\1{twin}", head)
        runs[index] = head + rows
    return "\n\n".join(runs)


# Given the text, the start of a stretch, and an offset at the disagreement.
Departure = Callable[[str, int, int], object]


def _has(pattern: str) -> Departure:
    return re.compile(pattern, re.M).search


def _has_unclosed_html(text: str, start: int, end: int) -> bool:
    pairs = (("<!--", "-->"), ("<pre", "</pre>"), (r"<\?", "?>"), ("<![A-Za-z]", ">"))
    return any(
        closer not in text[opener.end() - 2 :]
        for pattern, closer in pairs
        for opener in re.compile(_PREFIX + pattern, re.M).finditer(text, start, end)
    )


def _has_indented_quote_marker(text: str, start: int, end: int) -> object:
    """It may end a fence, so the search runs on to the blank line that ends the quote."""
    stop = f"{text}\n\n".index("\n\n", end - 1)
    return re.search(r">.*(?:\n.+)*\n[ \t>]*(?:    |\t)>", text[start:stop])


def _has_lazy_header(text: str, start: int, end: int) -> bool:
    """A header less deep in quotes or lists than the paragraph above it, or its delimiter row."""
    for row in re.compile(_DELIMITER_ROW, re.M).finditer(text, start, end):
        lines = text[start : row.end()].rpartition("\n\n")[2].split("\n")
        depths = [len(re.findall(_PREFIX, line)[0]) for line in lines]
        if len(lines) > 2 and "|" in lines[-2] and depths[-2] < max(depths):
            return True
    return False


DEPARTURES: dict[str, Departure] = {
    "front matter": _has(r"\A(?:---|\+\+\+)[ \t]*\n"),
    "formulas": _has(_PREFIX + r"(?:\$\$|\\\[|\\begin\{)"),
    "HTML tables": _has(r"<table"),
    "admonitions and definitions": _has(_PREFIX + r"""(?:!!! |\?\?\?|===[+!]* +"|:(?:   | *\t))"""),
    "containers and shortcodes": _has(_PREFIX + r"(?::::|///|\{%|\{\{[<%])"),
    "a rule under an answer makes no heading": _has(r"^[ \t]*A ?\d*[:.)](?:.*\n)+[ \t>]*---"),
    "a link definition is known only on one line": _has(_PREFIX + r"\[.*\]:(?!.*[^\s\0-\x1f])"),
    "wiki headings": _has(r"^ ?=+ .* =+ ?$"),
    "a fence needs no blank line above it in <details>": _has(
        r"<(?:details|summary).*(?:\n.+)*\n.*(?:```|~~~)"
    ),
    "nesting past max_nesting_depth is text": _has(r"^(?:[ \t]*(?:>|[-*+] |\d+[.)] )){100}"),
    "MDX components": _has(_PREFIX + r"</?[A-Z]"),
    "a form feed before a heading": _has(r"^\f#"),
    "markdown-it-py takes any whitespace for a space, in a tag or a row; CommonMark does not": _has(
        rf"{_PREFIX}<.*{_ODD_SPACE}|{_ODD_SPACE}.*\||\|.*{_ODD_SPACE}|\|.*(?:\n.+)*\n{_ODD_SPACE}+$"
    ),
    "an opener with no closer is prose": _has_unclosed_html,
    "markdown-it-py lets a marker indented by four go on with a quote; CommonMark does not": (
        _has_indented_quote_marker
    ),
    "a table's header on a lazy line": _has_lazy_header,
    "a table's header on a marker's line": _has(
        rf"{_PREFIX}(?:[-*+]|\d+[.)])[ \t][^\n]*\|[^\n]*{_DELIMITER_ROW}"
        r"|^ *>.*\|.*\n *[-:|][-:| \t]+$"
    ),
}

# No stretch begins inside one of the scanner's own blocks, so those must end where they should.
_NO_STRUCTURE = r"(?:(?!\n(?:```+[^`\n]*\n|~~~|#{1,6} ))(?s:.))*"
_SHAPES = {
    "front_matter": r"\ufeff?(?:---|\+\+\+)(?:(?!\n---\n)(?s:.))*\n(?:---+|\+\+\+|\.\.\.)[ \t]*",
    "math": rf".*(?:\$\$|\\\[|\\begin\{{){_NO_STRUCTURE}(?:\$\$|\\\]|\\end\{{).*",
    "html_table": rf"(?i).*<table{_NO_STRUCTURE}</table.*",
}
_PROGRAM = re.compile(r"^\ufeff?(?:def|class|import|from|function|const|fn|func|#include) ", re.M)


def _stretch_starts(lines: list[str], blocks: list[Found]) -> list[int]:
    """The first line of each stretch, and the number of lines."""
    inside = {n for block in blocks for n in range(block.first + 1, block.last + 1)}
    starts = [
        n
        for n in range(1, len(lines))
        if lines[n][:1].strip(" \t") and not lines[n - 1].strip(" \t") and n not in inside
    ]
    return [0, *starts, len(lines)]


def _last_line_to_blame(differing: list[Found]) -> int:
    """A departure lies above the earlier block or in it, but the code in a fence is no syntax."""
    first = min(block.first for block in differing)
    return max(b.first if b.kind == "fence" else b.last + 1 for b in differing if b.first == first)


def departures(text: str) -> Iterator[tuple[str, range]]:
    """The name and the lines of each stretch that is excused. Any other difference fails."""
    if scan(text).facts.language:
        assert _PROGRAM.search(text), "the scanner takes this for source code"
        yield "source code is not Markdown", range(text.count("\n") + 1)
        return
    blocks, source = _all_blocks(text), text.split("\n")
    for block in blocks:
        body = "\n".join(source[block.first : block.last + 1])
        assert block.kind not in _SHAPES or re.fullmatch(_SHAPES[block.kind], body), (
            f"the scanner has {block}, which does not end at its closer"
        )
    captions = {Found(b.first, b.last, "html", 0) for b in blocks if b.kind.startswith("caption")}
    text = in_commonmark(text)
    lines = text.split("\n")
    offsets, stretches = _line_starts(lines), _stretch_starts(lines, blocks)
    done = 0
    while True:
        ours = [b for b in blocks if b.first >= done and b.kind in _KINDS.values()]
        theirs = [b for b in by_referee("\n" * done + text[offsets[done] :]) if b not in captions]
        pair = next(((a, b) for a, b in zip_longest(ours, theirs) if a != b), None)
        if not pair:
            return
        differing = [block for block in pair if block]
        index = bisect_right(stretches, min(differing).first)
        first, done = stretches[index - 1 : index + 1]
        start, end = offsets[first], offsets[min(_last_line_to_blame(differing) + 1, done)]
        names = [name for name, applies in DEPARTURES.items() if applies(text, start, end)]
        assert names, f"the scanner has {pair[0]}, markdown-it-py {pair[1]}"
        yield names[0], range(first, done)


def scanner_agrees(case: Case) -> None:
    list(departures(with_lf(case.text)))
