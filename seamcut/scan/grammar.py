"""Build the scanner's patterns and look-up tables from the table of dialects."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import TypeVar

from seamcut.config import ChunkerConfig
from seamcut.scan import dialects
from seamcut.scan.dialect import Dialect, Mark
from seamcut.scan.lines import Indenter, Opener
from seamcut.scan.roles import Roles
from seamcut.scan.syntax import INDENTED_LINE

_Row = TypeVar("_Row", Opener, Indenter)

_ALL = "*+" if sys.version_info >= (3, 11) else "*"  # Giving nothing back is only quicker.
_NO_DELIMITER_ROW = r"(?!\n[ \t]*[-:|][-:| \t]+$)"
_PREFIX = r"-*+>0-9.) \t"  # The characters of quotes and list items. A definition adds ": ".


def _by_initial(rows: Iterable[_Row]) -> dict[str, list[_Row]]:
    table: dict[str, list[_Row]] = {}
    for row in rows:
        for initial in row.initials:
            table.setdefault(initial, []).append(row)
    return table


def _either(rows: Iterable[Opener | Mark]) -> str:
    """Return a pattern that takes the first character of any row's match.

    Its branches open with a character, which lets the engine pass over one at a glance.
    """
    branches = (
        f"[{re.escape(row.initials)}](?<=(?={getattr(row.pattern, 'pattern', row.pattern)}).)"
        for row in rows
    )
    return "|".join(branches) or "(?!)"


def _notable_lines(openers: list[Opener], marks: list[Mark]) -> re.Pattern[str]:
    """Finds each line that may start a block, or turn the line above it into one.

    A match takes the line end before it and one character. Its last group, if it has one, names
    the branch. The first four close all containers, and their group ends where the line does.
    """
    initials = "".join([row.initials for row in openers] + [row.initials for row in marks])
    opens = rf"[#<]|```|~~~|{_either(row for row in openers if row.initials != '<')}"
    prefix = f"[{_PREFIX}]{_ALL}"
    branches = (
        rf"[#\f](?:(?<=#)|(?<=\f)#)(#{{0,5}})[ \t]+(?![ \t])"
        rf"(?P<heading>[^\n]{_ALL})${_NO_DELIMITER_ROW}",
        r"[`~](?P<marker>(?<=`)``+(?=[^`|\n]*$)|(?<=~)~~+(?=[^|\n]*$))(?P<fence>[^\n]*)",
        rf"<!--[^\n]*-->${_NO_DELIMITER_ROW}(?P<comment>)",
        *(
            rf"{_either([row])}[^\n]{_ALL}${_NO_DELIMITER_ROW}(?P<alone{number}>)"
            for number, row in enumerate(openers)
            if row.closes_all
        ),
        *(rf"{_either([row])}(?P<mark{number}>)" for number, row in enumerate(marks)),
        r"[ \t](?<![^\n]\n.)(?:(?<=\t)|   | {0,2}\t)",  # Indented code, or an indenter's body.
        # Indented code after a marker, and under a line that is in no paragraph.
        rf"[{_PREFIX}](?:[{_PREFIX}]*[-*+>.)])?(?<=[-*+>.)])(?:     | +\t|\t[ \t])",
        rf"{prefix}(?:_[_ \t]*|\[[^\]\n]*\]:[^\n]*)?{INDENTED_LINE.pattern}",
        rf"[{_PREFIX}:](?<!:(?![ \t])){prefix}(?::[ \t]{prefix}){_ALL}(?:{opens})",
        opens,
        rf"[-=:|](?<!\n\n.)[-=:| \t]{_ALL}$",  # An underline or a table's delimiter row.
        rf"[ \t>][ \t>]{_ALL}[-=:|][-=:| \t]{_ALL}$",
    )
    first = rf"[{_PREFIX}#\f`~<:=|_\[{re.escape(initials)}]"
    return re.compile(rf"\n{first}(?<=(?={'|'.join(branches)}).)", re.M)


class Grammar:
    """CommonMark and some dialects, ready to scan with."""

    def __init__(self, rows: tuple[Dialect, ...]) -> None:
        openers = [opener for row in rows for opener in row.openers]
        self._lines = openers, [mark for row in rows for mark in row.marks]
        self.openers = _by_initial(openers)
        self.indenters = _by_initial(indenter for row in rows for indenter in row.indenters)
        self.roles = Roles(start for row in rows for start in row.starts)
        self.first_blocks = [row.first_block for row in rows if row.first_block]
        self.surveys = [row.survey for row in rows if row.survey]
        self.finishers = [row.finish for row in rows if row.finish]
        self.strips = [row.strips for row in rows if row.strips]
        self.reach = max(row.reach for row in rows)

    @cached_property
    def notable(self) -> re.Pattern[str]:
        return _notable_lines(*self._lines)


_grammar = lru_cache(maxsize=16)(Grammar)


def grammar_for(config: ChunkerConfig, is_laid_out: bool = False) -> Grammar:
    every = dialects.IN_PLAIN_WORDS if is_laid_out else dialects.DIALECTS
    return _grammar(tuple(row for row in every if not row.setting or getattr(config, row.setting)))
