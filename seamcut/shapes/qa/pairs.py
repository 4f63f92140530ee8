"""Give every piece of a text to the question that it answers, or else to its heading path."""

from __future__ import annotations

import logging
import re
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import zip_longest
from typing import Any, NamedTuple

from seamcut.config import ChunkerConfig
from seamcut.config.chunker import LARGE_BLOCK
from seamcut.describe.budget import is_modest
from seamcut.describe.context import opening
from seamcut.describe.place import Place
from seamcut.document import Document
from seamcut.pipeline import Cutting, outline_of, plan_for
from seamcut.plan import Plan
from seamcut.read.formats import as_document
from seamcut.scan import Section
from seamcut.scan.dialects.front_matter import FRONT_MATTER
from seamcut.scan.titles import same_title
from seamcut.shapes.qa.asking import BELOW_HEADINGS, Prompt, find_marks
from seamcut.shapes.qa.columns import Columns
from seamcut.shapes.qa.table_pairs import table_marks
from seamcut.text import lazy_pattern, skip_whitespace

# Text in no pair is cut at this size, and an answer of this size takes no more subsections.
_CONFIG = ChunkerConfig(
    max_chunk_size=4096, overlap_size=0, keep_link_targets=True, limit_counts_markup=False
)
MAX_ANSWER = LARGE_BLOCK * _CONFIG.max_chunk_size  # The bound in Dify and on the command line.
_NO_PAIRS = (
    "no question and answer pair was found, so the text is kept under its headings; "
    "if a table holds the pairs, give its columns' exact names as question_column and answer_column"
)
_NO_QUESTION = "(no question)"  # Dify cannot embed an empty one.
_MAX_LEAD = 200
_RULE_AT_END = lazy_pattern(r"(?:^|\n)(?:[-*_] ?){3,}$")
_LEADING_BLANKS = lazy_pattern(r"\A(?:[ \t]*\n)+")
_TABLE_FRAME = lazy_pattern(r"</?(?:html|body|table|thead|tbody|tfoot)\b[^<>]*>", re.I)
_MAY_HIDE = lazy_pattern(r"[<&*_\\]|;base64,")
_QUOTE_MARK = lazy_pattern(r"(?<=\n)[ \t]*> ?")

Span = tuple[int, int]


class QAPair(NamedTuple):
    """A question and its answer, from `line` on, counted from 1. Text in no pair has `is_faq` off,
    and its heading path for a question."""

    question: str
    answer: str
    line: int
    is_faq: bool

    def to_dict(self) -> dict[str, Any]:
        return self._asdict()


@dataclass(slots=True)
class _Entry:
    """A mark and the text that follows it, up to `until` at most."""

    mark: Prompt
    until: int
    is_pair: bool
    spans: list[Span] = field(default_factory=list)


def _is_part_of_answer(mark: Prompt, following: Prompt | None, outer: _Entry) -> bool:
    """Say whether a title belongs to an answer, as "Step 1" does under "How do I install it?"."""
    if mark.asks or not outer.is_pair or (outer.mark.section and outer.mark.depth == 1):
        return False
    heads_questions = mark.section and following and following.asks and following.depth > mark.depth
    return not heads_questions and mark.start - outer.mark.start < _CONFIG.max_chunk_size


def _entries(marks: list[Prompt], start: int, length: int) -> list[_Entry]:
    """Give each stretch of the text to the innermost entry that is open there."""
    entries = [_Entry(Prompt(start, start, "", False, 0), length, False)]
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
    """Return an answer without the marks of its question's quote or list, or a final rule."""
    if ">" in prefix:
        text = _QUOTE_MARK.sub("", text)
    first, _, rest = text.partition("\n")
    text = f"{first.lstrip()}\n{textwrap.dedent(rest) if prefix else rest}"
    return _RULE_AT_END.sub("", _LEADING_BLANKS.sub("", text).rstrip()).rstrip()


