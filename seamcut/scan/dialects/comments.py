"""Hide HTML comments and empty anchors."""

from __future__ import annotations

from seamcut.scan.blocks import HTML, RAW_HTML
from seamcut.scan.dialect import Dialect
from seamcut.scan.dialects.html_tables import HTML_TABLE
from seamcut.scan.dialects.page_marks import PAGE_MARK
from seamcut.scan.inline import COMMENT, outside_code
from seamcut.scan.outline import Outline
from seamcut.scan.syntax import TAG_ATTRIBUTE
from seamcut.text import Range, lazy_pattern

_REACH = 6000  # In a paragraph, an opener with no closer this near is text.
_UNSEEN = lazy_pattern(
    rf"<(?:{COMMENT[1:]}|(?P<tag>a|span)(?= name=| id=)(?:{TAG_ATTRIBUTE}){{1,8}} *></(?P=tag)>)"
)
_CONVERTER_MARK = lazy_pattern(f"{PAGE_MARK}|<!-- image -->")  # Plain text hides only these.
_MAY_START_BLOCK = lazy_pattern(r"\n[ \t]*(?!-->)(?:[^\w \t]|_|\d+[.)])")


def _is_in_one_block(outline: Outline, start: int, end: int) -> bool:
    """Say whether a comment is in a block of HTML, or is short and has no line that opens one."""
    if "\n" not in (comment := outline.text[start:end]) and len(comment) <= _REACH:
        return True
    block = outline.block_holding(start)
    if block and block.kind in (HTML, RAW_HTML, HTML_TABLE):
        return True
    return len(comment) <= _REACH and not _MAY_START_BLOCK.search(comment)


def _find(outline: Outline, _: list[int]) -> list[Range]:
    hidden: list[Range] = []
    if "<" not in outline.text:
        return hidden
    for match, paragraph_end in outside_code(outline, _UNSEEN.finditer(outline.text)):
        if outline.facts.is_plain and not _CONVERTER_MARK.fullmatch(match[0]):
            continue
        start, end = match.span()
        if match.lastgroup and end <= paragraph_end and _is_in_one_block(outline, start, end):
            hidden.append((start, end))
    return hidden


DIALECT = Dialect(
    example='The tide <!-- check this --> turns at <a id="noon"></a>noon.',
    reach=_REACH,
    survey=_find,
)
