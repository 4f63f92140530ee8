"""Whitespace, line ends, graphemes, and the heads and tails of a text. No Markdown is here."""

from __future__ import annotations

import re
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, AnyStr, cast

if TYPE_CHECKING:
    import regex

Range = tuple[int, int]  # A start and an end offset.

MAX_TITLE = 500  # Each chunk of a section repeats its title, so it must be bounded.


def _delegated(name: str) -> Any:
    return cached_property(lambda self: getattr(self.compiled, name))


class _LazyPattern:
    """Each method is looked up once, and is then the compiled pattern's own."""

    def __init__(self, pattern: str | bytes, flags: int) -> None:
        self.pattern, self._flags = pattern, flags

    @cached_property
    def compiled(self) -> re.Pattern[Any]:
        return re.compile(self.pattern, self._flags)

    match, fullmatch, search = map(_delegated, ("match", "fullmatch", "search"))
    finditer, findall, split = map(_delegated, ("finditer", "findall", "split"))
    sub, subn = map(_delegated, ("sub", "subn"))


def lazy_pattern(pattern: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    """Return a pattern that is compiled when first used. To compile all the package's patterns
    takes longer than to cut most documents."""
    return cast("re.Pattern[AnyStr]", _LazyPattern(pattern, flags))


SPACE = lazy_pattern(r"\s")
LAST_SPACE = lazy_pattern(r".*\s", re.S)
# What follows ESC in a terminal's colour or move, title or link, character set, or mode. Any other
# letter is text, since a broken font writes "ff" as ESC.
AFTER_ESCAPE = (
    r"(?:\[[0-?]{0,200}[ -/]?[@-Z`-~]|[\]P_][^\x07\x1b\n]{0,2000}(?:\x07|\x1b\\)"
    r"|[()][0-2AB]|[78=>])"
)
# A terminal's code, with the backspace of the bold "N\bN" or the underlined "_\bN"; or a run of
# control characters; or a single one that is whitespace. Tab and line feed are none.
CONTROL = lazy_pattern(
    rf"[\0-\x08\x0b-\x1f\x7f-\x9f](?:(?P<terminal>(?<=\x1b){AFTER_ESCAPE}"
    r"|(?<=(?P<struck>\S)\x08)(?P=struck)|(?P<underlined>(?<=_\x08)))"
    r"|(?<!\s)[\0-\x08\x0e-\x1a\x7f-\x84\x86-\x9f]+)?"
)
_WHITESPACE = lazy_pattern(r"\s*")
_FLAG_LETTERS = "".join(map(chr, range(0x1F1E6, 0x1F200)))


def with_lf(text: str) -> str:
    """Return the text with LF line ends; the same object if it has no others."""
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def raw_offset(raw: str, at: int, count: int) -> int:
    """Return the offset in `raw` that lies `count` characters after `at`, a CRLF counting as
    one."""
    while count > 0:
        end = at + count
        count = raw.count("\r\n", at, end)
        at = end + raw.startswith("\r\n", end - 1)
    return at


def contains(text: str, sign: str) -> bool:
    """Do as `sign in text`, for a sign whose first character is rare. One character is found more
    than ten times as quickly as several."""
    return sign[0] in text and sign in text


def line_end(text: str, at: int) -> int:
    end = text.find("\n", at)
    return len(text) if end < 0 else end


def skip_whitespace(text: str, at: int) -> int:
    return _WHITESPACE.match(text, at).end()  # type: ignore[union-attr]


def trim_end(text: str, start: int, end: int) -> int:
    """Move `end` back over whitespace. The range may be far too long to copy."""
    while end > start and text[end - 1].isspace():
        tail = text[end - 64 if end - 64 > start else start : end]
        end -= len(tail) - len(tail.rstrip())
    return end


@cache
def _graphemes() -> regex.Pattern[str]:
    import regex

    return regex.compile(r"\X")


def _is_simple(char: str) -> bool:
    return char < "\u0300" or "一" <= char <= "鿿"


def grapheme_start(text: str, start: int, at: int) -> int:
    """Return the start of the grapheme that holds `at`, or `at` if that grapheme is all since
    `start`."""
    if at >= len(text) or (_is_simple(text[at - 1]) and _is_simple(text[at])):
        return at
    # The walk begins at a certain boundary. Flags pair up from the start of their run.
    safe = (i for i in range(at - 1, max(at - 200, start), -1) if _is_simple(text[i]))
    first = next(safe, start)
    flags = at - first - len(text[first:at].rstrip(_FLAG_LETTERS))
    if flags > 2:
        first = at - 2 - flags % 2
    last = _graphemes().findall(text[first : at + 1])[-1]
    cut = at + 1 - len(last)
    return cut if cut > start else at


def tail_of(text: str, most: int, ratio: float = 1.0) -> str:
    """Up to `most` final characters and `ratio` of the text, from a word's start if one is near."""
    size = min(most, int(len(text) * ratio))
    at = len(text) - size
    if space := at and SPACE.search(text, at - 1, at + size // 2):
        return text[space.end() :].lstrip()
    while at and grapheme_start(text, max(at - 32, 0), at) != at:
        at += 1
    return text[at:].lstrip()


def head_of(text: str, most: int, ratio: float = 1.0) -> str:
    """Do as `tail_of`, from the other end."""
    size = min(most, int(len(text) * ratio))
    if 0 < size < len(text) and (space := LAST_SPACE.match(text, size // 2, size + 1)):
        return text[: space.end()].rstrip()
    return text[: size and grapheme_start(text, 0, size)].rstrip()


def tidy_title(title: str) -> str:
    """Return it on one line, without control characters, and no longer than `MAX_TITLE`."""
    if not title.isprintable():
        title = CONTROL.sub("", " ".join(title.split())).replace("\ufffe", "").replace("\xad", "")
    title = " ".join(title.split())
    return title if len(title) <= MAX_TITLE else title[: MAX_TITLE - 1].rstrip() + "…"


def unescape(text: str) -> str:
    """Replace HTML's entities. Their table is loaded only for a text that may have one."""
    if "&" not in text:
        return text
    import html

    return html.unescape(text)
