"""Label the tabs within one container: `== Name` in VitePress, and `@tab Name` in VuePress.

Other tabs are admonitions, containers or components, and have their labels from those dialects.
"""

from __future__ import annotations

import re
from collections.abc import Iterator

from seamcut.scan.dialect import Dialect
from seamcut.scan.labelling import PREFIX, REACH, add_label
from seamcut.scan.outline import Outline
from seamcut.scan.roles import OPENER, Start
from seamcut.text import Range, lazy_pattern

_TABS = lazy_pattern(rf"{PREFIX}:::+ *(?:code-)?tabs\b")
_DIVIDER = r"(?:={2,6}|@tab(?::active)?) +(?=[^\s=\"][^\n=]{0,200}$)"
_NAMED = lazy_pattern(rf"\n[ \t>]*{_DIVIDER}([^\n]+)", re.M)
_ID = lazy_pattern(r"(?<=\w)#[\w-]+$")  # As in `@tab Linux#unix`.


def _dividers(outline: Outline, group: Range, inner: list[Range]) -> Iterator[re.Match[str]]:
    """Yield the dividing lines of one set of tabs, but not those of inner sets or in code."""
    edges = [group[0], *(edge for nested in inner for edge in nested), group[1]]
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        for line in _NAMED.finditer(outline.text, start, end):
            if not outline.block_holding(line.start(1)):
                yield line


def _label_tabs(outline: Outline, _: list[int]) -> None:
    text = outline.text
    done: list[Range] = []
    for start, end in outline.groups:  # An inner group comes before the one around it.
        if end - start > REACH or not _TABS.match(text, start):
            continue
        inner = []
        while done and done[-1][0] > start:
            inner.append(done.pop())
        done.append((start, end))
        stop = text.rfind("\n", start, end)
        for line in reversed([*_dividers(outline, (start, end), inner[::-1])]):
            add_label(outline, line.end(), stop, _ID.sub("", line[1]))
            stop = line.start()


DIALECT = Dialect(
    example=":::tabs\n== Spring\nLook for eggs.\n== Autumn\nFeed syrup.\n:::",
    reach=REACH,
    finish=_label_tabs,
    starts=(Start("=@", _DIVIDER, OPENER),),
)
