"""Give each sheet of a workbook a section, and say what of it was left out."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

import anydoc

from seamcut.document import Document
from seamcut.read.drawings import HIDDEN_BOXES, drop_hidden, paragraphs, related
from seamcut.read.job import Job
from seamcut.read.package import PREFIX, Package
from seamcut.read.sheet_cells import BREAK, check_whole, mend_cells
from seamcut.read.sheet_tables import Merges, laid_out
from seamcut.text import lazy_pattern

HIDDEN_CELLS = "hidden sheets, rows or columns are left out; to read them, unhide or unfilter"
_SHEET_ROOTS = (b"worksheet", b"chartsheet", b"dialogsheet", b"macrosheet")
_HIDDEN_LINE = lazy_pattern(rb"""\shidden=["'](?:1|true)["']""")
_NO_RESULT = lazy_pattern(
    # A formula with no value after it. One that gave an empty string has the type "str".
    rb"""<%(p)sc\s(?![^<>]*\bt=["']str)[^<>]*>\s*<%(p)sf\b[^<>]*(?:/>|>[^<]*</%(p)sf>)"""
    rb"(?!\s*<%(p)sv>[^<])" % {b"p": PREFIX}
)
_HEADING = lazy_pattern(r"^## (\d+)$", re.M)
_MARKUP = lazy_pattern(r"[\\*`<\[&]|(?<!\w)_|#$|^[#>~=+|-]")
_FIRST_VALUE = lazy_pattern(rb"<" + PREFIX + rb"(?:v|is)>")
_ROW_NUMBER = lazy_pattern(rb"""\sr=["'][A-Z]*(\d{1,7})["']""")


def _merges(table: Any) -> Merges:
    return {
        (row, column): (slot.origin_row, slot.origin_col)
        for row, slots in enumerate(table.grid)
        for column, slot in enumerate(slots)
        if slot.kind == "covered"
    }


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def _corner(anchor: Any) -> list[int]:
    """Return the row and the column at which a shape begins, from 0."""
    found = (anchor.findtext(f".//{{*}}from/{{*}}{name}", "") for name in ("row", "col"))
    return [int(number) if number.isdecimal() else 0 for number in found]


def _text_boxes(package: Package, sheet: str, job: Job) -> tuple[list[str], list[str]]:
    """Return the paragraphs of the boxes that stand above a sheet's values, and of the others."""
    above: list[str] = []
    below: list[str] = []
    for name in related(package, sheet, "/drawing").values():
        if b"txBody" not in package.parts[name]:
            continue
        data, root = package.parts[sheet], package.tree(name)
        end = value.start() if (value := _FIRST_VALUE.search(data)) else 0
        row = _ROW_NUMBER.search(data, max(data.rfind(b" r=", 0, end), 0), end)
        if drop_hidden(root) and HIDDEN_BOXES not in job.warnings:
            job.warn(HIDDEN_BOXES)
        for anchor in sorted(root.iterfind("*"), key=_corner):
            side = above if row and _corner(anchor)[0] + 1 < int(row[1]) else below
            side += (f"{_escaped(text)}\n\n" for text in paragraphs(anchor))
    return above, below


def _numbered(package: Package, job: Job) -> list[tuple[str, str]]:
    """Return the name and the part of each sheet that is shown, and name it by its index there."""
    shown, listed = [], 0
    for book, _ in [*package.rooted(b"workbook")]:
        root, parts = package.tree(book), related(package, book, "sheet")
        for tag in root.iterfind("{*}sheets/{*}sheet"):
            listed += 1
            if tag.get("state") not in ("hidden", "veryHidden"):
                key = next((value for name, value in tag.items() if name.endswith("}id")), "")
                shown.append((tag.get("name", "Sheet"), parts.get(key, "")))
                tag.set("name", str(len(shown) - 1))
        package.put(book, root)
    if (found := len([*package.rooted(*_SHEET_ROOTS)])) < listed:  # anydoc would pass over it.
        raise job.damaged("a workbook", f"{found} of {listed} sheets can be read")
    if len(shown) < listed or any(_HIDDEN_LINE.search(d) for _, d in package.rooted(b"worksheet")):
        job.warn(HIDDEN_CELLS)
    return shown


def sheets_text(package: Package, job: Job) -> Iterator[str]:
    shown = _numbered(package, job)
    check_whole(package, job, {part: f"the sheet {name!r}" for name, part in shown})
    sheets = [data for _, data in package.rooted(b"worksheet")]
    if any(b"f>" in data and _NO_RESULT.search(data) for data in sheets):
        job.warn("formulas with no saved result are empty; open and save it in a spreadsheet")

    mend_cells(package)
    text = package.markdown().replace(BREAK, "<br>")
    if len(shown) == 1 and text.strip():  # anydoc names sheets only if there are several.
        text = f"## 0\n{text}"
    before, *pieces = _HEADING.split(text)
    yield before.lstrip()
    tables = {int(n): t for n, t in zip(pieces[::2], pieces[1::2], strict=True) if t.strip()}
    has_merges = any(b"mergeCell " in data for data in sheets)
    grids = (block.table for block in (package.blocks() if has_merges else ()) if block.table)
    for index, (name, part) in enumerate(shown):
        if index not in tables and _FIRST_VALUE.search(package.parts.get(part, b"")):
            package.tree(part)  # anydoc passes over a sheet that is not XML, and this refuses it.
        above, below = _text_boxes(package, part, job)
        if index in tables or above or below:
            yield from (f"## {_escaped(name)}\n\n", *above)
            if index in tables:
                yield from laid_out(tables[index], _merges(next(grids)) if has_merges else {})
            yield from below


def read_converted_sheets(data: bytes, has_merges: bool, job: Job) -> Document:
    """Lay out a workbook of another format. It must have several sheets, or anydoc names none."""
    _, *pieces = re.split(r"(?m)^(## .*)$", anydoc.to_markdown_bytes(data).replace(BREAK, "<br>"))
    blocks = anydoc.to_document(data).blocks if has_merges else []
    grids = (block.table for block in blocks if block.table)

    def parts() -> Iterator[str]:
        for heading, table in zip(pieces[::2], pieces[1::2], strict=True):
            if table.strip():
                yield f"{heading}\n\n"
                yield from laid_out(table, _merges(next(grids)) if has_merges else {})

    return Document(job.joined(parts()), "markdown")
