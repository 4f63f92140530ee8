"""Read a Word file as its reader sees it, by mending its XML before anydoc converts it."""

from __future__ import annotations

from typing import Any

from seamcut.document import Document
from seamcut.read.job import Job
from seamcut.read.package import Package
from seamcut.read.word import characters, parts, titles
from seamcut.read.word.styles import Styles
from seamcut.read.word.tables import FILLER, keep_numbers, repeat_merged
from seamcut.text import with_lf


def _mended(package: Package, name: str, styles: Styles, job: Job) -> tuple[Any, str]:
    """Return a part's root, and the prefix of its names."""
    root = package.tree(name)
    w = root.tag[: root.tag.find("}") + 1]
    if characters.drop_unseen(root, w, styles):
        job.warn_once("hidden text is left out")
    characters.mend(root, w)
    characters.mend_scripts(root, w, styles)
    repeat_merged(root, w)
    return root, w


def read_word(package: Package, job: Job) -> Document:
    styles = Styles(package)
    for name, _ in [*package.rooted(b"footnotes", b"endnotes")]:
        package.put(name, _mended(package, name, styles, job)[0])
    names = [name for name, _ in package.rooted(b"document")]
    if not names:
        raise job.damaged("a Word file", "it has no body")
    root, w = _mended(package, names[0], styles, job)
    targets = parts.targets(package, names[0])
    headers, footers = (
        [_mended(package, name, styles, job)[0] for name in parts.shown(root, w, kind, targets)]
        for kind in ("header", "footer")
    )
    imported = parts.mark_imported(root, w, targets)
    keep_numbers(root, w, styles)
    titles.mark(root, w, styles)
    package.put(names[0], root)
    text = with_lf(package.markdown()).replace(f" {FILLER}", "").replace(FILLER, "")
    text = parts.with_imported(text, imported, package, job)
    lines = parts.running_lines(headers, w, text), text, parts.running_lines(footers, w, text)
    return titles.as_headings(job.joined(lines))
