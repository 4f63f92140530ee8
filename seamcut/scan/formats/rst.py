"""Find reStructuredText's titles, and the indented blocks that hold code."""

from __future__ import annotations

import re

from seamcut.scan.blocks import HEADING, listing_kind
from seamcut.scan.formats.format import Format
from seamcut.scan.outline import Block, Outline
from seamcut.text import lazy_pattern, trim_end

_LITERAL = listing_kind("literal")
_DEEPEST = 6

_MARK = r"""[-=~^"'`*+#:._]"""
_TITLE = (
    rf"(?:(?<=\n\n)|\A|(?<=\A\ufeff))(?:(?P<over>(?P<top>{_MARK})(?P=top){{2,}})[ \t]*\n[ \t]*)?"
    rf"(?!{_MARK}{{3}}|\.\. )(?P<title>[^\s\ufeff][^\n]{{0,300}})\n"
    rf"(?P<under>(?P<mark>{_MARK})(?P=mark)+)(?=[ \t]*$)"
)
# The line that opens code: a directive, or a paragraph's last line, which ends in "::".
_OPENER = (
    r"^(?P<indent> *)(?:(?P<directive>\.\. (?:code|code-block|sourcecode|math)::[^\n]*)"
    r"|(?!\.\. )[^\s][^\n]*(?<=::))(?=\n)"
)
_NOTABLE = lazy_pattern(f"{_TITLE}|{_OPENER}", re.M)
_HINT = lazy_pattern(r"\n(?:\.\. |~~~~|\^\^\^\^|\*\*\*\*|(?<====\n))")  # Quicker than `_SIGN`.
_SIGN = lazy_pattern(r"^\.\. (?:[\w:-]+::|_[^\n]+:)|^(?P<mark>[~^\"*#=])(?P=mark){3,}$", re.M)
_MARKDOWN = lazy_pattern(r"^(?:```[^`]|#{1,6} \S[^\n]*\n\n|~~~\w)", re.M)


def _is_title(found: re.Match[str]) -> bool:
    """Say whether the underline is about as long as the title, unlike a table's border."""
    under, title = found["under"], found["title"].rstrip()
    return found["over"] in (None, under) and len(under) >= min(len(title), max(len(title) - 3, 4))


def _level(outline: Outline, title: re.Match[str]) -> int:
    """Return a title's level. Adornments rank in the order in which they first appear."""
    style = title["mark"] * (2 if title["over"] else 1)
    known = outline.resume.adornments
    if style not in known:
        known = (*known, style)
        if title.end() < len(outline.text):  # Else a stream may have more of the line to come.
            outline.resume.adornments = known
    return min(known.index(style) + 1, _DEEPEST)


def _code(text: str, opener: re.Match[str]) -> Block | None:
    """Return the block of the lines under an opener that are indented further."""
    margin = len(opener["indent"])
    after = re.compile(rf"\n {{0,{margin}}}[^\s]").search(text, opener.end())
    end = trim_end(text, opener.end(), after.start() if after else len(text))
    if end == opener.end():
        return None
    if opener["directive"]:
        return Block(opener.start(), end, _LITERAL, opener.end())
    first = end - len(text[opener.end() : end].lstrip())
    return Block(text.rfind("\n", 0, first) + 1, end, _LITERAL)


def _read(outline: Outline, at: int) -> None:
    text = outline.text
    while found := _NOTABLE.search(text, at):
        at = found.end()
        if not found["under"]:
            if block := _code(text, found):
                outline.blocks.append(block)
                at = block.end
        elif _is_title(found):
            outline.blocks.append(Block(*found.span(), HEADING))
            outline.headings.append((*found.span(), _level(outline, found), found["title"].strip()))
    outline.unclosed = len(text)


def _shows(sample: str) -> bool:
    """Say whether the sample has a directive, or a title that Markdown could not have."""
    if not _HINT.search(sample):
        return False
    if _MARKDOWN.search(sample) or not (signs := [*_SIGN.finditer(sample)]):
        return False
    titles = [found for found in _NOTABLE.finditer(sample) if found["under"] and _is_title(found)]
    titles = [title for title in titles if any(map(str.isalnum, title["title"]))]
    is_own = any(title["over"] or title["mark"] in '~^"' for title in titles)
    return is_own or (bool(titles) and any(not sign["mark"] for sign in signs))


FORMAT = Format(_read, _shows, "infer_headings")
