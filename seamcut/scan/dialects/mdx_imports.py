"""Hide the `import` lines of an MDX page. Elsewhere such a line may be an example in bare text."""

from __future__ import annotations

import re

from seamcut.scan.blocks import HEADING
from seamcut.scan.dialect import Dialect
from seamcut.scan.dialects.front_matter import FRONT_MATTER
from seamcut.scan.outline import Outline
from seamcut.text import Range, lazy_pattern, skip_whitespace

_NAMES = r"(?:[\w$*, ]{1,200}|[\w$, ]{0,80}\{[\w$,\s]{1,1000}\} )"
_IMPORTS = lazy_pattern(rf"""(?:import {_NAMES}from (["'])[^\s"']{{1,200}}\1;? *(?:\n+|\Z))+""")
_FROM_THEME = lazy_pattern(r"""@(?:theme|site|docusaurus|astrojs)/[^\s"']{1,200}["'];?$""", re.M)
_COMPONENT = lazy_pattern(r"""/components\b|\.mdx?["']""")
_REACH = 2000


def _at_top(outline: Outline) -> list[Range]:
    """Return the imports under the front matter or first heading. Any above may be a program's."""
    found = []
    for block in outline.blocks[:2]:
        if block.start < _REACH and (block.kind is FRONT_MATTER or block.kind is HEADING):
            start = skip_whitespace(outline.text, block.end)
            is_import = outline.text.startswith("import ", start)
            lines = is_import and _IMPORTS.match(outline.text, start, start + _REACH)
            is_mdx = lines and (block.kind is FRONT_MATTER or _COMPONENT.search(lines[0]))
            if lines and is_mdx and not outline.blocks_in(*lines.span()):
                found.append(lines.span())
    return found


def _find(outline: Outline, _: list[int]) -> list[Range]:
    if outline.facts.is_plain:
        return []
    text = outline.text
    hidden = _at_top(outline) if outline.is_start else []
    for source in _FROM_THEME.finditer(text) if "@" in text else ():
        floor = max(source.start() - _REACH // 2, 0)
        start = text.rfind("import ", floor, source.start())
        is_line = (
            start >= 0 and text[start - 1 : start] in "\n" and not outline.block_holding(start)
        )
        if is_line and _IMPORTS.fullmatch(text, start, source.end()):
            hidden.append((start, source.end()))
    return hidden


DIALECT = Dialect(
    example="import Tabs from '@theme/Tabs';", nests=False, reach=_REACH, finish=_find
)
