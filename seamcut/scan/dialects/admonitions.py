"""MkDocs admonitions and tabs, definition lists, and the callouts of Obsidian and GitHub."""

from __future__ import annotations

import re
from functools import lru_cache

from seamcut.scan.dialect import Dialect
from seamcut.scan.labelling import MAX_OPENER, REACH
from seamcut.scan.lines import Indenter, Line, LineReader, Opener
from seamcut.scan.outline import Label
from seamcut.scan.roles import INDENTED, OPENER, QUOTED, Start

_ADMONITION = r"""(?:!!!|\?\?\?\+?|===[+!]{0,2}(?= +")) +["\w]"""
_KIND_AND_TITLE = re.compile(r'\S+ +([\w-]*)[^"]*(?:"(.*)")?')
_CALLOUT = re.compile(r"\[!([\w-]+)\][+-]?([^\n]*)")


@lru_cache(maxsize=64)
def _dedent(column: int) -> re.Pattern[str]:
    """Finds the next line whose text begins before a column."""
    indent = rf"(?:[ >]{{4}}|[ >]{{0,3}}\t){{{column // 4}}}"
    if rest := column % 4:
        indent += rf"(?:[ >]{{{rest}}}|[ >]*\t)"
    return re.compile(rf"\n(?!{indent}|[ \t>]*$)", re.M)


@lru_cache(maxsize=64)
def _unquoted(depth: int) -> re.Pattern[str]:
    """Finds the next line that is in fewer quotes, or that opens another callout at this depth."""
    return re.compile(rf"\n(?!(?:[ \t]*>){{{depth}}}(?! ?\[!))")


def _label(reader: LineReader, line: Line, title: str, outside: re.Pattern[str]) -> None:
    if title and line.end - line.start <= MAX_OPENER:
        limit = line.start + REACH
        after = outside.search(reader.text, line.end, limit)
        reader.labels.append(Label(line.end, after.start() if after else limit, title))


def _label_admonition(reader: LineReader, line: Line) -> int:
    """`!!! tip` shows "Tip", and `!!! tip ""` nothing. The line is left to its indenter."""
    kind, title = _KIND_AND_TITLE.match(line.text, line.at).groups()  # type: ignore[union-attr]
    _label(reader, line, kind.capitalize() if title is None else title, _dedent(line.at + 4))
    return 0


def _label_callout(reader: LineReader, line: Line) -> int:
    """As `> [!tip] Title`. The line goes on to be read as a quote's."""
    if depth := line.text.count(">", 0, line.at):
        kind, title = _CALLOUT.match(line.text, line.at).groups()  # type: ignore[union-attr]
        _label(reader, line, title.strip() or kind.capitalize(), _unquoted(depth))
    return 0


DIALECT = Dialect(
    example="!!! note\n\n    Indented by four, and not code.",
    reach=REACH,
    openers=(
        Opener("!?=", re.compile(_ADMONITION), _label_admonition),
        Opener("[", re.compile(r"\[![\w-]+\]"), _label_callout),
    ),
    indenters=(
        Indenter("!?=", re.compile(rf"{_ADMONITION}.*")),
        Indenter(":", re.compile(r":   (?=\S)")),
    ),
    starts=(
        Start("!?=", _ADMONITION, OPENER),
        Start(" \t", rf"(?: {{2,}}|\t+){_ADMONITION}", OPENER | INDENTED),
        Start(">", r"> ?\[![\w-]+\]", OPENER | QUOTED),
    ),
)
