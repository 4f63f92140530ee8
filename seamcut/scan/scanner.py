"""Find the outline. Patterns skip prose; the line reader is called only where it is needed."""

from __future__ import annotations

import re
import sys

from seamcut.scan.captions import CAPTION_AHEAD, CAPTION_INITIALS, attach_captions
from seamcut.scan.containers import line_end
from seamcut.scan.dialects import BLOCK_ID, BRACKET, COMPONENT, WIKI_HEADING
from seamcut.scan.front_matter import read_front_matter
from seamcut.scan.labels import TOPIC, TOPIC_INITIALS
from seamcut.scan.languages import detect_language
from seamcut.scan.lines import MAX_UNDERLINED, LineReader
from seamcut.scan.outline import (
    FENCE,
    FRONT_MATTER,
    HEADING,
    HORIZON,
    HTML,
    SOURCE,
    Block,
    Origin,
    Outline,
)
from seamcut.scan.pages import PAGE_AHEAD, PAGE_INITIALS, attach_pages, first_page
from seamcut.scan.sections import link_sections
from seamcut.scan.syntax import atx_source, top_level_closer

_ALL = "*+" if sys.version_info >= (3, 11) else "*"  # Giving nothing back is only quicker.
_NO_DELIMITER_ROW = r"(?!\n[ \t]*[-:|][-:| \t]+$)"

# Every line that may start a block, or turn the line above it into one. Each branch opens with a
# character, which lets the pattern pass over a line of prose at one glance. The first four are
# whole lines that close all containers, so they need no look at the lines before them.
_HEADING, _FENCE, _COMMENT, _TAG, _LABEL, _TOPIC = 2, 3, 4, 5, 6, 7
_NOTABLE = re.compile(
    rf"\n(?=[-#\f`~<\n*+>0-9.): \t$\\=|/{CAPTION_INITIALS}{PAGE_INITIALS}])(?:"
    rf"[#\f](?:(?<=#)|(?<=\f)#)(#{{0,5}})[ \t]+([^\n]{_ALL})${_NO_DELIMITER_ROW}"
    r"|[`~]((?<=`)``+(?=[^`|\n]*$)|(?<=~)~~+(?=[^|\n]*$))[^\n]*"
    rf"|<(!--)[^\n]*-->${_NO_DELIMITER_ROW}"
    rf"|<(/?{COMPONENT})(?![^ >])[^\n]{_ALL}${_NO_DELIMITER_ROW}"
    rf"|[{CAPTION_INITIALS}{PAGE_INITIALS}](?<=({CAPTION_AHEAD}|{PAGE_AHEAD}).)"
    rf"|\n(?:    | {{0,3}}\t|(?=[{TOPIC_INITIALS}])(?=({TOPIC})))"
    rf"|[-*+>0-9.): \t][-*+>0-9.): \t]{_ALL}(?:[#<]|```|~~~|\$\$|\\b|{BRACKET})"
    rf"|[#<]|```|~~~|\$\$|\\b|{BRACKET}"
    rf"|[-=:|](?<!\n\n.)[-=:| \t]{_ALL}$|[ \t>][ \t>]{_ALL}[-=:|][-=:| \t]{_ALL}$"
    rf"|:::|///|\{{[%{{]|{WIKI_HEADING}| {WIKI_HEADING}"
    r")",
    re.M,
)
# The last line at which no container can be open, or only the item that the line itself opens.
_FRESH_START = re.compile(r".*\n(?:(?<=\n\n)(?=[^ \t\n])|(?=[-*+] [^ \t\n]))", re.S)
# Comments and anchors above the first heading are no preamble, and would be a chunk of nothing.
_UNSEEN = re.compile(r"\n*(?:(?:<!--[^<>]*-->|<a (?:id|name)=[^<>]*></a>)\s*)+")
_MAX_UNSEEN = 500


def fresh_start(text: str, low: int, high: int) -> int | None:
    """The last line start in `low..high` from which a scan needs nothing that came before."""
    match = _FRESH_START.match(text, low, high + 3)
    if match and match.end() > high:
        match = _FRESH_START.match(text, low, high)
    return match.end() if match else None


