"""Read an EPUB book. anydoc passes over a chapter that it cannot read, so each is checked first."""

from __future__ import annotations

import posixpath
from typing import Any
from urllib.parse import unquote

from lxml import etree

from seamcut.document import Document
from seamcut.read.job import Job
from seamcut.read.older import HIDDEN_TEXT, Look
from seamcut.read.package import Package
from seamcut.text import lazy_pattern

_LOCKS = "META-INF/encryption.xml"  # A book with no lock may list its fonts there.
_NEEDS_MENDING = lazy_pattern(rb"<(?:su[pb]|dl|div)[\s>]|\shidden[\s=>]")
_BLOCKS = [
    f"{{*}}{name}"
    for name in [
        "p",
        "div",
        "dt",
        "dd",
        "ul",
        "ol",
        "table",
        "pre",
        "blockquote",
        "h1",
        "h2",
        "h3",
        "h4",
        "h5",
        "h6",
    ]
]
_BODY = lazy_pattern(rb"</(?:\w+:)?(?:body|svg)\s*>|<body[^<>]*/>|<\0/\0b\0o\0d\0y")


def chapters_of(package: Package) -> list[str]:
    listing = package.tree("META-INF/container.xml").findall(".//{*}rootfile")[0].get("full-path")
    root, folder = package.tree(listing), posixpath.dirname(listing)
    items = [i for i in root.iter("{*}item") if not i.get("media-type", "").startswith("image/")]
    paths = {
        item.get("id"): posixpath.join(folder, unquote(item.get("href", ""))) for item in items
    }
    keys = (entry.get("idref") for entry in root.iter("{*}itemref"))
    return [*dict.fromkeys(posixpath.normpath(paths[key]) for key in keys if key in paths)]


def chapter_tree(package: Package, chapter: str) -> Any:
    try:
        return package.tree(chapter)
    except etree.XMLSyntaxError:  # Many a book has HTML's entities, or tags that are left open.
        return etree.fromstring(package.parts[chapter], etree.HTMLParser(encoding="utf-8"))


def _mend(package: Package, chapter: str, job: Job) -> None:
    root = chapter_tree(package, chapter)
    for shifted in root.iter("{*}sup", "{*}sub"):
        look = Look(1 if shifted.tag.endswith("p") else -1)
        for inner in shifted.iter("*"):
            inner.text = look.shown(inner.text or "")
    for box in root.iter("{*}dl", "{*}div", "{*}dt", "{*}dd"):  # anydoc runs their texts together.
        is_leaf = next(box.iterdescendants(*_BLOCKS), None) is None
        box.tag = box.tag[: box.tag.find("}") + 1] + ("p" if is_leaf else "div")
    # A list of contents or of pages may be hidden too, and nobody misses that.
    for hidden in root.xpath("//*[local-name()='body']//*[@hidden]"):
        if "".join(hidden.itertext()).strip() and not hidden.tag.endswith("nav"):
            job.warn_once(HIDDEN_TEXT)
        hidden.clear(keep_tail=True)
    package.put(chapter, root)


def read_epub(package: Package, job: Job) -> Document:
    chapters = chapters_of(package)
    if _LOCKS in package.parts:
        locked = package.tree(_LOCKS).iter("{*}CipherReference")
        if not {unquote(lock.get("URI", "")) for lock in locked}.isdisjoint(chapters):
            raise job.refusal("this is a book, but it is encrypted (DRM); get a copy that is not")
    for chapter in chapters:
        if not _BODY.search(data := package.parts.get(chapter, b"")):
            raise job.damaged("a book", f"the chapter {chapter} is missing or cut short")
        if _NEEDS_MENDING.search(data):
            _mend(package, chapter, job)
    return Document(job.joined([package.markdown()]), "markdown")
