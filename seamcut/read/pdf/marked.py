"""Find the paragraphs that the author marked as headings, and check the marks against the page."""

from __future__ import annotations

from collections import defaultdict

from seamcut.read.pdf.model import Paragraph, Style
from seamcut.read.pdf.tags import Bookmark
from seamcut.read.pdf.titles import is_display
from seamcut.recover.wording import ends_sentence
from seamcut.scan.heading_numbers import split_label
from seamcut.scan.titles import title_key


def tagged(paragraphs: list[Paragraph], body: Style) -> dict[Paragraph, int]:
    """Return the levels of the tagged headings, less those that are sentences in plain type."""
    return {
        block: block.first.tag.level
        for block in paragraphs
        if block.first.tag and block.first.tag.level
        if is_display(block, body) or not (len(block.text) > 100 and ends_sentence(block.text))
    }


def _keys(title: str) -> list[str]:
    """Return what a title is known by: all of it, and its words less its number."""
    return [key for key in (title_key(title), title_key(split_label(title)[1])) if key]


def bookmarked(
    paragraphs: list[Paragraph], bookmarks: list[Bookmark], body: Style
) -> dict[Paragraph, int]:
    """Return the levels of the paragraphs that a bookmark names, on the page that it leads to."""
    named: dict[tuple[int, str], list[Paragraph]] = defaultdict(list)
    by_page: dict[int, list[tuple[str, Paragraph]]] = defaultdict(list)
    for block in paragraphs if bookmarks else ():
        keys = _keys(block.text)
        for key in dict.fromkeys(keys):
            named[block.page, key].append(block)
        if is_display(block, body):
            by_page[block.page].append((keys[0], block))
    found: dict[Paragraph, int] = {}
    for title, level, page in bookmarks:
        keys = _keys(title)
        same = [b for at in (page, page + 1) for key in keys for b in named.get((at, key), ())]
        alike = (
            block
            for key, block in by_page.get(page, ())
            if keys and (key in keys[0] or keys[-1] in key)
            if min(len(key), len(keys[0])) > 0.5 * max(len(key), len(keys[0]))
        )
        same.sort(key=lambda block: not is_display(block, body))
        if match := next((block for block in [*same, *alike] if block not in found), None):
            found[match] = level
    return found
