"""Score the line ends of source code, so that it is cut between definitions."""

from __future__ import annotations

import re
from functools import cache
from itertools import chain

from seamcut.scan.formats.languages import LANGUAGES, OTHER
from seamcut.scan.outline import Block, BlockKind
from seamcut.tables.rows import CLEAN, HELD, POOR, Extent, RowEnd, Rows
from seamcut.text import lazy_pattern

_PLAIN_LINE = (3, 0)  # In code whose language, and so whose definitions, are not known.
_LOOK_AHEAD = 2000  # For the definition under a comment, and the end of a string.
_MAX_ATTACHED = 60  # Lines of comments and decorators above a definition.
_PREFIX = " \t>"
_DECORATORS = ("@", "#[")
_CONTINUES = lazy_pattern(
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


def _logical_lines(
    code: str, last: int, attached: re.Pattern[str], tokens: re.Pattern[str]
) -> list[str]:
    """Return the lines, counting a long comment, a long string or a decorator as one. Past the
    offset `last`, go on only to the line that the comments there belong to."""
    lines: list[str] = []
    start = 0
    ends = (match.start() for match in tokens.finditer(code) if match.lastindex)
    for end in chain(ends, [len(code)]):
        line = code[start:end]
        text = line.lstrip(_PREFIX)
        is_decorator = text.startswith(_DECORATORS) and " class " not in line
        is_open = is_decorator and _is_open(line) and line.count("\n") < _MAX_ATTACHED
        if end == len(code) or not is_open:
            lines.append(line)
            if start > last and text.strip() and not attached.match(text.rstrip(), 0, 300):
                break
            start = end + 1
    return lines


def _line_ends(code: str, last: int, language: str | None, margin: int) -> list[RowEnd]:
    """Return each line end of `code` up to the offset `last`, with the score of a cut there.

    `margin` is the indentation that all lines share.
    """
    definition, attached, tokens = _patterns(language)
    lines = _logical_lines(code, last, attached, tokens)
    texts = [line.lstrip(_PREFIX).rstrip() for line in lines]

    def defines(index: int) -> bool:
        """Say whether a definition begins here, after any comments and decorators."""
        for text in texts[index : index + _MAX_ATTACHED]:
            if text.startswith(_DECORATORS) or definition.match(text, 0, 300):
                return True
            if not attached.match(text, 0, 300):
                break
        return False

    cuts: list[RowEnd] = []
    at, above, after_blank = -1, "", False
    for index, (line, text) in enumerate(zip(lines, texts, strict=True)):
        if at > last:
            break
        if text and above:
            is_held = not after_blank and attached.match(above, 0, 300)
            score = HELD if is_held else POOR if language else _PLAIN_LINE
            unfinished = above.endswith((",", "(", "[", "{", "\\", "=", ":"))
            if language == "sql":
                unfinished = not (above.endswith(";") or above.upper() == "GO")
            if not (is_held or unfinished or _CONTINUES.match(text)):
                depth = max(len(line) - len(line.lstrip(_PREFIX)) - margin, 0)
                stands_apart = after_blank or above in ("}", "};", "});")
                if (stands_apart or not depth) and defines(index):
                    score = (1, depth) if depth else CLEAN
                elif stands_apart:
                    score = (2, depth) if depth else (0, 1)
            cuts.append((score, at))
        if "\n" in line:
            cuts += ((HELD, at + 1 + end.start()) for end in re.finditer("\n", line))
        above, after_blank = text or above, not text
        at += len(line) + 1
    return cuts


def code_row_ends(
    text: str, block: Extent, low: int, high: int, language: str | None, margin: int = 0
) -> list[RowEnd]:
    code = text[low : min(block.end, high + _LOOK_AHEAD)]
    return [(score, low + at) for score, at in _line_ends(code, high - low, language, margin)]


class _SourceRows(Rows):
    def __init__(self, language: str) -> None:
        self.language = language

    def ends(self, text: str, block: Extent, low: int, high: int) -> list[RowEnd]:
        return code_row_ends(text, block, low, high, self.language)


def source_block(text: str, start: int, language: str) -> Block:
    """Return a whole file of source code as one block."""
    kind = BlockKind("source", "code", verbatim=True, rows=_SourceRows(language))
    return Block(start, len(text.rstrip()), kind)
