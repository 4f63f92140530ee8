"""MkDocs admonitions and tabs, definition lists, and the callouts of Obsidian and GitHub."""

import re

from seamcut.scan.dialect import Dialect
from seamcut.scan.lines import Indenter
from seamcut.scan.roles import INDENTED, OPENER, QUOTED, Start

_ADMONITION = r"""(?:!!!|\?\?\?\+?|===[+!]{0,2}(?= +")) +["\w]"""

DIALECT = Dialect(
    example="!!! note\n\n    Indented by four, and not code.",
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
