"""Find the paragraphs that are set as titles."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from seamcut.read.pdf.front import SHORT
from seamcut.read.pdf.lines import BULLETS
from seamcut.read.pdf.model import Block, Paragraph, Style, Table
from seamcut.recover.contents import ENTRY_END
from seamcut.recover.wording import ends_sentence, width
from seamcut.scan.heading_numbers import WORDED, is_label_word, split_label
from seamcut.text import lazy_pattern

_LONGEST_UNNUMBERED = 120  # In bold type of the body's size.
_LONGEST_MODEST = 70
_PROSE = 100
_LARGER = 1.08
_ONE_OF_A_SERIES = lazy_pattern(r"\w{3,} \d{1,2} ?[—–] ?[^\W\d]")  # As in "NOTE 6 — INVENTORIES".
_NO_TITLE = lazy_pattern(
    f'[{BULLETS}#(“"–—-]'
    r"|.*(?:://|\w@\w|[,;，；=]$)|[^:]*: \W{0,3}\d[\d.,]*\W{0,2}$"
    r"|(?i:note|source|warning|caution|danger|important|tip)s?[:!]"
)


def is_display(block: Paragraph, body: Style) -> bool:
    """Say whether all of a paragraph is in larger or bolder type than the body."""
    style = block.style
    is_bold = style.is_bold > body.is_bold and style.size > 0.88 * body.size
    return block.is_even and (is_bold or style.size >= _LARGER * body.size)


def with_labels_joined(blocks: list[Block], body: Style) -> Iterator[Block]:
    """Yield the blocks, with a lone "Chapter 3" joined to the title under it."""
    skipped = None
    for block, following in pairwise([*blocks, None]):
        if block is None or block is skipped:
            continue
        if (
            isinstance(block, Paragraph)
            and isinstance(following, Paragraph)
            and len(block.text) < 20
        ):
            spaced, _, number = block.text.rpartition(" ")
            if is_label_word(word := spaced.replace(" ", "")):  # As in "P A R T II".
                block.text = f"{word} {number}"
            label, words = split_label(block.text)
            is_title = following.page == block.page and is_display(following, body)
            is_label = label and not words.strip(" .:") and is_display(block, body)
            is_larger = following.style.size >= max(block.style.size, 1.15 * body.size)
            if is_label and is_title and is_larger and not split_label(following.text)[0]:
                block.text, block.style = f"{block.text} {following.text}", following.style
                block.first.tag = following.first.tag or block.first.tag
                block.last, skipped = following.last, following
        yield block


def is_in_capitals(text: str) -> bool:
    """Say whether a text is in capitals, and is more than an abbreviation among other letters."""
    return text.isupper() and sum(map(str.isupper, text)) > max(5, len(text) / 2)


def _is_set_as_title(block: Paragraph, below: Block | None, body: Style) -> bool:
    """Say whether a paragraph's type and words are a title's. One that only its font, colour or
    capitals set apart must be numbered, or be one short line above a paragraph or a bold title."""
    text, style = block.text, block.style
    stands_out = is_display(block, body)
    is_modest = style[2:] != body[2:] or is_in_capitals(text)
    if block.lines > 3 or not (stands_out or (is_modest and block.is_even)):
        return False
    if _NO_TITLE.match(text) or (block.first.tag and block.first.tag.is_aside):
        return False
    label, words = split_label(text)
    is_large = style.size >= 1.15 * body.size
    is_numbered = bool(label and (label.family in WORDED or len(label.number) > 1))
    if not stands_out:
        is_numbered = is_numbered or bool(text.isupper() and _ONE_OF_A_SERIES.match(text))
        heads_text = isinstance(below, Paragraph) and (
            is_display(below, body)
            or (
                below.style[:2] == body[:2]
                and (below.style != style or text.isupper())
                and (ends_sentence(below.text) or below.text.endswith(":"))
            )
        )
        is_line = block.lines == 1 and not block.is_tight and style.size > 0.95 * body.size
        if not (is_line and (is_numbered or (heads_text and width(text) < _LONGEST_MODEST))):
            return False
    is_sentence = ends_sentence(text) and not text.endswith(("?", "？"))
    if is_sentence and not (label and width(words) < 100) and not (is_large and width(text) < 40):
        return False
    if is_large or is_numbered:
        return not (text[0].islower() and block.lines > 1)
    is_lead_in = text.endswith((":", "：")) or text[0].islower()
    return width(text) <= _LONGEST_UNNUMBERED and not is_lead_in


def _heads_prose(blocks: Sequence[Block]) -> bool:
    return any(
        isinstance(b, Table)
        or len(b.text) > _PROSE
        or ends_sentence(b.text)
        or b.text[0] in BULLETS
        for b in blocks
    )


def by_type(flow: list[Block], may_head: set[Paragraph], body: Style) -> list[Paragraph]:
    """Return the paragraphs that are set as titles.

    None is a heading in a row of many, as names or an address stand, or in a modest style
    that few others share. On a long text's first page, where its authors stand, a heading needs a
    style that later pages have too, and prose under it.
    """
    is_long = flow[-1].page > SHORT
    titles = {
        block
        for at, (block, below) in enumerate(pairwise([*flow, None]), 1)
        if isinstance(block, Paragraph) and block in may_head
        if _is_set_as_title(block, below, body) and not ENTRY_END.search(block.text)
        if block.page > 1
        or not is_long
        or split_label(block.text)[0]
        or _heads_prose(flow[at : at + 2])
    }
    found: list[Paragraph] = []
    for _, same in groupby(flow, lambda b: isinstance(b, Paragraph) and (b.style, b.page)):
        run = [block for block in same if isinstance(block, Paragraph)]
        own = [block for block in run if block in titles]
        is_address = len(run) > 2 and all(block.is_tight for block in run[1:])
        found += (
            [b for b in own if split_label(b.text)[0]]
            if len(own) > 3 and not is_address
            else own * (not is_address)
        )
    counts = Counter(block.style for block in found)
    not_captions = {
        block.style
        for block, below in pairwise([*flow, None])
        if isinstance(block, Paragraph) and block in titles
        if not (block.is_centred and isinstance(below, Table))
    }
    later = {block.style for block in found if block.page > 1 or not is_long}
    return [
        block
        for block in found
        if (block.style in later and block.style in not_captions) or split_label(block.text)[0]
        if is_display(block, body) or counts[block.style] > 2
    ]
