"""Read what slides and sheets have in common: related parts, shapes and runs of text."""

from __future__ import annotations

import posixpath
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote

from seamcut.read.package import Package
from seamcut.read.symbols import PRIVATE, as_script, symbols_of

HIDDEN_BOXES = "hidden text boxes are left out; to read them, unhide them"


def related(package: Package, part: str, kind: str) -> dict[str, str]:
    """Return the names of the parts of a `kind` that `part` refers to, by their ids."""
    folder, name = posixpath.split(part)
    if kind.encode() not in package.parts.get(listing := f"{folder}/_rels/{name}.rels", b""):
        return {}
    found = {
        link.get("Id"): posixpath.normpath(posixpath.join("/", folder, unquote(target)))[1:]
        for link in package.tree(listing).iterfind("{*}Relationship")
        if link.get("Type", "").endswith(kind) and (target := link.get("Target"))
    }
    return {key: target for key, target in found.items() if target in package.parts}


def _shift(run: Any) -> int:
    """Return a number above 0 for a raised run, and below 0 for a lowered one."""
    if (align := run.find("{*}rPr/{*}vertAlign")) is not None:
        return {"superscript": 1, "subscript": -1}.get(align.get("val"), 0)
    baseline = "" if (style := run.find("{*}rPr")) is None else style.get("baseline", "")
    return 0 if not baseline.strip("-0.%") else -1 if baseline[0] == "-" else 1


def mend_runs(paragraph: Any) -> None:
    """Write the raised and lowered runs and the symbols of a paragraph or a cell as characters."""
    runs = [(run, run.find("{*}t")) for run in paragraph.iterfind("{*}r")]
    runs = [(run, text) for run, text in runs if text is not None and text.text]
    shifts = [_shift(run) for run, _ in runs]
    before = ""
    for at, (run, text) in enumerate(runs):
        if (font := run.find("{*}rPr/{*}sym")) is not None:
            table = symbols_of(font.get("typeface", ""))
            # A run's symbol font is only for the private codes.
            text.text = text.text.translate({k: v for k, v in table.items() if k >= PRIVATE})
        if shifts[at] and shifts[at : at + 2] == [shifts[at]] * 2:  # One power, in two runs.
            runs[at + 1][1].text, text.text = text.text + runs[at + 1][1].text, ""
        elif shifts[at] and not all(shifts):  # To raise a whole line only makes it small.
            text.text = as_script(text.text, shifts[at] > 0, before)
        before = text.text[-1:] or before


def drop_hidden(root: Any) -> bool:
    """Remove the shapes that are hidden, and say whether any had words."""
    marks = [mark for mark in root.iter("{*}cNvPr") if mark.get("hidden") in ("1", "true")]
    shapes = [mark.getparent().getparent() for mark in marks]
    shapes = [shape for shape in shapes if shape is not None and shape is not root]
    # A form's control is marked so too, in the copy that is kept for programs that cannot draw it.
    has_words = any(words_in(s) and s.find(".//{*}compatExt") is None for s in shapes)
    for shape in shapes:
        shape.clear()
    return has_words


def words_in(shape: Any) -> str:
    return "".join(text.text or "" for text in shape.iter("{*}t")).strip()


def paragraphs(shape: Any) -> Iterator[str]:
    """Yield the text of each paragraph that has any. A shape that is saved twice is read once."""
    for copy in shape.findall(".//{*}Fallback"):
        if words_in(copy.getparent()) != words_in(copy):
            copy.clear()
    for paragraph in shape.iter("{*}p"):
        mend_runs(paragraph)
        pieces = (" " if p.tag.endswith("br") else p.text for p in paragraph.iter("{*}t", "{*}br"))
        if words := "".join(filter(None, pieces)).split():
            yield " ".join(words)