def _first_line(text: str) -> str:
    """Return the first line that is no table's empty header or row of dashes."""
    lines = text.split("\n")
    return next((line for line in lines if "|" not in line or line.strip("|-> ")), lines[0])


class _Writer:
    """Turns entries into pairs. Their `line` is an offset, until `chunk_qa` counts the lines."""

    def __init__(self, cutting: Cutting, bound: int | None, include_context: bool) -> None:
        self._cutting, self._outline = cutting, cutting.context.outline
        self._text, self._section_at = self._outline.text, self._outline.section_at
        self._tables = cutting.context.tables
        self._bound, self._include_context = bound, include_context
        self._named: set[Section] = set()  # Those whose titles are in some question.

    def _path(self, section: Section | None) -> str:
        """Return the titles down to `section`, which then need no entry of their own."""
        facts = self._outline.facts
        titles = (section and section.titles) or [*filter(None, [facts.title])]
        while section and section not in self._named:
            self._named.add(section)
            section = section.parent
        if facts.given_title and not (titles and same_title(titles[0], facts.given_title)):
            titles = [facts.given_title, *titles]
        return " > ".join(titles)

    def _seen(self, start: int, end: int) -> str:
        """Return what a reader sees, after a line end if it begins a line, as `_tidy` expects."""
        begins_line = "\n" in self._text[max(start - 1, 0) : start + 1]
        return "\n" * begins_line + self._tables.rendered(start, end)

    def _pieces(self, start: int, end: int, most: int | None) -> Iterator[tuple[int, str]]:
        """Yield the start of a stretch and what a reader sees of it, in pieces if it is over
        `most`. A later piece of a table or listing begins with its header or opener again, unless
        that is too long to be a chunk's context."""
        seen = self._seen(start, end)
        if most is None or len(seen) <= most:
            yield skip_whitespace(self._text, start), seen
            return
        for first, last, _ in self._cutting.spans(start, end):
            if (seen := self._seen(first, last)).strip():
                has_head = self._tables.with_rows(first, first + 1)
                found = None if has_head else opening(Place(self._outline, first, last), seen)
                if found and is_modest("".join(found[0]), self._cutting.plan.max_size, None):
                    seen = "\n".join(["", *found[0], seen.lstrip("\n")])
                yield first, seen

    def _loose(self, start: int, end: int) -> Iterator[QAPair]:
        for at, seen in self._pieces(start, end, self._cutting.plan.max_size):
            words = _TABLE_FRAME.sub("", seen).strip()
            if words and (answer := _tidy(f"\n{seen}")):
                lead = _first_line(words)[:_MAX_LEAD]  # For a text with no heading.
                yield QAPair(self._path(self._section_at(at)) or lead, answer, at, False)

    def _answers(self, entry: _Entry) -> list[str]:
        """Return the whole answer or, if that is over the bound, its pieces."""
        mark = entry.mark
        if mark.answer is not None:
            cells = "\n\n".join(filter(None, [mark.answer, mark.notes]))
            return _cut_cell(cells, self._cutting.plan, self._bound)
        texts = (_tidy(self._seen(*span), mark.prefix) for span in entry.spans)
        whole = "\n\n".join(filter(None, texts))
        if self._bound is None or len(whole) <= self._bound:
            return [whole] if whole else []
        pieces = (seen for span in entry.spans for _, seen in self._pieces(*span, self._bound))
        return [answer for seen in pieces if (answer := _tidy(seen, mark.prefix))]

    def write(self, entry: _Entry) -> list[QAPair]:
        """Return an entry's pairs. Write later entries first: their paths may hold its title."""
        mark, at = entry.mark, entry.mark.start
        answers = self._answers(entry) if entry.is_pair else []
        if mark.title and answers and mark.answer == "":  # A row with notes, but no answer.
            return [QAPair(mark.title, notes, at, False) for notes in answers]
        if mark.title and answers:
            above = mark.section.parent if mark.section else self._section_at(at)
            context = self._path(above) if self._include_context else ""
            lead = f"{context}\n\n" if context else ""
            return [QAPair(mark.title, lead + answer, at, True) for answer in answers]
        found = [pair for span in entry.spans for pair in self._loose(*span)]
        if mark.title and mark.section not in self._named:  # Nothing answers it.
            found.append(
                QAPair(
                    self._path(self._section_at(at)) if mark.section else mark.title, "", at, False
                )
            )
        elif mark.answer or mark.notes:  # A table's row with no question.
            found += (
                QAPair(self._path(self._section_at(at)) or _NO_QUESTION, a, at, False)
                for a in answers
            )
        return found


