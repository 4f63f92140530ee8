"""Define the mark that stands for a picture while its file is converted, and replace it."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from seamcut.document import Document
from seamcut.text import lazy_pattern

_OPEN, _CLOSE = "\U000ffff9", "\U000ffffa"  # Private characters.
_ONE = rf"{_OPEN}\d{{1,9}}{_CLOSE}"
MARK = lazy_pattern(rf"{_OPEN}(\d{{1,9}}){_CLOSE}")
_ROW = rf"{_ONE}(?:(?: |\\\n)*{_ONE})*"  # Several, with spaces or hard breaks between them.
_LINE = lazy_pattern(rf"^([^\n{_OPEN}]*(?:{_ROW}[^\n{_OPEN}]*)+)(\n\n)?", re.M)
_LEADING = lazy_pattern(rf" ?{_ROW}(?: |\\$)*")
_TRAILING = lazy_pattern(rf"{_ROW} *$")
_IN_CONTAINER = lazy_pattern(r"[|>]|  |[-*+] |\d+[.)] ")
_HEADING = lazy_pattern(r"#{1,6} ")


class Shown(NamedTuple):
    """What takes the place of a mark, as Markdown."""

    link: str  # Or only the alt text.
    text: str = ""  # What was recognised.


def mark(number: int) -> str:
    return f"{_OPEN}{number}{_CLOSE}"


def _written(line: str, show: Callable[[int], Shown]) -> str:
    """Return a line with its pictures. Those of a heading, and those at either end of a paragraph,
    become paragraphs of their own."""

    def apart(marks: str) -> list[str]:
        return [part for number in MARK.findall(marks) for part in show(int(number))]

    def inline(found: re.Match[str]) -> str:
        text = " ".join(" ".join(show(int(found[1]))).split())
        before, after = found.string[: found.start()][-1:], found.string[found.end() :][:1]
        text = text.replace("|", r"\|") if line.startswith("|") else text
        return " " * (before not in " [") + text + " " * (after.isalnum() or after == "\\")

    if _IN_CONTAINER.match(line):
        return MARK.sub(inline, line)
    if _HEADING.match(line):
        title = MARK.sub("", line).replace("\\\n", " ").rstrip()
        parts = [title if title.strip("# ") else "", *apart(line)]
    else:
        start = leading.end() if (leading := _LEADING.match(line)) else 0
        end = trailing.start() if (trailing := _TRAILING.search(line, start)) else len(line)
        middle = line[start:end].removesuffix("\\\n").rstrip()
        parts = [*apart(line[:start]), MARK.sub(inline, middle), *apart(line[end:])]
    return "\n\n".join(filter(None, parts))


def replaced(document: Document, show: Callable[[int], Shown]) -> Document:
    """Return a Markdown document with what `show` gives for each mark, and its offsets moved."""
    ends, shifts = [0], [0]

    def line(found: re.Match[str]) -> str:
        written = _written(found[1], show)
        written += found[2] if written and found[2] else ""
        ends.append(found.end())
        shifts.append(shifts[-1] + len(written) - len(found[0]))
        return written

    def moved(at: int) -> int:
        return at + shifts[bisect_right(ends, at) - 1]

    text = _LINE.sub(line, document.text)
    pages = (replace(p, start=moved(p.start), end=moved(p.end)) for p in document.pages)
    elements = (e._replace(start=moved(e.start), end=moved(e.end)) for e in document.elements)
    return replace(document, text=text, pages=(*pages,), elements=(*elements,))
