"""Find the elements of XML, and read its entities. Expat gives positions only in bytes."""

from __future__ import annotations

import re

from seamcut.scan.formats.data import add_block
from seamcut.scan.formats.format import Format, FormatError
from seamcut.scan.outline import Outline
from seamcut.scan.records import MAX_DEPTH, MAX_NAME, NAMING_KEYS, Records
from seamcut.text import lazy_pattern, skip_whitespace, unescape

_STEP = lazy_pattern(
    r"([^<]*)(?:<(/?)([^\s<>/!?\"']+)((?:\s[^<>\"']*(?:(?:\"[^\"<]*\"|'[^'<]*')[^<>\"']*)*)?/?)>"
    r"|(<!\[CDATA\[.*?\]\]>)|<!--.*?-->|<\?.*?\?>|<!DOCTYPE[^\[>]*(?:\[.*?\]\s*)?>)",
    re.S,
)
_NAMING_ATTRIBUTE = lazy_pattern(rf"""\s({"|".join(NAMING_KEYS)})\s*=\s*(["'])(.*?)\2""")
# Entities, and files in base64. Nothing in a CDATA section is an entity.
_ENCODED = lazy_pattern(
    r"<!\[CDATA\[.*?\]\]>|(&#?\w{1,10};)|(?<=>)\s*([A-Za-z0-9+/]{60}[A-Za-z0-9+/=\s]*)",
    re.S,
)
_MIN_BASE64 = 200


def _records(text: str, at: int) -> Records:
    """Return the elements, but for those inside running text. Raise `FormatError` if not XML."""
    records = Records(len(text))
    opened: list[tuple[str, int]] = []  # Each open element's tag, and its index or else -1.
    names: dict[int, tuple[int, str]] = {}
    in_text = 0  # The depth from which elements lie in running text.
    while found := _STEP.match(text, at):
        words, closes, tag, rest, literal = found.groups()
        at, words = found.end(), words.strip()
        if (words or literal) and not in_text:
            in_text = len(opened)
        named: list[tuple[int, str, str]] = []
        if closes:
            if not opened or opened.pop()[0] != tag:
                raise FormatError(f"a stray </{tag}>", found.end(1))
            in_text = in_text if in_text <= len(opened) else 0
            if tag in NAMING_KEYS and opened:
                named.append((opened[-1][1], tag, words))
        elif tag:
            index = -1 if in_text or len(opened) > MAX_DEPTH else len(records.keys)
            if index >= 0:
                records.add(found.end(1), len(opened), tag)
                named += ((index, k, value) for k, _, value in _NAMING_ATTRIBUTE.findall(rest))
            if not rest.endswith("/"):
                opened.append((tag, index))
        for index, key, value in named:
            if index > 0 and 0 < len(value) <= MAX_NAME:
                names[index] = max(names.get(index, (-1, "")), (NAMING_KEYS.index(key), value))
    if opened or (at := skip_whitespace(text, at)) < len(text):
        raise FormatError(f"a missing </{opened[-1][0]}>" if opened else "unexpected text", at)
    for index, (_, name) in names.items():
        records.keys[index] = f"{records.keys[index]} {unescape(name)}"
    return records


def _is_base64(text: str) -> bool:
    """Say whether it is long, and mixed as neither words, nor a sequence of genes, nor hex are."""
    return len(text) >= _MIN_BASE64 and all(re.search(s, text) for s in ("[g-z]", "[G-Z]", r"\d"))


def _read(outline: Outline, start: int) -> None:
    text = outline.text
    add_block(outline, start, _records(text, start + text.startswith("\ufeff", start)))
    for found in _ENCODED.finditer(text, start):
        if found[1] and (seen := unescape(found[1])) != found[1]:
            outline.hidden += outline.replaced(*found.span(), seen)
        elif (
            found[2] and _is_base64(found[2]) and " " not in re.sub(r"\n\s*", "", found[2].strip())
        ):
            outline.hidden += outline.replaced(*found.span(2), "")


FORMAT = Format(_read, name="XML", is_like_markdown=False, is_read_whole=True)
