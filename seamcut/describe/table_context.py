"""Give rows back the header that a cut took from them. It is repeated above them or, where it is
too long or a row is cut, each value follows the name of its column."""

from __future__ import annotations

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise

from seamcut.config.chunker import LARGE_BLOCK
from seamcut.describe.budget import MIN_CONTEXT_CHARS, is_modest
from seamcut.describe.place import Place
from seamcut.describe.rendered_table import rendered
from seamcut.describe.seen_table import SeenTable, may_be_misstated
from seamcut.describe.visible import shown, shown_of
from seamcut.plan import Plan
from seamcut.scan import Block, Outline
from seamcut.scan.blocks import HTML
from seamcut.scan.dialects.html_tables import HTML_TABLE
from seamcut.size import TokenLimit
from seamcut.tables.cells import between_bars
from seamcut.tables.gfm import outdented, written
from seamcut.text import Range, lazy_pattern

_LONG_HEADER = 500  # Beyond this, nobody can tell which value stands under which name.
_LONG_RENDERED_HEADER = 900  # With its dashes. Pairs would leave a reader room for two rows.
_LONG_NAME = 150  # Every row repeats a column's name, so a longer one is shortened.
_FEW_TOKENS = 48  # A chunk this small has no room for names.
_HTML_TABLE = lazy_pattern(r"<table[\s>].*?(?:</table>|\Z)", re.I | re.S)
_BLANK_START = lazy_pattern(r"\A(?:[ \t>]*(?:\n|\Z))+")