def _cut_cell(cell: str, plan: Plan, bound: int | None) -> list[str]:
    """Return what a reader sees of a table's cell, in pieces if it is over the bound."""
    is_plain = cell.replace("\n", "").isprintable() and not _MAY_HIDE.search(cell)
    if is_plain and len(cell) <= (bound or len(cell)):
        return [cell] if cell else []
    # As prose, whatever it begins with.
    cutting = Cutting(plan, outline_of(Document(f". {cell}"), plan.config))
    spans = [(2, len(cutting.outline.text))]
    if bound and len(cell) > bound:
        spans = [span[:2] for span in cutting.spans(2)]
    return [seen for span in spans if (seen := cutting.context.tables.rendered(*span).strip())]


def _as_read(document: Document, columns: Columns) -> Document:
    """Drop a byte order mark, and take a text that begins with a CSV header of pairs for CSV."""
    text = document.text.removeprefix("\ufeff")
    is_csv = document.format in ("", "plain") and columns.is_csv_of_pairs(text)
    return replace(document, text=text, format="csv" if is_csv else document.format)


def chunk_qa(
    text: str | Document,
    *,
    name: str = "",
    title: str | None = None,
    title_from_name: bool = False,
    include_context: bool = False,
    max_block_size: int | None = None,
    infer_headings: bool = True,
    question_column: str | None = None,
    answer_column: str | None = None,
) -> list[QAPair]:
    """Return the question and answer pairs of a text, in order, with the rest kept between them.

    A labelled question is as typed, and any other is plain text. An answer is what a reader sees,
    with the targets of its links, or empty if a question or heading has none. Text in no pair has
    its heading path for a question or, above the first heading, its own first line.

    `title` heads every path, and `include_context` puts the path before each answer. An answer over
    `max_block_size` comes in pieces, each under the same question.

    A table's columns are found by their usual names, or by `question_column` and `answer_column`.
    A row's other cells follow its answer. If a text has no pair, a warning is logged.
    """
    columns = Columns(question_column, answer_column)
    config = replace(
        _CONFIG,
        title_from_name=title_from_name,
        max_block_size=max_block_size,
        infer_headings=infer_headings,
    )
    if max_block_size:
        most = min(max_block_size, config.max_chunk_size)
        config = replace(
            config, max_chunk_size=most, min_chunk_size=most // 8 or 1, hard_limit=True
        )
    document = _as_read(as_document(text, name, title), columns)
    plan, outline = plan_for(document, config), outline_of(document, config)
    text = outline.text
    start = next((block.end for block in outline.blocks[:1] if block.kind is FRONT_MATTER), 0)
    writer = _Writer(Cutting(plan, outline), max_block_size, include_context)
    marks = sorted([*find_marks(outline), *table_marks(outline, columns)], key=lambda m: m.start)
    entries = _entries(marks, start, len(text))
    found = [writer.write(entry) for entry in reversed(entries)]
    pairs, line, counted = [], 1, 0
    for pair in sorted((pair for some in reversed(found) for pair in some), key=lambda p: p.line):
        line, counted = line + text.count("\n", counted, pair.line), pair.line
        pairs.append(pair._replace(line=line))
    if pairs and not any(pair.is_faq for pair in pairs):
        logging.getLogger(__name__).warning(_NO_PAIRS)
    return pairs
