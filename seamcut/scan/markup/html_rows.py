"""Show an HTML table as rows of cells between bars, each cell under its own column."""

from __future__ import annotations

from seamcut.tables.html import MAX_COLUMNS, spans

TABLE_TAGS = frozenset({"table", "thead", "tbody", "tfoot", "tr", "td", "th"})


class Grid:
    """Takes a table's tags in turn, and says what is seen for each."""

    def __init__(self) -> None:
        self._row = self._column = 0
        self._taken: dict[int, int] = {}  # The first row in which a column is free again.
        self._owed = 0  # Empty cells that follow one which spans columns.

    @property
    def is_in_row(self) -> bool:
        return self._column > 0

    def seen(self, name: str, closes: bool, tag: str) -> str:
        if name not in ("td", "th"):
            if name == "table":
                self._taken = {}
            return self._end_row()
        if closes:
            return " "
        empty = self._owed
        while self._taken.get(self._column, 0) > self._row:
            self._column, empty = self._column + 1, empty + 1
        (height, width), first = spans(tag), self._column
        self._column = max(min(first + width, MAX_COLUMNS), first + 1)
        for column in range(first, min(self._column, MAX_COLUMNS)) if height > 1 else ():
            self._taken[column] = self._row + height
        self._owed = self._column - first - 1
        return "| " * (empty + 1)

    def _end_row(self) -> str:
        if not self._column:
            return ""
        seen = "| " * self._owed + "|\n"
        self._row, self._column, self._owed = self._row + 1, 0, 0
        return seen
