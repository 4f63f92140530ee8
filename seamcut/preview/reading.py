"""Find what the native engine leaves out of a text, what it adds, and its headings."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Iterator

from seamcut.api import MarkdownChunker
from seamcut.chunk import Chunk
from seamcut.describe.visible import shown
from seamcut.document import Document
from seamcut.pipeline import Cutting, outline_of, plan_for
from seamcut.preview.headings import headings_of, title_of
from seamcut.preview.locate import ink
from seamcut.scan.blocks import TABLE
from seamcut.text import lazy_pattern

_WORD = lazy_pattern(r"\w+")
_DASHES = lazy_pattern(r"(?m)^[ \t>]*\|(?: *:?-{3,}:? *\|)+$\n?")


class Reading:
    """Show how `chunker` reads a text with LF line ends: its cuts, headings and what it embeds."""

    def __init__(self, document: Document, chunker: MarkdownChunker) -> None:
        plan = plan_for(document, chunker.config, chunker.embed)
        cutting = Cutting(plan, outline_of(document, chunker.config))
        self.chunks = cutting.chunks(document.text, cutting.spans())
        self._context = cutting.context
        self._keeps_dashes = chunker.config.keep_table_dashes
        self.outline = self._context.outline
        self.headings = headings_of(self.outline, document)
        self.title = title_of(self.outline, document)
        # A table's row of dashes is hidden with the other markup, and then written anew.
        self._kept = {
            self.outline.text.rfind("\n", block.start, block.head_end)
            for block in self.outline.blocks
            if self._keeps_dashes and block.kind is TABLE and block.head_end
        }

    def left_out(self, start: int, end: int) -> Iterator[tuple[int, int, str]]:
        """Yield the hidden ranges within `start..end`, each with what is embedded in its place."""
        outline, edges = self.outline, self.outline.hidden
        # The edges are starts and ends by turns, so an even index is a start.
        for index in range(bisect_right(edges, start) & ~1, bisect_left(edges, end), 2):
            first, last = edges[index : index + 2]
            if first in self._kept:
                continue
            is_space = last - first == 1 and outline.text[first].isspace()
            stand_in = outline.stand_ins.get(first, " " * is_space)
            yield max(first, start), min(last, end), stand_in if first >= start else ""

    def first_seen(self, start: int, end: int) -> int:
        """Return where the text of a chunk begins, after any markup. With no text, its start."""
        at = self.outline.first_visible(start, end)
        return at if at < end else start

    def embedded(self, chunk: Chunk, start: int, end: int) -> tuple[list[str], bool]:
        """Return the embedding text in runs, added and kept by turns, and whether the rows of a
        table are rewritten in it."""
        context = self._context.parts(start, end)[0]
        body = chunk.text_for_embedding[len(context) :]
        if not any(b.kind.content_type == "table" for b in self.outline.blocks_in(start, end)):
            return [context, body], False
        seen = shown(self.outline, start, end)
        if self._is_copy(body, seen):
            return [context, body], False
        head = self._keeps_dashes and _DASHES.search(body)
        if head and self._is_copy(body[head.end() :], seen):  # A later piece repeats the header.
            return [context + body[: head.end()], body[head.end() :]], False
        return [context, *_around_names(body, seen, context)], True

    def _is_copy(self, body: str, seen: str) -> bool:
        """Say whether `body` is the end of what is seen, but for whitespace and kept dashes."""
        return ink(seen).endswith(ink(_DASHES.sub("", body) if self._keeps_dashes else body))


def _around_names(body: str, seen: str, context: str) -> list[str]:
    """Split "Gate: north" into "", "Gate:" and " north", if only the value is in `seen`.

    Words are matched from the end, as headings at the start may have moved to the context.
    """
    source = _WORD.findall(seen)
    edges, following = [len(body)], len(body)
    for word in reversed([*_WORD.finditer(body)]):
        if source and source[-1] == word[0]:
            source.pop()
        elif len(edges) > 1 and edges[-1] == following:  # One more word of the same name.
            edges[-1] = word.start()
        else:
            colon = body.find(":", word.end(), following)
            edges += colon + 1 if colon >= 0 else word.end(), word.start()
        following = word.start()
    if not set(source) <= set(_WORD.findall(context)):
        return [body]  # The words did not line up, and no mark is better than a wrong one.
    edges = [0, *reversed(edges)]
    return [body[edges[n] : edges[n + 1]] for n in range(len(edges) - 1)]
