"""Other people's ways from a file to chunks, at the size of `--preset dify`."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path

from scripts.benchmarks import pdfs
from scripts.benchmarks.chunkers import Split
from scripts.benchmarks.report import table
from seamcut.errors import require

Chunks = list[tuple[str, list[str]]]  # what is returned, and the texts that are searched for it
Pipeline = Callable[[Path], Chunks]

SIZE = 1024
DIFY, DIFY_UPLOAD = "Dify's default", "Dify's plain upload"
FLAT, NESTED = "markitdown + LangChain", "markitdown + LangChain parent-child"
BARE_NESTED = "PDFium + LangChain parent-child"
INSTALL = 'pip install "markitdown[pdf,xlsx]"'

_LANGCHAIN_OVERLAP, _DIFY_OVERLAP = 200, 50  # Each one's default.
_DIFY_HEADER_WITHIN = 10  # rows


def _recursive(size: int, overlap: int, **settings: object) -> Split:
    library = require("langchain_text_splitters", "bench")
    splitter = library.RecursiveCharacterTextSplitter(
        chunk_size=size, chunk_overlap=overlap, **settings
    )
    split: Split = splitter.split_text
    return split


def _flat(read: Callable[[Path], list[str]], path: Path) -> Chunks:
    split = _recursive(SIZE, _LANGCHAIN_OVERLAP)
    return [(chunk, [chunk]) for text in read(path) for chunk in split(text)]


def _nested(read: Callable[[Path], list[str]], path: Path) -> Chunks:
    parents, children = _recursive(SIZE, 0), _recursive(SIZE // 4, 0)
    return [(parent, children(parent)) for text in read(path) for parent in parents(text)]


def _pages(path: Path) -> list[str]:
    return [page.replace("\r\n", "\n") for page in pdfs.bare_text(path)]


def _sheets(path: Path) -> Iterator[tuple[str, list[list[str]]]]:
    with closing(require("openpyxl", "bench").load_workbook(path, data_only=True)) as book:
        for sheet in book.worksheets:
            rows = sheet.iter_rows(min_row=1, values_only=True)
            yield sheet.title, [["" if v is None else str(v).strip() for v in row] for row in rows]


def _dify_tables(path: Path) -> Iterator[str]:
    """Yield each sheet as a Markdown table under its first row, as Dify's Extractor plugin does."""
    for title, rows in _sheets(path):
        if body := [row for row in rows[1:] if any(row)]:
            header = [name or f"column_{n}" for n, name in enumerate(rows[0], 1)]
            cells = [[" ".join(cell.split()) for cell in row] for row in (header, *body)]
            yield f"## {title}\n\n{table(cells[0], cells[1:], numbers=False)}"


def _dify_rows(path: Path) -> Iterator[str]:
    """Yield each row as `"name":"value"` pairs, as Dify's own reader does. The header is the first
    row with two cells. What is above it is dropped, and so is a column that it does not name."""
    for _, rows in _sheets(path):
        if filled := [min(sum(map(bool, row)), 2) for row in rows[:_DIFY_HEADER_WITHIN]]:
            header, *body = rows[filled.index(max(filled)) :]
            for row in body:
                pairs = [(name, value) for name, value in zip(header, row, strict=True) if name]
                if any(value for _, value in pairs):
                    yield ";".join(f'"{name}":"{value}"' for name, value in pairs)


def _dify_split(texts: Iterable[str]) -> Chunks:
    """Imitate Dify 1.14.2's splitter, with its console's defaults: cut at every blank line, and a
    piece that is still too long at its sentences. Short pieces are not joined."""
    split = _recursive(SIZE, _DIFY_OVERLAP, separators=["。", ". ", " ", ""], keep_separator="end")
    cleaned = (re.sub(r"[^\S\n]{2,}", " ", text.replace("\ufffe", "")) for text in texts)
    pieces = (piece for text in cleaned for piece in text.split("\n\n"))
    return [(chunk, [chunk]) for piece in pieces for chunk in split(piece)]


def peers(paths: list[Path]) -> dict[str, Pipeline]:
    """Return the peers that are installed, and that read all of these files."""
    readers: dict[str, Callable[[Path], Iterable[str]]]
    readers = {".pdf": pdfs.bare_text, ".xlsx": _dify_tables}
    kinds = {path.suffix.lower() for path in paths}
    found: dict[str, Pipeline] = {}
    if kinds <= readers.keys():
        found[DIFY] = lambda path: _dify_split(readers[path.suffix.lower()](path))
    if find_spec("markitdown"):
        convert = pdfs.PEERS["markitdown"]()
        read = cache(lambda path: [str(convert(path))])
        found |= {FLAT: partial(_flat, read), NESTED: partial(_nested, read)}
    if kinds == {".pdf"}:
        found[BARE_NESTED] = partial(_nested, _pages)
    if kinds == {".xlsx"}:  # A PDF gives the same chunks by either way into Dify.
        found[DIFY_UPLOAD] = lambda path: _dify_split(_dify_rows(path))
    return found
