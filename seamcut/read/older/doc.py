"""Read a DOC file, by [MS-DOC]. Its text is a table of pieces, so a run is changed by pointing its
piece at new characters."""

from __future__ import annotations

import re
import struct
from bisect import bisect_right
from collections.abc import Callable, Iterator
from functools import cache
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, NamedTuple

import anydoc

from seamcut.document import Document
from seamcut.read.job import Job
from seamcut.read.older import HIDDEN_TEXT, Look
from seamcut.read.older.compound import Streams, compound, number_at
from seamcut.read.writing import escaped

if TYPE_CHECKING:
    from seamcut.read.pictures.gallery import Gallery

# Where the file's header says how long its stories are, and where its tables lie.
_STORIES, _RUNS, _FONTS, _PIECES = 0x4C, 0xFA, 0x112, 0x1A2
_DELETED, _HIDDEN, _SHIFT, _FONT, _SYMBOL = 0x0800, 0x083C, 0x2A48, 0x4A4F, 0x6A09
_PICTURE, _IS_DATA, _IS_OBJECT = 0x6A03, 0x0806, 0x080A
_OPERAND_SIZES = (1, 1, 2, 4, 2, 2, 0, 3)
_NARROW = 1 << 30  # Marks a piece that has one byte for each character.
_UNSEEN = "\x1f"  # An optional hyphen, which anydoc drops.
_WORD_97 = 0xC0
_WORDS, _PICTURES = "[ -\ud7ff\ue000-\uffff]+", "\x01+"
_PRIVATE = range(0xE000, 0xF000)


class _Run(NamedTuple):
    start: int  # In bytes.
    end: int
    look: Look
    sign: str  # What stands in for each of its characters: an inserted symbol, or `_UNSEEN`.
    characters: str  # A pattern for those that it changes.


