"""YAML and TOML front matter."""

from __future__ import annotations

import re

from seamcut.scan.dialect import Dialect
from seamcut.scan.dialects.topics import ANSWER, QUESTION
from seamcut.scan.formats.escapes import unescaped
from seamcut.scan.outline import HORIZON, Block, BlockKind, Origin
from seamcut.scan.titles import tidy_title

FRONT_MATTER = BlockKind("front_matter")
LETTERHEAD = BlockKind("letterhead")  # Fields between two rules that are there to be read.

# A rule that prose follows is not an opener.
_OPENER = re.compile(
    r"(---|\+\+\+)[ \t]*(?=\n(?:[ \t]*(?:#[^\n]*)?\n){0,50}?"
    r"""(?:\1|[ \t]*(?:["']?\w[\w .\-]{0,60}["']?[ \t]*(?::\s|=)|[\[{])))"""
)
_CLOSERS = {
    "---": re.compile(r"\n(?:-{3,}|\.{3})(?=[ \t]*$)", re.M),
    "+++": re.compile(r"\n\+{3}(?=[ \t]*$)", re.M),
}
# Prose between two rules: a paragraph with no key, or "Note: ..." after a blank line.
_PROSE = re.compile(r"\n\n[^\W\d][^\n:=]*$|\A---[ \t]*\n\s*\n[^\W\da-z_]", re.M)
# A program's keys are in lower case, and a memo's "From:" and "Subject:" are not.
_KEY = re.compile(r"""\n["']?[a-z_][\w .\-]{0,60}["']?[ \t]*[:=]""")
_SENTENCE = re.compile(r"\n[^\W\d][^\n:=]*$", re.M)  # A line with no key.
_LABEL = re.compile(r"\n\w[^\n:]{0,60}:")
_ASKS, _ANSWERS = (re.compile(rf"\n{label}", re.I) for label in (QUESTION, ANSWER))
_TITLE = re.compile(r"""\ntitle[ \t]*[:=][ \t]*(?:"((?:[^"\\\n]|\\.)*)"|'(.*)'|([^\n]*))""")
_FOLDED = re.compile(r"(?:\n[ \t]+[^\n]*){0,10}")


def _title(matter: str) -> str:
    """Read by pattern: a YAML parser would take longer than the rest of the document."""
    match = _TITLE.search(matter)
    if not match:
        return ""
    double, single, plain = match.groups()
    if double is not None:
        title = unescaped(double)
    elif single is not None:
        title = single.replace("''", "'")
    else:
        folded = _FOLDED.match(matter, match.end())
        first = "" if plain.startswith(("|", ">")) else plain.partition(" #")[0]
        title = first + (folded[0] if folded else "")
    return tidy_title(title)


def _read(text: str, origin: Origin) -> Block | None:
    opener = _OPENER.match(text, origin.offset)
    closer = opener and _CLOSERS[opener[1]].search(text, opener.end(), HORIZON)
    if not closer:
        return None
    matter = text[origin.offset : closer.start()]
    is_pair = _ASKS.search(matter) and _ANSWERS.search(matter)
    if is_pair or (matter.startswith("-") and _PROSE.search(matter)):
        return None
    is_memo = _SENTENCE.search(matter) or (_LABEL.search(matter) and not _KEY.search(matter))
    if origin.is_plain or is_memo:
        return Block(origin.offset, closer.end(), LETTERHEAD)
    origin.title = _title(matter)
    return Block(origin.offset, closer.end(), FRONT_MATTER)


DIALECT = Dialect(example="---\ntitle: Tides\n---", first_block=_read, nests=False)
