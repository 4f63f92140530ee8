"""Tell what a line is to its neighbours. Roles are bits, since a line may have several. They are
bits, since a line may have several."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from seamcut.scan.stops import is_question_mark, is_stop
from seamcut.scan.syntax import ITEM_INITIALS, ITEM_MARK
from seamcut.text import lazy_pattern

(
    HEADING,
    CAPTION_ABOVE,
    CAPTION_BELOW,
    TABLE,
    IMAGE,
    NOTE,  # "Source: ..." under a table or image.
    OPENER,  # Of an admonition, a container or a callout.
    CLOSER,
    PAGE,
    COMMENT,
    QUESTION,
    ANSWER,
    TITLE,  # Looks like a heading, but is not marked as one.
    LEAD_IN,  # Ends in a colon.
    UNFINISHED,  # Ends in mid-sentence.
    LOWER_CASE,
    SHORT,  # A short paragraph that is finished.
    ITEM,
    INDENTED,
    DEEP,  # Indented by more than one level.
    QUOTED,
    OTHER,
) = (1 << bit for bit in range(22))
ANY = -1

MAX_TITLE = 80
MAX_LEAD_IN = 200
MAX_QUESTION = 200
_FINISHERS = ".!…;；"
_WRAPPERS = "*_\"'”’»」』)）"


class Start(NamedTuple):
    """A line that begins with one of `initials` and matches `pattern` has these roles."""

    initials: str
    pattern: str
    roles: int


_COMMONMARK = (
    Start(ITEM_INITIALS, ITEM_MARK, ITEM),
    Start("-*", r"(?:---+|\*\*\*+)$", CLOSER),
    Start("<", "<!--", COMMENT),
    Start(">", ">", QUOTED),
    Start(" \t", r" {5}|\t[\t ]", INDENTED | DEEP),
    Start(" \t", r"  |\t", INDENTED),
    Start("<|{:[", r"[<|{:]|\[[^\]\n]*\]:", OTHER),  # Markup, which is no title however short.
)


@lru_cache(maxsize=1024)
def _finishes(char: str) -> bool:
    """Say whether a line that ends in this character is finished, and no question."""
    return char in _FINISHERS or (is_stop(char) and not is_question_mark(char))


class Roles:
    """Tells the roles of a line. The first row that fits decides, and dialects' rows go first."""

    def __init__(self, of_dialects: Iterable[Start]) -> None:
        rows = {f"r{n}": row for n, row in enumerate((*of_dialects, *_COMMONMARK))}
        self._roles: dict[str | None, int] = {name: row.roles for name, row in rows.items()}
        branches: dict[str, list[str]] = {}
        for name, row in rows.items():
            for initial in dict.fromkeys(row.initials):
                branches.setdefault(initial, []).append(f"(?:{row.pattern})(?P<{name}>)")
        self._starts = {key: lazy_pattern("|".join(found), re.M) for key, found in branches.items()}

    def of_start(self, text: str, start: int) -> int:
        """Return the roles that show in how the line at `start` begins."""
        pattern = self._starts.get(text[start])
        match = pattern and pattern.match(text, start)
        return self._roles[match.lastgroup] if match else 0

    def of_line(self, text: str, start: int, end: int) -> int:
        """Return all roles of a line that is in no block. `end` follows its last visible
        character."""
        roles = self.of_start(text, start) if text[start] in self._starts else 0
        last = text[end - 1]
        if last in _WRAPPERS:
            last = text[max(start, end - 6) : end].rstrip(_WRAPPERS)[-1:] or last
        if _finishes(last):
            return roles or (SHORT if end - start <= MAX_LEAD_IN else 0)
        if last in ":：":
            return roles | LEAD_IN
        if end - start > MAX_QUESTION:
            return roles or (0 if is_question_mark(last) else UNFINISHED)
        if roles and not (roles == ITEM and self._is_lone_number(text, start)):
            return roles
        above = text[max(start - 3, 0) : start].rstrip(" \n")[-1:]
        stands_alone = start < 2 or text[start - 2] == "\n" or _finishes(above)
        if is_question_mark(last):
            return roles | QUESTION if stands_alone else roles
        is_title = stands_alone and end - start <= MAX_TITLE and last not in ",，"
        return roles | UNFINISHED | TITLE if is_title else roles or UNFINISHED

    def _is_lone_number(self, text: str, start: int) -> bool:
        """Say whether a numbered line stands alone and follows no list, like "2. Feeding".
        Feeding"?"""
        if not text[start].isdigit() or text[start - 2 : start] not in ("\n\n", ""):
            return False
        above = text.rfind("\n", 0, max(start - 2, 0)) + 1
        return start < 2 or not self.of_start(text, above) & (ITEM | INDENTED)

    def of_next_line(self, text: str, before: int, end: int, start: int) -> int:
        """More roles of the line at `start`, which matter only after a title or an unfinished
        sentence. The line above it ends at `end`, and has the roles `before`."""
        roles = 0
        if before & (TITLE | QUESTION):
            line = text[start : start + 2 * MAX_QUESTION].partition("\n")[0].rstrip()
            roles = self.of_line(text, start, start + len(line)) if line else 0
        # A column or page broke the sentence, unless the text has no capitals to tell by.
        if text[start].islower() and not text[max(end - 300, 0) : end].islower():
            roles |= LOWER_CASE
        return roles | PAGE if "\f" in text[end : start + 1] else roles
