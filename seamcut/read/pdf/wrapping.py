"""Tell a line that was wrapped from one that its author ended."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from seamcut.read.pdf.lines import BREAK, BULLETS, MARKER
from seamcut.read.pdf.model import Run, Style
from seamcut.recover.contents import ENTRY_END
from seamcut.recover.wording import ends_sentence, is_finished
from seamcut.scan.syntax import ITEM_MARK
from seamcut.text import lazy_pattern

OPENS_ITEM = lazy_pattern(rf"[{BULLETS}]|(?:{MARKER}) |{ITEM_MARK}|[⁰¹²³⁴-⁹⁽]")
_FIELD = lazy_pattern(r"[^\W\d_a-zа-я][^:：.,]{0,30}(?:: |：)")
_FIRST_WORD = lazy_pattern(r"[^\s\u2e80-\u9fff\uff00-\uffef]+|..?")
_DRAWING = lazy_pattern(r"[|+]|[\W_]*$")
# In sizes of the type:
_WIDE = 10
_SURELY_PROSE = 28  # A full line this long was wrapped, even in a text with no other sign of it.
_DOUBLE_SPACING = 2.4


class Setting(NamedTuple):
    """How a document's body is set."""

    style: Style
    pitch: float  # From one baseline to the next, in sizes of the type.


def may_go_on(text: str) -> bool:
    """Say whether a line begins with a letter that is no capital, as a wrapped one may."""
    return text[0].isalpha() and not text[0].isupper()


def _is_full(line: Run, below: Run, edge: float) -> bool:
    """Say whether the first word of the line below would not have fitted before the edge."""
    if line.right + line.style.size > edge:
        return True
    word = _FIRST_WORD.match(below.text).end()  # type: ignore[union-attr]
    width = (below.right - below.left) * word / len(below.text)
    return line.right + 1.2 * width + line.style.size > edge


def _is_apart(line: Run, below: Run, edge: float, setting: Setting) -> bool:
    """Say whether a gap, another size or another place parts a line from the one above."""
    size, step = line.style.size, below.base - line.base
    if abs(size - below.style.size) > 0.08 * size or step <= 0:
        return True
    if below.left > line.right or below.right < line.left:
        return True
    if step < (max(setting.pitch, 1.45 if size > 1.15 * setting.style.size else 1.2) + 0.25) * size:
        return False
    is_broken = (
        may_go_on(below.text) and not is_finished(line.text) and line.style[:2] == below.style[:2]
    )
    return not (is_broken and step < _DOUBLE_SPACING * size and line.right + 1.5 * size > edge)


class _Block:
    """Lines that stand close together, in a column whose right edge is at `edge`."""

    def __init__(self, lines: list[Run], edge: float, body: Style) -> None:
        self.lines, self._body = lines, body
        self._own = own = max([line.right for line in lines])
        # Lines that all end near one edge were wrapped there, as beside a picture.
        near = sum([own - line.right < 3 * line.style.size for line in lines])
        self._edge = own if near > max(2, len(lines) / 2) else edge
        self._is_prose = any(may_go_on(line.text) for line in lines[1:])

    def _opens_item(self, first: Run, line: Run, below: Run) -> bool:
        """Say whether a line that begins like an item is one, and not "2019) and" in a sentence."""
        if below.text[0] in BULLETS or not _is_full(line, below, self._edge):
            return True
        if OPENS_ITEM.match(first.text):
            return below.left < first.left + 0.5 * first.style.size
        return is_finished(line.text) or not self._is_prose or below.left > line.left + 2

    def _goes_on(self, first: Run, line: Run, below: Run) -> bool:
        """Say whether `line`, of the paragraph that `first` begins, is wrapped into `below`."""
        text, style, tags = below.text, line.style, line.tag and below.tag and (line.tag, below.tag)
        is_same_tag = bool(tags and tags[0].paragraph == tags[1].paragraph)
        if tags and (tags[0].level or tags[1].level):
            return is_same_tag
        is_wide = line.right - line.left > _WIDE * style.size
        if line.text[-1].isdecimal() and ENTRY_END.search(line.text[-30:]):
            return False
        if OPENS_ITEM.match(text):
            return not self._opens_item(first, line, below)
        if tags and not is_same_tag and not _is_full(line, below, self._edge):
            return False
        if text[0].islower():
            is_broken = line.text.endswith(BREAK) or (is_wide and not is_finished(line.text))
            return is_broken or _is_full(line, below, self._own)
        if is_same_tag:
            return _is_full(line, below, self._own)
        if style.is_bold != below.style.is_bold and line.is_even and line is first:
            return False
        if style[:2] == below.style[:2] and style.colour == below.style.colour:
            is_bold = style.is_bold > self._body.is_bold and line.is_even and below.is_even
            if style.size > 1.15 * self._body.size or (
                is_bold and is_wide and _is_full(line, below, self._edge)
            ):
                return True
        if not (is_wide and _is_full(line, below, self._edge)) or _DRAWING.match(text):
            return False
        if not (self._is_prose or line.right - line.left > _SURELY_PROSE * style.size):
            return False
        if not ends_sentence(line.text):
            return not (_FIELD.match(text) and _FIELD.match(line.text)) and not _DRAWING.match(
                line.text
            )
        is_indented = below.left - line.left > 0.7 * style.size and not OPENS_ITEM.match(line.text)
        is_title = below.is_even and below.style.is_bold > style.is_bold
        return not (tags or is_indented or is_title or _FIELD.match(text))

    def paragraphs(self) -> Iterator[list[Run]]:
        found = self.lines[:1]
        for line, below in pairwise(self.lines):
            if not self._goes_on(found[0], line, below):
                yield found
                found = []
            found.append(below)
        yield found


def wrapped(lines: list[Run], edge: float, setting: Setting) -> Iterator[tuple[list[Run], bool]]:
    """Yield the lines of each paragraph, and whether it stands right under the one before."""
    starts = [at for at, pair in enumerate(pairwise(lines), 1) if _is_apart(*pair, edge, setting)]
    for start, end in pairwise([0, *starts, len(lines)]):
        if end == start + 1:
            yield lines[start:end], False
            continue
        for at, found in enumerate(_Block(lines[start:end], edge, setting.style).paragraphs()):
            yield found, at > 0
