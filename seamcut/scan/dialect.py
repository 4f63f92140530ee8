"""Define what a dialect may declare. The scanner is built from a table of these."""

from __future__ import annotations

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from seamcut.scan.lines import Indenter, Line, LineReader, Opener
from seamcut.scan.outline import Block, BlockKind, Outline
from seamcut.scan.pairing import Closers
from seamcut.scan.roles import Start
from seamcut.text import Range, line_end

Pass = Callable[[Outline, list[int]], list[Range] | None]


class Mark(NamedTuple):
    """A line to hand to `finish`: one that begins with one of `initials` and matches `pattern`."""

    initials: str
    pattern: str


@dataclass(frozen=True, eq=False)
class Dialect:
    """Syntax that CommonMark does not know. A dialect fills only the fields that it needs."""

    example: str  # A test finds it in mid-document, in a list and in a stream.
    nests: bool = True  # It counts inside a list item too.
    setting: str = ""  # If there is one, the dialect is read only when this setting is on.
    reach: int = 0  # How far it looks around a line, but for what it asks `Closers` to find.

    # While lines are read:
    first_block: Callable[[Outline], Block | None] | None = None  # What opens a document.
    openers: tuple[Opener, ...] = ()
    indenters: tuple[Indenter, ...] = ()
    marks: tuple[Mark, ...] = ()

    # Once the blocks are known, `survey` gets the starts of all dialects' marked lines. It may add
    # to the outline and change its headings, and returns any ranges that a reader does not see.
    # `Outline.replaced` makes a range for which a reader sees a short string instead.
    survey: Pass | None = None
    finish: Pass | None = None  # The same, once the headings have become sections.
    strips: re.Pattern[str] | None = None  # What is left out even of `content` and of titles.

    # When a line end is judged as a place to cut:
    starts: tuple[Start, ...] = ()


def enclosed(
    kind: BlockKind,
    initials: str,
    opener: str,
    find_end: Callable[[Closers, re.Match[str]], int | None],
) -> Opener:
    """Declare a block that runs from the pattern `opener` to a closer, whatever lies between.

    `find_end` gives an offset on the closer's line, or None if the opener is only prose.
    """
    pattern = re.compile(opener)

    def read(reader: LineReader, line: Line) -> int:
        found = pattern.search(reader.text, line.start, line.end)
        if not (stop := found and find_end(reader.closers, found)):
            return 0
        reader.enter(line.depth)
        return reader.add(line.start, line_end(reader.text, stop), kind)

    return Opener(initials, pattern, read)
