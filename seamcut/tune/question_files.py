"""Read a questions file: CSV as spreadsheets save it, JSON Lines, or a JSON list."""

from __future__ import annotations

import csv
import json
import re
from collections.abc import Iterable, Iterator
from itertools import product
from typing import Any

from seamcut.text import lazy_pattern

Row = tuple[int, dict[str, Any]]  # the line where it starts, and its values by column

# Of two names in one file the earlier wins: an "answer" beside a "quote" is a paraphrase.
_NAMES = {
    "question": ("question", "query", "q", "вопрос", "запрос", "问题", "問題", "質問"),
    "quotation": (
        *("quotation", "quote", "evidence", "passage", "excerpt", "цитата", "引用", "引文", "原文"),
        *("answer", "a", "ответ", "答案", "回答"),
    ),
    "document": ("document", "doc", "file", "документ", "файл", "文档", "文件"),
}
_DELIMITERS = ",;\t|"
_LONGEST_HEADER = 10_000  # characters
_HEADER_WITHIN = 30  # lines: titles and notes may stand above it
_JSON_START = lazy_pattern(r"\s*(?:\{|\[\s*[{\]])")
_NO_JSON = lazy_pattern(r"^(?:```|#|//).*", re.MULTILINE)  # a comment, or a chat model's fence
_RECORD = lazy_pattern(r"[^\s\[,\]]")  # A list of records reads like records one after another.


def read_rows(text: str) -> list[Row]:
    """Return the rows of a questions file. A `ValueError` names the line at fault."""
    text = re.sub(r"\r+\n|\r", "\n", text.lstrip("\ufeff").rstrip("\x1a"))
    records = _NO_JSON.sub("", text)
    return list(_json_rows(records) if _JSON_START.match(records) else _csv_rows(text))


def _columns(labels: Iterable[str]) -> dict[str, int]:
    """Return the position of each column that we know among `labels`."""
    plain = [label.strip(" \t\n\xa0\ufeff\"':*").casefold().removesuffix("s") for label in labels]
    return {
        column: plain.index(found[0])
        for column, names in _NAMES.items()
        if (found := [name for name in names if name in plain])
    }


def _json_rows(text: str) -> Iterator[Row]:
    decoder, at, line, counted = json.JSONDecoder(), 0, 1, 0
    while start := _RECORD.search(text, at):
        line, counted = line + text.count("\n", counted, start.start()), start.start()
        try:
            record, at = decoder.raw_decode(text, start.start())
        except json.JSONDecodeError as error:
            raise ValueError(f"line {error.lineno}: not JSON: {error.msg}") from error
        if not isinstance(record, dict):
            raise ValueError(f"line {line}: expected an object with a question and a quotation")
        values = list(record.values())
        yield line, {column: values[i] for column, i in _columns(record).items()}


def _header(lines: list[str]) -> tuple[int, list[str], str]:
    """Return the header's line number, its cells and the delimiter."""
    for (line, row), delimiter in product(enumerate(lines[:_HEADER_WITHIN], 1), _DELIMITERS):
        cells = next(csv.reader([row[:_LONGEST_HEADER]], delimiter=delimiter))
        if _columns(cells).keys() >= {"question", "quotation"}:
            return line, cells, delimiter
    raise ValueError('found no header row with the columns "question" and "quotation"')


def _csv_rows(text: str) -> Iterator[Row]:
    lines = [f"{line}\n" for line in f"{text}\n".split("\n")]
    first, header, delimiter = _header(lines)
    columns, line = _columns(header), first + 1
    reader = csv.reader(lines[first:], delimiter=delimiter, skipinitialspace=True)
    try:
        for cells in reader:
            if cells and first + reader.line_num == len(lines):  # It took in the blank last line.
                raise csv.Error("a quote mark is never closed")
            if "".join(cells[len(header) :]).strip():  # Dropping them could cut a quotation short.
                raise csv.Error(
                    f"{len(cells)} cells under a header of {len(header)}; "
                    f"put double quotes around a cell that holds {delimiter!r}"
                )
            if "".join(cells).strip() and _columns(cells) != columns:  # Exports repeat the header.
                yield line, {column: cells[i] for column, i in columns.items() if i < len(cells)}
            line = first + reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"line {line}: {error}") from error
