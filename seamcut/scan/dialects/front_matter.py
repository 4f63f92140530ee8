"""Find YAML and TOML front matter, and its title.

Front matter is not embedded, so prose, an FAQ's pair or a memo's fields between two rules are none.
"""

from __future__ import annotations

import re

from seamcut.scan.dialect import Dialect
from seamcut.scan.dialects.topics import ANSWER, QUESTION
from seamcut.scan.facts import HORIZON
from seamcut.scan.formats.escapes import unescaped
from seamcut.scan.outline import Block, BlockKind, Outline
from seamcut.text import lazy_pattern, tidy_title

FRONT_MATTER = BlockKind("front_matter")
LETTERHEAD = BlockKind("letterhead")  # Fields between two rules that are there to be read.

# A rule that prose follows is not an opener.
_OPENER = lazy_pattern(
    r"(---|\+\+\+)[ \t]*(?=\n(?:[ \t]*(?:#[^\n]*)?\n){0,50}?"
    r"""(?:\1|[ \t]*(?:["']?\w[\w .\-]{0,60}["']?[ \t]*(?::\s|=)|[\[{])))"""
)
_CLOSERS = {
    "---": lazy_pattern(r"\n(?:-{3,}|\.{3})(?=[ \t]*$)", re.M),
    "+++": lazy_pattern(r"\n\+{3}(?=[ \t]*$)", re.M),
}
# Prose between two rules: a paragraph with no key, or "Note: ..." after a blank line.
_PROSE = lazy_pattern(r"\n\n[^\W\d][^\n:=]*$|\A---[ \t]*\n\s*\n[^\W\da-z_]", re.M)
# A program's keys are in lower case, and a memo's "From:" and "Subject:" are not.
_KEY = lazy_pattern(r"""\n["']?[a-z_][\w .\-]{0,60}["']?[ \t]*[:=]""")
_SENTENCE = lazy_pattern(r"\n[^\W\d][^\n:=]*$", re.M)  # A line with no key.
_LABEL = lazy_pattern(r"\n\w[^\n:]{0,60}:")
_ASKS, _ANSWERS = (lazy_pattern(rf"\n{label}", re.I) for label in (QUESTION, ANSWER))
_TITLE = lazy_pattern(r"""\ntitle[ \t]*[:=][ \t]*(?:"((?:[^"\\\n]|\\.)*)"|'(.*)'|([^\n]*))""")
_FOLDED = lazy_pattern(r"(?:\n[ \t]+[^\n]*){0,10}")


def _title(matter: str) -> str:
    """Return the `title` field. A YAML parser would take longer than the rest of the document."""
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


def _read(outline: Outline) -> Block | None:
    text, facts, resume = outline.text, outline.facts, outline.resume
    if not text.startswith(("---", "+++"), resume.offset):
        return None
    opener = _OPENER.match(text, resume.offset)
    closer = opener and _CLOSERS[opener[1]].search(text, opener.end(), HORIZON)
    if not closer:
        return None
    matter = text[resume.offset : closer.start()]
    is_pair = _ASKS.search(matter) and _ANSWERS.search(matter)
    if is_pair or (matter.startswith("-") and _PROSE.search(matter)):
        return None
    is_memo = _SENTENCE.search(matter) or (_LABEL.search(matter) and not _KEY.search(matter))
    if facts.is_plain or is_memo:
        return Block(resume.offset, closer.end(), LETTERHEAD)
    facts.title = _title(matter)
    return Block(resume.offset, closer.end(), FRONT_MATTER)


DIALECT = Dialect(example="---\ntitle: Tides\n---", first_block=_read, nests=False)
