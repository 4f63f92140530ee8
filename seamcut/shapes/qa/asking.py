"""Find where questions are asked. The outline says what is a heading, a table or code."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from seamcut.config import ChunkerConfig
from seamcut.describe.place import is_within
from seamcut.describe.visible import shown
from seamcut.document import Document
from seamcut.pipeline import outline_of
from seamcut.scan import Outline, Section
from seamcut.scan.blocks import HTML
from seamcut.scan.dialects.topics import ANSWER_LABEL, BOLD, QUESTION_LABEL, STOP
from seamcut.scan.syntax import BLANK_LINE, LIST_MARKER
from seamcut.scan.titles import plain_title
from seamcut.text import MAX_TITLE, lazy_pattern

BELOW_HEADINGS = 100
REACH = 2000  # How far below its label a question may end.

_PREFIX = rf"[ \t>]{{0,24}}(?P<item>{LIST_MARKER}[ \t]+)?"


def _in_bold(label: str) -> str:
    """Return the pattern of a label with any bold marks around it, and the spaces after it."""
    return rf"(?P<open>{BOLD})?(?P<label>{label})(?P<close>(?(open){BOLD}|(?!)))?[ \t]*"


_Q_LABEL = lazy_pattern(_in_bold(QUESTION_LABEL), re.I)
_A_LABEL = lazy_pattern(
    rf"(?:[ \t>]*\n)*{_PREFIX}{_in_bold(f'{ANSWER_LABEL}|(?-i:A){STOP}')}", re.I
)
_MAY_ASK = lazy_pattern(rf"^{_PREFIX}(?={BOLD}|{QUESTION_LABEL})", re.I | re.M)
_BOLD_SPAN = lazy_pattern(rf"({BOLD})(?=\S)((?:(?!\n[ \t>]*\n).){{1,{REACH}}}?)\1([?？؟])?", re.S)
_QUESTION_MARK = lazy_pattern(r"[?？؟][!！\W_]{0,8}$|[?？؟] ?[(（][^()（）]*[)）]$")
_MAY_END = lazy_pattern(rf"[?？؟]{BOLD}?|(?=\n)|$")
_DETAILS = lazy_pattern(r"(?<!`)<(/?)details(?:\s[^<>]*)?>", re.I)
_SUMMARY = lazy_pattern(rf"\s*<summary(?:\s[^<>]*)?>(.{{0,{REACH}}}?)</summary>", re.I | re.S)
_ALL_BOLD = lazy_pattern(r"\*\*(?!\s)((?:(?!\*\*).)+)\*\*", re.S)


@dataclass(slots=True)
class Prompt:
    """A title or a question, from `start` to `end`, which its answer follows."""

    start: int
    end: int
    title: str
    asks: bool = True  # If not, it is plain text when met inside another's answer.
    depth: int = BELOW_HEADINGS  # It ends the answers of this depth or deeper.
    section: Section | None = None
    closer: tuple[int, int] | None = None  # Where the answer must end.
    answer: str | None = None  # Known at once, in a table's row.
    prefix: str = ""  # What a quote, list or indented block puts before the answer's lines.
    notes: str = ""  # The other cells of a table's row.


def plain(source: str) -> str:
    """Return a question's plain text. Unlike a title, it is never shortened."""
    return plain_title(source) if len(source) < MAX_TITLE else _as_typed(source)


def _as_typed(source: str) -> str:
    """Return it on one line, without hidden text or bold marks around all of it."""
    if not source.isprintable() or "<" in source or ";base64," in source:
        outline = outline_of(
            Document(f". {source}"), ChunkerConfig()
        )  # As prose, whatever it begins with.
        source = shown(outline, 2, len(outline.text))
    question = " ".join(source.split())
    return bold[1] if (bold := _ALL_BOLD.fullmatch(question)) else question


def _question(source: str) -> str:
    """Return a question without its label. After a label, `2*3*4` and `<video>` stay as typed."""
    source = bold[1] if (bold := _ALL_BOLD.fullmatch(source.strip())) else source.strip()
    label = _Q_LABEL.match(source)
    typed = _as_typed(source[label.end() :]) if label and _past(label, 0) else ""
    return typed or _unlabelled(plain(source))


def _unlabelled(title: str) -> str:
    label = _Q_LABEL.match(title)
    return title[label.end() :] or title if label else title


def is_question(title: str) -> bool:
    return bool(_QUESTION_MARK.search(title)) or _unlabelled(title) != title


def _has_stop(label: re.Match[str]) -> bool:
    return label["label"][-1] not in ":：】"


