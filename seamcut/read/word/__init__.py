"""Read a Word file as its reader sees it, by mending its XML before anydoc converts it."""

from __future__ import annotations

from itertools import groupby
from typing import Any

from seamcut.document import Document
from seamcut.read.drawings import as_script
from seamcut.read.job import Job
from seamcut.read.package import Package
from seamcut.read.symbols import symbols_of
from seamcut.read.word.tables import repeat_merged
from seamcut.text import lazy_pattern

_NEEDS_MENDING = lazy_pattern(
    rb"noBreakHyphen|:sym |:ruby>|:sdt>|:vertAlign |:vMerge|:vanish|sectPr></\w+:pPr>"
)


def _mend(root: Any, w: str) -> None:
    """Rewrite the characters, ruby and rows that anydoc would drop."""
    for sign in [*root.iter(w + "noBreakHyphen")]:
        sign.tag, sign.text = w + "t", "-"
    for sign in [*root.iter(w + "sym")]:
        table = symbols_of(sign.get(w + "font", "")).items()
        code = sign.get(w + "char", "")[-2:].upper()
        if text := next((to for at, to in table if f"{at:X}" == "F0" + code), ""):
            sign.tag, sign.text = w + "t", text
    for ruby in [*root.iter(w + "ruby")]:
        text = "".join(each.text or "" for each in ruby.iterfind(f"{w}rubyBase//{w}t"))
        ruby.clear()
        ruby.tag, ruby.text = w + "t", text
    for control in [*root.iter(w + "sdt")]:
        if (parent := control.getparent()).tag in (w + "tbl", w + "tr"):
            for child in control.findall(w + "sdtContent/*"):
                control.addprevious(child)
            parent.remove(control)


def _mend_scripts(root: Any, w: str) -> None:
    """Rewrite raised and lowered runs. Word may split one power into several."""
    for paragraph in {
        each.getparent().getparent().getparent() for each in root.iter(w + "vertAlign")
    }:
        before = ""
        for place, group in groupby(paragraph.iterfind(f"{w}r/{w}t"), lambda text: _place(text, w)):
            texts = [*group]
            text = "".join(each.text or "" for each in texts)
            if place in ("superscript", "subscript"):
                for each in texts:
                    each.text = ""
                texts[0].text = as_script(text, place == "superscript", before)
                texts[0].set("{http://www.w3.org/XML/1998/namespace}space", "preserve")
            before = text[-1:]


def _place(text: Any, w: str) -> str:
    align = text.getparent().find(f"{w}rPr/{w}vertAlign")
    return "" if align is None else str(align.get(w + "val"))


def _drop_unseen(root: Any, w: str) -> bool:
    """Empty the hidden runs, and unnumber bare section breaks. Say whether text was hidden."""
    for section in root.findall(f".//{w}p/{w}pPr/{w}sectPr"):
        settings = section.getparent()
        if settings.getparent().find(f".//{w}r/*") is None:
            settings[:] = [section]
    has_hidden = False
    for mark in root.findall(f".//{w}r/{w}rPr/{w}vanish"):
        if mark.get(w + "val") not in ("0", "false", "off"):
            run = mark.getparent().getparent()
            has_hidden |= any((each.text or "").strip() for each in run.iter(w + "t"))
            run[:] = [each for each in run if each.tag in (w + "fldChar", w + "instrText")]
    return has_hidden


def read_word(package: Package, job: Job) -> Document:
    has_hidden = False
    for name, data in [*package.rooted(b"document", b"footnotes", b"endnotes")]:
        if _NEEDS_MENDING.search(data):
            root = package.tree(name)
            w = root.tag[: root.tag.find("}") + 1]
            _mend(root, w)
            has_hidden |= _drop_unseen(root, w)
            _mend_scripts(root, w)
            repeat_merged(root, w)
            package.put(name, root)
    if has_hidden:
        job.warn("hidden text is left out")
    return Document(job.joined([package.markdown()]), "markdown")
