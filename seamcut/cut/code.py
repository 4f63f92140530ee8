"""Score the line ends of source code, so that it is cut between definitions."""

from __future__ import annotations

import re
from functools import cache

from seamcut.scan.languages import LANGUAGES, OTHER

Score = tuple[int, int]  # Lower is better.
DEFINITION: Score = (0, 0)
PLAIN_LINE: Score = (3, 0)
HELD_LINE: Score = (4, 0)  # After a comment or a decorator, or inside a string.

_MAX_ATTACHED = 60  # Lines of comments and decorators above a definition.
_PREFIX = " \t>"
_DECORATORS = ("@", "#[")
_CONTINUES = re.compile(
    r"[})\]{.,?:&|+]|(?:else|elif|except|finally|catch|end|END)\b|#(?:el|endif)"
)
_SHORT_STRING = r""""(?:[^"\\\n]|\\.){0,300}"|'(?:[^'\\\n]|\\.){0,300}'"""


@cache
def _patterns(language: str | None) -> tuple[re.Pattern[str], ...]:
    row = LANGUAGES[language] if language else OTHER
    tokens = f"(?s:{row.spanning})|{_SHORT_STRING}|(\n)" if row.spanning else "(\n)"
    return re.compile(row.definition), re.compile(row.attached), re.compile(tokens)


def _is_open(line: str) -> bool:
    return sum(map(line.count, "([{")) > sum(map(line.count, ")]}"))


def _logical_lines(code: str, tokens: re.Pattern[str]) -> list[str]:
    """Lines, of which a long comment, a long string or a decorator makes one."""
    lines: list[str] = []
    start = 0
    for end in [*(match.start() for match in tokens.finditer(code) if match.lastindex), len(code)]:
        line = code[start:end]
        is_decorator = line.lstrip(_PREFIX).startswith(_DECORATORS) and " class " not in line
        if end == len(code) or not (
            is_decorator and _is_open(line) and line.count("\n") < _MAX_ATTACHED
        ):
            lines.append(line)
            start = end + 1
    return lines


def code_cuts(code: str, last: int, language: str | None, margin: int) -> list[tuple[Score, int]]:
    """Each line end of `code` up to the offset `last`, with the score of a cut there.

    `margin` is the indentation that all lines share.
    """
    definition, attached, tokens = _patterns(language)
    lines = _logical_lines(code, tokens)
    texts = [line.lstrip(_PREFIX).rstrip() for line in lines]

    def defines(index: int) -> bool:
        """Does a definition begin here, with any comments and decorators that it has?"""
        for text in texts[index : index + _MAX_ATTACHED]:
            if text.startswith(_DECORATORS) or definition.match(text, 0, 300):
                return True
            if not attached.match(text, 0, 300):
                break
        return False

    cuts: list[tuple[Score, int]] = []
    at, above, after_blank = -1, "", False
    for index, (line, text) in enumerate(zip(lines, texts, strict=True)):
        if at > last:
            break
        if text and above:
            is_held = not after_blank and attached.match(above, 0, 300)
            score = HELD_LINE if is_held else PLAIN_LINE
            unfinished = above.endswith((",", "(", "[", "{", "\\", "=", ":"))
            if language == "sql":
                unfinished = not (above.endswith(";") or above.upper() == "GO")
            if not (is_held or unfinished or _CONTINUES.match(text)):
                depth = max(len(line) - len(line.lstrip(_PREFIX)) - margin, 0)
                stands_apart = after_blank or above in ("}", "};", "});")
                if (stands_apart or not depth) and defines(index):
                    score = (1, depth) if depth else DEFINITION
                elif stands_apart:
                    score = (2, depth) if depth else (0, 1)
            cuts.append((score, at))
        if "\n" in line:
            cuts += ((HELD_LINE, at + 1 + end.start()) for end in re.finditer("\n", line))
        above, after_blank = text or above, not text
        at += len(line) + 1
    return cuts
