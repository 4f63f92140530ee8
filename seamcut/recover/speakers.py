"""Label the turns of a transcript with their speakers.

Many lines begin with a word and a colon. They are turns only where people answer each other.
A turn is one paragraph, since the next may be a narrator's. It runs on only in a chat, or under a
line that holds just a name and a time. Speakers are missed where a heading follows every exchange,
and as a rule in a text that has fenced code or a heading every few lines.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from seamcut.recover.speech import is_field, is_personal
from seamcut.scan.blocks import HEADING
from seamcut.scan.dialects.topics import QUESTION_WORDS
from seamcut.scan.labelling import REACH
from seamcut.scan.names import is_name
from seamcut.scan.outline import Label, Outline
from seamcut.scan.stops import is_stop
from seamcut.text import lazy_pattern, line_end, skip_whitespace

MAX_TURN = 12_000
_BEFORE = REACH - MAX_TURN - 500  # How far above a turn the conversation is looked for.
_NEIGHBOURS = 4  # The turns on each side that may show it.
_SHORT_LINE = 30
_SAMPLE = 400  # Of a turn's words.

_TIME = r"\\?[\[(]?\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d{1,3})?\\?[\])]?"
_BOLD = r"(?:\*\*|__)?"
# A quick test that most lines fail. The group gives nothing back.
_MAY_BE_TURN = lazy_pattern(r"\n[^\sa-zа-я#|<>`-](?<!\*(?= ))(?=([^\n:：]{0,90}))\1[:：]")
# As "Ann:", "**Ann Lee (chair):**", "[0:12] ANN:", "Ann (0:12):", or the line "Ann  0:12".
_TURN = lazy_pattern(
    rf"(?P<before>{_BOLD}{_TIME}{_BOLD}[ -]{{1,3}})?{_BOLD}"
    rf"(?P<name>[^\W\d_][^\s:：*(（\[,，、。]{{0,24}}(?: [^\s:：*(（\[,]{{1,24}}){{0,4}}?){_BOLD}"
    rf"(?:(?::{_BOLD}| ?[-–])? {{1,4}}(?P<after>{_TIME}){_BOLD}(?::|(?= *\n))"
    rf"|(?: ?[(（][^\n()（）]{{1,60}}[)）])?{_BOLD} ?(?::(?![^\s*_])|：)){_BOLD}[ \t]*"
)
# What may name a speaker in a form that is not known here, or begin something else.
_NEXT_LABEL = lazy_pattern(
    r"\n(?:(?:[^\w\n]|[\d_]){0,30}[^\W\d_][^\s:：]{0,30}(?: +[^\s:：]{1,30}){0,4} ?[:：](?!//)"
    r"|#{1,6} |[-*_=]{3,} *$)",
    re.M,
)
_USER = lazy_pattern("(?i:user|human|用户|пользователь)")
_ASKS = lazy_pattern(f"(?i:{QUESTION_WORDS})")
_AFTER_STOP = " \t\"'”’»」』*_"


class _Line(NamedTuple):
    start: int
    words: int  # Where the name and its colon end.
    name: str  # Empty for a field, as "Date: 3 May".
    section_end: int
    is_personal: bool
    is_stamp: bool = False  # The name and a time fill the line.


def _is_closed(words: str) -> bool:
    """Say whether words end as speech does: in a stop, a dash, or "(Laughter)"."""
    last = words.rstrip(_AFTER_STOP)[-1:]
    return not last or last in "…—–-)]）" or is_stop(last)


def _may_speak(name: str) -> bool:
    """Say whether a name may be a speaker's. At a briefing, "Q" stands for whoever asks."""
    return not is_field(name) or bool(_ASKS.fullmatch(name))


def _line(text: str, turn: re.Match[str], section_end: int) -> _Line:
    """Read a named line as a turn if it has a time or a sentence's end, or else as a field."""
    name, words = turn["name"], turn.end()
    sample = text[words : words + _SAMPLE].removeprefix("\n")
    if other := _NEXT_LABEL.search(sample):
        sample = sample[: other.start()]
    first = sample.partition("\n\n")[0]
    is_timed = bool(turn["before"] or turn["after"])
    is_speech = is_timed or len(first) >= _SAMPLE - 1 or any(map(_is_closed, first.split()))
    if not (is_speech and _may_speak(name)):
        return _Line(turn.start(), words, "", section_end, False)
    is_spoken, is_stamp = is_timed or is_personal(name, sample), text.startswith("\n", words)
    return _Line(turn.start(), words, name, section_end, is_spoken, is_timed and is_stamp)


