"""Read ODT, ODS and ODP. What anydoc would misread is mended first."""

from __future__ import annotations

from bisect import bisect_right
from typing import Any

from lxml import etree

from seamcut.document import Document
from seamcut.read.job import Job
from seamcut.read.older import HIDDEN_TEXT, Look
from seamcut.read.package import Package
from seamcut.read.sheets import HIDDEN_CELLS, read_converted_sheets
from seamcut.read.slides import HIDDEN_MARK, SLIDE_MARK, read_marked_slides

_TEXT, _TABLE, _STYLE, _DRAW, _SHOW = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("text", "table", "style", "drawing", "presentation")
)
_CONTENT = "content.xml"
_PROPERTIES = (
    f"{_STYLE}text-position",
    f"{_STYLE}font-name",
    f"{_TEXT}display",
    f"{_TABLE}display",
    f"{_SHOW}visibility",
)

Styles = dict[str, dict[str, str]]


def _styles(roots: list[Any]) -> Styles:
    """Return what each style says of `_PROPERTIES`, with what it inherits."""
    own, parents = {}, {}
    for style in (style for root in roots for style in root.iter(f"{_STYLE}style")):
        name = style.get(f"{_STYLE}name")
        own[name] = {k: v for child in style for k, v in child.items() if k in _PROPERTIES}
        parents[name] = style.get(f"{_STYLE}parent-style-name")
    for _ in range(8):
        own = {name: own.get(parents[name], {}) | found for name, found in own.items()}
    return own


def _look(style: dict[str, str], outer: Look) -> Look:
    shift = outer.shift
    if height := style.get(f"{_STYLE}text-position", "").partition(" ")[0]:
        shift = -1 if height.startswith(("sub", "-")) else int(bool(height.strip("0.%")))
    font = style.get(f"{_STYLE}font-name", outer.font).rstrip("0123456789")
    return Look(shift, font, outer.is_hidden or style.get(f"{_TEXT}display") == "none")


def _mend_text(element: Any, outer: Look, styles: Styles, job: Job) -> None:
    look = outer
    if element.tag in (f"{_TEXT}p", f"{_TEXT}h", f"{_TEXT}span"):
        base = outer if element.tag == f"{_TEXT}span" else Look()
        look = _look(styles.get(element.get(f"{_TEXT}style-name"), {}), base)
    is_hidden = element.get(f"{_TEXT}display") == "none" and element.tag == f"{_TEXT}section"
    if is_hidden or look.is_hidden:
        if "".join(element.itertext()).strip():
            job.warn_once(HIDDEN_TEXT)
        element.clear(keep_tail=True)
    if changes := look.changes_text:
        element.text = look.shown(element.text or "")
    for child in element.iterchildren("*"):
        _mend_text(child, look, styles, job)
        if changes:
            child.tail = look.shown(child.tail or "")


def _repeats(element: Any, what: str) -> int:
    return int(element.get(f"{_TABLE}number-{what}-repeated", 1))


def _drop_hidden_cells(sheet: Any) -> bool:
    """Empty the cells of hidden rows and columns, and say whether any had a value."""
    edges: list[int] = []  # Hidden columns lie between each pair.
    at = 0
    for column in sheet.iter(f"{_TABLE}table-column"):
        start, at = at, at + _repeats(column, "columns")
        if column.get(f"{_TABLE}visibility", "visible") != "visible":
            edges += start, at
    found = False
    for row in sheet.iter(f"{_TABLE}table-row"):
        is_hidden, at = row.get(f"{_TABLE}visibility", "visible") != "visible", 0
        for cell in row.iterchildren("*") if edges or is_hidden else ():
            start, at = at, at + (count := _repeats(cell, "columns"))
            index = bisect_right(edges, start)
            if len(cell) and (is_hidden or (index % 2 and at <= edges[index])):
                cell.clear()
                cell.set(f"{_TABLE}number-columns-repeated", str(count))
                found = True
    return found


def _mend_sheets(body: Any, styles: Styles, job: Job) -> None:
    for sheet in body.findall(f"{_TABLE}table"):
        is_hidden = styles.get(sheet.get(f"{_TABLE}style-name"), {}).get(f"{_TABLE}display")
        if is_hidden == "false":
            body.remove(sheet)
        if is_hidden == "false" or _drop_hidden_cells(sheet):
            job.warn_once(HIDDEN_CELLS)
    for _ in range(2):  # anydoc names sheets only if there are several.
        etree.SubElement(body, f"{_TABLE}table")


def _mark_slides(body: Any, styles: Styles) -> int:
    """Put a mark first on each slide, and return how many there are."""
    for page in (pages := body.findall(f"{_DRAW}page")):
        style = styles.get(page.get(f"{_DRAW}style-name"), {})
        page.insert(0, frame := etree.Element(f"{_DRAW}frame", {f"{_SHOW}class": "title"}))
        mark = etree.SubElement(etree.SubElement(frame, f"{_DRAW}text-box"), f"{_TEXT}p")
        mark.text = SLIDE_MARK + HIDDEN_MARK * (style.get(f"{_SHOW}visibility") == "hidden")
    return len(pages)


def read_open_document(package: Package, job: Job) -> Document:
    if b"encryption-data" in package.parts.get("META-INF/manifest.xml", b""):
        raise job.encrypted("an OpenDocument file")
    root = package.tree(_CONTENT)
    shared = [package.tree("styles.xml")] if package.parts.get("styles.xml") else []
    styles, body = _styles([*shared, root]), root.findall("{*}body/*")[-1]
    etree.strip_elements(body, "{*}annotation", with_tail=False)  # Comments.
    if any(_look(style, Look()).changes_text for style in styles.values()) or (
        b'display="none"' in package.parts[_CONTENT]
    ):
        _mend_text(body, Look(), styles, job)
    if is_workbook := body.tag.endswith("}spreadsheet"):
        _mend_sheets(body, styles, job)
    slides = _mark_slides(body, styles)
    package.put(_CONTENT, root)
    if is_workbook:
        return read_converted_sheets(package.zipped(), b"-spanned" in package.parts[_CONTENT], job)
    if slides:
        return read_marked_slides(package.markdown(), slides, job)
    return Document(job.joined([package.markdown()]), "markdown")
