"""An abbreviation, with the words that the document gives for it: "body mass index (BMI)"."""

from __future__ import annotations

import re
from bisect import bisect_left

from seamcut.describe.place import Place
from seamcut.scan import Outline

MAX_ABBREVIATIONS = 3  # More would drown the passage that uses them.

_DEFINED = re.compile(r"\(([^\W\d_][\w-]{1,8}?)s?[);,]")
_WORD = re.compile(r"\w+(?:-[A-Z0-9]+\b)*")
_PHRASE = re.compile(r"(?:(?!\n\n)[^.;:()\[\]<>|=#`]){1,150}")  # Matched backwards.

Meanings = dict[str, list[tuple[int, str]]]  # Each with where it is given, in order.


def _long_form(short: str, before: str) -> str:
    """The fewest last words of `before` that hold the letters of `short` in order, the first as an
    initial. This is the rule of Schwartz and Hearst."""
    words = " ".join(before.replace("*", "").split()[-min(len(short) + 5, 2 * len(short)) :])
    first, *rest = (letter for letter in short.lower() if letter.isalnum())
    lower = "".join([letter.lower()[0] for letter in words])
    at = len(words)
    for letter in reversed(rest):
        at = max(lower.rfind(letter, 0, at), 0)
    while (at := lower.rfind(first, 0, at)) > 0 and lower[at - 1].isalnum():
        pass
    found = words[at:].strip("_\"'”»") if at >= 0 else ""
    return found if len(found) > len(short) + 3 and short not in found else ""


def _meanings(outline: Outline) -> Meanings:
    if _meanings not in outline.memo:
        text = outline.text
        found = outline.memo[_meanings] = {}
        for match in _DEFINED.finditer(text):
            short, at = match[1], match.start()
            if sum(map(str.isupper, short)) < 2 or not text[at - 1 : at].isspace():
                continue
            block = outline.block_holding(at)
            phrase = not (block and block.kind.verbatim) and _PHRASE.match(
                text[max(at - 150, 0) : at][::-1]
            )
            if phrase and (long := _long_form(short, phrase[0][::-1])):
                found.setdefault(short, []).append((at, long))
    meanings: Meanings = outline.memo[_meanings]
    return meanings


def abbreviations(place: Place, body: str) -> tuple[list[str], None] | None:
    """The first that the span uses and does not spell out. Each has the words last given for it
    above or, with none there, the first below."""
    meanings, notes = _meanings(place.outline), []
    for short in dict.fromkeys(_WORD.findall(body)) if meanings else ():
        if given := meanings.get(short):
            long = given[max(bisect_left(given, (place.end,)) - 1, 0)][1]
            if long.lower() not in " ".join([*place.titles[0], *body.split()]).lower():
                notes.append(f"{short}: {long}")
    return (notes[:MAX_ABBREVIATIONS][::-1], None) if notes else None
