"""Read a mail that Outlook saved, by [MS-OXMSG]. Each of its properties is a stream."""

from __future__ import annotations

import struct
from collections import defaultdict
from datetime import datetime, timedelta
from functools import partial

from seamcut.document import Document
from seamcut.read.decoding import decode, encoding_for
from seamcut.read.job import Job
from seamcut.read.mail.letter import Attachment, Letter, html_body, read_letters
from seamcut.read.older.compound import Streams
from seamcut.read.older.rtf import rtf_text
from seamcut.read.writing import escaped

PROPERTIES = "__properties_version1.0"
_CLASS, _SUBJECT, _SENT, _RECEIVED, _COPIES, _TO = 0x1A, 0x37, 0x39, 0xE06, 0xE03, 0xE04
_SENDER, _ADDRESS, _INTERNET_ADDRESS = 0xC1A, 0xC1F, 0x5D01
_TEXT, _RTF, _HTML, _CODE_PAGE, _HTML_CODE_PAGE = 0x1000, 0x1009, 0x1013, 0x3FFD, 0x3FDE
_DATA, _NAMES, _CONTENT_ID = 0x3701, (0x3707, 0x3704, 0x3001), 0x3712
_CODE_PAGES = {65001: "utf-8", 20866: "koi8-r", 50220: "iso-2022-jp", 51932: "euc-jp"}
_CODE_PAGES |= {28590 + number: f"iso-8859-{number}" for number in range(1, 16)}


def _stream(key: int, kind: str) -> str:
    return f"__substg1.0_{key:04x}{kind}"


def _folders(streams: Streams) -> dict[str, Streams]:
    found: dict[str, Streams] = defaultdict(dict)
    for path, data in streams.items():
        folder, _, rest = path.partition("/")
        found[folder][rest] = data
    return found


def _from_rtf(data: bytes, job: Job) -> str:
    from compressed_rtf import decompress

    job.check_size(9 * len(data), "its body may unpack to more than")
    try:
        rtf = decompress(data)
    except Exception as error:  # That is the class which the library raises.
        raise job.damaged("a mail", error) from error
    return rtf_text(rtf, job)


def _letter(streams: Streams, job: Job, header_size: int = 24) -> Letter:
    rows = streams.get(PROPERTIES, b"")[header_size:]
    numbers = dict(struct.iter_unpack("<2xH4xQ", rows[: len(rows) // 16 * 16]))

    def decoded(data: bytes, key: int) -> str:
        page = numbers.get(key, 0) & 0xFFFF
        encoding = encoding_for(_CODE_PAGES.get(page, f"cp{page}"), data)
        return decode(data.rstrip(b"\0"), encoding, job.name)[0]

    def text(key: int, among: Streams = streams) -> str:
        wide = among.get(_stream(key, "001f"), b"").decode("utf-16-le", "replace").rstrip("\0")
        return wide or decoded(among.get(_stream(key, "001e"), b""), _CODE_PAGE)

    if text(_CLASS).lower() == "ipm.note.smime":
        raise job.refusal("this is a mail, but it is encrypted or packed in its signature")
    html = text(_HTML) or decoded(streams.get(_stream(_HTML, "0102"), b""), _HTML_CODE_PAGE)
    attachments = []
    for folder, own in sorted(_folders(streams).items()):
        if folder.startswith("__attach_"):
            name = next(filter(None, (text(key, own) for key in _NAMES)), "")
            inner = _folders(own)[_stream(_DATA, "000d")]
            mail = partial(_letter, inner, job) if PROPERTIES in inner else None
            is_picture = name.lower().endswith((".png", ".jpg", ".jpeg", ".gif"))
            key = text(_CONTENT_ID, own) if is_picture else ""
            attachments.append(Attachment(name, own.get(_stream(_DATA, "0102"), mail), key))
    body = html_body(html, attachments, job) if html else escaped(text(_TEXT))
    if not body.strip() and (rtf := streams.get(_stream(_RTF, "0102"))):
        body = _from_rtf(rtf, job)
    if not (html or job.link_picture):  # Each picture that has an id is taken to stand in the body.
        html = " ".join(f"cid:{attachment.content_id}" for attachment in attachments)
    address = next((a for a in map(text, (_INTERNET_ADDRESS, _ADDRESS)) if "@" in a), "")
    sender = text(_SENDER) or address
    sender += f" <{address}>" if address not in sender else ""
    ticks = numbers.get(_SENT) or numbers.get(_RECEIVED) or 0
    is_date = 0 < ticks < 1 << 61
    date = (
        is_date and f"{datetime(1601, 1, 1) + timedelta(seconds=ticks // 10**7):%Y-%m-%d %H:%M} UTC"
    )
    recipients = {"To": text(_TO), "Cc": text(_COPIES)}
    return Letter(text(_SUBJECT), sender, date or "", recipients, body, attachments, html)


def read_msg(streams: Streams, job: Job) -> Document:
    return read_letters([_letter(streams, job, 32)], job)