class _Piece(NamedTuple):
    start: int  # In bytes.
    length: int  # In characters.
    width: int
    modifier: int

    def part(self, start: int, end: int) -> _Piece:
        return self._replace(start=start, length=(end - start) // self.width)

    def text(self, word: bytes | bytearray) -> str:
        data = word[self.start : self.start + self.length * self.width]
        return data.decode("cp1252" if self.width == 1 else "utf-16-le", "replace")


def _listed(word: bytes, table: bytes, at: int) -> bytes:
    return table[(start := number_at(word, at)) : start + number_at(word, at + 4)]


def _fonts(data: bytes) -> Iterator[str]:
    at = 4
    while at < len(data):
        yield data[at + 40 : (at := at + data[at] + 1)].decode("utf-16-le", "ignore").split("\0")[0]


def _properties(data: bytes) -> Iterator[tuple[int, int]]:
    at = 0
    while at + 2 < len(data):
        size = _OPERAND_SIZES[data[at + 1] >> 5] or data[at + 2] + 1
        yield number_at(data, at, 2), int.from_bytes(data[at + 2 : at + 2 + size], "little")
        at += 2 + size


def _runs(word: bytes, table: bytes, sign_of: Callable[[int], str] | None) -> Iterator[_Run]:
    """Yield the runs whose characters are not what a reader sees. `sign_of` gives the character
    that is to stand for a picture."""
    fonts = dict(enumerate(_fonts(_listed(word, table, _FONTS))))

    @cache
    def meaning(properties: bytes) -> tuple[Look, str, str] | None:
        found = dict(_properties(properties))
        font, sign = found.get(_FONT, -1), ""
        if _SYMBOL in found:
            font, sign = found[_SYMBOL] & 0xFFFF, chr(found[_SYMBOL] >> 16)
        shift = {1: 1, 2: -1}.get(found.get(_SHIFT, 0), 0)
        look = Look(shift, fonts.get(font, ""), bool(found.get(_HIDDEN, 0) & 1))
        sign = _UNSEEN if look.is_hidden or found.get(_DELETED, 0) & 1 else sign
        if sign_of and _PICTURE in found and not (sign or found.keys() & {_IS_DATA, _IS_OBJECT}):
            return Look(), sign_of(found[_PICTURE]), _PICTURES
        return (look, sign, _WORDS) if sign or look.changes_text else None

    index = _listed(word, table, _RUNS)
    for number in {number_at(index, at) for at in range(len(index) // 8 * 4 + 4, len(index), 4)}:
        page = word[number * 512 : number * 512 + 512]
        edges = struct.unpack_from(f"<{page[511] + 1}I", page)
        for (start, end), half in zip(pairwise(edges), page[4 * len(edges) :], strict=False):
            if half and (found := meaning(page[2 * half + 1 :][: page[2 * half]])):
                yield _Run(start, end, *found)


def _pieces(data: bytes) -> Iterator[_Piece]:
    edges = struct.unpack_from(f"<{len(data) // 12 + 1}I", data)
    entries = struct.iter_unpack("<2xIH", data[4 * len(edges) :])
    for (first, last), (start, modifier) in zip(pairwise(edges), entries, strict=True):
        width = 1 if start & _NARROW else 2
        yield _Piece(start % _NARROW * width // 2, max(last - first, 0), width, modifier)


def _mended(word: bytearray, piece: _Piece, runs: list[_Run], job: Job) -> Iterator[_Piece]:
    """Yield the piece in parts, and add the characters of those that change to `word`."""
    at, end = piece.start, piece.start + piece.length * piece.width
    for index in range(bisect_right(runs, at, key=lambda run: run.end), len(runs)):
        if (run := runs[index]).start >= end:
            break
        start = max(run.start, at)
        text = piece.part(start, min(run.end, end)).text(word)
        # A mark, such as a paragraph's end, has its properties by its place, and so must stay.
        for words in re.finditer(run.characters, re.sub("[^\0-\uffff]", "\0\0", text)):
            shown = run.look.shown(run.sign * len(words[0]) or words[0])
            if shown != words[0] and len(shown) == len(words[0]):
                is_field_code = re.match(r"\s*(?:XE|TC|TA|RD|PRIVATE)\b", text.lstrip("\x13"))
                if run.look.is_hidden and words[0].strip() and not is_field_code:
                    job.warn_once(HIDDEN_TEXT)
                yield piece.part(at, start + words.start() * piece.width)
                yield _Piece(len(word), len(shown), 2, piece.modifier)
                word += shown.encode("utf-16-le", "replace")
                at = start + words.end() * piece.width
    yield piece.part(at, end)


def _text_boxes(word: bytes, pieces: list[_Piece]) -> str:
    """Return the paragraphs of the text boxes, which anydoc does not read."""
    *others, length = struct.unpack_from("<7I", word, _STORIES)
    if not length:
        return ""
    units = "".join(piece.text(word) for piece in pieces).encode("utf-16-le")
    text = units[2 * sum(others) :][: 2 * length].decode("utf-16-le", "replace")
    text = re.sub("\x13[^\x13-\x15]*|[\0-\x06\x08\x14\x15\x1f]", "", text).replace("\x1e", "-")
    lines = filter(None, map(str.strip, re.split("[\r\x07\x0b\x0c]", text)))
    return "".join(f"\n{escaped(line)}\n" for line in lines)


class _Signs:
    """Give each picture a private character, since no piece may change its length."""

    def __init__(self, gallery: Gallery, data: bytes, text: str) -> None:
        self._gallery, self._data = gallery, data
        self._free = sorted({*_PRIVATE}.difference(map(ord, text)))
        self.marks: dict[int, str] = {}

    def of(self, at: int) -> str:
        from seamcut.read.older.pictures import doc_mark

        if not (self._free and (mark := doc_mark(self._gallery, self._data, at))):
            return ""
        self.marks[code := self._free.pop()] = mark
        return chr(code)


def read_doc(streams: Streams, job: Job, gallery: Gallery | None) -> Document:
    word = streams["worddocument"]
    flags = number_at(word, 10, 2)
    if flags & 0x100:
        raise job.encrypted("a DOC file")
    if number_at(word, 2, 2) < _WORD_97:
        raise job.refusal("this is a file of Word 95 or older; save it as DOCX")
    table = streams["1table" if flags & 0x200 else "0table"]
    listing, at = _listed(word, table, _PIECES), 0
    while listing[at] == 1:  # Properties that pieces refer to come first.
        at += 3 + number_at(listing, at + 1, 2)
    pieces = [*_pieces(listing[at + 5 :][: number_at(listing, at + 1)])]
    if any(piece.start + piece.length * piece.width > len(word) for piece in pieces):
        raise job.damaged("a DOC file", "a part of its text is missing")
    job.check_size(sum(piece.length for piece in pieces))
    data = streams.get("data", b"")
    signs = _Signs(gallery, data, "".join(p.text(word) for p in pieces)) if gallery else None
    runs, grown = sorted(_runs(word, table, signs.of if signs else None)), bytearray(word)
    pieces = [part for whole in pieces for part in _mended(grown, whole, runs, job) if part.length]
    edges = accumulate((piece.length for piece in pieces), initial=0)
    rows = struct.pack(f"<{len(pieces) + 1}I", *edges) + b"".join(
        struct.pack("<2xIH", p.start if p.width == 2 else 2 * p.start | _NARROW, p.modifier)
        for p in pieces
    )
    listing = listing[:at] + struct.pack("<BI", 2, len(rows)) + rows
    struct.pack_into("<II", grown, _PIECES, len(table), len(listing))
    word = bytes(grown)
    kept = {"worddocument": word, "0table": table + listing, "data": data}
    text = anydoc.to_markdown_bytes(compound(kept), "doc")
    text = job.joined([text, _text_boxes(word, pieces)])
    return Document(text.translate(signs.marks) if signs else text, "markdown")
