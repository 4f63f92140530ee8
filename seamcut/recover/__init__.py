"""Guess what neither the file nor its syntax says: pages, headings, furniture and broken words.

A guess may move a cut or add context. It never takes the only copy of a word, and it yields to
what the reader knows. The guesses about bare text are loaded only for such a text.
"""

from __future__ import annotations

from seamcut.config import ChunkerConfig
from seamcut.document import Document
from seamcut.recover.hyphens import join_words
from seamcut.recover.leaders import hide_leaders
from seamcut.recover.signs import may_be_transcript, read_signs
from seamcut.scan import Outline
from seamcut.text import Range


def _structure(outline: Outline, config: ChunkerConfig) -> None:
    """Find the lines at the pages' edges, then the headings, then the furniture that names them."""
    from seamcut.recover.contents import printed_contents

    if outline.is_start:
        outline.facts.contents = printed_contents(outline.facts.opening)
    no_titles: list[Range] = []
    if has_furniture := outline.facts.has_furniture:
        from seamcut.recover.pages import furniture

        pages = furniture.read_edges(outline)
        no_titles = [(line.start, line.end) for line in furniture.no_titles(outline, pages)]
    if outline.facts.is_bare and config.infer_headings:
        from seamcut.recover.headings.outlining import infer_headings

        infer_headings(outline, config, no_titles)
    if has_furniture:
        furniture.hide(outline, pages)


def recover(outline: Outline, document: Document, config: ChunkerConfig) -> None:
    """Add to the outline of `document` what can be guessed."""
    facts = outline.facts
    if not facts.is_like_markdown:
        return
    if outline.is_start:
        read_signs(outline, document)
    if facts.is_bare or facts.has_furniture:
        _structure(outline, config)
    if not facts.is_laid_out:
        join_words(outline)
    hide_leaders(outline)
    if (outline.pages and not facts.is_laid_out) or outline.resume.continued:
        from seamcut.recover.continued_tables import lend_headers

        lend_headers(outline)
    if outline.is_start:
        facts.may_have_speakers = may_be_transcript(outline)
    if facts.may_have_speakers:
        from seamcut.recover.speakers import label_turns

        label_turns(outline)