def read_blocks(reader: LineReader, start: int) -> tuple[list[int], list[int]]:
    """Fill the reader from `start` on. Return the lines that may be captions or page marks,
    and the line ends before topics."""
    text, search = reader.text, _NOTABLE.search
    add_block, add_heading = reader.blocks.append, reader.headings.append
    labels, topics = [start], []
    done = at = reader.read(start, len(text) if reader.reads_every_line else start)
    while match := search(text, at):
        start, at = match.span()
        start += 1
        found = match.lastindex
        if found == _TOPIC:
            topics.append(start - 1)
            at = start
            continue
        if found == _LABEL:
            labels.append(start)
            if text[start] != "<":
                continue
            found = None
        if found is None:
            start += text[start] == "\n"
            if fresh := fresh_start(text, done, start):
                reader.enter(0)
            done = at = reader.read(fresh or done + 1, start)
            continue
        if reader.stack or reader.paragraph >= 0:
            reader.enter(0)
        if found == _HEADING:
            marks, source = match.group(1, 2)
            if source and not (source[-1].isspace() or source[-1] == "#"):
                add_block(Block(start, at, HEADING))
            else:
                source = atx_source(text[start:at])
                reader.add(start, at, HEADING)
            add_heading((start, at, len(marks) + 1, source))
        elif found == _FENCE:
            marker = text[start : match.end(_FENCE)]
            if closer := top_level_closer(marker).search(text, at):
                add_block(Block(start, closer.end(), FENCE, at))
                at = closer.end(1)
            else:
                at = reader.add(start, len(text), FENCE, at, closed=False)
        elif found == _COMMENT:
            add_block(Block(start, at, HTML))
        else:
            reader.group_line(text[start:at], 0, 0, start, at)
        done = at
    return labels, topics


def settled_offset(outline: Outline) -> int:
    """Before this offset, more text after the end could change no block."""
    text = outline.text
    if outline.origin.language:
        return len(text)
    # An underline or a delimiter row that is still to come can claim the lines above it.
    last_lines = text.rfind("\n", 0, max(text.rfind("\n"), 0))
    settled = min(outline.unclosed, last_lines - MAX_UNDERLINED)
    # Indented code that no blank line precedes is seen only if a later line has it read.
    unread = fresh_start(text, 0, max(settled, 0)) or 0
    if text.find("    ", unread) >= 0 or text.find("\t", unread) >= 0:
        settled = min(settled, unread)
    for block in reversed(outline.blocks):
        if block.start < settled:
            is_open = block.end >= settled or text[block.end : settled].isspace()
            return block.start if is_open else settled
    return settled


def scan(
    text: str,
    origin: Origin | None = None,
    *,
    max_level: int = 6,
    max_depth: int = 100,
    strips_block_ids: bool = False,
    language: str | None = None,
    reader: LineReader | None = None,
) -> Outline:
    """The outline of a text with LF line ends.

    Headings below `max_level` open no section, and containers past `max_depth` are text.
    `origin` is given when the text continues a stream, and `language` when it is known to be code.
    """
    reader = reader or LineReader(text, max_depth)
    start, is_new = 0, origin is None
    if origin is None:
        start = int(text.startswith("\ufeff"))
        origin = Origin(start, language=language or detect_language(text))
    if origin.language:
        whole = Block(start, len(text.rstrip()), SOURCE)
        return Outline(text, origin, [whole], block_starts=[start])
    if is_new:
        end, origin.title = read_front_matter(text, start)
        if end:
            reader.blocks.append(Block(start, end, FRONT_MATTER))
            start = min(line_end(text, end) + 1, len(text))

    candidates, topics = read_blocks(reader, start)
    outline = Outline(text, origin, reader.blocks, topics=topics, groups=reader.groups.spans)
    outline.unclosed = reader.closers.unclosed
    outline.block_starts = [block.start for block in outline.blocks]
    headings = reader.headings
    if strips_block_ids:
        headings = [(*heading[:3], BLOCK_ID.sub("", heading[3])) for heading in headings]
    outline.sections = link_sections(headings, origin, max_level)
    attach_captions(outline, candidates)
    attach_pages(outline, candidates)
    if is_new and outline.sections:
        first = outline.sections[0]
        if first.start < _MAX_UNSEEN and _UNSEEN.fullmatch(text, origin.offset, first.start):
            first.start = text.index("<", origin.offset)
    outline.section_starts = [section.start for section in outline.sections]
    if is_new:
        origin.has_headings = bool(outline.sections) and outline.sections[0].start < HORIZON
        origin.page = first_page(outline.pages)
    return outline
