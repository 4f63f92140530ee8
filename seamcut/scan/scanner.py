"""Find the outline. One pattern skips prose; the line reader is called only where it is needed."""

from __future__ import annotations

import logging
import re
from collections.abc import Container
from dataclasses import replace

from seamcut.config import ChunkerConfig
from seamcut.document import LAID_OUT, Document
from seamcut.scan.blocks import FENCE, HEADING, RAW_HTML
from seamcut.scan.dialect import Pass
from seamcut.scan.dialects.page_marks import given_pages
from seamcut.scan.facts import HORIZON, Facts
from seamcut.scan.formats.choice import INVALID, chosen_format, format_named
from seamcut.scan.formats.code import source_block
from seamcut.scan.formats.data import escapes_of_fenced_file
from seamcut.scan.formats.format import Format, FormatError
from seamcut.scan.formats.languages import LANGUAGES, detect_language
from seamcut.scan.grammar import Grammar, grammar_for
from seamcut.scan.images import take_images
from seamcut.scan.inline import outside_code
from seamcut.scan.laid_out import drop_guesses, take_elements
from seamcut.scan.lines import MAX_UNDERLINED, LineReader
from seamcut.scan.lists import MAX_LIST_REACH, ItemReader
from seamcut.scan.outline import Block, Outline, Resume
from seamcut.scan.sections import link_sections
from seamcut.scan.syntax import INDENTED_LINE, atx_source, top_level_closer
from seamcut.text import Range, lazy_pattern, line_end, skip_whitespace, with_lf

log = logging.getLogger(__name__)

_DEFAULTS = ChunkerConfig()
# The last line at which no container can be open, or only the item that the line itself opens.
_FRESH_START = lazy_pattern(r".*\n(?:(?<=\n\n)(?=[^ \t\n])|(?=[-*+] [^ \t\n]))", re.S)


def fresh_start(text: str, low: int, high: int) -> int | None:
    """Return the last line start in `low..high` from which a scan needs nothing that came
    before."""
    match = _FRESH_START.match(text, low, high + 3)
    if match and match.end() > high:
        match = _FRESH_START.match(text, low, high)
    return match.end() if match else None


def format_of(outline: Outline) -> Format | None:
    return format_named(outline.facts.format) if outline.facts.format else None


def settled_offset(outline: Outline) -> int:
    """Return the offset before which more text after the end could change no block."""
    text = outline.text
    if outline.facts.language:
        return len(text)
    if (found := format_of(outline)) and found.history:
        return outline.unclosed
    # An underline or a delimiter row that is still to come can claim the lines above it.
    last_lines = text.rfind("\n", 0, max(text.rfind("\n"), 0))
    settled = min(outline.unclosed, last_lines - MAX_UNDERLINED)
    for block in reversed(outline.blocks):
        if block.start < settled:
            is_open = block.end >= settled or text[block.end : settled].isspace()
            return block.start if is_open else settled
    return settled


def _with_indented(reader: LineReader, end: int) -> int:
    """Read on while an indented line follows no paragraph, and return the last line's end."""
    while reader.paragraph < 0 and INDENTED_LINE.match(reader.text, end):
        end = reader.read(end + 1, end + 1)
    return end


def _read_blocks(reader: LineReader, notable: re.Pattern[str], start: int) -> list[int]:
    """Fill the reader from `start` on, and return the starts of the lines that dialects mark."""
    text, search = reader.text, notable.search
    add_block, add_heading = reader.blocks.append, reader.headings.append
    marked = [start]
    at = reader.read(start, len(text) if reader.reads_every_line else start)
    done = at = _with_indented(reader, at)
    while match := search(text, at):
        start, found = match.start() + 1, match.lastgroup
        if found is None or found.startswith("mark"):
            marked += [start] * bool(found)
            if fresh := fresh_start(text, done, start):
                reader.enter(0)
            done = at = _with_indented(reader, reader.read(fresh or done + 1, start))
            continue
        at = match.end(found)
        if reader.stack or reader.paragraph >= 0:
            reader.enter(0)
        if found == "heading":
            marks, source = match.group(1, 2)
            if source and not (source[-1].isspace() or source[-1] == "#"):
                add_block(Block(start, at, HEADING))
            else:
                source = atx_source(text[start:at])
                reader.add(start, at, HEADING)
            add_heading((start, at, len(marks) + 1, source))
        elif found == "fence":
            if closer := top_level_closer(text[start : match.end("marker")]).search(text, at):
                add_block(Block(start, closer.end(), FENCE, at))
                at = closer.end(1)
            else:
                at = reader.add(start, len(text), FENCE, at, closed=False)
        elif found == "comment":
            add_block(Block(start, at, RAW_HTML))
        else:
            at = reader.dialect(text[start:at], 0, 0, start, at) or reader.read(start, start)
        done = at = _with_indented(reader, at)
    return marked


def _stripped(outline: Outline, grammar: Grammar) -> list[Range]:
    """Find what the settings strip. The first word stays, or a text of ids would give no chunk."""
    text = outline.text
    resume = outline.resume
    start = 0 if resume.continues else skip_whitespace(text, resume.offset) + 1
    found = (outside_code(outline, pattern.finditer(text, start)) for pattern in grammar.strips)
    return [match.span() for matches in found for match, _ in matches]


def _run(passes: list[Pass], outline: Outline, marked: list[int]) -> None:
    for dialect_pass in passes:
        if more := dialect_pass(outline, marked):
            outline.hide(more)


