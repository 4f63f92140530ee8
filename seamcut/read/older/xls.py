"""Read an XLS file, by [MS-XLS]. Its shared strings are written anew, as a reader sees them."""

from __future__ import annotations

import io
import re
import struct
from collections.abc import Iterator
from itertools import groupby, pairwise

from seamcut.document import Document
from seamcut.read.job import Job
from seamcut.read.older import Look
from seamcut.read.older.compound import Streams, compound, number_at
from seamcut.read.sheet_cells import BREAK
from seamcut.read.sheets import HIDDEN_CELLS, read_converted_sheets

_BEGIN, _END, _PASSWORD, _FONT, _SHEET, _STRINGS, _MORE = 0x809, 0xA, 0x2F, 0x31, 0x85, 0xFC, 0x3C
_STYLE, _STRING_CELL, _MERGES, _WORKSHEET, _EXCEL_97 = 0xE0, 0xFD, 0xE5, 0x10, 0x600
_HIDING_BITS = {0x208: (12, 0x20), 0x7D: (8, 1)}  # In the record of a row, and of some columns.

Record = tuple[int, bytes]


def _records(book: bytes, at: int) -> Iterator[Record]:
    """Yield the records of one sheet, or of what all share. Raise if their end is missing."""
    depth = 0
    while True:
        kind, size = struct.unpack_from("<HH", book, at)
        yield kind, book[at + 4 : (at := at + 4 + size)]
        depth += (kind == _BEGIN) - (kind == _END)
        if depth <= 0:
            return


def _written(records: list[Record]) -> bytes:
    return b"".join(struct.pack("<HH", kind, len(data)) + data for kind, data in records)


def _strings(parts: list[bytes]) -> Iterator[tuple[bytes, list[tuple[int, int]]]]:
    """Yield each shared string in UTF-16, with the start and the font of each of its runs."""
    data = io.BytesIO(b"".join(parts))
    sizes, total = map(len, parts), sum(map(len, parts))
    end = 0  # Of the record that is being read.
    for _ in range(number_at(data.read(8), 4)):
        if data.tell() >= total:
            return
        left, flags = struct.unpack("<HB", data.read(3))
        runs = number_at(data.read(2), 0, 2) if flags & 8 else 0
        phonetics = number_at(data.read(4), 0) if flags & 4 else 0
        text = b""
        while left:
            while end < data.tell():
                end += next(sizes, total)
            if end == data.tell():  # A string that runs on says again how wide its characters are.
                flags = data.read(1)[0]
                continue
            count = min(left, max((end - data.tell()) >> (flags & 1), 1))
            units = data.read(count << (flags & 1))
            text += units if flags & 1 else units.decode("latin-1").encode("utf-16-le")
            left -= count
        yield text, [*struct.iter_unpack("<HH", data.read(4 * runs))]
        data.seek(phonetics, io.SEEK_CUR)


def _look(font: bytes) -> Look:
    name = font[16:].decode("utf-16-le" if font[15] & 1 else "latin-1", "replace")
    return Look({1: 1, 2: -1}.get(font[8], 0), name)


def _mended_strings(records: list[Record], styles: dict[int, set[int]]) -> Iterator[Record]:
    """Yield the shared strings. `styles` has those of the cells that show each."""
    style_fonts = dict(enumerate(number_at(data, 0, 2) for kind, data in records if kind == _STYLE))
    fonts = (data for kind, data in records if kind == _FONT)
    looks = {at + (at > 3): _look(data) for at, data in enumerate(fonts)}  # None has the number 4.
    for first in [at for at, (kind, _) in enumerate(records) if kind == _STRINGS][:1]:
        _, group = next(groupby(records[first:], lambda record: record[0] in (_STRINGS, _MORE)))
        yield _STRINGS, records[first][1][:8]
        for index, (units, runs) in enumerate(_strings([data for _, data in group])):
            # What comes before its first run is in the font of its cells, if they agree.
            own = {looks.get(style_fonts.get(style, -1)) for style in styles.get(index, ())}
            look = (own.pop() if len(own) == 1 else None) or Look()
            text, looks[-1] = "", look if runs else look._replace(shift=0)
            for (start, font), (end, _) in pairwise([(0, -1), *runs, (len(units), -1)]):
                run = units[2 * start : 2 * end].decode("utf-16-le", "replace")
                text += looks.get(font, Look()).shown(run, text[-1:])
            units = re.sub("\r*\n", BREAK, text).encode("utf-16-le")[: 2 * 0x7FFF]
            yield _MORE, struct.pack("<HB", len(units) // 2, 1)
            yield from [(_MORE, b"\1" + units)] if units else ()


def read_xls(streams: Streams, job: Job) -> Document:
    book = streams.get("workbook") or streams["book"]
    shared = [*_records(book, 0)]
    if any(kind == _PASSWORD for kind, _ in shared):
        raise job.encrypted("an XLS file")
    sheets = [data for kind, data in shared if kind == _SHEET]
    shown = {number_at(data, 0): data[4:] for data in sheets if not data[4] & 3 and not data[5]}
    is_hiding, has_merges, size = any(data[4] & 3 for data in sheets), False, 0
    styles: dict[int, set[int]] = {}
    for start in shown:
        if number_at(book, start, 2) != _BEGIN:  # anydoc would pass over it.
            raise job.damaged("a workbook", "a sheet cannot be read")
        for kind, data in _records(book, start):
            size += 4 + len(data)
            has_merges |= kind == _MERGES
            if kind == _STRING_CELL:
                styles.setdefault(number_at(data, 6), set()).add(number_at(data, 4, 2))
            elif (bit := _HIDING_BITS.get(kind)) and data[bit[0]] & bit[1]:
                is_hiding = True
        if size > len(book):
            raise job.damaged("a workbook", "its sheets overlap")
    if is_hiding:
        job.warn(HIDDEN_CELLS)

    kept = [record for record in shared[:-1] if record[0] not in (_SHEET, _STRINGS, _MORE)]
    if number_at(book, 4, 2) == _EXCEL_97:
        kept += _mended_strings(shared, styles)
    # An empty sheet is added, since anydoc names sheets only if there are several.
    shown[len(book)] = b"\0\0\1\0-"
    empty = _written([(_BEGIN, struct.pack("<HH", _EXCEL_97, _WORKSHEET)), (_END, b"")])
    head = _written(kept)
    shift = len(head) + sum(8 + len(rest) for rest in shown.values()) + 4
    listed = [(_SHEET, struct.pack("<I", start + shift) + rest) for start, rest in shown.items()]
    data = compound({"workbook": head + _written([*listed, (_END, b"")]) + book + empty})
    return read_converted_sheets(data, has_merges, job)
