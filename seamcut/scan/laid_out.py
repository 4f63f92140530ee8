"""Take the blocks of a text whose reader has laid it out. Nothing else in it is markup."""

from __future__ import annotations

import re

from seamcut.document import Element
from seamcut.scan.blocks import FENCE, HEADING, TABLE
from seamcut.scan.outline import Block, Outline
from seamcut.text import line_end


def take_elements(outline: Outline, elements: tuple[Element, ...], has_guesses: bool) -> list[int]:
    """Fill the outline, and return where its paragraphs start. Without `has_guesses`, a heading
    that the reader only guessed is a line of text."""
    text, marks = outline.text, []
    for kind, start, end, level, is_guessed in elements:
        if kind == "table":
            header_end = line_end(text, line_end(text, start) + 1)
            outline.blocks.append(Block(start, end, TABLE, min(header_end, end)))
        elif kind == "listing":
            outline.blocks.append(Block(start, end, FENCE, line_end(text, start)))
        elif kind == "image":
            continue  # It is taken once the captions are known.
        elif is_guessed and not has_guesses:
            marks.append((start, start + level + 1))
        else:
            outline.blocks.append(Block(start, end, HEADING))
            outline.headings.append((start, end, level, text[start + level + 1 : end]))
    outline.hide(marks)
    outline.unclosed = len(text)
    return [0, *(gap.end() for gap in re.finditer(r"\n[\n\f]*(?=[^\n\f])", text))]


def drop_guesses(outline: Outline, elements: tuple[Element, ...]) -> None:
    """Make lines of text of the headings that the reader of a Markdown text only guessed."""
    marks = {each.start: each.start + each.level + 1 for each in elements if each.is_guessed}
    outline.blocks = [block for block in outline.blocks if block.start not in marks]
    outline.headings = [heading for heading in outline.headings if heading[0] not in marks]
    outline.hide(marks.items())
