"""Mend Word's tables."""

from __future__ import annotations

from typing import Any

from lxml import etree

from seamcut.read.word.styles import Styles, is_on, style_of, text_of, value

FILLER = "\U000ffffb"  # A private character, which is taken out of the converted text.
_MAX_REPEATED = 200  # Characters. A longer cell is content, and no label.


def repeat_merged(root: Any, w: str) -> None:
    """Write the text of a short cell that is merged downwards into each of its rows."""
    for table in [*root.iter(w + "tbl")]:
        above: dict[int, str] = {}
        for row in table.iterfind(w + "tr"):
            column, labels = _count(row.find(f"{w}trPr/{w}gridBefore"), w, 0), {}
            for cell in row.iterfind(w + "tc"):
                merge = cell.find(f"{w}tcPr/{w}vMerge")
                if merge is not None:
                    if merge.get(w + "val") == "restart":
                        labels[column] = _label(cell, w)
                    elif label := above.get(column):
                        labels[column] = label
                        cell.append(_paragraph(cell, w, label))
                    merge.getparent().remove(merge)
                column += _count(cell.find(f"{w}tcPr/{w}gridSpan"), w, 1)
            above = labels


def keep_numbers(root: Any, w: str, styles: Styles) -> None:
    """Put `FILLER` in each cell that shows only a list's number, or anydoc would drop that."""
    path = f"{w}pPr/{w}numPr/{w}numId"
    for cell in root.iter(w + "tc"):
        if (paragraph := cell.find(w + "p")) is not None and not text_of(cell, w).strip():
            key = value(paragraph.find(path), w) or styles.of_style(style_of(paragraph, w), w, path)
            if is_on(key):
                etree.SubElement(etree.SubElement(paragraph, w + "r"), w + "t").text = FILLER


def _count(element: Any, w: str, default: int) -> int:
    count = value(element, w) or ""
    return int(count) if count.isdecimal() and len(count) < 5 else default


def _label(cell: Any, w: str) -> str:
    lines = ("".join(t.text or "" for t in p.iter(w + "t")) for p in cell.iterfind(w + "p"))
    text = " ".join(lines).strip()
    return text if len(text) <= _MAX_REPEATED else ""


def _paragraph(cell: Any, w: str, text: str) -> Any:
    paragraph = cell.makeelement(w + "p")
    etree.SubElement(etree.SubElement(paragraph, w + "r"), w + "t").text = text
    return paragraph
