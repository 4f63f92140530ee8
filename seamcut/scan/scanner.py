"""Find the outline. Patterns skip prose; the line reader is called only where it is needed."""

from __future__ import annotations

import re

from seamcut.scan.captions import CAPTION_WORDS, attach_captions
from seamcut.scan.containers import line_end
from seamcut.scan.front_matter import read_front_matter
from seamcut.scan.languages import detect_language
from seamcut.scan.lines import MAX_UNDERLINED, LineReader
from seamcut.scan.outline import FRONT_MATTER, HEADING, HORIZON, SOURCE, Block, Origin, Outline
from seamcut.scan.pages import find_pages, first_page
from seamcut.scan.sections import link_sections
from seamcut.scan.syntax import atx_source

# Every line that may start a block, or turn the line above it into one. At the first column a
# heading or a fence closes all containers, so it needs no look at the lines before it.
_HEADING, _FENCE, _CAPTION = 1, 2, 3
_NOTABLE = re.compile(
    r"\n(?![a-z])(?:"
    r"\f?(#{1,6})(?:[ \t][^\n]*|$)(?!\n[ \t]*[-:|][-:| \t]+$)"
    r"|(```+(?=[^`|\n]*$)|~~~+(?=[^|\n]*$))[^\n]*"
    rf"|(?:\*\*?|_|<span [^<>\n]*></span>){{0,3}}({CAPTION_WORDS})"
    r"|\n(?:    | {0,3}\t)"
    r"|[-*+>0-9.): \t]*(?:[#<]|```|~~~|\$\$|\\[b\[])"
    r"|[ \t>]*[-=:|][-=:| \t]*$"
    r")",
    re.M,
)
# The last line at which no container can be open, or only the item that the line itself opens.
_FRESH_START = re.compile(r".*\n(?:(?<=\n\n)(?=[^ \t\n])|(?=[-*+] [^ \t\n]))", re.S)


def fresh_start(text: str, low: int, high: int) -> int | None:
    """The last line start in `low..high` from which a scan needs nothing that came before."""
    match = _FRESH_START.match(text, low, high + 3)
    if match and match.end() > high:
        match = _FRESH_START.match(text, low, high)
    return match.end() if match else None


def read_blocks(reader: LineReader, start: int) -> list[int]:
    """Fill the reader from `start` on. Return the starts of the lines that look like captions."""
    text, search = reader.text, _NOTABLE.search
    captions = [start]
    done = at = reader.read(start, len(text) if reader.reads_every_line else start)
    while match := search(text, at):
        start, end = match.start() + 1, match.end()
        found = match.lastindex
        if found == _HEADING:
            reader.enter(0)
            reader.headings.append((start, end, len(match[1]), atx_source(text[start:end])))
            done = at = reader.add(start, end, HEADING)
        elif found == _FENCE:
            reader.enter(0)
            done = at = reader.fence(match[2], start, end)
        elif found == _CAPTION:
            captions.append(start)
            at = end
        else:
            start += text[start] == "\n"
            if fresh := fresh_start(text, done, start):
                reader.enter(0)
            done = at = reader.read(fresh or done + 1, start)
    return captions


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
        return Outline(text, origin, [whole])
    if is_new:
        end, origin.title = read_front_matter(text, start)
        if end:
            reader.blocks.append(Block(start, end, FRONT_MATTER))
            start = min(line_end(text, end) + 1, len(text))

    candidates = read_blocks(reader, start)
    outline = Outline(text, origin, reader.blocks, groups=reader.groups.spans)
    outline.unclosed = reader.closers.unclosed
    outline.sections = link_sections(reader.headings, origin, max_level)
    outline.pages = find_pages(outline)
    attach_captions(outline, candidates)
    if is_new:
        origin.has_headings = bool(outline.sections) and outline.sections[0].start < HORIZON
        origin.page = first_page(outline.pages)
    return outline
