"""Give every piece of a text to the question that it answers, or else to its heading path."""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import zip_longest
from typing import Any, NamedTuple

from seamcut.config import ChunkerConfig
from seamcut.describe.visible import shown
from seamcut.pipeline import Document, outline_of, plan_for
from seamcut.qa.questions import BELOW_HEADINGS, Mark, find_marks
from seamcut.scan import Section
from seamcut.scan.dialects.front_matter import FRONT_MATTER

# Text in no pair is cut at this size, and an answer of this size takes no more subsections.
_CONFIG = ChunkerConfig(max_chunk_size=4096, overlap_size=0)
_MAX_LEAD = 200
_RULE_AT_END = re.compile(r"(?:^|\n)(?:[-*_] ?){3,}$")
_LEADING_BLANKS = re.compile(r"\A(?:[ \t]*\n)+")
_TABLE_FRAME = re.compile(r"</?(?:html|body|table|thead|tbody|tfoot)\b[^<>]*>", re.I)
_QUOTE_MARK = re.compile(r"(?<=\n)[ \t]*> ?")

Span = tuple[int, int]


class QAPair(NamedTuple):
    """`line` is where it starts, from 1. Text in no pair has `is_faq` off, and its heading path
    for a question."""

    question: str
    answer: str
    line: int
    is_faq: bool

    def to_dict(self) -> dict[str, Any]:
        return self._asdict()


@dataclass(slots=True)
class _Entry:
    """A mark and the text that follows it, up to `until` at most."""

    mark: Mark
    until: int
    is_pair: bool
    spans: list[Span] = field(default_factory=list)


def _is_part_of_answer(mark: Mark, following: Mark | None, outer: _Entry) -> bool:
    """As "Step 1" is under "How do I install it?". A title above more questions is not."""
    if mark.asks or not outer.is_pair or (outer.mark.section and outer.mark.depth == 1):
        return False
    heads_questions = mark.section and following and following.asks and following.depth > mark.depth
    return not heads_questions and mark.start - outer.mark.start < _CONFIG.max_chunk_size


def _entries(marks: list[Mark], start: int, length: int) -> list[_Entry]:
    """Deal the text out. The innermost open entry gets it."""
    entries = [_Entry(Mark(start, start, "", False, 0), length, False)]
    opened, at = entries[:], start

    def deal(upto: int) -> None:
        nonlocal at
        while True:
            top = opened[-1]
            if at < (stop := min(upto, top.until)):
                # Joined, or a subheading that was passed over would part an answer.
                first = top.spans.pop()[0] if top.spans and top.spans[-1][1] == at else at
                top.spans.append((first, stop))
                at = stop
            if at < top.until or len(opened) == 1:
                return
            if closer := opened.pop().mark.closer:
                at = max(at, closer[1])

    for mark, following in zip_longest(marks, marks[1:]):
        deal(mark.start)
        if mark.start < at:
            continue
        # A `<details>` that asks nothing ends no answer, and nothing ends one but its closer.
        while (mark.asks or not mark.closer) and opened[-1].mark.depth >= mark.depth:
            if opened[-1].mark.closer:
                break
            opened.pop()
        if _is_part_of_answer(mark, following, opened[-1]):
            continue
        until = min(opened[-1].until, mark.closer[0] if mark.closer else length)
        entries.append(entry := _Entry(mark, until, mark.asks or mark.depth == BELOW_HEADINGS))
        if mark.answer is None:
            opened.append(entry)
        at = mark.end
    deal(length)
    return entries


def _tidy(text: str, prefix: str = "") -> str:
    """Less the marks of the quote or list that the question is in, and a rule at the end."""
    if ">" in prefix:
        text = _QUOTE_MARK.sub("", text)
    first, _, rest = text.partition("\n")
    text = f"{first.lstrip()}\n{textwrap.dedent(rest) if prefix else rest}"
    return _RULE_AT_END.sub("", _LEADING_BLANKS.sub("", text).rstrip()).rstrip()


class _Writer:
    """Turns entries into (offset, question, answer, is_faq)."""

    def __init__(self, document: Document) -> None:
        self._document, self._outline = document, document.outline
        self._text, self._shown = self._outline.text, partial(shown, self._outline)
        self._named: set[Section] = set()  # Those whose titles are in some question.

    def _path(self, at: int) -> str:
        section = innermost = self._outline.section_at(at)
        while section and section not in self._named:
            self._named.add(section)
            section = section.parent
        return " > ".join(innermost.titles if innermost else ()) or self._outline.origin.title

    def _loose(self, start: int, end: int) -> Iterator[tuple[int, str, str, bool]]:
        is_long = end - start > _CONFIG.max_chunk_size
        for first, last, *_ in self._document.spans(start, end) if is_long else [(start, end)]:
            source = self._text[first:last]
            seen = _TABLE_FRAME.sub("", self._shown(first, last)).strip()
            if seen and (answer := _tidy(f"\n{source}")):
                lead = seen.partition("\n")[0][:_MAX_LEAD]  # For a text with no heading.
                yield last - len(source.lstrip()), self._path(first) or lead, answer, False

    def _answer(self, entry: _Entry) -> str:
        if entry.mark.answer is not None:
            return entry.mark.answer
        spans = [span for span in entry.spans if self._shown(*span).strip()]
        texts = (_tidy(self._text[start:end], entry.mark.prefix) for start, end in spans)
        return "\n\n".join(filter(None, texts))

    def write(self, entry: _Entry) -> list[tuple[int, str, str, bool]]:
        """Later entries must be written first, since their paths may hold this one's title."""
        mark = entry.mark
        if entry.is_pair and mark.title and (answer := self._answer(entry)):
            return [(mark.start, mark.title, answer, True)]
        found = [pair for span in entry.spans for pair in self._loose(*span)]
        if mark.title and mark.section not in self._named:  # Nothing answers it.
            found.append(
                (mark.start, self._path(mark.start) if mark.section else mark.title, "", False)
            )
        elif mark.answer:  # A table's row with no question.
            found.append(
                (mark.start, self._path(mark.start) or mark.answer[:_MAX_LEAD], mark.answer, False)
            )
        return found


def chunk_qa(text: str) -> list[QAPair]:
    """The question and answer pairs of a text, in order, with the rest of it kept between them.

    A labelled question is as typed, and any other is plain text. An answer is Markdown, or empty
    if a question or heading has none. Text in no pair has its heading path for a question or, above
    the first heading, its own first line.
    """
    plan = plan_for(text, _CONFIG)
    outline = outline_of(text.removeprefix("\ufeff"), _CONFIG)
    text = outline.text
    start = next((block.end for block in outline.blocks[:1] if block.kind is FRONT_MATTER), 0)
    writer = _Writer(Document(plan, outline))
    entries = _entries(find_marks(outline), start, len(text))
    found = sorted(pair for entry in reversed(entries) for pair in writer.write(entry))
    pairs, line, counted = [], 1, 0
    for at, question, answer, is_faq in found:
        line, counted = line + text.count("\n", counted, at), at
        pairs.append(QAPair(question, answer, line, is_faq))
    return pairs
