"""Find the marks that a reader of the rendered page does not see: those of links, emphasis,
headings, tables and HTML. No cut depends on them, so they are found for the embedding text alone.
"""

from __future__ import annotations

from seamcut.scan.blocks import HEADING, HTML, RAW_HTML, TABLE
from seamcut.scan.dialects.front_matter import FRONT_MATTER
from seamcut.scan.dialects.html_tables import HTML_TABLE
from seamcut.scan.dialects.math import MATH
from seamcut.scan.images import IMAGES
from seamcut.scan.markup.heading_marks import read_heading
from seamcut.scan.markup.placeholders import hide_placeholders
from seamcut.scan.markup.reader import Reader
from seamcut.scan.outline import Block, Outline
from seamcut.text import lazy_pattern

_COMMENT = lazy_pattern(r"<!--[^>]*>")


def _read_table(reader: Reader, block: Block) -> None:
    """Read a table's cells, and hide its row of dashes with the line end before it."""
    if block.head_end:
        rule = reader.text.rfind("\n", block.start, block.head_end)
        reader.read(block.start, rule, "cells")
        reader.edits.hide(rule, block.head_end)
    reader.read(block.head_end or block.start, block.end, "cells")


def _read_block(reader: Reader, block: Block) -> None:
    kind = block.kind
    if kind is TABLE:
        _read_table(reader, block)
    elif kind is RAW_HTML and _COMMENT.fullmatch(reader.text, block.start, block.end):
        return  # It is hidden already.
    elif kind in (HTML, RAW_HTML, HTML_TABLE):
        reader.read(block.start, block.end, "html")
    elif kind in IMAGES:
        reader.read_markdown(block.start, block.end, "prose")
    elif kind is FRONT_MATTER:
        reader.edits.hide(block.start, block.end)
    elif kind is not MATH:
        reader.read(block.start, block.end, "prose")


def _read(outline: Outline, keeps_targets: bool) -> Reader:
    reader, at = Reader(outline.text, keeps_targets, outline.facts.is_plain), 0
    for block in outline.blocks:
        if block.start - at > 2:
            reader.read(at, block.start, "prose")
        if block.kind is HEADING:
            read_heading(reader, block)
        elif not block.kind.verbatim:
            _read_block(reader, block)
            if block.kind.content_type == "table":
                hide_placeholders(outline, block, reader.edits)
        at = block.end
    reader.read(at, len(outline.text), "prose")
    return reader


def without_markup(outline: Outline, keeps_targets: bool) -> Outline:
    """Copy the outline, with its markup hidden too. A parent and its children share one reading,
    unless a tag has a target: whether such a tag is kept changes what is read inside it."""
    if not outline.facts.is_like_markdown:
        return outline
    reader = outline.memo.get(Reader)
    if not reader or reader.elements.has_targets:
        reader = outline.memo[Reader] = _read(outline, keeps_targets)
    targets = [] if keeps_targets else reader.targets + reader.references.resolved(outline)
    return reader.edits.applied(outline, targets)
