"""Mark the pictures in the XML of an office file or a book, where anydoc reads their alt text."""

from __future__ import annotations

import posixpath
import zipfile
import zlib
from collections.abc import Iterator
from functools import partial
from typing import Any
from urllib.parse import unquote

from lxml import etree

from seamcut.read.drawings import related
from seamcut.read.epub import chapter_tree, chapters_of
from seamcut.read.job import Job
from seamcut.read.package import Package
from seamcut.read.pictures.choice import Size
from seamcut.read.pictures.encoding import Crop
from seamcut.read.pictures.gallery import Gallery, Picture
from seamcut.read.word.characters import LOCAL_PATH
from seamcut.text import lazy_pattern

_MAX_BYTES, _MAX_TOTAL = 64 * 2**20, 4 * 2**30  # Unpacked: of one picture, and of all reads.
_POINTS = {"": 1 / 12700, "pt": 1, "px": 0.75, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4, "pc": 12}
_LENGTH = lazy_pattern(r"(\d{1,12}(?:\.\d{1,20})?)(|p[txc]|in|[cm]m)")
_STYLE = lazy_pattern(r"(?<![\w-])(width|height): *([\w.]+)")
_WORD_DRAWING = "{http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing}"
_SVG = "{urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0}"


def _value(element: Any, *names: str) -> str:
    """Return the value of the attribute that has one of these names, in any namespace."""
    found = () if element is None else element.items()
    return next((value for key, value in found if key.rpartition("}")[2] in names), "")


def _size(width: str, height: str) -> Size | None:
    across, down = _LENGTH.fullmatch(width), _LENGTH.fullmatch(height)
    if not (across and down):
        return None
    return float(across[1]) * _POINTS[across[2]], float(down[1]) * _POINTS[down[2]]


def _extent(shape: Any) -> Size | None:
    """Return the size of a DrawingML picture, as the groups that hold it scale it."""

    def size(holder: Any, name: str) -> Size | None:
        found = holder.find(f"*/{{*}}xfrm/{{*}}{name}")
        return _size(_value(found, "cx"), _value(found, "cy"))

    own = size(shape, "ext")
    for group in shape.iterancestors("{*}grpSp", "{*}wgp"):
        outer, inner = size(group, "ext"), size(group, "chExt")
        if own and outer and inner and all(inner):
            own = own[0] * outer[0] / inner[0], own[1] * outer[1] / inner[1]
    return own if own and any(own) else None


def _crop(shape: Any) -> Crop:
    sides = (_value(shape.find("{*}blipFill/{*}srcRect"), side) for side in "ltrb")
    crop = tuple(int(side) / 100_000 if side.isdecimal() and len(side) < 6 else 0 for side in sides)
    return crop if any(crop) and max(crop[0] + crop[2], crop[1] + crop[3]) < 1 else ()


def _beside(part: str, link: str) -> str:
    return posixpath.normpath(posixpath.join("/", posixpath.dirname(part), unquote(link)))[1:]


