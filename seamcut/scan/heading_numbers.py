"""Parse the number with which a title begins, and say which numbers nest under which."""

from __future__ import annotations

import re
from functools import lru_cache
from typing import NamedTuple

from seamcut.text import lazy_pattern

Number = tuple[int, ...]

# Families of titles. Each counts by itself.
PART, CHAPTER, APPENDIX, SECTION, ARTICLE = "part", "chapter", "appendix", "section", "article"
DECIMAL, ROMAN, LETTER, HAN, BRACKETED = "decimal", "roman", "letter", "han", "bracketed"
SIGN = "sign"  # "§" is an article in a German law, and holds articles in a Russian one.
BOLD, PLAIN = "bold", "plain"
WORDED = frozenset([PART, CHAPTER, APPENDIX, SECTION, SIGN, ARTICLE])
UNNUMBERED = frozenset([BOLD, PLAIN])

FIRST_LETTER = 1001  # "A.3" is (1001, 3), which comes after any chapter.

_SPELT = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty",
    "erste zweite dritte vierte fünfte sechste siebte achte neunte zehnte elfte zwölfte",
    "первая вторая третья четвертая пятая шестая седьмая восьмая девятая десятая",
    "eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf",
    "un deux trois quatre cinq six sept huit neuf dix onze douze",
    "premier",
    "1er",
)
_SPELT_VALUES = {word: n for words in _SPELT for n, word in enumerate(words.split(), 1)}
_ROMAN_VALUES = {"I": 1, "V": 5, "X": 10, "L": 50, "C": 100}
_HAN_DIGITS = "零一二三四五六七八九"
_HAN_UNITS = {"十": 10, "百": 100, "千": 1000}
_ALPHABETS = ("ABCDEFGHIJKLMNOPQRSTUVWXYZ", "АБВГДЕЖИКЛМН")

_HAN = r"[\d一二三四五六七八九十百千零〇]{1,8}"
_ARTICLES = r"Article|Artikel|Artículo|Articolo|Artigo|Art\.|Clause|Статья|Стаття|المادة"
_WORDS = {
    PART: "Part|Title|Teil|Partie|Titre|Parte|Título|Часть|Раздел",
    CHAPTER: "Chapter|Kapitel|Chapitre|Capítulo|Capitolo|Глава",
    APPENDIX: "Appendix|Annex|Schedule|Exhibit|Anhang|Anlage|Annexe|Anexo|Apéndice|Appendice"
    "|Приложение|附录|附件|付録|부록",
    SIGN: "§",
    SECTION: r"Section|Sec\.|Abschnitt|Sección|Sezione",
    ARTICLE: f"{_ARTICLES}|Item",
}
# The start of a chapter, section or article, and not of a sentence such as "Article 5 applies".
DIVISION = (
    rf"(?:(?i:{_WORDS[CHAPTER]}|{_WORDS[SECTION]}|§|{_ARTICLES}|Раздел) ?[\dIVX]+\b(?! [a-zа-я])"
    rf"|第{_HAN}[章节節条條](?![^\s:：、(（]))"
)
DIVISION_INITIALS = "CKSA§ГСРا第"
_FAMILY_OF_WORD = lazy_pattern("|".join(f"(?P<{f}>{words})" for f, words in _WORDS.items()), re.I)
_FAMILY_OF_SIGN = {
    **dict.fromkeys(["编", "編", "篇", "部", "部分", "편"], PART),
    **dict.fromkeys("章장", CHAPTER),
    **dict.fromkeys("节節절", SECTION),
    **dict.fromkeys("条條조", ARTICLE),
}

