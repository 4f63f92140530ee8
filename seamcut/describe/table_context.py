"""Give rows back the header that a cut took from them. It is repeated above them or, where it is
too long or a row is cut, each value follows the name of its column."""

from __future__ import annotations

from bisect import bisect_left
from functools import partial

from seamcut.config.chunker import LARGE_BLOCK
from seamcut.describe.budget import MIN_CONTEXT_CHARS
from seamcut.describe.place import Place
from seamcut.describe.seen_table import SeenTable, may_be_misstated
from seamcut.describe.visible import shown, shown_of
from seamcut.plan import Plan
from seamcut.scan import Block, Outline
from seamcut.size import TokenLimit
from seamcut.tables.cells import between_bars
from seamcut.text import Range

_LONG_HEADER = 500  # Beyond this, nobody can tell which value stands under which name.
_LONG_NAME = 150  # Every row repeats a column's name, so a longer one is shortened.
_FEW_TOKENS = 48  # A chunk this small has no room for names.


def _is_brief(max_size: int, limit: TokenLimit | None, name: str) -> bool:
    return len(name) <= _LONG_NAME and (not limit or limit.is_within(name, max_size // 4))


class Tables:
    """Writes the tables of one document for its chunks' embedding texts."""

    def __init__(self, outline: Outline, plan: Plan) -> None:
        max_size, limit = plan.max_size, plan.limit
        # Windows of a fixed size cannot make room for the names.
        self._makes_pairs = plan.rules and not (limit and max_size < _FEW_TOKENS)
        self._outline = outline
        self._max_size = max_size
        self._limit = limit
        self._tables: dict[tuple[Block, Range], SeenTable] = {}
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
            self._is_long[seen] = bool(len(seen.head) > _LONG_HEADER or is_over_budget)
        if self._is_long[seen]:
            return True
        row = seen.head and start > seen.body_start and seen.table.row_split_by(start)
        return bool(row and row[1] - row[0] > self._max_size // 2)
