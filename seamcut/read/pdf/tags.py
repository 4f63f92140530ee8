"""Read what the author marked: a page's tags, and the document's bookmarks."""

from __future__ import annotations

import ctypes
from collections.abc import Iterable
from functools import lru_cache
from itertools import compress, repeat
from typing import Any, NamedTuple

from pypdfium2 import raw

from seamcut.read.pdf import calls
from seamcut.read.pdf.model import Tag

_MAX_DEPTH = 40
# For each page PDFium goes through all the children of every element above it, so the time would
# grow with the square of a long, flat document. The tags of one that passes this are not read.
_MAX_WORK = 3_000_000
_LONG = 100  # An element with more children has no text beside them, and few are on one page.
_MAX_BOOKMARKS = 50_000

_LEVELS = {f"H{level}": level for level in range(1, 10)}
_ASIDES = frozenset(("TOC", "TOCI", "Caption", "Note", "Footnote", "FENote", "Index"))
_PARAGRAPHS = frozenset(("P", "LI", "TD", "TH", "H", "Title", *_LEVELS, *_ASIDES))
_SECTIONS = ("Sect", "Part", "Art")


class Bookmark(NamedTuple):
    title: str
    level: int
    page: int  # From 1, or 0 if it leads to none.


@lru_cache(maxsize=256)
def _decoded(name: bytes) -> str:
    return name[:-2].decode("utf-16-le", "replace")


class Tags:
    """Reads the tags of one document's pages."""

    def __init__(self, pages: int, with_alts: bool) -> None:
        self._with_alts = with_alts
        self.is_too_wide = False
        self._widest = _MAX_WORK // max(pages, 1)
        self._buffer = ctypes.create_string_buffer(128)
        self._address = ctypes.addressof(self._buffer)
        self._found: dict[int, Tag] = {}
        self._seen: set[int] = set()
        self.alts: dict[int, str] = {}  # Of the latest page's figures, by id of marked content.

    def of(self, page: Any) -> dict[int, Tag]:
        """Return the tag for each id of marked content."""
        self._found, self._seen, self.alts = {}, set(), {}
        if not self.is_too_wide and (tree := raw.FPDF_StructTree_GetForPage(page)):
            handle = calls.address(tree)
            for root in filter(
                None, map(calls.root_at, repeat(handle), range(calls.root_count(handle)))
            ):
                self._read(root, Tag(root), 0, 0, 0)
            raw.FPDF_StructTree_Close(tree)
        return self._found

    def _type(self, element: int) -> str:
        size = calls.element_type(element, self._address, len(self._buffer))
        return _decoded(self._buffer.raw[:size])

    def _read(self, element: int, tag: Tag, table: int, sections: int, depth: int) -> None:
        if depth > _MAX_DEPTH or element in self._seen:
            return
        self._seen.add(element)
        kind, size = self._type(element), calls.child_count(element)
        if kind in _PARAGRAPHS:
            level = _LEVELS.get(kind) or (max(sections, 1) if kind == "H" else tag.level)
            tag = Tag(element, level, tag.is_aside or kind in _ASIDES, tag.cell)
        elif kind == "Table":
            table = element
        sections += kind in _SECTIONS
        columns: Iterable[int] = range(size)
        if size > _LONG:
            self.is_too_wide |= size > self._widest
            columns = [*compress(columns, map(calls.child_at, repeat(element), columns))] or columns
        for column in columns:
            if (content := calls.child_content_id(element, column)) >= 0:
                self._found[content] = tag
                if kind == "Figure" and self._with_alts:
                    handle = ctypes.cast(element, raw.FPDF_STRUCTELEMENT)
                    self.alts[content] = calls.wide_string(
                        raw.FPDF_StructElement_GetAltText, handle
                    )
            elif child := calls.child_at(element, column):
                own = Tag(*tag[:3], (table, element, column, size)) if kind == "TR" else tag
                self._read(child, own, table, sections, depth + 1)


def bookmarks(document: Any) -> list[Bookmark]:
    """Return the bookmarks in order. One that is met again, in a loop, is passed over."""
    found: list[Bookmark] = []
    seen = {0}
    waiting = [(raw.FPDFBookmark_GetFirstChild(document, None), 1)]
    while waiting and len(found) < _MAX_BOOKMARKS:
        mark, level = waiting.pop()
        if (key := calls.address(mark)) in seen:
            continue
        seen.add(key)
        target = raw.FPDFBookmark_GetDest(document, mark)
        page = raw.FPDFDest_GetDestPageIndex(document, target) + 1 if target else 0
        found.append(Bookmark(calls.wide_string(raw.FPDFBookmark_GetTitle, mark), level, page))
        waiting.append((raw.FPDFBookmark_GetNextSibling(document, mark), level))
        waiting.append((raw.FPDFBookmark_GetFirstChild(document, mark), level + 1))
    return found