_ANY_WORD = "|".join(_WORDS.values())
_DOTTED = r"\d{1,4}(?:[.．]\d{1,3}){0,5}"
# A label, at the start of a line. The last group of a match names its form.
LABEL = (
    rf"(?P<word>(?i:{_ANY_WORD}))(?:[ \xa0]?(?:№ ?)?|[ \t]*\n)"
    rf"(?P<worded>(?:{_DOTTED}[a-zA-Z]?|[IVXLC]{{1,7}}|[A-ZА-Н]|(?i:{'|'.join(_SPELT_VALUES)}))(?!\w))"
    rf"|(?P<ordinal>(?i:[a-zäöü]{{4,7}}e)(?i:[rs]?)|\d{{1,2}}\.) "
    r"(?P<german>(?i:Teil|Kapitel|Abschnitt))\b"
    rf"|[第제] ?(?P<count>{_HAN}) ?(?P<sign>{'|'.join(sorted(_FAMILY_OF_SIGN, key=len)[::-1])})"
    rf"(?P<signed>(?:[の之의]{_HAN})?)"
    rf"|(?P<decimal>\d{{1,3}}(?:[.．]\d{{1,3}}){{0,5}}|[A-Z](?:\.\d{{1,2}}){{1,4}}|[A-Z]-\d\d?(?=\.))(?![\d)）,%/:-])"
    r"|(?P<roman>[IVX]{1,6})(?=\.[ \t])|(?P<letter>[A-Z])(?=\.[ \t])|(?P<capital>[A-Z])(?= [A-Z])"
    r"|(?P<han>[一二三四五六七八九十]{1,3})(?=、)|[(（](?P<bracketed>[一二三四五六七八九十]{1,3})[)）]"
    r"|[^\W\d_]{4,12} (?P<foreign>\d{1,2})(?=[.:]?[ \t]*$|[.:] )"
)
_LABEL = lazy_pattern(LABEL)

# Most headings fail this test, and then `LABEL` is not even compiled.
MAY_BE_NUMBERED = lazy_pattern(
    r"[\d§]|[第제] ?[\d一二三四五六七八九十百]|[(（]?[一二三四五六七八九十]+[、)）]"
    r"|[A-Z](?:[IVX]*\.[ \d]| [A-Z])|[^ ]{2,12} (?:\d|[IVXL]+\b|[A-ZА-Н]\b)"
)
_ANY_NAME = lazy_pattern(r"(?:[^\W\d]{2,12} |第 ?)(?=\d|[A-Z]\.\d)")  # As in "Step 2.1".
_CLOSER = lazy_pattern(r"(?<=\d)[:)]")
_END_OF_NUMBER = lazy_pattern(r"[.．]?(?:\s|[^\x00-\x7f\d])")  # Not "3D" or "1.x".
_COUNTED = "counted"  # "1." and "1、", which is the lowest rung of a Chinese document.
_HAN_LADDER = (HAN, BRACKETED, _COUNTED)
# In a ladder, each family nests under those before it.
_LADDERS = ((PART, CHAPTER, SECTION, SIGN, ARTICLE), _HAN_LADDER, (ROMAN, LETTER))


def is_label_word(line: str) -> bool:
    """Say whether the line is "CHAPTER" or the like, whose number may be on the next line."""
    return bool(_FAMILY_OF_WORD.fullmatch(line))


class Numbering(NamedTuple):
    family: str
    number: Number


def _roman(numeral: str) -> int:
    values = [_ROMAN_VALUES[letter] for letter in numeral]
    return sum(-v if v < later else v for v, later in zip(values, [*values[1:], 0], strict=True))


def _han(numeral: str) -> int:
    total = digits = 0
    for sign in numeral.replace("〇", "零"):
        if sign in _HAN_UNITS:
            total, digits = total + (digits or 1) * _HAN_UNITS[sign], 0
        else:
            digits = 10 * digits + (int(sign) if sign.isdecimal() else _HAN_DIGITS.index(sign))
    return total + digits


def _letter(letter: str) -> int:
    return FIRST_LETTER + max(alphabet.find(letter) for alphabet in _ALPHABETS)


def dotted(number: str) -> Number:
    """Return the parts of a number: (5, 1) for "5.1" and "5a", and (5,) for "5.0"."""
    inserted = (ord(number[-1].lower()) - ord("a") + 1,) if number[1:][-1:].isalpha() else ()
    parts = re.split("[-.．]", number[: len(number) - len(inserted)])
    found = [int(part) if part.isdecimal() else _letter(part) for part in parts]
    return (*found[: 1 if found[1:] == [0] else None], *inserted)


