"""Group the blocks between `:::` or `///` lines, and between shortcodes of Hugo and GitBook."""

from __future__ import annotations

import re

from seamcut.scan.dialect import Dialect
from seamcut.scan.labelling import PREFIX, REACH, kind_of_box, label_groups, title_among
from seamcut.scan.lines import Line, LineReader, Opener
from seamcut.scan.outline import Outline
from seamcut.scan.roles import CLOSER, OPENER, Start
from seamcut.text import lazy_pattern

_FENCE = r"(?::{3,}|/{3,})"
_LABEL = lazy_pattern(rf"{_FENCE} *[^ :/]")
_SHORTCODE = lazy_pattern(r"(?:\{\{[<%] *|\{% *(?=\w))(/|end)?(\w+)(?![^\s>%])")
# As `:::tip`, `::: {.callout-tip}`, `:::{tab-item}`, `/// tab` and `{{< tab`, and what follows.
_OPENER = lazy_pattern(
    rf"{PREFIX}(?:{_FENCE} *(?:\{{\.?)?(?:callout-)?|(?P<shortcode>\{{\{{[<%]|\{{%) *)"
    r"(?P<name>[\w-]+)\}?(?P<rest>[^\n]*)"
)
_BRACKETED = lazy_pattern(r"\[(.*)\]")
_QUOTED = lazy_pattern(r' +"([^"]+)"')
_TITLED = ("tab", "tab-item", "details", "dropdown", "admonition", "expand", "spoiler")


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


def _title(opener: re.Match[str]) -> str:
    """Return the title of a tab or a box. In `::: columns 2`, what follows is only a setting."""
    name, rest = opener["name"], opener["rest"]
    is_titled = name in _TITLED or kind_of_box(name)
    if found := _BRACKETED.match(rest) or (is_titled and _QUOTED.match(rest)):
        return kind_of_box(found[1]) or found[1]
    if opener["shortcode"] or not is_titled or '="' in rest or rest.endswith("}"):
        return title_among(name, rest)
    return rest.strip(" \t|:") or kind_of_box(name)


def _label(outline: Outline, _: list[int]) -> None:
    label_groups(outline, _OPENER, _title)


DIALECT = Dialect(
    example=":::tip\nKeep the entrance narrow.\n:::",
    reach=REACH,
    finish=_label,
    openers=(
        Opener(":/", lazy_pattern(_FENCE), _read_fence),
        Opener("{", _SHORTCODE, _read_shortcode),
    ),
    starts=(
        Start(":/", rf"{_FENCE} *[^\s:/]", OPENER),
        Start(":/", rf"{_FENCE}[ \t]*$", CLOSER),
        Start("{", r"\{(?:% *end|\{[<%] */)", CLOSER),
    ),
)
