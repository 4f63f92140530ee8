"""Read a PPT file, by [MS-PPT]. Its slides are written anew, each behind a mark."""

from __future__ import annotations

import re
import struct
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

import anydoc

from seamcut.document import Document
from seamcut.read.job import Job
from seamcut.read.older import Look
from seamcut.read.older.compound import Streams, compound, number_at, pictures_stream
from seamcut.read.slides import HIDDEN_MARK, SLIDE_MARK, read_marked_slides
from seamcut.read.writing import escaped

if TYPE_CHECKING:
    from seamcut.read.pictures.gallery import Gallery

_SLIDE_LIST, _SLIDE_ENTRY, _SHOW_SETTINGS, _FONT = 0xFF0, 0x3F3, 0x3F9, 0xFB7
_EDIT, _DIRECTORY, _ENCRYPTED = 0xFF5, 0x1772, 0xF3D1C4DF
_TEXT_START, _WIDE_TEXT, _NARROW_TEXT, _STYLES = 0xF9F, 0xFA0, 0xFA8, 0xFA1
_GROUP, _PLACE_IN_GROUP, _MORE_OPTIONS, _IS_TABLE = 0xF003, 0xF00F, 0xF122, 0x39F
_SHAPE, _OPTIONS, _PLACE, _STORED, _PICTURE = 0xF004, 0xF00B, 0xF010, 0xF007, 0x4104
_UNITS = 8  # To a point.
_TABLE_MARK = "SeamcutTable7f3a9c"
_MAX_DEPTH = 32
# The bits that announce each field of a run's style, in the order of the fields, with their sizes.
_TABS, _TYPEFACE, _SYMBOL_FONT, _SHIFT = 0x100000, 0x10000, 0x800000, 0x80000
_PARAGRAPH_FIELDS = dict.fromkeys([0xF, 0x80, 0x10, 0x40, 0x20, 0x800, 0x1000, 0x2000, 0x4000], 2)
_PARAGRAPH_FIELDS |= dict.fromkeys([0x100, 0x400, 0x8000, _TABS, 0x10000, 0xE0000, 0x200000], 2)
_PARAGRAPH_FIELDS[0x20] = 4
_CHARACTER_FIELDS = dict.fromkeys([0xFFFF, _TYPEFACE, 0x200000, 0x400000, _SYMBOL_FONT, 0x20000], 2)
_CHARACTER_FIELDS |= {0x40000: 4, _SHIFT: 2}


class _Record(NamedTuple):
    flags: int
    kind: int
    data: bytes

    def written(self) -> bytes:
        return struct.pack("<HHI", self.flags, self.kind, len(self.data)) + self.data

    def children(self) -> Iterator[_Record]:
        at = 0
        while self.flags & 0xF == 0xF and at + 8 <= len(self.data):
            yield (child := _record_at(self.data, at))
            at += 8 + len(child.data)

    def below(self, depth: int = 0) -> Iterator[_Record]:
        for child in self.children() if depth < _MAX_DEPTH else ():
            yield child
            yield from child.below(depth + 1)

    def text(self) -> str:
        return self.data.decode("latin-1" if self.kind == _NARROW_TEXT else "utf-16-le", "replace")


def _record_at(data: bytes, at: int) -> _Record:
    flags, kind, size = struct.unpack_from("<HHI", data, at)
    return _Record(flags, kind, data[at + 8 : at + 8 + size])


def _box(text: str) -> bytes:
    start = _Record(0, _TEXT_START, struct.pack("<I", 4))
    return start.written() + _Record(0, _WIDE_TEXT, text.encode("utf-16-le")).written()


def _options(shape: _Record, kind: int) -> dict[int, int]:
    rows = b"".join(r.data[: 6 * (r.flags >> 4)] for r in shape.below() if r.kind == kind)
    return dict(struct.iter_unpack("<HI", rows))


