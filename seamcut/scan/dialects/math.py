"""Find display formulas: `$$...$$`, `\\[...\\]` and LaTeX environments."""

from __future__ import annotations

import re

from seamcut.scan.dialect import Dialect, enclosed
from seamcut.scan.lines import MAX_UNDERLINED, NO_PARAGRAPH, Line, LineReader, Opener
from seamcut.scan.outline import BlockKind
from seamcut.scan.pairing import Closers
from seamcut.scan.roles import CLOSER, Start
from seamcut.scan.syntax import BLANK_LINE
from seamcut.text import lazy_pattern

MATH = BlockKind("math", "latex", "latex_integrity", "preserve_latex_blocks")

_REACH = 20_000  # An opener with no closer this near is prose.
# A fence or a heading shows that the opener before it was never closed.
_STRUCTURE = r"\n[ >]*(?:```|~~~|#{1,6} )"
_DOLLARS = lazy_pattern(rf"\$\$|{_STRUCTURE}")
_BRACKET = lazy_pattern(rf"\\\]|\n[ \t]*\n|{_STRUCTURE}")
_ENVIRONMENTS = (
    "equation|align|alignat|flalign|gather|multline|eqnarray|displaymath|aligned|cases|split|array"
    "|[pbBvV]?matrix"
)
_ENVIRONMENT = lazy_pattern(rf"\\(begin|end)\{{({_ENVIRONMENTS})\*?\}}|{_STRUCTURE}")
_AFTER_FORMULA = lazy_pattern(r"[ \t.,;:。，]*(?:[({\[][^\n$]{0,40}[)}\]][ \t]*)?$", re.M)
# Not every escaped bracket: "\[1\] Smith" is a reference.
_BRACKET_OPENER = r"\\\[(?=\s|$|(?!\w\w+=)[^\n\]]{0,200}[=^][^\n]{0,2000}\\\]$)"


def _dollars_end(closers: Closers, opener: re.Match[str]) -> int | None:
    text, after = closers.text, opener.end()
    stands_alone = not text[after : opener.endpos].strip()
    closer = closers.find(_DOLLARS, after, _REACH)
    if not closer or closer[0] != "$$":
        return None
    # "$$ is the price band": an opener that text follows must be closed neatly, and soon.
    signs = stands_alone, _AFTER_FORMULA.match(text, closer.end())
    neat = all(signs) if BLANK_LINE.search(text, after, closer.start()) else any(signs)
    return closer.end() if neat else None


def _bracket_end(closers: Closers, opener: re.Match[str]) -> int | None:
    closer = closers.find(_BRACKET, opener.end(), _REACH)
    is_formula = closer and closer[0] == "\\]" and _AFTER_FORMULA.match(closers.text, closer.end())
    return closer.end() if closer and is_formula else None


def _environment_end(closers: Closers, opener: re.Match[str]) -> int | None:
    after = opener.end()
    limit = after + _REACH
    for _ in range(64):
        mark = closers.find(_ENVIRONMENT, after, limit - after)
        if not mark or not mark[1]:
            return None
        if mark[2] == opener[1]:
            return mark.end() if mark[1] == "end" else None
        after = mark.end()
    return None


def _read_closer(reader: LineReader, line: Line) -> int:
    """Take a `$$` that closes a formula which began in the middle of a line above."""
    if reader.paragraph == NO_PARAGRAPH:
        return 0
    # One of its lines may have passed for a list's item, and so have begun another paragraph.
    floor = max(line.start - MAX_UNDERLINED, reader.blocks[-1].end + 1 if reader.blocks else 0)
    text, above = reader.text, floor
    for blank in BLANK_LINE.finditer(text, floor, line.start):
        above = blank.end()
    if not text.count("$$", above, line.start) % 2:
        return 0
    first = max(text.rfind("\n", above, text.rindex("$$", above, line.start)) + 1, above)
    reader.enter(len(reader.stack))
    return reader.add(first, line.end, MATH)


DIALECT = Dialect(
    example="$$\nx = y\n\n- z\n$$",
    openers=(
        Opener("$", lazy_pattern(r"\$\$"), _read_closer),
        enclosed(MATH, "$", r"\$\$(?!\$)", _dollars_end),
        enclosed(MATH, "\\", rf"\\begin\{{({_ENVIRONMENTS})\*?\}}", _environment_end),
        enclosed(MATH, "\\", _BRACKET_OPENER, _bracket_end),
    ),
    starts=(Start("(", r"\(\d{1,3}(?:\.\d{1,3})?\)$", CLOSER),),  # An equation's number.
)
