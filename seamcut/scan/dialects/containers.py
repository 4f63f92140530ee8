"""Groups of blocks between `:::` or `///` lines, and the shortcodes of Hugo and GitBook."""

from __future__ import annotations

import re

from seamcut.scan.dialect import Dialect
from seamcut.scan.lines import Line, LineReader, Opener
from seamcut.scan.roles import CLOSER, OPENER, Start

_FENCE = r"(?::{3,}|/{3,})"
_LABEL = re.compile(rf"{_FENCE} *[^ :/]")
_SHORTCODE = re.compile(r"(?:\{\{[<%] *|\{% *(?=\w))(/|end)?(\w+)(?![^\s>%])")


def _read_fence(reader: LineReader, line: Line) -> int:
    opens = bool(_LABEL.match(line.text, line.at))
    reader.groups.mark(line.text[line.at], opens, line.start, line.end)
    reader.enter(line.depth)
    return line.end


def _read_shortcode(reader: LineReader, line: Line) -> int:
    closes, name = _SHORTCODE.match(line.text, line.at).groups()  # type: ignore[union-attr]
    if closes or not line.text.rstrip().endswith(("/>", "/>}}", "/%}}")):
        reader.groups.mark(name, not closes, line.start, line.end)
    reader.enter(line.depth)
    return line.end


DIALECT = Dialect(
    example=":::tip\nKeep the entrance narrow.\n:::",
    openers=(
        Opener(":/", re.compile(_FENCE), _read_fence),
        Opener("{", _SHORTCODE, _read_shortcode),
    ),
    starts=(
        Start(":/", rf"{_FENCE} *[^\s:/]", OPENER),
        Start(":/", rf"{_FENCE}[ \t]*$", CLOSER),
        Start("{", r"\{(?:% *end|\{[<%] */)", CLOSER),
    ),
)
