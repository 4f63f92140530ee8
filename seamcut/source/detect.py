"""Choose among the encodings that carry no mark, or refuse to."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import chardet

from seamcut.source.refusal import HOW_TO_CHOOSE, refusal
from seamcut.source.sniff import start_of
from seamcut.source.spelling import MULTI_BYTE, ODDITIES, has_east_asian

# The four that people still save in, by the names they know them by.
_USUAL = {
    "cp1252": "windows-1252",
    "cp1251": "windows-1251",
    "gb18030": "gb18030",
    "cp932": "cp932",
}
_CENTRAL, _OBSOLETE = ("cp1250", "iso8859-2"), ("mac-roman", "cp850")
_SAMPLE_SIZE = 16_000
_CONTEXT = 30
_TOLERATED = 0.06  # oddities for each character outside ASCII
_LEAD = 1.15  # how far a reading must be ahead of an equally clean one to be believed
_FAINT = 0.05  # the least confidence that counts for anything
_ENOUGH = 20  # characters outside ASCII, before an unusual encoding is believed

_NOT_ASCII = re.compile(rb"[\x80-\xff]")
# Bytes below "0" are never part of a multi-byte character, so a sample may be cut at them.
_BREAKS = bytes(range(0x30))
_BREAK = re.compile(rb"[\0-\x2f]")
_LINE_END = re.compile(rb"[\r\n]")
_UTF8_TEXT = re.compile(
    rb"\xe2\x80[\x93-\xa6]|[\xd0\xd1](?:[\x80-\xbf][\xd0\xd1]){5}"
    rb"|[\xe3-\xe9](?:[\x80-\xbf]{2}[\xe3-\xef]){5}"
)
_UTF8_ACCENT = re.compile(rb"[\xc2-\xc5\xce-\xd1][\x80-\xbf]|[\xe2\xe3\xef\xf0][\x80-\xbf]{2}")
_ENGLISH = re.compile(
    rb"\b(?:the|and|of|is|with|for|that|this|you|are|from|about|was|not|it|or|see|has|have|can|will)\b",
    re.I,
)


class _Reading(NamedTuple):
    encoding: str
    confidence: float
    oddities: int
    evidence: int


def detect(blocks: Callable[[], Iterator[bytes]], fits: Callable[[str], bool], name: str) -> str:
    """The encoding of bytes that are not valid UTF-8, which is `"utf-8"` if they are damaged.

    `blocks` reads the bytes from their start, and `fits` tries an encoding on all of them.
    """
    sample = _sample(blocks())
    if _mostly_utf8(sample) or any(map(_UTF8_TEXT.search, blocks())):
        return "utf-8"
    readings = _readings(sample)
    best = _believed(readings, _is_english(sample))
    if best == "cp1252" and any(map(_UTF8_ACCENT.search, blocks())):
        return "utf-8"
    if best == "cp932" and fits("shift_jis"):
        return "shift_jis"
    if best:
        return _USUAL.get(best, best)
    likely = " or ".join(_USUAL.get(r.encoding, r.encoding) for r in readings[:2])
    why = "this is not UTF-8, and its encoding is unclear" + (likely and f" (perhaps {likely})")
    raise refusal(name, f"{why}; {HOW_TO_CHOOSE}")


def _sample(blocks: Iterable[bytes]) -> bytes:
    """The passages around bytes outside ASCII. Pages of English would drown them out."""
    sample, rest = bytearray(), b""
    for block in blocks:
        data = rest + block
        whole = max(map(data.rfind, _BREAKS)) + 1
        data, rest = data[:whole], data[whole:]
        sample += b"".join(_passages(data))
        if len(rest) > _SAMPLE_SIZE and (first := _NOT_ASCII.search(rest)):
            rest = rest[max(first.start() - _CONTEXT, 0) :]
            break
        rest = rest[-_SAMPLE_SIZE:]
        if len(sample) >= _SAMPLE_SIZE:
            break
    return bytes(sample + (b"" if rest.isascii() else rest))[:_SAMPLE_SIZE]


def _passages(data: bytes) -> Iterator[bytes]:
    """Each stays within its line, since the next may be in another language."""
    end = 0
    while found := _NOT_ASCII.search(data, end):
        at = found.start()
        start = max(end, at - _CONTEXT)
        start = max(start, data.rfind(b"\n", start, at) + 1)
        after = _LINE_END.search(data, at, at + _CONTEXT) or _BREAK.search(data, at + _CONTEXT)
        glue, end = b"\n" if start > end else b"", after.end() if after else len(data)
        yield glue + data[start:end]


def _mostly_utf8(sample: bytes) -> bool:
    """By chance, up to half the bytes of Chinese text make valid UTF-8 characters."""
    ascii_bytes = len(sample.decode("ascii", "ignore"))
    valid = len(sample.decode("utf-8", "ignore").encode()) - ascii_bytes
    return valid > 0.75 * (len(sample) - ascii_bytes)


def _is_english(sample: bytes) -> bool:
    return 16 * len(_ENGLISH.findall(sample)) > len(sample.split())


def _readings(sample: bytes) -> list[_Reading]:
    """The different texts that the sample could well be, the likeliest first."""
    guesses = chardet.detect_all(
        sample.replace(b"\0", b" "),
        ignore_threshold=True,
        compat_names=False,
        include_encodings=[*ODDITIES, "utf-8"],
    )
    confidence = {guess["encoding"]: guess["confidence"] for guess in reversed(guesses)}
    texts: dict[str, _Reading] = {}
    for encoding, oddities in ODDITIES.items():
        if (text := start_of(sample, encoding)) is None or text.isascii():
            continue
        evidence = len(text) - len(text.encode("ascii", "ignore"))
        # The detector knows these encodings only by their own languages.
        least = _FAINT if encoding in MULTI_BYTE and not has_east_asian(text) else 0.0
        likely = max(confidence.get(encoding, 0.0), least)
        reading = _Reading(encoding, likely, oddities(text), evidence)
        if reading.oddities <= _TOLERATED * evidence:
            first = texts.get(text, reading)
            texts[text] = first._replace(confidence=max(first.confidence, reading.confidence))
    return sorted(texts.values(), key=lambda reading: -reading.confidence)


def _believed(readings: list[_Reading], english: bool) -> str | None:
    """The one reading that beats every other."""
    for reading in readings:
        usual = reading.encoding in _USUAL
        if not usual and reading.evidence < _ENOUGH:
            continue
        if reading.encoding != "cp1252" and reading.confidence < _FAINT:
            continue
        if all(_beats(reading, other, english) for other in readings if other is not reading):
            return reading.encoding
    return None


def _beats(one: _Reading, other: _Reading, english: bool) -> bool:
    if one.oddities > other.oddities:
        return one.confidence > 1.5 * other.confidence
    if one.encoding == "cp1252":
        if english and other.encoding in _CENTRAL:
            return True  # The detector takes the "ï" of "naïve" for a Czech "ď".
        if one.evidence < _ENOUGH and other.encoding in _OBSOLETE:
            return True
    favoured = one.encoding in _USUAL and other.encoding not in _USUAL
    if one.oddities < other.oddities or favoured:
        return one.confidence * 1.03 >= other.confidence
    return one.confidence > _LEAD * other.confidence
