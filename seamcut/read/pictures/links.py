"""Ask for the target of each picture once, and note where the links of a finished text stand."""

from __future__ import annotations

from dataclasses import replace
from hashlib import sha256
from urllib.parse import quote

from seamcut.document import LAID_OUT, Document, Element
from seamcut.read.job import LinkPicture
from seamcut.scan.images import IMAGE_LINK
from seamcut.text import lazy_pattern

_UNSAFE = lazy_pattern(r"[\s()<>|\\]")
_IMAGE = lazy_pattern(f"(?m)^{IMAGE_LINK}$")


class Links:
    def __init__(self, link_picture: LinkPicture) -> None:
        self._link_picture = link_picture
        self._targets: dict[bytes, str] = {}

    def link(self, data: bytes, kind: str) -> str:
        """Return a picture's target as Markdown needs it. Its bytes are not kept."""
        if (digest := sha256(data).digest()) not in self._targets:
            target = self._link_picture(data, kind)
            self._targets[digest] = _UNSAFE.sub(lambda sign: quote(sign[0]), target)
        return self._targets[digest]

    def noted(self, document: Document) -> Document:
        """Return the document with an element for each of these links that has a line to itself.
        A text that is laid out has them already."""
        if document.format == LAID_OUT or not (targets := set(self._targets.values())):
            return document
        found = (line for line in _IMAGE.finditer(document.text) if line[1] in targets)
        elements = [*document.elements, *(Element("image", *line.span()) for line in found)]
        return replace(document, elements=(*sorted(elements, key=lambda each: each.start),))