class _Marker:
    def __init__(self, package: Package, gallery: Gallery, job: Job) -> None:
        self._package, self._gallery, self._job = package, gallery, job
        self._archive, self._unpacked = zipfile.ZipFile(job.file), 0

    def _load(self, entry: zipfile.ZipInfo) -> bytes:
        if entry.file_size > _MAX_BYTES or self._unpacked > _MAX_TOTAL:
            raise self._job.refusal("they unpack to too many bytes")
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise self._job.refusal("no office program compresses them this way")
        self._unpacked += entry.file_size
        try:
            with self._archive.open(entry) as part:
                return part.read(entry.file_size + 1)
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
            raise self._job.refusal("they are damaged or encrypted") from error

    def _mark(self, name: str, alt: str, size: Size | None = None, crop: Crop = ()) -> str:
        if name not in self._package.parts:
            return ""
        entry, alt = self._archive.getinfo(name), "" if LOCAL_PATH.fullmatch(alt) else alt
        key, load = (entry.CRC, entry.file_size), partial(self._load, entry)
        return self._gallery.mark(Picture(key, load, entry.file_size, alt, size, crop))

    def _parts(self, *roots: bytes) -> Iterator[tuple[Any, dict[str, str]]]:
        """Yield each such part that has pictures, with their names by their ids. Then store it."""
        for name, _ in [*self._package.rooted(*roots)]:
            if names := related(self._package, name, "/image"):
                yield (root := self._package.tree(name)), names
                self._package.put(name, root)

    def _drawn(self, shape: Any, names: dict[str, str], label: Any) -> str:
        """Return the mark of a DrawingML picture, whose alt text is in `label`."""
        if label is None or label.get("hidden") in ("1", "true"):
            return ""
        name = names.get(_value(shape.find("{*}blipFill/{*}blip"), "embed"), "")
        return self._mark(name, label.get("descr", ""), _extent(shape), _crop(shape))

    def word(self) -> None:
        for root, names in self._parts(b"document", b"footnotes", b"endnotes"):
            w = root.tag[: root.tag.find("}") + 1]
            holders: dict[Any, str] = {}
            for shape in root.iter("{*}pic", "{*}imagedata"):
                holder = next(shape.iterancestors(w + "drawing", w + "pict", w + "object"), None)
                if holder is None or holder.find("{*}OLEObject[@DrawAspect='Icon']") is not None:
                    continue
                if shape.tag.endswith("}pic"):
                    label = holder.find("*/{*}docPr")
                    if found := self._drawn(shape, names, label):
                        label.attrib.pop("descr", None)
                else:
                    style = dict(_STYLE.findall(shape.getparent().get("style", "")))
                    sides = style.get("width", ""), style.get("height", "")
                    size = None if sides[0].isdecimal() else _size(*sides)  # In a group's units.
                    found = self._mark(names.get(_value(shape, "id"), ""), "", size)
                holders[holder] = holders.get(holder, "") + found
            for holder, marks in holders.items():
                # anydoc reads only the text boxes of a drawing that has any, so this is a new one.
                holder.addprevious(drawing := holder.makeelement(w + "drawing"))
                etree.SubElement(drawing, _WORD_DRAWING + "docPr", descr=marks)

    def slides(self) -> None:
        for root, names in self._parts(b"sld"):
            for shape in root.iter("{*}pic"):
                if found := self._drawn(shape, names, label := shape.find("*/{*}cNvPr")):
                    label.set("descr", found)

    def sheets(self) -> None:
        """Write each mark as a shape's text, which the reader of sheets takes for a text box."""
        for root, names in self._parts(b"wsDr"):
            for shape in [*root.iter("{*}pic")]:
                if found := self._drawn(shape, names, shape.find("*/{*}cNvPr")):
                    for name in ("txBody", "p", "t"):
                        shape = etree.SubElement(shape, name)
                    shape.text = found

    def open_document(self) -> None:
        root = self._package.tree("content.xml")
        for frame in [*root.iter("{*}frame")]:
            if (image := frame.find("{*}image")) is None or frame.find("{*}object") is not None:
                continue
            image = frame.findall("{*}image")[-1]  # An SVG is followed by a PNG of it.
            alt = frame.findtext(_SVG + "title") or frame.findtext(_SVG + "desc") or ""
            size = _size(_value(frame, "width"), _value(frame, "height"))
            if not (found := self._mark(_beside("", _value(image, "href")), alt, size)):
                continue
            etree.strip_elements(frame, _SVG + "title", _SVG + "desc")
            if next(frame.iterancestors("{*}spreadsheet"), None) is None:
                etree.SubElement(frame, _SVG + "title").text = found
            for sheet in frame.xpath("ancestor::*[parent::*[local-name()='spreadsheet']]"):
                key = sheet.tag.removesuffix("table") + "name"  # It will follow the heading.
                sheet.set(key, sheet.get(key, "") + found)
        self._package.put("content.xml", root)

    def book(self) -> None:
        for chapter in chapters_of(self._package):
            data = self._package.parts.get(chapter, b"")
            if (b"<img" in data or b"image " in data) and b"body>" in data:
                root = chapter_tree(self._package, chapter)
                for image in root.iter("{*}img", "{*}image"):
                    name = _beside(chapter, _value(image, "src", "href", "xlink:href"))
                    if found := self._mark(name, image.get("alt", "")):
                        image.set("alt", found)
                self._package.put(chapter, root)


_MARKERS = {
    "docx": _Marker.word,
    "pptx": _Marker.slides,
    "xlsx": _Marker.sheets,
    "epub": _Marker.book,
    **dict.fromkeys(("odt", "ods", "odp"), _Marker.open_document),
}


def mark_pictures(package: Package, kind: str, gallery: Gallery, job: Job) -> None:
    """Mark the pictures of the body. Those of headers, footers, masters and layouts get none."""
    if kind in _MARKERS:
        _MARKERS[kind](_Marker(package, gallery, job))