def _answer_label(text: str, at: int, by_stop: bool = False) -> re.Match[str] | None:
    """Match an answer's label. `A.` counts only `by_stop`, since it may start a list of choices."""
    label = _A_LABEL.match(text, at, at + REACH)
    return label if label and (by_stop or not _has_stop(label)) else None


def _past(label: re.Match[str] | None, otherwise: int) -> int:
    """Return the end of a label, or `otherwise` if its bold runs on, as in `**A: Yes**`."""
    is_whole = label and (not label["open"] or label["open"] in label["label"] or label["close"])
    return label.end() if label and is_whole else otherwise


def _headings(outline: Outline) -> Iterator[Prompt]:
    for before, section in pairwise(outline.sections[:1] + outline.sections):
        depth = section.depth
        if section.start == section.end and section.parent:  # It goes on after a side box.
            depth += is_within(before, section.parent)
        above = section.parent.titles if section.parent else []
        title = section.titles[-1] if len(section.titles) > len(above) else ""
        asks, end = is_question(title), section.end
        if len(title) >= MAX_TITLE - 1:  # It was shortened, so the heading stays in the text.
            end = section.start
        elif asks:
            end = _past(_answer_label(outline.text, end, title.startswith("Q")), end)
        is_labelled = asks and end >= section.end and _unlabelled(title) != title
        is_typed = is_labelled and not outline.facts.is_markup
        question = _question(section.source) if is_typed else _unlabelled(title)
        yield Prompt(section.start, end, question, asks, depth, section)


def _labelled(text: str, label: re.Match[str], limit: int) -> tuple[str, int] | None:
    """Return a labelled question and its end: the answer's label, or a line's question mark."""
    start = label.end()
    blank = BLANK_LINE.search(text, start + 1, limit)
    limit, found = blank.start() if blank else limit, None
    for stop in _MAY_END.finditer(text, start, limit):
        end = stop.end()
        if answer := _answer_label(text, end, _has_stop(label)):
            found = end, _past(answer, end)
            break
        if not found and stop[0] and not text[end : end + 80].partition("\n")[0].strip():
            found = end, end
        if (line := _MAY_ASK.match(text, end + 1)) and _Q_LABEL.match(text, line.end()):
            break
    if not found:
        return None
    source = re.sub(r"\n[ \t>]*", " ", text[label.start() : found[0]])
    return _question(source), found[1]


def _bold(text: str, start: int, limit: int) -> tuple[str, int] | None:
    span = _BOLD_SPAN.match(text, start, limit)
    if not span:
        return None
    title = _question(re.sub(r"\n[ \t>]*", " ", span[2]) + (span[3] or ""))
    answer = _answer_label(text, span.end())
    if not (_QUESTION_MARK.search(title) or answer):
        return None
    return title, _past(answer, span.end())


def _prose(outline: Outline) -> Iterator[Prompt]:
    text, blocks, starts = outline.text, outline.blocks, outline.block_starts
    for line in _MAY_ASK.finditer(text):
        start = line.end()
        after = bisect_right(starts, start)
        if after and start < blocks[after - 1].end:
            continue
        limit = min(start + REACH, starts[after] if after < len(starts) else len(text))
        label = _Q_LABEL.match(text, start, limit)
        is_bare = label and _past(label, 0)  # Not `**Q: Why?**`, where the bold is the question.
        if (
            found := _labelled(text, label, limit)
            if label and is_bare
            else _bold(text, start, limit)
        ):
            # "- **On Windows?** Use the installer" is often one case within an answer.
            asks = bool(label) or not line["item"]
            yield Prompt(line.start(), found[1], found[0], asks, prefix=line[0])


def _details(outline: Outline) -> Iterator[Prompt]:
    text = outline.text
    opened: list[re.Match[str]] = []
    for tag in _DETAILS.finditer(text):
        inside = outline.block_holding(tag.start())
        if inside and inside.kind is not HTML:
            continue
        if not tag[1]:
            opened += [tag] if inside else []
        elif opened and (
            summary := _SUMMARY.match(text, (opener := opened.pop()).end(), tag.start())
        ):
            title, end = plain(summary[1]), summary.end()
            end = _past(_answer_label(text, end), end)
            question, asks = _question(summary[1]), is_question(title)
            yield Prompt(opener.start(), end, question, asks, closer=tag.span(), prefix=" ")


def cell_question(cell: str, is_typed: bool) -> str:
    """Return a cell's question, which stays as typed if `is_typed` and it has no label."""
    return _as_typed(cell) if is_typed and not _Q_LABEL.match(cell) else _question(cell)


def find_marks(outline: Outline) -> list[Prompt]:
    """Return the prompts outside tables. They may overlap, as a label and a bold question do."""
    return [*_headings(outline), *_prose(outline), *_details(outline)]
