"""The rows of a questions file: CSV as spreadsheets save it, JSON Lines, or a JSON list."""

from __future__ import annotations

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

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
_END = "\uffff"
_LONGEST_HEADER = 10_000  # characters
_HEADER_WITHIN = 30  # lines: titles and notes may stand above it
_JSON_START = re.compile(r"\s*(?:\{|\[\s*[{\]])")
_NO_JSON = re.compile(r"^(?:```|#|//).*", re.MULTILINE)  # a comment, or a chat model's fence
_BLANKS = re.compile(r"\s*")


def read_rows(text: str) -> list[Row]:
    """A `ValueError` names the line at fault."""
    text = re.sub(r"\r+\n|\r", "\n", text.lstrip("\ufeff").rstrip("\x1a"))
    records = _NO_JSON.sub("", text)
    return list(_json_rows(records) if _JSON_START.match(records) else _csv_rows(text))


def _columns(labels: Iterable[str]) -> dict[str, int]:
    """The position of each column that we know among `labels`."""
    plain = [label.strip(" \t\n\xa0\ufeff\"':*").casefold().removesuffix("s") for label in labels]
    return {
        column: plain.index(found[0])
        for column, names in _NAMES.items()
        if (found := [name for name in names if name in plain])
    }


def _json_rows(text: str) -> Iterator[Row]:
    decoder, at, line, counted = json.JSONDecoder(), 0, 1, 0
    while (blanks := _BLANKS.match(text, at)) and (at := blanks.end()) < len(text):
        line, counted = line + text.count("\n", counted, at), at
        if text[at] in "[,]":  # A list of records reads like records one after another.
            at += 1
            continue
        try:
            record, at = decoder.raw_decode(text, at)
        except json.JSONDecodeError as error:
            raise ValueError(f"line {error.lineno}: not JSON: {error.msg}") from error
        if not isinstance(record, dict):
            raise ValueError(f"line {line}: expected an object with a question and a quotation")
        values = list(record.values())
        yield line, {column: values[i] for column, i in _columns(record).items()}


def _table(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    # A cell whose quote is left open would take in the later rows unnoticed, but takes _END too.
    lines = io.StringIO(f"{text}\n{_END}")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    line = 1
    try:
        for cells in reader:
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END):
                raise csv.Error("a quote mark is never closed")
            if any(cell.strip() for cell in cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise ValueError(f"line {line}: {error}") from error


def _header(text: str) -> tuple[int, list[str], str]:
    """The header's line, its cells and the delimiter."""
    for line, row in enumerate(text.split("\n", _HEADER_WITHIN)[:_HEADER_WITHIN], 1):
        for delimiter in _DELIMITERS:
            cells = next(csv.reader([row[:_LONGEST_HEADER]], delimiter=delimiter))
            if _columns(cells).keys() >= {"question", "quotation"}:
                return line, cells, delimiter
    raise ValueError('found no header row with the columns "question" and "quotation"')


def _csv_rows(text: str) -> Iterator[Row]:
    first, header, delimiter = _header(text)
    columns = _columns(header)
    body = "\n" * first + "\n".join(text.split("\n")[first:])  # Blank lines keep the numbering.
    for line, cells in _table(body, delimiter):
        _refuse_extra_cells(line, cells, header, delimiter)
        if _columns(cells) != columns:  # Joined exports repeat the header.
            yield line, {column: cells[i] for column, i in columns.items() if i < len(cells)}


def _refuse_extra_cells(line: int, cells: list[str], header: list[str], delimiter: str) -> None:
    """Dropping them would score the question on a part of its quotation, or on the wrong cell."""
    if any(cell.strip() for cell in cells[len(header) :]):
        raise ValueError(
            f"line {line}: {len(cells)} cells under a header of {len(header)}; "
            f"put double quotes around a cell that holds {delimiter!r}"
        )
