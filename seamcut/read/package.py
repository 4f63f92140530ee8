"""Hold an office file in memory, so that its parts can be marked before anydoc converts it."""

from __future__ import annotations

import io
import zipfile
from collections.abc import Iterator
from typing import Any, NamedTuple

import anydoc
from lxml import etree

from seamcut.text import lazy_pattern

PREFIX = rb"(?:\w+:)?"  # Of an XML name.
_ROOT = lazy_pattern(rb"<" + PREFIX + rb"(\w+)")


class Package(NamedTuple):
    parts: dict[str, bytes]

    def rooted(self, *roots: bytes) -> Iterator[tuple[str, bytes]]:
        """Yield the name and data of each XML part whose root element is one of these."""
        for name, data in self.parts.items():
            if (root := _ROOT.search(data, 0, 1000)) and root[1] in roots:
                yield name, data

    def tree(self, name: str) -> Any:
        """Return the root of an XML part. Its entities are not expanded, and nothing is fetched."""
        return etree.fromstring(self.parts[name], etree.XMLParser(resolve_entities=False))

    def put(self, name: str, root: Any) -> None:
        self.parts[name] = etree.tostring(root, encoding="UTF-8", xml_declaration=True)

    def kind(self) -> str | None:
        return anydoc.format_from_bytes(self.zipped())

    def markdown(self) -> str:
        return str(anydoc.to_markdown_bytes(self.zipped()))

    def blocks(self) -> list[Any]:
        """Return anydoc's own model of the document."""
        return [*anydoc.to_document(self.zipped()).blocks]

    def zipped(self) -> bytes:
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w") as archive:
            for name, data in self.parts.items():
                archive.writestr(name, data)
        return buffer.getvalue()
