"""Count what no writer would have typed, in a text that may have been decoded wrongly.

A detector's statistics say little about a few accents in a page of English. These rules do.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import partial
from itertools import pairwise

_SIGNS = "\xa0\xad‘’‚“”„«»‹›–—…•·°±×÷©®™§¶€£¥¢¿¡´†‰№²³¼½¾µªº،؛؟"
_LETTER = r"[^\W\d_²³¹¼½¾µªº]"
_WORD = re.compile(rf"{_LETTER}+")
_MISPLACED_SIGN = re.compile(
    rf"{_LETTER}[‘‚„“”‹›«»•°±÷©™§¶€£¥¢¿¡†‰²³¼½¾µªº]{_LETTER}"  # inside a word
    rf"|{_LETTER}[¿¡£¥¢¼½¾§]|(?:[a-z]{{3}}|[^\0-\x7f])[³ªº]"  # after one
    rf"|(?<!\w)[³¼¾®™†‰ªº£¥€]{_LETTER}|‚(?!\w.*[‘’])"  # before one
)
# Where Western languages never put a letter. Each is what a letter of another code page turns into.
_MISPLACED_ACCENT = re.compile(
    r"õ(?!e)|ã(?![oeis]|\b)|(?<![mhçlf])(?<!cr)ã\b|ì\B|\Bù\B|è[aiu]|iæ\b"
    r"|\b[èìòùûÌÒÙÛ](?!re)\w|\b[ÌÒÔÕÑÊÐ]\b|\bÕ"
    r"|\bš(?![aeiokpt])|Ž(?![aeio])|Š(?![aeiokpt])|[b-df-hj-np-tv-z][šž](?![aeiou])"
)
_WESTERN = (
    *("àâçéèêëîïôùûüœ", "äöüßé", "áéíóúñü", "áàâãçéêíóôõú"),
    *("àèéìíòóùúïç", "åäöé", "æøåé", "šžáéí"),
)
_ACCENT_RUN = re.compile(r"[^\0-\x7f]{4}|^[^\0-\x7f]{3}$")
_EAST_ASIAN = re.compile("[\u3040-\u9fff\uac00-\ud7a3\uff61-\uff9f]")
_NEVER_TYPED = re.compile("[\x80-\x9f\ue000-\uf8ff]")
# A Western accent or apostrophe swallows the letter after it: "it’s" becomes "it痴".
_SWALLOWED = re.compile(r"[A-Za-z][\u4e00-\u9fff\uff61-\uff9f](?![^\0-\x7f])")


def _flips_case(word: str) -> bool:
    return any(a.islower() and b.isupper() and not (a + b).isascii() for a, b in pairwise(word))


def _odd_signs(text: str) -> int:
    strange = sum(not c.isalpha() and c not in _SIGNS for c in text if c > "\x7f")
    return strange + len(_MISPLACED_SIGN.findall(text))


def _letters(text: str) -> list[str]:
    """Those outside ASCII, in lower case."""
    lower = text.replace("İ", "ı").lower()
    return [c for c in lower if c > "\x7f" and c.isalpha() and c not in _SIGNS]


def _words(text: str) -> list[str]:
    return [word for word in _WORD.findall(text) if not word.isascii()]


def _is_odd_latin(word: str) -> bool:
    return _flips_case(word) or bool(_ACCENT_RUN.search(word))


def _outside(alphabets: tuple[str, ...], text: str) -> int:
    letters = _letters(text)
    return min(sum(c not in alphabet for c in letters) for alphabet in alphabets)


def _western(text: str) -> int:
    """Names come from many languages, so each word may have an alphabet of its own."""
    words = sum(_is_odd_latin(word) or _outside(_WESTERN, word) > 0 for word in _words(text))
    return words + _odd_signs(text) + len(_MISPLACED_ACCENT.findall(text))


def _latin(alphabets: tuple[str, ...], text: str) -> int:
    return sum(map(_is_odd_latin, _words(text))) + _odd_signs(text) + _outside(alphabets, text)


def _script(alphabets: tuple[str, ...], text: str) -> int:
    """For a script whose words have no ASCII letters."""
    words = _words(text)
    if words and not any(len(_letters(word)) >= 3 for word in words):
        return len(text)  # Lone letters could be any alphabet's.
    mixed = sum(_flips_case(word) or len(_letters(word)) < len(word) for word in words)
    return mixed + _odd_signs(text) + _outside(alphabets, text)


def _thai(text: str) -> int:
    if not re.search("[ก-๙]{5}", text):
        return len(text)
    return sum(not "ก" <= c <= "๙" and c not in _SIGNS for c in text if c > "\x7f")


def has_east_asian(text: str) -> bool:
    return bool(_EAST_ASIAN.search(text))


def _multi_byte(text: str) -> int:
    if not has_east_asian(text):  # These sets also hold quotes, dashes and Cyrillic.
        return min(_western(text), _cyrillic(text))
    return len(_NEVER_TYPED.findall(text)) + len(_SWALLOWED.findall(text))


def _span(first: str, last: str) -> str:
    return "".join(map(chr, range(ord(first), ord(last) + 1)))


_RUSSIAN = _span("а", "я") + "ё"
_cyrillic = partial(_script, (_RUSSIAN + "іїєґ", _RUSSIAN + "іў", _span("а", "ш") + "ђјљњћџѓѕќ"))
_central = partial(
    _latin, ("ąćęłńóśźż", "áčďéěíňóřšťúůýž", "áäčďéíĺľňóôŕšťúýž", "áéíóöőúüű", "ăâîşţ", "čćđšž")
)

MULTI_BYTE = ("gb18030", "cp932", "euc_jis_2004", "big5hkscs", "cp949")
# The encodings that are weighed, each with its count of oddities. Of two that give the same
# text, the earlier is named.
ODDITIES: dict[str, Callable[[str], int]] = {
    "cp1252": _western,
    "cp1251": _cyrillic,
    **dict.fromkeys(MULTI_BYTE, _multi_byte),
    **dict.fromkeys(("koi8-r", "koi8-u", "cp866", "iso8859-5", "mac-cyrillic"), _cyrillic),
    "cp1250": _central,
    "iso8859-2": _central,
    "cp1253": partial(_script, (_span("ά", "ώ") + "ΐ",)),
    "cp1254": partial(_latin, ("çğıöşüâî",)),
    "cp1255": partial(_script, (_span("א", "ת"),)),
    "cp1256": partial(_script, (_span("ء", "ي") + "پچژگک",)),
    "cp1257": partial(_latin, ("ąčęėįšųūž", "āčēģīķļņšūž", "äöõüšž")),
    "cp874": _thai,
    "mac-roman": _western,
    "cp850": _western,
}