def _directory(deck: bytes, edit: int) -> dict[int, int]:
    """Return where the latest version of each slide and of the document lies, by its number."""
    found: dict[int, int] = {}
    seen = {0}
    while edit not in seen:
        seen.add(edit)
        data, at = _record_at(deck, number_at(deck, edit + 20)).data, 0
        while at < len(data):
            count, first = divmod(number_at(data, at), 1 << 20)
            for number, start in enumerate(struct.unpack_from(f"<{count}I", data, at + 4), first):
                found.setdefault(number, start)
            at += 4 + 4 * count
        edit = number_at(deck, edit + 16)
    return found


def _character_runs(styles: bytes, length: int) -> Iterator[tuple[int, int, dict[int, int]]]:
    """Yield the start, the end and the fields of each run. Those of paragraphs are passed over."""
    at = 0
    for fields, head in (_PARAGRAPH_FIELDS, 10), (_CHARACTER_FIELDS, 8):
        end = 0
        while end <= length and at + head <= len(styles):
            start, end = end, end + number_at(styles, at)
            mask, found = number_at(styles, (at := at + head) - 4), {}
            for bits, size in fields.items():
                if mask & bits:
                    found[bits] = int.from_bytes(styles[at : at + 2], "little", signed=True)
                    at += size + (4 * abs(found[bits]) if bits == _TABS else 0)
            if fields is _CHARACTER_FIELDS:
                yield start, end, found


