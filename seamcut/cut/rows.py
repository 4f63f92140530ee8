"""Seams inside a block that is too large: table rows, definitions, lines."""

from __future__ import annotations

import re
from functools import cache

from seamcut.cut.seams import Seams
from seamcut.scan.languages import LANGUAGES, OTHER, language_named
from seamcut.scan.outline import FENCE, HTML_TABLE, SOURCE, Block
from seamcut.scan.parts import body_end, fence_opener, head_end

_ROW_END = re.compile(r"</tr>(?!\s*</)", re.I)
_LINE_END = re.compile(r"\n(?:[ \t]*\n)*")
_CONTINUES = re.compile(
    r"[})\]{.,?:&|+]|(?:else|elif|except|finally|catch|end|END)\b|#(?:el|endif)"
)
_MAX_ATTACHED = 60  # Lines of comments and decorators above a definition.
_PLAIN_LINE = (3, 0)
_ATTACHED_LINE = (4, 0)

Score = tuple[int, int]  # Lower is better.


@cache
def _patterns(language: str | None) -> tuple[re.Pattern[str], re.Pattern[str]]:
    row = LANGUAGES[language] if language else OTHER
    return re.compile(row.definition), re.compile(row.attached)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" \t>"))


class _Code:
    """Scores the line ends of a stretch of code by what begins after each."""

    def __init__(self, language: str | None, margin: int) -> None:
        self.definition, self.attached = _patterns(language)
        self.is_sql = language == "sql"
        self.margin = margin

    def defines(self, lines: list[str], index: int) -> bool:
        """Does a definition begin here, with any comments and decorators that it has?"""
        for line in lines[index : index + _MAX_ATTACHED]:
            text = line[_indent(line) :][:300]
            if text.startswith("@") or self.definition.match(text):
                return True
            if not self.attached.match(text):
                break
        return False

    def scores(self, lines: list[str], count: int) -> list[Score]:
        """For each of the first `count` lines, the score of a cut before it."""
        scores = []
        above, after_blank, in_string = "", False, False
        decorator_indent = None
        for index, line in enumerate(lines[:count]):
            indent = _indent(line)
            text = line[indent:].rstrip()
            if not text:
                scores.append(_PLAIN_LINE)
                after_blank = True
                continue
            is_held = decorator_indent is not None or (
                not after_blank and self.attached.match(above[:300])
            )
            score = _ATTACHED_LINE if is_held else _PLAIN_LINE
            unfinished = above.endswith((",", "(", "[", "{", "\\", "=", ":")) or (
                self.is_sql and not (above.endswith(";") or above.upper() == "GO")
            )
            if not (is_held or in_string or unfinished or _CONTINUES.match(text)):
                depth = max(indent - self.margin, 0)
                if self.defines(lines, index) and (after_blank or not depth or above == "}"):
                    score = (1, depth) if depth else (0, 0)
                elif after_blank:
                    score = (2, depth) if depth else (0, 1)
            scores.append(score)
            # A decorator may run over several lines, which are indented or close its bracket.
            if (
                text.startswith("@")
                and self.attached.match(text)
                and not text.endswith(("{", ";", "}"))
            ):
                decorator_indent = indent
            elif (
                decorator_indent is not None
                and indent <= decorator_indent
                and text[0] not in ")}]#"
            ):
                decorator_indent = None
            in_string ^= text.count('"""') % 2 == 1
            above, after_blank = text, False
        return scores


def _code_cuts(
    seams: Seams, block: Block, low: int, high: int, language: str | None
) -> list[tuple[Score, int]]:
    text = seams.text
    margin = 0
    if block.kind == FENCE:
        opener = fence_opener(text, block)
        language, margin = language_named(opener[2]), opener.start() - block.start
    start = max(seams.start, low)
    lines = text[start : min(block.end, high + 2000)].split("\n")
    count = text.count("\n", start, high + 1) + 1
    cuts, at = [], start - 1
    for line, score in zip(lines, _Code(language, margin).scores(lines, count), strict=False):
        if at > start and line.strip():
            cuts.append((score, at))
        at += len(line) + 1
    return cuts


def row_cut(
    seams: Seams, block: Block, window: tuple[int, int, int], reach: int, language: str | None
) -> int | None:
    """Where to cut `block`. `window` is the least, the late and the last offset for a cut.

    A seam before the least is taken only if a line or row of up to `reach` follows it.
    """
    text = seams.text
    least, late, high = window
    head = head_end(text, block)
    low, high = max(seams.start, head), min(high, body_end(text, block) - 1)
    if high <= low:
        cuts = []
    elif block.kind in (FENCE, SOURCE):
        cuts = _code_cuts(seams, block, low + (low == head != block.start), high, language)
    elif block.kind == HTML_TABLE:
        cuts = [
            ((0, 0), row.end()) for row in _ROW_END.finditer(text, low, min(high + 64, block.end))
        ]
    else:
        ends = _LINE_END.finditer(text, low + 1, high + 2)
        cuts = [((len(end[0]) == 1, 0), end.start()) for end in ends]
    cuts = [(score, cut) for score, cut in cuts if cut <= high]
    if seams.start < head <= window[2] and block.start < head < body_end(text, block):
        cuts.insert(0, (_ATTACHED_LINE, head))  # The header alone, so that a long row stays whole.
    if not cuts:
        return None

    # Before the least size, only a definition is worth a small chunk.
    usable = [(score, cut) for score, cut in cuts if cut >= least or score <= (0, 0)] or cuts[-1:]
    best = min(usable)[0]
    equals = [cut for score, cut in usable if score == best]
    cut = min((c for c in equals if c >= late), key=seams.checksum, default=equals[-1])
    if cut >= least or block.end - cut <= reach:
        return cut
    if block.kind == HTML_TABLE:
        return cut if _ROW_END.search(text, cut, cut + reach + 1) else None
    if cut == cuts[-1][1]:
        return cut if text.find("\n", window[2], cut + reach + 2) >= 0 else None
    return cut
