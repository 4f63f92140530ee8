"""Read an RTF file. Runs that are raised, lowered or in a symbol font are written as characters."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

import anydoc

from seamcut.read.job import Job
from seamcut.read.older import HIDDEN_TEXT, Look
from seamcut.read.symbols import LEAST_SHIFT
from seamcut.text import lazy_pattern

if TYPE_CHECKING:
    from seamcut.read.pictures.gallery import Gallery

_TOKEN = lazy_pattern(
    r"\\([a-zA-Z]+)(-?\d{1,10})? ?|\\'([0-9a-fA-F]{2})|([^\\{}\r\n]+)|\\.|[^\\]", re.S | re.A
)
_FONT = lazy_pattern(r"\\f(\d+)(?:\\[a-z]+-?\d* ?|\{[^{}]*\}| ){1,12}([A-Z][\w -]*)[;{]", re.A)
_SHIFTS = {"super": 1, "sub": -1, "nosupersub": 0}
_NOT_SHOWN = (
    "fonttbl",
    "colortbl",
    "stylesheet",
    "info",
    "pict",
    "objdata",
    "fldinst",
    "xe",
    "tc",
    "listtable",
    "listoverridetable",
    "listtext",
    "pntext",
    "pn",
    "bkmkstart",
    "bkmkend",
)
_MAX_DEPTH = 1000


def _as_rtf(text: str) -> str:
    return "{\\uc0" + "".join(f"\\u{(ord(c) ^ 0x8000) - 0x8000} " for c in text) + "}"


def _mended(source: str, job: Job) -> Iterator[str]:
    fonts = {int(number): name.strip() for number, name in _FONT.findall(source)}
    look, is_text, stand_ins = Look(), True, 1  # So many characters follow each `\u`.
    outer: list[tuple[Look, bool, int]] = []
    at, to_skip, before = source.index("{"), 0, ""
    end = source.rfind("}") + 1
    while token := _TOKEN.match(source, at):
        word, number, code, text = token.groups()
        written, at = token[0], token.end()
        if written == "{":
            outer.append((look, is_text, stand_ins))
            to_skip = 0
            if len(outer) > _MAX_DEPTH:
                raise job.damaged("an RTF file", "its groups lie too deep")
        elif written == "}":
            (look, is_text, stand_ins), to_skip = outer.pop(), 0
            if not outer:
                if at >= end:
                    yield written
                    return
                outer, written = [(look, is_text, stand_ins)], ""  # It closed a group twice.
        elif word == "bin":
            written += source[at : (at := at + max(int(number or 0), 0))]
        elif word in _SHIFTS:
            look = look._replace(shift=_SHIFTS[word])
        elif word in ("up", "dn"):
            is_shifted = int(number or 6) >= LEAST_SHIFT
            look = look._replace(shift=(1 if word == "up" else -1) * is_shifted)
        elif word == "deleted":
            look = look._replace(is_deleted=number != "0")
        elif word == "plain":
            look = Look()
        elif word == "v":
            look = look._replace(is_hidden=number != "0")
        elif word == "f":
            look = look._replace(font=fonts.get(int(number or 0), ""))
        elif word == "uc":
            stand_ins = int(number or 1)
        elif word in _NOT_SHOWN:
            is_text = False
        elif is_text and (text or code or word == "u"):
            text = text or chr(int(code, 16) if code else int(number or 0) % 0x10000)
            if to_skip > 0 and not word:
                written, to_skip = text[to_skip:], to_skip - len(text)
                text = written
            shown = look.shown(text, before) if look.changes_text else text
            if look.is_hidden and text.strip():
                job.warn_once(HIDDEN_TEXT)
            if look.is_hidden or look.is_deleted:
                written = ""
            elif shown != text:
                written = _as_rtf(shown)
            elif word:  # Its stand-ins are dropped here, so anydoc must not look for them.
                written = f"\\uc0\\u{number or 0} "
            to_skip, before = stand_ins if word else to_skip, text[-1:] or before
        yield written
    raise job.damaged("an RTF file", "its end is missing")


def rtf_text(data: bytes, job: Job, gallery: Gallery | None = None) -> str:
    source = data.decode("latin-1")
    if gallery:
        from seamcut.read.older.pictures import marked_rtf

        source = marked_rtf(gallery, source)
    mended = "".join(_mended(source, job)).encode("latin-1")
    return job.joined([anydoc.to_markdown_bytes(mended, "rtf")])