class _Mender:
    def __init__(self, document: _Record, gallery: Gallery | None, pictures: bytes) -> None:
        self._gallery, self._pictures = gallery, pictures
        stored = (r.data for r in document.below() if r.kind == _STORED) if pictures else ()
        self._starts = {number: number_at(data, 28) for number, data in enumerate(stored, 1)}
        fonts = (record for record in document.below() if record.kind == _FONT)
        self._fonts = {font.flags >> 4: font.text().split("\0")[0] for font in fonts}
        self.tables: list[str] = []

    def _shown(self, record: _Record, styles: _Record) -> _Record:
        units, pieces, at = record.text().encode("utf-16-le"), [""], 0
        for start, at, fields in _character_runs(styles.data, len(units) // 2):
            run = units[2 * start : 2 * at].decode("utf-16-le", "replace")
            symbols = Look(0, self._fonts.get(fields.get(_SYMBOL_FONT, -1), ""))
            run = "".join(symbols.shown(c) if c >= "\uf000" else c for c in run)
            look = Look(fields.get(_SHIFT, 0), self._fonts.get(fields.get(_TYPEFACE, -1), ""))
            lines = re.split("([\r\v])", run)
            pieces.append("".join(look.shown(line, pieces[-1][-1:]) for line in lines))
        return _Record(0, _WIDE_TEXT, "".join(pieces).encode("utf-16-le") + units[2 * at :])

    def _table(self, group: _Record) -> _Record:
        """Return a group of shapes, or a mark in its place if they are the cells of a table."""
        own, *shapes = group.children()
        if not _options(own, _MORE_OPTIONS).get(_IS_TABLE):
            return group
        cells: dict[tuple[int, int], str] = {}
        for shape in shapes:
            records = [*shape.below()]
            text = " ".join(r.text() for r in records if r.kind in (_WIDE_TEXT, _NARROW_TEXT))
            if text.strip():
                place = b"".join(r.data for r in records if r.kind == _PLACE_IN_GROUP)
                if not place or (corner := struct.unpack_from("<ii", place)) in cells:
                    return group
                cells[corner] = "<br>".join(escaped(text.strip()).replace("|", "\\|").splitlines())
        lefts, tops = (sorted({corner[axis] for corner in cells}) for axis in (0, 1))
        if not 0 < len(lefts) * len(tops) <= 20 * len(cells):
            return group
        rows = [[cells.get((left, top), "") for left in lefts] for top in tops]
        rows.insert(1, ["---"] * len(lefts))
        self.tables.append("\n".join(f"| {' | '.join(row)} |" for row in rows))
        return group._replace(data=_box(f"{_TABLE_MARK}{len(self.tables) - 1}"))

    def _picture(self, shape: _Record) -> bytes:
        """Return a text box with the mark of a shape's picture, if it has one."""
        from seamcut.read.older.pictures import record_mark

        assert self._gallery, "no pictures are read without one"
        number = _options(shape, _OPTIONS).get(_PICTURE, 0)
        if (start := self._starts.get(number)) is None:
            return b""
        size = None
        for place in (r.data for r in shape.children() if r.kind == _PLACE and len(r.data) == 8):
            top, left, right, bottom = struct.unpack("<4h", place)
            size = (right - left) / _UNITS, (bottom - top) / _UNITS
        mark = record_mark(self._gallery, self._pictures, start, start + 8, size)
        return _box(mark) if mark else b""

    def mended(self, record: _Record, depth: int = 0) -> _Record:
        if depth > _MAX_DEPTH or not (children := [*record.children()]):
            return record
        for at, child in enumerate(children):
            if child.kind == _STYLES and children[at - 1].kind in (_WIDE_TEXT, _NARROW_TEXT):
                children[at - 1] = self._shown(children[at - 1], child)
        record = record._replace(
            data=b"".join(self.mended(c, depth + 1).written() for c in children)
        )
        if self._starts and record.kind == _SHAPE:
            return record._replace(data=record.data + self._picture(record))
        return self._table(record) if record.kind == _GROUP else record


def read_ppt(streams: Streams, job: Job, gallery: Gallery | None) -> Document:
    deck, user = streams["powerpoint document"], streams["current user"]
    if number_at(user, 12) == _ENCRYPTED:
        raise job.encrypted("a PPT file")
    directory = _directory(deck, number_at(user, 16))
    own_number = number_at(deck, number_at(user, 16) + 24)
    document = _record_at(deck, directory[own_number])
    mender = _Mender(document, gallery, pictures_stream(job) if gallery else b"")
    grown, listed = bytearray(deck), 0

    def replace(number: int, record: _Record) -> None:
        job.check_size(len(grown) // 4, "it unpacks to more than")
        directory[number] = len(grown)
        grown.extend(record.written())

    lists = []
    for child in document.children():
        if child.kind == _SLIDE_LIST:
            entries = []
            for entry in mender.mended(child).children():
                entries.append(entry.written())
                if entry.kind == _SLIDE_ENTRY and child.flags >> 4 != 1:  # Those are the masters.
                    slide = _record_at(deck, directory[number := number_at(entry.data, 0)])
                    replace(number, mender.mended(slide))
                    if not child.flags >> 4:
                        listed += 1
                        shows = (r.data for r in slide.children() if r.kind == _SHOW_SETTINGS)
                        is_hidden = any(data[10] & 4 for data in shows)
                        entries.append(_box(SLIDE_MARK + HIDDEN_MARK * is_hidden))
            lists.append(child._replace(data=b"".join(entries)).written())
    if not listed:
        return Document("", "markdown")
    replace(own_number, document._replace(data=b"".join(lists)))
    rows = b"".join(struct.pack("<II", 1 << 20 | n, start) for n, start in directory.items())
    edit = _Record(0, _EDIT, struct.pack("<8x3I", 0, len(grown), own_number))
    grown += _Record(0, _DIRECTORY, rows).written()
    user = user[:16] + struct.pack("<I", len(grown))
    data = compound({"powerpoint document": bytes(grown) + edit.written(), "current user": user})
    tables = dict(enumerate(mender.tables))
    text = re.sub(
        rf"(?m)^.*{_TABLE_MARK}(\d+).*$",
        lambda mark: f"\n{tables[int(mark[1])]}\n",
        anydoc.to_markdown_bytes(data, "ppt"),
    )
    return read_marked_slides(text, listed, job)
