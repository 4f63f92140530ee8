"""Note what is seen of a text that is mostly markup. All that lies between is hidden."""

from __future__ import annotations

import html
import re

from seamcut.scan.outline import Outline
from seamcut.text import lazy_pattern, skip_whitespace

SPACE, LINE, PARAGRAPH = " ", "\n", "\n\n"

_STRENGTH = {"": 0, SPACE: 1, LINE: 2, PARAGRAPH: 3}
_ENTITY = r"&(?:#[0-9]{1,8};?|#[xX][0-9a-fA-F]{1,8};?|[A-Za-z][A-Za-z0-9]{1,31};?)"
_ENTITIES = lazy_pattern(_ENTITY)
_UNTIDY = lazy_pattern(rf"{_ENTITY}|\s\s+|[^\S ]|[\0-\x08\x0e-\x1b\x7f-\x9f]+")
_NO_BREAKS = lazy_pattern(r"(?:\s|&nbsp;|&#160;)*")


class Sight:
    """Takes the seen ranges in order. The gap between two becomes two hidden ranges.

    The first shows `suffix` and a separator, and goes with the text before it. The second begins
    at `split`, shows `prefix`, and goes with the text after it. A cut falls between the two.
    """

    def __init__(self, outline: Outline, start: int) -> None:
        self.text = outline.text
        self._edges, self._stand_ins = outline.hidden, outline.stand_ins
        self._start = self.at = start  # `at` is where the latest seen text ends.
        self.split = -1
        self.suffix = self.prefix = self.separator = ""

    def part(self, separator: str, split: int) -> None:
        """Part the next text from the last. The strongest separator of a gap counts."""
        if _STRENGTH[separator] > _STRENGTH[self.separator]:
            self.separator, self.split = separator, split

    def _hide(self, start: int, end: int, seen: str) -> None:
        self._edges += start, end
        self._stand_ins[start] = seen

    def _append(self, seen: str) -> None:
        """Show more after the latest seen text, though no markup is there to stand in for."""
        if self._edges and self._edges[-1] == self.at:
            self._stand_ins[self._edges[-2]] += seen
        else:
            self._hide(self.at - 1, self.at, self.text[self.at - 1] + seen)

    def go_on(self, start: int, end: int) -> int:
        """Show `start..end` next, and return where the markup that opens it begins."""
        at, text, prefix = self.at, self.text, self.prefix
        before = self.suffix + self.separator
        if at == self._start:
            before, split = "", at
        else:
            split = min(max(self.split, at), start)
        if split < start and text[split].isspace():
            split = min(skip_whitespace(text, split), start)
        if split == start:
            before += prefix
        if split > at and (before != SPACE or text[at:split] != SPACE):
            self._hide(at, split, before)
        elif split == at and before and at > self._start:
            self._append(before)
        if split < start:
            self._hide(split, start, prefix)
        self.at, self.split = end, -1
        self.suffix = self.prefix = self.separator = ""
        return split

    def stand_in(self, start: int, end: int, seen: str) -> int:
        opening = self.go_on(start, end)
        self._hide(start, end, seen)
        return opening

    def words(self, start: int, end: int) -> int:
        """Show text with its whitespace folded. Return what `go_on` does, or -1 if it is blank."""
        text = self.text
        first = start
        if text[start].isspace() or text[start] == "&":
            first = _NO_BREAKS.match(text, start, end).end()  # type: ignore[union-attr]
            if first > start and not self.separator:
                self.separator, self.split = SPACE, first
            if first == end:
                return -1
        last = end if not text[end - 1].isspace() else first + len(text[first:end].rstrip())
        opening = self.go_on(first, last)
        self._replace(_UNTIDY, first, last)
        if last < end:
            self.separator, self.split = SPACE, end
        return opening

    def verbatim(self, start: int, end: int) -> int:
        opening = self.go_on(start, end)
        self._replace(_ENTITIES, start, end)
        return opening

    def _replace(self, pattern: re.Pattern[str], start: int, end: int) -> None:
        for found in pattern.finditer(self.text, start, end):
            written = found[0]
            seen = html.unescape(written) if written[0] == "&" else SPACE * written.isspace()
            if seen == written:
                continue
            if not seen.isprintable():  # An entity needs no semicolon, so words may follow it here.
                seen = "".join([SPACE if c.isspace() else c * c.isprintable() for c in seen])
            self._hide(*found.span(), seen)

    def finish(self) -> None:
        if self.at < len(self.text):
            self._hide(self.at, len(self.text), self.suffix)
        elif self.suffix:
            self._append(self.suffix)

    def seen(self, start: int, first_edge: int) -> str:
        """Return what is seen from `start` on, when the list of edges had `first_edge` items."""
        pieces: list[str] = []
        for index in range(first_edge, len(self._edges), 2):
            low, high = self._edges[index : index + 2]
            if low >= start:
                pieces += self.text[start:low], self._stand_ins[low]
                start = high
        return "".join(pieces) + self.text[start : self.at]
