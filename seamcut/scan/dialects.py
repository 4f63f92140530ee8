"""Blocks that CommonMark does not know, as rows of a table.

An opener with no closer within a fixed distance is prose.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

from seamcut.scan.outline import HORIZON, HTML_TABLE, MATH

FORMULA_REACH = 20_000
MAX_TABLE_NESTING = 8


class Closers:
    """Looks ahead for closers, and remembers, so that a page of lost openers takes one search."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.unclosed = len(text)
        self._next: dict[re.Pattern[str], tuple[int, re.Match[str] | None]] = {}

    def find(self, closer: re.Pattern[str], start: int, reach: int) -> re.Match[str] | None:
        searched_from, match = self._next.get(closer, (len(self.text) + 1, None))
        if start < searched_from or (match and match.start() < start):
            match = closer.search(self.text, start)
            self._next[closer] = start, match
        if match and match.start() - start <= reach:
            return match
        if start + reach + 100 > len(self.text):
            self.unclosed = min(self.unclosed, start)
        return None


# A fence or a heading shows that the opener before it was never closed.
_STRUCTURE = r"\n[ >]*(?:```|~~~|#{1,6} )"
_DOLLARS = re.compile(rf"\$\$|{_STRUCTURE}")
_BRACKET = re.compile(rf"\\\]|\n[ \t]*\n|{_STRUCTURE}")
_ENVIRONMENTS = (
    "equation|align|alignat|flalign|gather|multline|eqnarray|displaymath|aligned|cases|split|array"
    "|[pbBvV]?matrix"
)
_ENVIRONMENT = re.compile(rf"\\(begin|end)\{{({_ENVIRONMENTS})\*?\}}|{_STRUCTURE}")
_AFTER_FORMULA = re.compile(r"[ \t.,;:。，]*(?:[({\[][^\n$]{0,40}[)}\]][ \t]*)?$", re.M)
_BLANK_LINE = re.compile(r"\n[ \t>]*\n")
_TABLE_TAG = re.compile(r"<(/?)table[\s>]|\n(?:```|~~~|#{1,6} )", re.I)


def _dollars_end(closers: Closers, opener: re.Match[str], after: int) -> int | None:
    text = closers.text
    stands_alone = not text[after : opener.endpos].strip()
    closer = closers.find(_DOLLARS, after, FORMULA_REACH)
    if not closer or closer[0] != "$$":
        return None
    # "$$ is the price band": an opener that text follows must be closed neatly, and soon.
    signs = stands_alone, _AFTER_FORMULA.match(text, closer.end())
    neat = all(signs) if _BLANK_LINE.search(text, after, closer.start()) else any(signs)
    return closer.end() if neat else None


def _bracket_end(closers: Closers, opener: re.Match[str], after: int) -> int | None:
    closer = closers.find(_BRACKET, after, FORMULA_REACH)
    is_formula = closer and closer[0] == "\\]" and _AFTER_FORMULA.match(closers.text, closer.end())
    return closer.end() if closer and is_formula else None


def _environment_end(closers: Closers, opener: re.Match[str], after: int) -> int | None:
    limit = after + FORMULA_REACH
    for _ in range(64):
        mark = closers.find(_ENVIRONMENT, after, limit - after)
        if not mark or not mark[1]:
            return None
        if mark[2] == opener[1]:
            return mark.end() if mark[1] == "end" else None
        after = mark.end()
    return None


def _table_end(closers: Closers, opener: re.Match[str], after: int) -> int | None:
    text = closers.text
    blank = closers.find(_BLANK_LINE, after, len(text))
    limit = max(after + HORIZON, blank.start() if blank else len(text))
    depth = 1
    while 0 < depth <= MAX_TABLE_NESTING:
        tag = closers.find(_TABLE_TAG, after, limit - after)
        if not tag or tag[1] is None:
            return None
        depth += -1 if tag[1] else 1
        after = tag.end() - 1
    return None if depth else after


