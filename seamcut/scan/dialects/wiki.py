"""Make a heading of MediaWiki's `== Title ==`, which plain-text dumps of a wiki keep."""

from __future__ import annotations

from seamcut.scan.blocks import HEADING
from seamcut.scan.dialect import Dialect
from seamcut.scan.lines import Line, LineReader, Opener
from seamcut.text import lazy_pattern

_TITLE = lazy_pattern(r"={1,6} [^\s=][^=\n]{0,200} ={1,6} ?$")


def _read(reader: LineReader, line: Line) -> int:
    if line.text[: line.at] not in ("", " "):
        return 0
    source = line.text.strip("= ")
    opening, closing = (marks.count("=") for marks in line.text.split(source, 1))
    if not opening == closing <= 6:
        return 0
    reader.enter(0)
    reader.headings.append((line.start, line.end, opening, source))
    return reader.add(line.start, line.end, HEADING)


DIALECT = Dialect(example="== Honey ==", nests=False, openers=(Opener("=", _TITLE, _read),))
