"""Give each sheet of a workbook a section, and say what of it was left out."""

from __future__ import annotations

import html
import re
from collections.abc import Iterator
from typing import Any

from seamcut.read.job import Job
from seamcut.read.package import PREFIX, Package
from seamcut.read.sheet_tables import Merges, laid_out
from seamcut.text import lazy_pattern

_SHEET = lazy_pattern(rb"<" + PREFIX + rb"""sheet\s(?:[^<>"']|"[^"]*"|'[^']*')*>""")
_SHEET_ROOTS = (b"worksheet", b"chartsheet", b"dialogsheet", b"macrosheet")
_NAME = lazy_pattern(rb"""\sname=(["'])(.*?)\1""")
_HIDDEN_SHEET = lazy_pattern(rb"""\sstate=["'](?:hidden|veryHidden)""")
_HIDDEN_LINE = lazy_pattern(rb"""\shidden=["'](?:1|true)["']""")
_NO_RESULT = lazy_pattern(
    # A formula with no value after it. One that gave an empty string has the type "str".
    rb"""<%(p)sc\s(?![^<>]*\bt=["']str)[^<>]*>\s*<%(p)sf\b[^<>]*(?:/>|>[^<]*</%(p)sf>)"""
    rb"(?!\s*<%(p)sv>[^<])" % {b"p": PREFIX}
)
_TEXT_WITH_BREAK = lazy_pattern(rb"(<" + PREFIX + rb"t(?:\s[^<>]*)?(?<!/)>)([^<\n]*\n[^<]*)")
_BREAK = "\u2028"  # anydoc makes a space of a line feed in a cell, and keeps this.
_HEADING = lazy_pattern(r"^(## .*)$", re.M)
_MARKUP = lazy_pattern(r"[\\*`<\[&]|(?<!\w)_|#$")


def _keep_line_breaks(package: Package) -> None:
    def marked(text: re.Match[bytes]) -> bytes:
        return text[1] + re.sub(rb"(?:_x000D_|&#13;|\r)*\n", _BREAK.encode(), text[2])

    for name, data in [*package.rooted(b"sst", b"worksheet")]:
        package.parts[name] = _TEXT_WITH_BREAK.sub(marked, data.replace(b"&#10;", b"\n"))


def _merges(table: Any) -> Merges:
    return {
        (row, column): (slot.origin_row, slot.origin_col)
        for row, slots in enumerate(table.grid)
        for column, slot in enumerate(slots)
        if slot.kind == "covered"
    }


def _heading(sheet_tag: bytes) -> str:
    name = _NAME.search(sheet_tag)
    words = html.unescape(name[2].decode(errors="replace")).split() if name else ["Sheet"]
    return "## " + _MARKUP.sub(r"\\\g<0>", " ".join(words))


def sheets_text(package: Package, job: Job) -> Iterator[str]:
    tags = [tag for _, data in package.rooted(b"workbook") for tag in _SHEET.findall(data)]
    shown = [tag for tag in tags if not _HIDDEN_SHEET.search(tag)]
    sheets = [data for _, data in package.rooted(b"worksheet")]
    if (found := len([*package.rooted(*_SHEET_ROOTS)])) < len(tags):  # anydoc would pass over it.
        raise job.damaged("a workbook", f"{found} of {len(tags)} sheets can be read")
    if len(shown) < len(tags) or any(map(_HIDDEN_LINE.search, sheets)):
        job.warn("hidden sheets, rows or columns are left out; to read them, unhide or unfilter")
    if any(b"f>" in data and _NO_RESULT.search(data) for data in sheets):
        job.warn("formulas with no saved result are empty; open and save it in a spreadsheet")

    _keep_line_breaks(package)
    text = package.markdown().replace(_BREAK, "<br>")
    if len(shown) == 1 and text.strip():  # anydoc names sheets only if there are several.
        text = f"{_heading(shown[0])}\n{text}"
    before, *pieces = _HEADING.split(text)
    yield before.lstrip()
    has_merges = any(b"mergeCell " in data for data in sheets)
    tables = [block.table for block in package.blocks() if block.table] if has_merges else []
    for index, (heading, table) in enumerate(zip(pieces[::2], pieces[1::2], strict=True)):
        if table.strip():
            yield f"{heading}\n\n"
            yield from laid_out(table, _merges(tables[index]) if tables else {})