class Dialect(NamedTuple):
    kind: str
    opener: re.Pattern[str]  # Found within one line, where its text begins.
    end: Callable[[Closers, re.Match[str], int], int | None]  # An offset on the last line.


# Not every escaped bracket: "\[1\] Smith" is a reference.
BRACKET = r"\\\[(?=\s|$|(?!\w\w+=)[^\n\]]{0,200}[=^][^\n]{0,2000}\\\]$)"
_WRAPPERS = r"(?:<(?:html|body|div|figure|center)\b[^<>]{0,200}>\s*){0,4}"

# By the opener's first character.
DIALECTS: dict[str, tuple[Dialect, ...]] = {
    "$": (Dialect(MATH, re.compile(r"\$\$(?!\$)"), _dollars_end),),
    "\\": (
        Dialect(MATH, re.compile(rf"\\begin\{{({_ENVIRONMENTS})\*?\}}"), _environment_end),
        Dialect(MATH, re.compile(BRACKET), _bracket_end),
    ),
    "<": (Dialect(HTML_TABLE, re.compile(rf"{_WRAPPERS}<table(?![^\s>])", re.I), _table_end),),
}

# MkDocs admonitions, tabs and definitions: what is indented by four is Markdown, not code.
ADMONITION = r"""(?:!!!|\?\?\?\+?|===[+!]{0,2}(?= +")) +["\w]"""
INDENTING_OPENER = re.compile(rf"{ADMONITION}.*|:   (?=\S)")

# MediaWiki's "== Title ==", which plain-text dumps of a wiki keep, some with the marks spaced out.
WIKI_HEADING = r"={1,6}(?: =){0,5} [^\s=][^=\n]{0,200} (?:= ){0,5}={1,6} ?$"
_WIKI_HEADING = re.compile(WIKI_HEADING)


def wiki_heading(line: str, at: int) -> tuple[int, str] | None:
    """The level and the inline source."""
    if not _WIKI_HEADING.match(line, at):
        return None
    source = line.strip("= ")
    opening, closing = (marks.count("=") for marks in line.split(source, 1))
    return (opening, source) if opening == closing <= 6 else None


BLOCK_ID = re.compile(r"(?:(?<![ \t])[ \t]+|^)\^[A-Za-z0-9-]+(?=[ \t]*$)", re.M)  # Obsidian's.

COMPONENT = r"[A-Z]+[a-z][\w.]*"  # MDX. Names in capitals alone are old HTML.
_GROUP_LINE = re.compile(
    r"(?P<fence>[:/])(?P=fence){2,} *(?P<label>[^ :/])?"
    rf"|(?:<|\{{\{{[<%] *(?=/?\w)|\{{% *(?=\w))(?P<slash>/|(?<!<)end)?"
    rf"(?P<name>(?<!<)(?<!</)\w+|{COMPONENT})(?![^ >%])"
)
_GROUP_TAG = re.compile(r"<(/?)(details|figure)[\s>]", re.I)


class Groups:
    """Pairs the lines that open and close a run of blocks: `:::` and `///` containers,
    `<details>`, `<figure>`, MDX components, and the shortcodes of Hugo and GitBook."""

    def __init__(self) -> None:
        self.spans: list[tuple[int, int]] = []
        self._open: dict[str, list[int]] = {}

    def _mark(self, name: str, opens: bool, start: int, end: int) -> None:
        starts = self._open.setdefault(name, [])
        if opens:
            starts.append(start)
        elif starts:
            self.spans.append((starts.pop(), end))

    def read_line(self, line: str, at: int, start: int, end: int) -> bool:
        match = _GROUP_LINE.match(line, at)
        if not match:
            return False
        name = match["name"]
        if not name:
            self._mark(match["fence"], bool(match["label"]), start, end)
        elif match["slash"] or not line.rstrip().endswith(("/>", f"</{name}>")):
            self._mark(name, not match["slash"], start, end)
        return True

    def read_html(self, text: str, start: int, end: int) -> None:
        for tag in _GROUP_TAG.finditer(text, start, end):
            self._mark(tag[2].lower(), not tag[1], start, end)