def link(outline: Outline, config: ChunkerConfig, inferred: Container[int] = ()) -> None:
    """Make the outline's sections of its headings. Those that start at `inferred` are guesses."""
    headings, facts = outline.headings, outline.facts
    if outline.stripped:
        for pattern in grammar_for(config).strips:
            headings = [(*heading[:3], pattern.sub("", heading[3])) for heading in headings]
    outline.sections = link_sections(outline, headings, config.max_split_level, inferred)
    starts = outline.section_starts = [section.start for section in outline.sections]
    if outline.is_start:
        facts.has_headings = bool(starts) and (starts[0] < HORIZON or facts.is_markup)


def _finish(
    outline: Outline,
    grammar: Grammar,
    marked: list[int],
    config: ChunkerConfig,
    inferred: Container[int],
) -> None:
    """Let each dialect add what needs the blocks, link the sections, and gather what is hidden."""
    if grammar.strips:
        outline.hide(_stripped(outline, grammar))
        outline.stripped = outline.hidden
    _run(grammar.surveys, outline, marked)
    link(outline, config, inferred)
    _run(grammar.finishers, outline, marked)
    if escapes := escapes_of_fenced_file(outline):
        outline.hide(escapes)


def _read_markdown(outline: Outline, grammar: Grammar, reader: LineReader, start: int) -> list[int]:
    """Fill the outline from `start` on, and return the starts of the lines that dialects mark."""
    text = outline.text
    for first_block in grammar.first_blocks if outline.is_start else ():
        if block := first_block(outline):
            reader.blocks.append(block)
            start = min(line_end(text, block.end) + 1, len(text))
            break
    marked = _read_blocks(reader, grammar.notable, start)
    outline.blocks, outline.headings = reader.blocks, reader.headings
    outline.groups, outline.labels = reader.groups.spans, reader.labels
    outline.unclosed = reader.closers.unclosed
    if isinstance(reader, ItemReader):
        outline.items = reader.items
    return marked


def _take_format(facts: Facts, key: str) -> None:
    found = format_named(key)
    facts.format, facts.is_markup = key, found.is_markup
    facts.is_like_markdown = found.is_like_markdown


def _read_format(outline: Outline, found: Format, start: int) -> Outline:
    """Return the outline once it is filled or, if the text is not valid, one of plain text."""
    facts = replace(outline.facts)
    try:
        (outline.resume.read_on or found.read)(outline, start)
    except FormatError as error:
        text = outline.text
        if outline.is_start:
            where, effect = f"at line {text.count(chr(10), 0, error.at) + 1}", "it is cut as text"
        else:
            where, effect = "late in a stream", "the rest is cut as text, as all of it would be"
        log.warning("not valid %s (%s %s), so %s", found.name, error, where, effect)
        _take_format(facts, INVALID)
        resume = replace(outline.resume, read_on=None)
        plain = Outline(text, facts, resume, outline.roles, outline.is_start, outline.reach)
        return replace(plain, unclosed=len(text), is_end=outline.is_end)
    return outline


def _facts(text: str, given: str, config: ChunkerConfig) -> Facts:
    """Return what the given format and the start of a document say about all of it."""
    if given == LAID_OUT:
        return Facts(text[:HORIZON], is_plain=True, is_laid_out=True)
    facts = Facts(text[:HORIZON], is_plain=given == "plain")
    if given not in LANGUAGES and (key := chosen_format(text, given, config)):
        _take_format(facts, key)
    else:
        facts.language = given if given in LANGUAGES else detect_language(text)
        facts.is_like_markdown = not facts.language
    return facts


def scan(
    document: Document,
    config: ChunkerConfig = _DEFAULTS,
    after: tuple[Facts, Resume] | None = None,
    *,
    lists_items: bool = False,
    is_end: bool = True,
) -> Outline:
    """Return the outline of a document, whose offsets are of its text with LF line ends.

    `after` is given when the text goes on with a stream, and `is_end` is false if more may follow.
    """
    text = with_lf(document.text)
    start = 0 if after else int(text.startswith("\ufeff"))
    facts, resume = after or (_facts(text, document.format, config), Resume(start))
    grammar = grammar_for(config, facts.is_laid_out)
    reach = max(grammar.reach, MAX_LIST_REACH)
    outline = Outline(text, facts, resume, grammar.roles, not after, reach, is_end=is_end)
    if facts.language:
        outline.set_blocks([source_block(text, start, facts.language)])
        return outline

    marked: list[int] = []
    if found := format_of(outline):
        if found.is_read_whole and not is_end:
            return outline
        outline = _read_format(outline, found, start)
        if config.infer_headings and outline.guesses:
            outline.headings = sorted(outline.headings + outline.guesses, key=lambda h: h[0])
            outline.blocks += [Block(*heading[:2], HEADING) for heading in outline.guesses]
            outline.blocks.sort(key=lambda block: block.start)
    elif facts.is_laid_out:
        marked = take_elements(outline, document.elements, config.infer_headings)
    else:
        reading = ItemReader if lists_items else LineReader
        reader = reading(text, config.max_nesting_depth, grammar.openers, grammar.indenters)
        reader.is_plain = facts.is_plain
        marked = _read_markdown(outline, grammar, reader, start)
        if document.elements and not config.infer_headings:
            drop_guesses(outline, document.elements)
    outline.set_blocks(outline.blocks)
    if document.pages:
        outline.pages = given_pages(document)
    if outline.facts.is_like_markdown:
        guessed = {element.start for element in document.elements if element.is_guessed}
        _finish(outline, grammar, marked, config, guessed)
        take_images(outline, document.elements)
    else:
        link(outline, config, {heading[0] for heading in outline.guesses})
    return outline
