"""Read MkDocs admonitions and tabs, definition lists, and the callouts of Obsidian and GitHub."""

from __future__ import annotations

import re
from functools import lru_cache

from seamcut.scan.dialect import Dialect, Mark
from seamcut.scan.labelling import MAX_OPENER, REACH
from seamcut.scan.lines import Indenter, LineReader
from seamcut.scan.outline import Label, Outline
from seamcut.scan.roles import INDENTED, OPENER, QUOTED, Start
from seamcut.text import lazy_pattern

_ADMONITION = r"""(?:!!!|\?\?\?\+?|===[+!]{0,2}(?= +")) +["\w]"""
_OPENER = lazy_pattern(rf'(?={_ADMONITION})\S+ +(?P<kind>[\w-]*)[^"]*(?:"(?P<title>.*)")?.*')
_CALLOUT = lazy_pattern(r"( {0,40}>[ >]{0,40})\[!([\w-]{1,40})\][+-]?(.{0,300})$", re.M)


@lru_cache(maxsize=64)
def _dedent(column: int) -> re.Pattern[str]:
    """Return a pattern that finds the next line whose text begins before a column."""
    indent = rf"(?:[ >]{{4}}|[ >]{{0,3}}\t){{{column // 4}}}"
    if rest := column % 4:
        indent += rf"(?:[ >]{{{rest}}}|[ >]*\t)"
    return re.compile(rf"\n(?!{' ' * column}|\n|{indent}|[ \t>]*$)", re.M)


@lru_cache(maxsize=64)
def _unquoted(depth: int) -> re.Pattern[str]:
    """Return a pattern that finds the next line in fewer quotes, or the next callout this deep."""
    return re.compile(rf"\n(?!(?:[ \t]*>){{{depth}}}(?! ?\[!))")


def _label(text: str, start: int, title: str, outside: re.Pattern[str]) -> Label:
    """Return a label that runs from the end of the opening line to the first line outside."""
    limit = start + REACH - MAX_OPENER
    after = outside.search(text, start, limit)
    return Label(start, after.start() if after else limit, title)


def _label_admonition(reader: LineReader, opener: re.Match[str], end: int) -> None:
    """Label an admonition's body: "Tip" for `!!! tip`, and nothing for `!!! tip ""`."""
    title = opener["kind"].capitalize() if opener["title"] is None else opener["title"]
    if title and opener.end() <= MAX_OPENER:
        reader.labels.append(_label(reader.text, end, title, _dedent(opener.start() + 4)))


def _label_callouts(outline: Outline, marked: list[int]) -> None:
    """Label the body of each callout, such as `> [!tip] Title`."""
    text = outline.text
    for start in marked if "!" in text else ():
        callout = text[start : start + 1] in "> " and _CALLOUT.match(text, start)
        if callout and not outline.block_holding(start):
            quotes, kind, title = callout.groups()
            title, outside = title.strip() or kind.capitalize(), _unquoted(quotes.count(">"))
            outline.labels.append(_label(text, callout.end(), title, outside))


DIALECT = Dialect(
    example="!!! note\n\n    Indented by four, and not code.",
    reach=REACH,
    # A body with no blank line above it has no other reason to be read.
    marks=(Mark("!?=> ", rf"[ >]*(?![ >])(?:\[!|{_ADMONITION}.*\n[ \t]+\S)"),),
    finish=_label_callouts,
    indenters=(
        Indenter("!?=", _OPENER, _label_admonition),
        Indenter(":", lazy_pattern(r":   (?=\S)")),
    ),
    starts=(
        Start("!?=", _ADMONITION, OPENER),
        Start(" \t", rf"(?: {{2,}}|\t+){_ADMONITION}", OPENER | INDENTED),
        Start(">", r"> ?\[![\w-]+\]", OPENER | QUOTED),
    ),
)
