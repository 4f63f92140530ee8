"""Read a Word file as its reader sees it, by mending its XML before anydoc converts it."""

from __future__ import annotations

from typing import Any

from seamcut.document import Document
from seamcut.read.job import Job
from seamcut.read.package import Package
from seamcut.read.symbols import symbols_of
from seamcut.text import lazy_pattern

_NEEDS_MENDING = lazy_pattern(rb"noBreakHyphen|:sym |:ruby>|:sdt>")


def _mend(root: Any) -> None:
    """Rewrite the characters, ruby and rows that anydoc would drop."""
    w = root.tag[: root.tag.find("}") + 1]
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


def read_word(package: Package, job: Job) -> Document:
    for name, data in [*package.rooted(b"document", b"footnotes", b"endnotes")]:
        if _NEEDS_MENDING.search(data):
            _mend(root := package.tree(name))
            package.put(name, root)
    return Document(job.joined([package.markdown()]), "markdown")