def _worded(word: str, number: str) -> Numbering:
    family = _FAMILY_OF_WORD.fullmatch(word).lastgroup or ""  # type: ignore[union-attr]
    # A pattern that ignores case takes a long s for "s", and a Turkish i of any form for "i".
    if value := _SPELT_VALUES.get(number.upper().replace("İ", "I").lower()):
        return Numbering(family, (value,))
    if number[0].isdecimal():
        is_subsection = family in (SECTION, SIGN) and "." in number
        return Numbering(DECIMAL if is_subsection else family, dotted(number))
    is_roman = len(number) > 1 or number in "IVX" or (number == "L" and family == ARTICLE)
    return Numbering(family, (_roman(number) if is_roman else _letter(number),))


def label_of(match: re.Match[str]) -> Numbering | None:
    """Return the numbering in a match of `LABEL`, or None if its ordinal is an unknown word."""
    form = match.lastgroup or ""
    found = match[form]
    if form == "worded":
        return _worded(match["word"], found)
    if form == "german":
        ordinal = match["ordinal"].lower().rstrip(".rs")
        is_known = ordinal.isdecimal() or ordinal in _SPELT_VALUES
        return _worded(found, ordinal) if is_known else None
    if form == "signed":
        inserted = [_han(found[1:])] if found else []
        return Numbering(_FAMILY_OF_SIGN[match["sign"]], (_han(match["count"]), *inserted))
    if form in (DECIMAL, "capital", "foreign"):
        return Numbering(CHAPTER if form == "foreign" else DECIMAL, dotted(found))
    if form == LETTER:
        return Numbering(LETTER, (_letter(found) - FIRST_LETTER + 1,))
    return Numbering(form, (_roman(found) if form == ROMAN else _han(found),))


@lru_cache(maxsize=64)  # Each page's header is compared with the same few titles.
def split_label(line: str) -> tuple[Numbering | None, str]:
    """Return the label with which a line begins, if any, and the words after it."""
    match = _LABEL.match(line)
    label = match and match.lastgroup not in ("foreign", "capital") and label_of(match)
    return (label, line[match.end() :]) if match and label else (None, line)


@lru_cache(maxsize=16)  # A heading is compared with each of the few sections above it.
def heading_number(title: str) -> tuple[str, Number, bool] | None:
    """Return the family and number of a marked heading, and whether the title has no other words.

    It is known to be a heading, so any word may stand before its number, and ":" or ")" after.
    """
    line = _CLOSER.sub(" ", title) + " "
    match = _LABEL.match(line)
    if (not match or match["foreign"]) and (name := _ANY_NAME.match(line)):
        match = _LABEL.match(line, name.end())
    if not (match and (label := label_of(match))):
        return None
    (family, number), rest = label, line[match.end() :]
    # "5a" follows "5" and "1.1" follows "1.0", so only the parts that are written count.
    depth = len(re.split("[.．]", match[match.lastgroup or 0]))
    if match["decimal"] and not _END_OF_NUMBER.match(rest):
        return None
    if match["decimal"] and depth == 1 and rest[0] in ".．、" and not match.start():
        family = _COUNTED
    elif family == LETTER:  # After "H.", "I." is no Roman numeral that "J." could nest under.
        family, number = LETTER if number[0] < 9 else APPENDIX, dotted(match[0])
    return family, (*number, 0)[:depth], not rest.strip(".: ")


def holds(outer: str, inner: str) -> bool:
    """Say whether their numbers make the heading `inner` a subsection of `outer`."""
    if not ((above := heading_number(outer)) and (below := heading_number(inner))):
        return False
    (family, prefix, _), (lower, number, _) = above, below
    if len(prefix) < len(number) and number[: len(prefix)] == prefix:
        return True
    if outer[0] == "第" and family != ARTICLE and lower in _HAN_LADDER:
        return True
    return any(lower in rungs[rungs.index(family) + 1 :] for rungs in _LADDERS if family in rungs)


@lru_cache(maxsize=4096)
def missing_between(earlier: Number, later: Number) -> int | None:
    """Return the fewest titles that lie between two numbers, or None if they are out of order."""
    if later <= earlier:
        return None
    shared = next((n for n, part in enumerate(earlier) if part != later[n]), len(earlier))
    before = earlier[shared] if shared < len(earlier) else 0
    if later[shared] >= FIRST_LETTER > before:
        before = FIRST_LETTER - 1
    return max(later[shared] - before - 1, 0) + sum(later[shared + 1 :])
