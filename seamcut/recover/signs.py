"""Decide whether a document is bare, and whether its blank lines are page breaks."""

from __future__ import annotations

import re
from bisect import bisect_left

from seamcut.document import Document
from seamcut.scan.blocks import FENCE, TABLE
from seamcut.scan.facts import HORIZON
from seamcut.scan.outline import Block, Heading, Outline
from seamcut.text import lazy_pattern

_FEW = 2  # A title and one more heading are no structure.
_SPARSE = 4000  # Nor are headings that are this many characters apart.
_PAGE = 700  # A stretch between blank lines that is this long, in several lines, may be a page.
_LINE = 250  # Few of a PDF's lines are longer than this.
_OVERHANG = 5
_SIGNED = lazy_pattern(r"^[^,]{1,25}, [^\W\d_a-zа-я][^\s,]*(?: \S+)?$|^[-–—~]")  # "Yours, Tom Hill"
_OPENING = 300
_FEW_BLOCKS, _BLOCK_EVERY = 6, 1000
_CHAT = lazy_pattern(r"\n\ufeff?\*{0,2}(?i:user|human|you|customer|用户|пользователь)\*{0,2}[:：]")
_SLIDE = lazy_pattern("<!-- ?slide", re.I)  # The body text of a slide is never furniture.
RUNS_ON = lazy_pattern(r"[^\W\d_]\s*$|[,，、]\s*$")
_PAGE_WORD = (
    r"(?i:\b(?:page|pg?\.|seite|página|pagina|pág\.|sida|strona|strana|sayfa|trang|halaman"
    r"|страница|стр\.|сторінка)) ?"
)
_TOTAL = r"(?: ?(?:of|/|von|de|sur|di|van|av|из|з) ?\d{1,4}\b)?"
CALLED_PAGE = lazy_pattern(
    rf"{_PAGE_WORD}(\d{{1,4}})\b{_TOTAL}"
    r"|(?:第 ?)?(?<![\d/.,])(\d{1,4}) ?(?:[页頁쪽]|ページ)(?:[ ,，/]{0,3}共 ?\d{1,4} ?[页頁])?"
    r"|^[-–—] ?(\d{1,4}) ?[-–—]$"
)
_NUMBERED_EDGE = lazy_pattern(r"^[-–— ]{0,3}\d{1,4}(?:\s|$)|(?:\s|^)\d{1,4}[-–— 页頁]{0,3}$")


def stands_apart(text: str, heading: Heading) -> bool:
    """Say whether a heading has a blank line above it, which a listing's comment seldom has."""
    return heading[0] < 2 or text[heading[0] - 2] == "\n"


def is_stray(outline: Outline, heading: Heading) -> bool:
    """Say whether a text file's heading is a comment above a command, or the last line of a letter
    above a rule. An underline is about as long as its title."""
    text, (start, end, level, source) = outline.text, heading
    if not outline.facts.is_plain:
        return False
    if text[start] == "#":
        below = text[end + 1 : end + 2].strip()
        return (
            level == 1
            and bool(below)
            and (below.islower() or below in "$./" or source[:1].islower())
        )
    is_rule = end - text.rfind("\n", 0, end) > len(source) + _OVERHANG
    return is_rule and text[end - 1] in "-=" and bool(_SIGNED.search(source)) and start > 1


def _opening_blocks(outline: Outline) -> list[Block]:
    return outline.blocks[: bisect_left(outline.block_starts, HORIZON)]


def _has_fence(outline: Outline) -> bool:
    return any(b.kind is FENCE and outline.text[b.start] == "`" for b in _opening_blocks(outline))


def has_few_headings(outline: Outline) -> bool:
    text, count = outline.text, 0
    size = min(len(text), HORIZON)
    for heading in outline.headings:
        if heading[0] >= HORIZON:
            break
        is_meant = stands_apart(text, heading) or (heading[2] > 1 and not heading[3][:1].islower())
        count += is_meant and not is_stray(outline, heading)
        if count > _FEW and count * _SPARSE > size:
            return False
    # Whoever writes fences knows Markdown, and means the headings however far apart they are.
    return count <= _FEW or not _has_fence(outline)


def _has_number(piece: str, form: re.Pattern[str]) -> bool:
    lines = piece.split("\n")
    edges = (line.strip() for line in (*lines[:3], *lines[-3:]))
    return any(len(line) < 100 and form.search(line) for line in edges)


def _has_markdown(outline: Outline) -> bool:
    return _has_fence(outline) or any(block.kind is TABLE for block in _opening_blocks(outline))


def gaps_are_pages(opening: str) -> bool:
    """Say whether blank lines are page breaks: long runs of wrapped lines lie between them, and
    many of those have a number at an edge or stop in mid-sentence."""
    pieces = [piece for piece in opening.split("\n\n") if piece.strip()]
    if len(pieces) < 2 or all(piece.count("\n") < 3 for piece in pieces):
        return False
    if sum(size for size in map(len, opening.split("\n")) if size > _LINE) > len(opening) / 6:
        return False
    from statistics import median  # It is slow to load.

    size = median(map(len, pieces))
    if median(piece.count("\n") for piece in pieces) < 3:
        return False
    if size < _PAGE:  # A short record may end in a number too, but does not call it a page's.
        called = sum(_has_number(piece, CALLED_PAGE) for piece in pieces)
        return len(pieces) > 2 and called >= 0.9 * len(pieces) and size >= _PAGE / 4
    numbered = sum(_has_number(piece, _NUMBERED_EDGE) for piece in pieces)
    run_on = sum(bool(RUNS_ON.search(piece[-20:])) for piece in pieces[:-1])
    return size > 2 * _PAGE or numbered >= len(pieces) / 2 or run_on >= len(pieces) / 5


def may_be_transcript(outline: Outline) -> bool:
    """Say whether to search a text for speakers. One with code or many headings must open as a chat
    does."""
    text, blocks = outline.text, _opening_blocks(outline)
    is_sparse = len(blocks) <= _FEW_BLOCKS + min(len(text), HORIZON) // _BLOCK_EVERY
    is_prose = is_sparse or outline.facts.is_bare
    if is_prose and FENCE not in [block.kind for block in blocks]:
        return True
    return bool(_CHAT.search(f"\n{text[:_OPENING]}"))


def read_signs(outline: Outline, document: Document) -> None:
    """Record among the facts whether the text is bare, has pages, and may have furniture."""
    facts, pages = outline.facts, outline.pages
    if facts.is_laid_out:
        facts.is_bare = len(outline.headings) <= _FEW
        return
    facts.is_bare = has_few_headings(outline)
    has_marks = bool(pages) and (bool(document.pages) or pages[0].end < HORIZON)
    if facts.is_bare and not (facts.format or _has_markdown(outline)):
        facts.gaps_are_pages = not has_marks and gaps_are_pages(facts.opening)
        has_feeds = has_marks and (len(pages) == 1 or outline.text[pages[0].end] == "\f")
        facts.is_typeset = facts.gaps_are_pages or has_feeds
    facts.has_furniture = facts.gaps_are_pages or (has_marks and not _SLIDE.search(facts.opening))
