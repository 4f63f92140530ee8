"""Define the lines of CommonMark and of GFM tables, as patterns."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from seamcut.tables.pipes import row_cells
from seamcut.text import lazy_pattern

LIST_MARKER = r"(?:[-*+]|[0-9]{1,9}[.)])"
# What opens an item to a reader, which takes in the bullets and letters of converted documents.
ITEM_MARK = (
    rf"(?:{LIST_MARKER}[ \t]|[•●▪]|[a-zа-я]\) |\d{{1,2}}[、）]"
    r"|[(（](?:\d{1,2}|[a-z]|[一二三四五六七八九十]{1,3})[)）])"
)
ITEM_INITIALS = "-*+0123456789•●▪(（abcdefghijklmnopqrstuvwxyzабвгдежзийклмнопрстуфхцчшщъыьэюя"

BLANK_LINE = lazy_pattern(r"\n[ \t>]*\n")
INDENTED_LINE = lazy_pattern(r"\n(?: {4}| {0,3}\t)")
ATX = lazy_pattern(r"#{1,6}(?= |$)")
FENCE_OPENER = lazy_pattern(r"`{3,}(?=[^`]*$)|~{3,}")
UNDERLINE = lazy_pattern(r"(?:=+|-+) *$")
# One short line that is no sentence, over more than the two dashes that open a signature.
PLAIN_TITLE = lazy_pattern(r"(?:=+\n)?[^\n]{0,120}[^\s.,;。] *\n *[-=]{3,}\s*\Z")
ITEM = lazy_pattern(rf"({LIST_MARKER})( +|$)")
# Only the one-line form, which is the one that meets an underline in real documents.
LINK_DEFINITION = lazy_pattern(r"""\[[^\[\]]+\]: *[^ ]+(?: +["'(].*["')])? *$""")

_DELIMITER_ROW = lazy_pattern(r"(?!- )[-:|][-:| ]+")
_DELIMITER_CELL = lazy_pattern(r" *:?-+:? *")


def is_rule(line: str, at: int) -> bool:
    """Say whether the rest of the line is a thematic break."""
    mark = line[at]
    return mark in "-*_" and not line[at:].strip(mark + " ") and line.count(mark, at) >= 3


def opens_table(header: str, delimiter: str) -> bool:
    delimiter = delimiter.lstrip(" ")
    if not _DELIMITER_ROW.fullmatch(delimiter):
        return False
    columns = row_cells(delimiter)
    is_dashes = all(map(_DELIMITER_CELL.fullmatch, columns))
    return is_dashes and 0 < len(columns) == len(row_cells(header))


def closes_fence(line: str, marker: str) -> bool:
    text = line.lstrip(" ")
    return (
        len(line) - len(text) < 4
        and text.startswith(marker)
        and (not text.rstrip(" ").strip(marker[0]))
    )


@lru_cache(maxsize=256)
def top_level_closer(marker: str) -> re.Pattern[str]:
    """Finds the closer of a fence in no container. Group 1 ends where its line does.

    It opens with the marks, and so does not stop at every line of the code.
    """
    mark = marker[0]
    indents = "|".join(rf"(?<=\n{' ' * width}{mark * 3})" for width in range(4))
    return re.compile(rf"{mark * 3}(?:{indents}){mark}{{{len(marker) - 3},}}(?=([ \t]*)$)", re.M)


@lru_cache(maxsize=256)
def fence_stop(marker: str, indent: int) -> re.Pattern[str]:
    """Finds the next line that may end a fence in containers that are `indent` columns wide.

    Group 1 is a certain closer. Other matches have tabs or too little indentation.
    """
    closer = rf"( {{{indent},{indent + 3}}}{marker[0]}{{{len(marker)},}})[ \t]*$"
    if not indent:
        return re.compile(rf"\n{closer}", re.M)
    return re.compile(rf"\n(?:{closer}| {{0,{indent - 1}}}[^ \n]| *\t[ \t]*[`~])", re.M)


class HtmlKind(NamedTuple):
    opener: str
    closer: re.Pattern[str] | None = None  # None: the block ends before a blank line.
    interrupts: bool = True  # It may directly follow a line of a paragraph.


BLOCK_TAGS = (
    "address|article|aside|base|basefont|blockquote|body|caption|center|col|colgroup|dd|details|"
    "dialog|dir|div|dl|dt|fieldset|figcaption|figure|footer|form|frame|frameset|h[1-6]|head|"
    "header|hr|html|iframe|legend|li|link|main|menu|menuitem|nav|noframes|ol|optgroup|option|p|"
    "param|search|section|summary|table|tbody|td|tfoot|th|thead|title|tr|track|ul"
)
_RAW_TAGS = "script|pre|style|textarea"
TAG_ATTRIBUTE = r""" +[a-z_:][a-z0-9:._-]*(?: *= *(?:[^"'=<>`\x00-\x20]+|'[^']*'|"[^"]*"))?"""

HTML_KINDS = (
    HtmlKind(rf"(?:{_RAW_TAGS})(?=[ >]|$)", lazy_pattern(rf"</(?:{_RAW_TAGS})>", re.I | re.A)),
    HtmlKind("!--", lazy_pattern("-->")),
    HtmlKind(r"\?", lazy_pattern(r"\?>")),
    HtmlKind("![a-z]", lazy_pattern(">")),
    HtmlKind(r"(?-i:!\[CDATA\[)", lazy_pattern(r"\]\]>")),
    HtmlKind(rf"/?(?:{BLOCK_TAGS})(?= |/?>|$)"),
    HtmlKind(rf"(?:[a-z][a-z0-9-]*(?:{TAG_ATTRIBUTE})* */?|/[a-z][a-z0-9-]* *)> *$", None, False),
)
_HTML_OPENER = lazy_pattern(f"<(?:{'|'.join(f'({k.opener})' for k in HTML_KINDS)})", re.I | re.A)


def html_kind(line: str, at: int) -> HtmlKind | None:
    match = _HTML_OPENER.match(line, at)
    return HTML_KINDS[match.lastindex - 1] if match and match.lastindex else None


def ends_table(line: str) -> bool:
    """Say whether the line ends a table: it is blank, or starts another block."""
    at = len(line) - len(line.lstrip(" "))
    if at > 3 or at == len(line):
        return True
    if kind := html_kind(line, at):
        return kind.interrupts
    starters = (ATX, FENCE_OPENER, ITEM)
    return line[at] == ">" or is_rule(line, at) or any(p.match(line, at) for p in starters)


def atx_source(line: str) -> str:
    """Return what stands between the marks of a `#` heading."""
    text = line.strip(" \t\f").lstrip("#").strip(" \t")
    if not text.endswith("#"):
        return text
    bare = text.rstrip("#")
    return bare.rstrip(" \t") if not bare or bare[-1] in " \t" else text
