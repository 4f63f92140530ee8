"""Find where sentences and clauses end."""

from __future__ import annotations

import re
from functools import cache
from unicodedata import east_asian_width

from seamcut.cut import ranks
from seamcut.scan.stops import ASCII_STOPS, stops
from seamcut.text import lazy_pattern

_CLOSERS = r"\"'”’»」』）】》)\]*_"
_NOTES = r"(?:\[\^?[\w-]{1,12}\]){0,4}"
_FOOTNOTES = r"(?:\[\^[\w-]{1,12}\]){0,4}(?!\[\^)"
_HAN = "[一-鿿]"


def _stop(is_ascii: bool) -> str:
    """Return a pattern for one stop or ellipsis."""
    if is_ascii:
        return f"[{ASCII_STOPS}]"
    basic = "".join(stop for stop in stops() if stop <= "\uffff")
    # A set tries its members beyond U+FFFF one by one, so their whole range is asked first.
    return f"[…{basic}{stops()[len(basic)]}-{stops()[-1]}](?<=[…{stops()}])"


@cache
def sentence_end(is_ascii: bool) -> re.Pattern[str]:
    """Match up to the end of a sentence. `is_ascii` says that all the text is."""
    spaced = rf"(?:[ \xa0\u202f]»|[{_CLOSERS}“]{{0,4}}){_NOTES}(?=\s(?!»))"
    if is_ascii:
        return re.compile(_stop(is_ascii) + spaced)
    wide = "".join(stop for stop in stops() if east_asian_width(stop) in ("W", "F", "H"))
    return re.compile(
        rf"{_stop(is_ascii)}(?:"
        # No space follows "。", but "３．５" is a number.
        rf"(?:(?<=[{wide}])(?!(?<=\d[．﹒])\d)|(?<=……))[{_CLOSERS}]{{0,4}}{_FOOTNOTES}"
        rf"(?![{wide}{_CLOSERS}…，、])"
        rf"|{spaced}"
        rf"|(?<={_HAN}[.!?])(?={_HAN})"
        # A script's own stop, as "።", is in no number or name, so it too may go without a space.
        rf"|(?<![{ASCII_STOPS}…․])(?=[^\W\d_]))"
    )


@cache
def closed_line_end(is_ascii: bool) -> re.Pattern[str]:
    """Match a line end after a stop."""
    stop = _stop(is_ascii)
    return re.compile(
        rf"\n(?:(?<={stop}\n)|(?<={stop}[{_CLOSERS} ]\n)|(?<={stop}[{_CLOSERS} ] \n))"
    )


CLAUSE_END = lazy_pattern(r"[,;:،؛，；：、](?:(?=\s)|(?<=[，；：、])(?![”’」』）]))")

_ABBREVIATIONS = frozenset(
    """
    mr mrs ms dr prof sr jr st mt vs cf al fig figs eq eqs sec ch vol no nos pp approx dept inc
    ltd co corp gen gov sen rep rev hon capt lt col sgt jan feb aug sept oct nov dec ref tab
    bzw ca vgl abb nr evtl ggf
    ул пр пер пл кв корп стр рис табл разд гл см ср напр проф доц акад им тов тыс млн млрд
    пп ст обл пос оз изд ред прим англ лат ок тел зам
    डॉ श्री प्रो रु पं सं कि मी ई स्व
    """.split()  # noqa: SIM905
)
# These often end a sentence as well, as in "в 1998 г." and "и т. д.".
_FINAL_ABBREVIATION = lazy_pattern(r"(?:\d ?(?:гг?|вв?|м|руб|коп)|\bт\. ?[дп]|\bдр|\betc)$")
# No list has them all. A short word that breaks off at a consonant may be one, as "наб." or "bd.".
_MAY_ABBREVIATE = lazy_pattern(r"[а-яё]{1,2}[бвгджзклмнпрстфхцчшщ]|[b-df-hj-np-tv-xz]{2,3}")
_WORD_BEFORE = lazy_pattern(r"[^\s(\[«“\"'*_]*$")
# A year that the width of a page has put at a line's start numbers no item.
_NUMBER_LABEL = lazy_pattern(
    r"(?:^[ \t>#*]*[QA]?(?!(?:19|20)\d\d$)"
    r"|(?i:table|figure|fig\.|step|статья|глава|таблица|рис\.|am|vom|zum|den) )"
    r"[\dIVX.]+$",
    re.M,
)
_QUOTED_IN_PASSING = lazy_pattern(rf"“(?<={_HAN}“)[^“”]*”$")  # No colon opens it.
_NEXT_VISIBLE = lazy_pattern(r"\s*([—–] )?[(\[«“\"'*_]{0,3}(.?)")


def _full_stop_rank(before: str, following: str) -> int:
    """Rank the seam after a full stop, given the text `before` it."""
    word = _WORD_BEFORE.search(before, before.rfind(" ") + 1)[0]  # type: ignore[index]
    if len(word) > 6 and word.isalpha():
        return ranks.SENTENCE
    if _FINAL_ABBREVIATION.search(before):
        return ranks.DOUBTFUL_SENTENCE if following.isupper() else ranks.WORD
    last = word.rpartition(".")[2]
    is_initial = len(last) == 1 and last.isalpha() and not "一" <= last <= "鿿"
    is_initial |= len(last) <= 3 and "ऀ" <= last[:1] <= "ॿ"  # Hindi ends a sentence with "।".
    is_number = word[-1:] in "0123456789IVX" and _NUMBER_LABEL.search(before)
    if is_initial or is_number or word.lower() in _ABBREVIATIONS:
        return ranks.WORD
    return ranks.DOUBTFUL_SENTENCE if _MAY_ABBREVIATE.fullmatch(word) else ranks.SENTENCE


def sentence_rank(text: str, cut: int) -> int:
    """Rank how sure it is that the stop before `cut` ends a sentence."""
    dash, following = _NEXT_VISIBLE.match(text, cut).groups()  # type: ignore[union-attr]
    before = text[max(cut - 24, 0) : cut].rstrip()
    if following.islower() and (dash or before.endswith(("..", "…", '"', "”", "»"))):
        return ranks.CLAUSE
    if before.endswith(("」", "』")) and following in ("と", "っ", "の", "を"):
        return ranks.CLAUSE  # A quotation that the sentence goes on from.
    if _QUOTED_IN_PASSING.search(before):
        return ranks.CLAUSE
    rank = ranks.DOUBTFUL_SENTENCE if following.islower() else ranks.SENTENCE
    if before.endswith("."):
        return max(rank, _full_stop_rank(before[:-1].removesuffix("\\"), following))
    return rank
