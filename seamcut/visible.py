"""Take out of a span what a reader of the rendered page would not see."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from functools import cached_property

from seamcut.cut.seams import skip_whitespace
from seamcut.scan.dialects import BLOCK_ID
from seamcut.scan.outline import CODE_KINDS, HTML, HTML_TABLE, TABLE, Outline
from seamcut.scan.pages import PAGE_MARK

_DATA = re.compile(r";base64,[\w+/=%-]+(?:\n[\w+/=]{40,})*", re.A)
_DATA_PREFIX = re.compile(r"(?:(?:!\[\])?\()?data:[\w.+/;=-]{0,100}$")
# Code spans come first, so that markup quoted in one is kept.
_UNSEEN = re.compile(
    r"(?P<code>(?P<ticks>`+)[^`]{1,1000}(?P=ticks))"
    r"|<!--(?:[^<-]|<(?!!--)|-(?!->)){0,20000}-->"
    r"""|<(?P<tag>a|span) (?:name|id)=["'][^<>]{0,300}></(?P=tag)>"""
    rf"|{PAGE_MARK}"
)
_MAY_BE_UNSEEN = ("<", "\f", "}--------", "--- ", "[Page ")
_PADDING = re.compile(r"(?<=[ ]) +|(?<=---)-+")
_IS_PADDED = re.compile(r" {8}|-{16}")
_BLANK_LINES = re.compile(r"\n\s*\n\s*\n")


def without_padding(rows: str) -> str:
    return _PADDING.sub("", rows) if _IS_PADDED.search(rows) else rows


def _without_markup(prose: str) -> str:
    if not any(mark in prose for mark in _MAY_BE_UNSEEN):
        return prose
    return _UNSEEN.sub(lambda m: m["code"] or (" " if m[0] == "\f" else ""), prose)


class Visible:
    def __init__(self, outline: Outline, strips_block_ids: bool) -> None:
        self.text = outline.text
        self.origin = outline.origin
        self.blocks = outline.blocks
        self.starts = outline.block_starts
        self.strips_block_ids = strips_block_ids

    @cached_property
    def _block_ids(self) -> list[int]:
        """Starts and ends in turn, as in `_data`."""
        if not self.strips_block_ids:
            return []
        # What opens a document follows no block, so it is no id, and a chunk is sure to be left.
        origin = self.origin
        start = 0 if origin.continues else skip_whitespace(self.text, origin.offset) + 1
        found = BLOCK_ID.finditer(self.text, start)
        return [edge for match in found for edge in match.span()]

    @cached_property
    def _data(self) -> list[int]:
        """Base64 data may span many chunks, so it is found in the whole text."""
        text, edges = self.text, [0]
        for match in _DATA.finditer(text):
            start, end = match.span()
            if prefix := _DATA_PREFIX.search(text, max(start - 120, edges[-1]), start):
                is_target = "(" in prefix[0] and text.startswith(")", end)
                edges += prefix.start(), end + is_target
        return edges[1:]

    @cached_property
    def _comments(self) -> list[int]:
        """So may a comment. One that holds another opener has lost its closer, and is shown."""
        text, edges = self.text, []
        for block in self.blocks:
            if block.kind == HTML and text.startswith("<!--", block.start):
                end = text.find("-->", block.start, block.end)
                if end > 0 and text.find("<!--", block.start + 1, end) < 0:
                    edges += [block.start, end + 3]
        return edges

    def _meets_hole(self, start: int, end: int) -> bool:
        for edges in (self._data, self._comments, self._block_ids):
            if edges and ((at := bisect_right(edges, start)) % 2 or at < bisect_left(edges, end)):
                return True
        return False

    def _stretches(self, start: int, end: int) -> Iterator[tuple[int, int, str]]:
        """The span in stretches, each with the kind of its block if that is code or a table."""
        first = max(bisect_right(self.starts, start) - 1, 0)
        for block in self.blocks[first : bisect_left(self.starts, end)]:
            if block.end > start and (
                block.kind in CODE_KINDS or block.kind in (TABLE, HTML_TABLE)
            ):
                yield start, max(block.start, start), ""
                yield max(block.start, start), min(block.end, end), block.kind
                start = min(block.end, end)
        yield start, end, ""

    def _less(self, start: int, end: int, *omitted: list[int]) -> str:
        holes: list[tuple[int, int]] = []
        for edges in filter(None, omitted):
            near = edges[bisect_right(edges, start) & ~1 : bisect_left(edges, end) + 1]
            holes += zip(near[::2], near[1::2], strict=False)
        pieces = []
        for hole_start, hole_end in sorted(holes):
            pieces.append(self.text[start : max(hole_start, start)])
            start = max(hole_end, start)
        return "".join(pieces) + self.text[start:end]

    def content(self, start: int, end: int) -> str:
        """The slice, less any Obsidian block ids that are to be stripped. Code keeps its own."""
        return "".join(
            self.text[a:b] if kind in CODE_KINDS else self._less(a, b, self._block_ids)
            for a, b, kind in self._stretches(start, end)
        )

    def shown(self, start: int, end: int) -> str:
        whole = self.text[start:end]
        has_markup = "<" in whole or "|" in whole or "---" in whole or "\f" in whole
        if not (has_markup or "[Page " in whole or whole.isspace() or self._meets_hole(start, end)):
            return whole
        pieces = []
        for a, b, kind in self._stretches(start, end):
            if kind in CODE_KINDS:
                pieces.append(self.text[a:b])
                continue
            piece = _without_markup(self._less(a, b, self._data, self._comments, self._block_ids))
            if len(piece) < b - a:
                piece = _BLANK_LINES.sub("\n\n", piece)
            pieces.append(without_padding(piece) if kind else piece)
        shown = "".join(pieces)
        if len(shown) == end - start and not shown.isspace():
            return shown
        return shown.rstrip().lstrip("\n")