def _is_brief(max_size: int, limit: TokenLimit | None, name: str) -> bool:
    return len(name) <= _LONG_NAME and (not limit or limit.is_within(name, max_size // 4))


def _trimmed(prose: str) -> str:
    """Return the text beside a table without blank lines at its ends, in a quote or not."""
    lines = _BLANK_START.sub("", prose).rstrip().split("\n")
    while lines and not lines[-1].strip(" \t>"):
        lines.pop()
    return "\n".join(lines)


class Tables:
    """Writes the tables of one document for its chunks' embedding texts."""

    def __init__(self, outline: Outline, plan: Plan) -> None:
        max_size, limit = plan.max_size, plan.limit
        # Windows of a fixed size cannot make room for the names.
        self._makes_pairs = plan.rules and not (limit and max_size < _FEW_TOKENS)
        self._outline = outline
        self._max_size = max_size
        self._limit = limit
        self._keeps_dashes = plan.config.keep_table_dashes
        # A string with no context has its header within a hard limit.
        is_bounded = plan.measures_content and plan.config.hard_limit
        self._max_head = plan.config.max_chunk_size // 2 if is_bounded else None
        self._tables: dict[tuple[Block, Range], SeenTable] = {}
        self._inner: dict[Block, list[Block]] = {}
        self._is_long: dict[SeenTable, bool] = {}
        tables = (block for block in outline.blocks if block.kind.rows.merges_cells)
        self._suspect = {block for block in tables if may_be_misstated(outline.text, block)}

    def body(self, place: Place, start: int, whole: str) -> str:
        """Return what is seen of a span from `start` on, which is the slice `whole`. Set
        `place.table_head` if the span begins inside a table."""
        outline, end = self._outline, place.end
        block, paired = self._headless(place.start, place.blocks), None
        seen = block and self._seen(block, place.start)
        if seen and self._is_paired(seen, place.start) and seen.is_regular(start, end):
            paired = block
            titles = [] if seen.is_title_replaced(place.start) else seen.titles
            place.table_head = [*titles, *seen.band(place.start)]
            place.table_head += filter(None, [seen.first_pair(place.start)])
        elif seen and (block in outline.continued or seen.body_start <= place.start):
            band = [between_bars([label]) for label in seen.band(place.start)]
            head = between_bars(seen.names) if seen.is_title_replaced(place.start) else seen.head
            place.table_head = [*filter(None, [head]), *band]
        elif (
            seen and outline.head_of(place.blocks[0])[1] <= place.start
        ):  # In a later table's head.
            place.table_head = []
        if self._keeps_dashes and (tables := self.with_rows(start, end)):
            if not paired and tables[0].start < place.start:
                place.table_head = []  # The piece has its header, whatever the context drops.
            elif not paired and tables[0] is block:
                place.table_head = None
            return self.rendered(start, end, paired=paired)
        if not (paired or outline.facts.format or self._suspect):
            return shown_of(outline, start, end, whole, place.blocks)
        pieces, at = [], start
        for block in place.blocks:
            is_misstated = block in self._suspect and self._seen(block, start).is_misstated(
                start, end
            )
            if block is paired or block.kind.rows.is_delimited or is_misstated:
                seen, first, last = (
                    self._seen(block, start),
                    max(block.start, start),
                    min(block.end, end),
                )
                pieces += [shown(outline, at, first).strip("\n")] if at < first else []
                pieces.append((seen.as_pairs if block is paired else seen.as_rows)(first, last))
                at = last
        if not pieces:
            return shown_of(outline, start, end, whole, place.blocks)
        pieces += [shown(outline, at, end).strip("\n")] if at < end else []
        return "\n\n".join(filter(None, pieces))

    def holding_rows(self, place: Place) -> SeenTable | None:
        """Return the table, if a span is nothing but whole rows of its body."""
        block, start, end = place.blocks[0], place.start, place.end
        if block.kind.content_type != "table" or start < block.start or end > block.end:
            return None
        seen = self._seen(block, start)
        is_cut = start < seen.body_start or any(map(seen.table.row_split_by, (start, end)))
        return None if is_cut or not seen.is_regular(start, end) else seen

    def with_rows(self, start: int, end: int) -> list[Block]:
        """Return the tables in a range whose rows are known, as those of AsciiDoc are not."""
        blocks = [
            block
            for outer in self._outline.blocks_in(start, end)
            for block in (self._within(outer) if outer.kind is HTML else [outer])
            if block.start < end and block.end > start
        ]
        return [b for b in blocks if b.kind.content_type == "table" and self._outline.table(b).rows]

    def _within(self, html: Block) -> list[Block]:
        """Return the tables that begin in the midst of a line of HTML, and so are no blocks."""
        if html not in self._inner:
            outline = self._outline
            found = (
                table.span() for table in _HTML_TABLE.finditer(outline.text, html.start, html.end)
            )
            # A tag that is seen is in code.
            self._inner[html] = [
                Block(a, b, HTML_TABLE) for a, b in found if outline.first_visible(a, b) > a
            ]
        return self._inner[html]

    def rendered(
        self,
        start: int,
        end: int,
        prose: Callable[[int, int], str] | None = None,
        paired: Block | None = None,
    ) -> str:
        """Return a range with each table as GFM renders it, but the rows of `paired` as pairs.
        `prose` gives the text around them, if that is not what a reader sees."""
        prose = prose or partial(shown, self._outline)
        pieces, at, margin = [], start, ""
        for block in self.with_rows(start, end):
            first, last = max(block.start, start), min(block.end, end)
            pieces.append(_trimmed(outdented(prose(at, first), margin)))
            pieces += self._pieces(block, first, last, block is paired)
            at, margin = last, self._seen(block, first).margin(block.start)
        if not pieces:
            return prose(start, end)
        pieces.append(_trimmed(outdented(prose(at, end), margin)))
        return "\n\n".join(filter(None, pieces))

    def _is_modest(self, head: str) -> bool:
        is_short = self._max_head is None or len(head) <= self._max_head
        return is_short and is_modest(head, self._max_size, self._limit)

    def _pieces(self, block: Block, start: int, end: int, is_paired: bool) -> Iterator[str]:
        """Yield each of the tables that a block has in a range."""
        later = self._outline.table(block).later_heads
        inner = later[bisect_left(later, (start + 1,)) : bisect_left(later, (end,))]
        for first, last in pairwise([start, *(at for at, _ in inner), end]):
            seen = self._seen(block, first)
            pairs = min(max(first, seen.body_start), last) if is_paired else last
            if first < pairs:
                yield rendered(seen, first, pairs, self._is_modest)
            if pairs < last:
                yield seen.as_pairs(pairs, last)

    def room(self, start: int) -> int | None:
        """Return how many characters a chunk from `start` may have, if the names in its pairs would
        swell it. They may take as much as any context. A row is cut only if they make it huge."""
        text, stop = self._outline.text, start + self._max_size
        block = self._headless(start, self._outline.blocks_in(start, stop))
        if not block or not self._is_paired(seen := self._seen(block, start), start):
            return None
        most = max(self._max_size, MIN_CONTEXT_CHARS)
        size, whole_rows = 0, 0
        for row in seen.table.rows_in(max(start, seen.body_start), stop):
            near = row.cells_in(start, stop)
            for index in range(near.start, min(near.stop, len(seen.names))):
                first, last = row.cells[index]
                size += (len(seen.names[index]) + 2) * bool(text[first:last].strip())
                if size > (LARGE_BLOCK - 1) * most and not whole_rows and first > start:
                    return first - start
            if size > most:
                return min(whole_rows or row.end - start, self._max_size)
            whole_rows = row.end - start
        return None

    def _seen(self, block: Block, at: int) -> SeenTable:
        """Return the table at `at`. An HTML table may hold several, with blank rows between."""
        outline = self._outline
        later = outline.table(block).later_heads if block.kind.rows.merges_cells else []
        index = bisect_left(later, (at + 1,))
        key = block, later[index - 1] if index else outline.head_of(block)
        if key not in self._tables:
            is_brief = partial(_is_brief, self._max_size, self._limit)
            self._tables[key] = SeenTable(outline, is_brief, *key)
        return self._tables[key]

    def _headless(self, start: int, blocks: list[Block]) -> Block | None:
        """Return the table among a span's blocks whose header begins before `start`."""
        if blocks and blocks[0].start < start and blocks[0].kind.content_type == "table":
            return blocks[0]
        if not self._outline.continued:
            return None
        first = next((block for block in blocks if block.kind.content_type == "table"), None)
        return first if first in self._outline.continued else None

    def _is_paired(self, seen: SeenTable, start: int) -> bool:
        if not self._makes_pairs:
            return False
        if seen not in self._is_long:
            is_over_budget = self._limit and not self._limit.is_within(
                seen.head, self._max_size // 3
            )
            is_long = len(seen.head) > _LONG_HEADER
            if is_long and self._keeps_dashes:
                rendered_head = written(seen.names, [], "")
                is_long = len(rendered_head) > _LONG_RENDERED_HEADER or not self._is_modest(
                    rendered_head
                )
            self._is_long[seen] = bool(is_long or is_over_budget)
        if self._is_long[seen]:
            return True
        row = seen.head and start > seen.body_start and seen.table.row_split_by(start)
        return bool(row and row[1] - row[0] > self._max_size // 2)
