"""Read the speech, the speakers and the times of WebVTT and SubRip."""

from __future__ import annotations

import html
import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, pairwise

from seamcut.scan.formats.format import Format, FormatError
from seamcut.scan.formats.sight import LINE, PARAGRAPH, SPACE, Sight
from seamcut.scan.names import is_name
from seamcut.scan.outline import Cue, Label, Outline
from seamcut.scan.titles import literal
from seamcut.text import Range, lazy_pattern, skip_whitespace

_TIME = r"(?:([0-9]{1,4}):)?([0-9]{1,2}):([0-9]{1,2})(?:[.,:]([0-9]{1,3}))?"
_TIMING = lazy_pattern(rf"(?:^|(?<=\ufeff))[ \t]*{_TIME}[ \t]*-+>[ \t]*{_TIME}[^\n]*", re.M)
_HEADER = lazy_pattern(r"\s*WEBVTT(?:(?!\n[ \t]*\n).)*", re.S)
_LINE = lazy_pattern(r"(?<=\n\n)(?P<note>(?:NOTE|STYLE|REGION)(?!\S)(?:[^\n]|\n(?!\n))*)|\S[^\n]*")
_TAG = lazy_pattern(
    r"<v(?:\.[\w.-]{1,80})?[ \t]+(?P<voice>[^<>\s][^<>\n]{0,120})>|\{\\[^{}\n]{0,200}\}"
    r"|<(?:/?(?:[cibuv]|ruby)(?:\.[\w.-]{1,80})?|/?(?:font|lang|span)\b[^<>\n]{0,200}"
    r"|[0-9:.]{5,14})>|(?P<gap><br ?/?>|</?rt>)",
    re.I,
)
_NAMED = lazy_pattern(r"([^\W\d][\w.'’()-]{0,30}(?:,? [\w.'’()-]{1,30}){0,3})(?:: |：)")
_WORD_TIMES = lazy_pattern(r"<[0-9:.]{9,12}><c>")


def _seconds(hours: str | None, minutes: str, seconds: str, fraction: str | None) -> float:
    return float(f"{3600 * int(hours or 0) + 60 * int(minutes) + int(seconds)}.{fraction or 0}")


def _cue_start(text: str, floor: int, timing: int, is_vtt: bool) -> int:
    """Return a cue's start, with any id: a number, or in WebVTT any line after a blank one."""
    if timing <= floor:
        return timing
    start = max(text.rfind("\n", floor, timing - 1) + 1, floor)
    above = text[max(text.rfind("\n", floor, max(start - 1, 0)), floor) : start]
    is_apart = above.count("\n") > 1 and above.isspace()
    line = text[start:timing].strip()
    return start if line and (line.isdigit() or (is_vtt and is_apart)) else timing


class _Transcript:
    """Reads cues in order, and names a speaker once for each turn."""

    def __init__(self, outline: Outline, start: int, timings: list[re.Match[str]]) -> None:
        self.outline, self.text = outline, outline.text
        self.sight = Sight(outline, start)
        # Automatic captions roll: each cue begins with the line that the one before ended with.
        self._rolls = bool(_WORD_TIMES.search(self.text, 0, 20_000))
        self._last_line = self._speaker = ""
        self._is_named = False  # The cue that is being read has named its speaker.
        # "Ada: " names a speaker, as Zoom writes it, if most cues begin so.
        named = Counter(bool(_NAMED.match(self.text, timing.end() + 1)) for timing in timings)
        self._has_names = named[True] > max(named[False], 1)

    def cue(self, start: int, lines: Iterator[Range]) -> bool:
        """Read the cue that opens at `start`, and say whether any of it is seen."""
        sight, text = self.sight, self.text
        before, speaker, self._is_named = sight.at, self._speaker, False
        sight.separator, sight.split = LINE, start
        for number, (first, last) in enumerate(lines):
            if self._rolls:
                line, self._last_line = self._last_line, _TAG.sub("", text[first:last]).strip()
                is_new = number or _WORD_TIMES.search(text, first, last)
                if line == self._last_line and not is_new:
                    continue
            is_turn = text.startswith(("-", ">>"), first)
            sight.part(LINE if is_turn else SPACE, first)
            if is_turn:
                self._is_named, self._speaker = False, ""
            name = self._has_names and _NAMED.match(text, first, last)
            if name and (sight.at == before or is_name(name[1])):
                self._voice(*name.span(1))
                first = name.end()
            self._line(first, last)
        if speaker and not self._is_named and sight.at > before:
            self._speaker = ""
        return sight.at > before

    def _line(self, at: int, end: int) -> None:
        for tag in _TAG.finditer(self.text, at, end):
            self._words(at, tag.start())
            if tag["voice"]:
                self._voice(*tag.span("voice"))
            elif tag["gap"]:
                self.sight.part(SPACE, tag.end())
            at = tag.end()
        self._words(at, end)

    def _words(self, start: int, end: int) -> None:
        if start < end and self.sight.words(start, end) >= 0 and self._is_named:
            self.outline.labels[-1].end = self.sight.at

    def _voice(self, start: int, end: int) -> None:
        sight, name = self.sight, self.text[start:end].rstrip()
        self._is_named = True
        if name != self._speaker:
            self._speaker = name
            sight.part(PARAGRAPH, sight.split if sight.separator else start)
            sight.words(start, start + len(name))
            self.outline.labels.append(Label(sight.at, sight.at, literal(html.unescape(name))))
            sight.suffix, sight.separator, sight.split = ":", SPACE, end + 1


def _lines(text: str, start: int, end: int, is_vtt: bool) -> Iterator[Range]:
    for line in _LINE.finditer(text, start, end):
        if not (line["note"] and is_vtt):
            yield line.span()


def _read(outline: Outline, start: int) -> None:
    text = outline.text
    timings = [*_TIMING.finditer(text, start)]
    header = _HEADER.match(text, start, timings[0].start() if timings else len(text))
    if not timings and skip_whitespace(text, start) < len(text):
        raise FormatError("no cue", start)
    is_vtt, body = bool(header), header.end() if header else start
    floors = chain([body], (timing.end() for timing in timings))
    starts = [
        _cue_start(text, at, t.start(), is_vtt) for at, t in zip(floors, timings, strict=False)
    ]
    transcript = _Transcript(outline, start, timings)
    transcript.cue(body, _lines(text, body, starts[0] if starts else body, is_vtt))
    for timing, (first, last) in zip(timings, pairwise([*starts, len(text)]), strict=True):
        if transcript.cue(first, _lines(text, timing.end(), last, is_vtt)):
            times = timing.groups()
            outline.cues.append(Cue(first, _seconds(*times[:4]), _seconds(*times[4:])))
    transcript.sight.finish()


FORMAT = Format(_read, name="subtitles", is_like_markdown=False, is_read_whole=True, is_markup=True)
