"""Seams inside a paragraph: sentence ends, inline markup and graphemes."""

from __future__ import annotations

import re
from functools import cache
from typing import TYPE_CHECKING

from seamcut.cut import ranks

if TYPE_CHECKING:
    import regex

_SPACED_STOPS = ".!?…؟۔।॥"
_WIDE_STOPS = "。！？｡"
_CLOSERS = r"\"'”’»」』）】》)\]*_"
_NOTES = r"(?:\[\^?[\w-]{1,12}\]){0,4}"

# Each match ends where the sentence does.
SENTENCE_END = re.compile(
    rf"[{_SPACED_STOPS}{_WIDE_STOPS}](?:(?<=[{_WIDE_STOPS}])[{_CLOSERS}]{{0,4}}"
    rf"(?![{_WIDE_STOPS}{_CLOSERS}，、])|[{_CLOSERS}]{{0,4}}{_NOTES}(?=\s)"
    r"|(?<=[一-鿿][!?])(?=[一-鿿]))"
)
_STOP = f"[{_SPACED_STOPS}{_WIDE_STOPS}]"
CLOSED_LINE_END = re.compile(
    rf"\n(?:(?<={_STOP}\n)|(?<={_STOP}[{_CLOSERS} ]\n)|(?<={_STOP}[{_CLOSERS} ] \n))"
)
CLAUSE_END = re.compile(r"[,;:،؛，；：、](?:(?=\s)|(?<=[，；：、])(?![”’」』）]))")

_ABBREVIATIONS = frozenset(
    """
    mr mrs ms dr prof sr jr st mt vs cf al fig figs eq eqs sec ch vol no nos pp approx dept inc
    ltd co corp gen gov sen rep rev hon capt lt col sgt jan feb aug sept oct nov dec ref tab
    ул пр пер пл кв корп стр рис табл разд гл см ср напр проф доц акад им тов гг вв тыс млн млрд
    руб коп др пп ст обл пос оз изд ред прим англ лат ок тел зам
    डॉ श्री प्रो
    """.split()  # noqa: SIM905
)
_WORD_BEFORE = re.compile(r"[^\s(\[«“\"'*_]*$")
_NUMBER_LABEL = re.compile(
    r"(?:^[ \t>#*]*|(?i:table|figure|fig\.|step|статья|глава|таблица|рис\.) )[\dIVX.]+$", re.M
)
_NEXT_VISIBLE = re.compile(r"\s*[(\[«“\"'*_]{0,3}(.?)")


def sentence_rank(text: str, cut: int) -> int:
    """How sure it is that the stop before `cut` ends a sentence."""
    following = _NEXT_VISIBLE.match(text, cut)[1]  # type: ignore[index]
    before = text[max(cut - 24, 0) : cut].rstrip()
    if before.endswith("."):
        before = before[:-1].removesuffix("\\")
        word = _WORD_BEFORE.search(before)[0]  # type: ignore[index]
        last = word.rpartition(".")[2]
        is_initial = len(last) == 1 and last.isalpha() and not "一" <= last <= "鿿"
        if is_initial or word.lower() in _ABBREVIATIONS:
            return ranks.WORD
        if word[:1] in "0123456789IVX" and _NUMBER_LABEL.search(before):
            return ranks.WORD
    elif before.endswith(("」", "』")) and following in ("と", "っ", "の", "を"):
        return ranks.CLAUSE  # A quotation that the sentence goes on from.
    return ranks.DOUBTFUL_SENTENCE if following.islower() else ranks.SENTENCE


MAX_INLINE = 3000
_LABEL = r"(?:[^\[\]]|\[[^\[\]]{0,200}\]){0,500}"
_TARGET = r"\((?:[^()\n]{1,2000}(?![^()\n])|\([^()\n]{0,200}\)){0,9}\)"
_INLINE = (
    r"(?<!`)(`{1,4})(?!`)[^`]{1,1000}(?:`[^`]{1,300}){0,4}?\1(?!`)"
    r"|!?\[\[[^\[\]\n]{1,500}\]\]"
    rf"|!?\[{_LABEL}\](?:{_TARGET}|\[[^\[\]]{{0,200}}\])"
    r"|<(?:[A-Za-z/]|!--)[^<>]{0,1000}>"
    r"|https?://[!-~]{1,2000}"
    r"|\$\$[^$]{1,2000}\$\$"
)
INLINE = re.compile(_INLINE)
INLINE_WITH_MATH = re.compile(_INLINE + r"|\$(?!\s)[^$\n]{1,1000}(?<!\s)\$(?!\d)")


@cache
def _graphemes() -> regex.Pattern[str]:
    import regex

    return regex.compile(r"\X")


def _is_simple(char: str) -> bool:
    return char < "\u0300" or "一" <= char <= "鿿"


def grapheme_start(text: str, start: int, at: int) -> int:
    """The start of the grapheme that holds `at`, or `at` if that grapheme is all since `start`."""
    if at >= len(text) or (_is_simple(text[at - 1]) and _is_simple(text[at])):
        return at
    # Flags pair up from the start of their run, so the walk begins at a certain boundary.
    safe = (i for i in range(at - 1, max(at - 200, start), -1) if _is_simple(text[i]))
    last = _graphemes().findall(text, next(safe, start), at + 1)[-1]
    cut = at + 1 - len(last)
    return cut if cut > start else at