def _is_wrapped(text: str, start: int) -> bool:
    """Say whether the line goes on with a sentence that the width of a page broke."""
    above = text[max(start - _SAMPLE, 0) : max(start - 1, 0)].rpartition("\n")[2].rstrip()
    is_full = len(above) > _SHORT_LINE and (above[-1].isalpha() or above[-1] in ",，、")
    return is_full and not above.startswith("#") and not _TURN.match(above)


def _named(text: str) -> list[re.Match[str]]:
    """Return the lines that begin with what looks like a name."""
    starts = [match.start() + 1 for match in _MAY_BE_TURN.finditer(text)]
    turns = (_TURN.match(text, start) for start in (int(text.startswith("\ufeff")), *starts))
    return [turn for turn in turns if turn and is_name(turn["name"])]


def _lines(outline: Outline) -> Iterator[_Line]:
    """Yield the named lines outside blocks, unless no name comes twice."""
    text = outline.text
    if len(turns := _named(text)) < 2:
        return
    names = Counter(turn["name"] for turn in turns)
    if not any(count > 1 and _may_speak(name) for name, count in names.items()):
        return
    # An interviewer's short question may have been taken for a heading. It is a turn all the same.
    sections = sorted({s.start for s in outline.sections} - {turn.start() for turn in turns})
    sections.append(len(text))
    for turn in turns:
        start, is_timed = turn.start(), turn["before"] or turn["after"]
        block = outline.block_holding(start)
        if (not block or block.kind is HEADING) and (is_timed or not _is_wrapped(text, start)):
            yield _line(text, turn, sections[bisect_right(sections, start)])


def _paragraph_end(text: str, start: int, limit: int) -> int:
    """Return the paragraph's end. It goes on only from a full line that ends in mid-sentence."""
    start = skip_whitespace(text, start)
    first, end = text.rfind("\n", 0, start) + 1, text.find("\n", start, limit)
    while end >= 0 and text[end + 1 : end + 2].strip("\n"):
        width = max(line_end(text, end + 1) - end - _SHORT_LINE, _SHORT_LINE)
        is_full = end - first > width or text[end + 1].islower()
        if not is_full or _is_closed(text[start:end]):
            break
        first = start = end + 1
        end = text.find("\n", start, limit)
    return limit if end < 0 else end


def _has_reply(text: str, lines: list[_Line]) -> bool:
    """Say whether one speaker follows another after a few words, or after one paragraph."""
    return any(
        other.start - one.words <= _SAMPLE
        or not text[_paragraph_end(text, one.words, other.start) : other.start].strip()
        for one, other in pairwise(lines)
        if one.name and other.name and one.name != other.name
    )


def _has_return(lines: list[_Line]) -> bool:
    """Say whether someone speaks again after another, with no field between."""
    heard: list[str] = []
    for line in lines:
        if line.name in heard[:-1] and line.name != heard[-1]:
            return True
        heard = [*heard, line.name] if line.name else []
    return False


def _is_conversation(text: str, lines: list[_Line]) -> bool:
    """Say whether people answer each other. A catalogue's fields recur too, but address nobody."""
    personal = sum(line.is_personal for line in lines)
    is_spoken = personal >= 2 and 3 * personal >= len(lines)
    return is_spoken and _has_return(lines) and _has_reply(text, lines)


def _turn_end(text: str, turn: _Line, talk: list[_Line]) -> int:
    """Return the end of the turn's first paragraph, since the next may be a narrator's. A program's
    record of a chat or a meeting has none, so there a turn runs on to the reply."""
    limit = min(turn.start + MAX_TURN, turn.section_end)
    if other := _NEXT_LABEL.search(text, turn.words + 1, limit):
        limit = other.start()
    reply = next((line.start for line in talk if line.name and line.start > turn.start), 0)
    limit = min(limit, reply or limit)
    is_recorded = turn.is_stamp or any(_USER.fullmatch(line.name) for line in talk)
    return limit if reply and is_recorded else _paragraph_end(text, turn.words, limit)


def label_turns(outline: Outline) -> None:
    """Label each turn of a conversation with its speaker."""
    outline.reach = max(outline.reach, REACH)
    lines = [*_lines(outline)]
    for index, turn in enumerate(lines):
        if not turn.name or _ASKS.fullmatch(turn.name):
            continue
        near = lines[max(index - _NEIGHBOURS, 0) : index + _NEIGHBOURS + 1]
        near = [line for line in near if -_BEFORE <= line.start - turn.start <= MAX_TURN]
        talk = [line for line in near if line.section_end == turn.section_end]
        if _is_conversation(outline.text, talk):
            end = _turn_end(outline.text, turn, talk)
            outline.labels.append(Label(turn.words, end, f"{turn.name}:"))
