"""Build small files in the older formats, OpenDocument, EPUB and mail."""

import io
import struct
import zipfile
from email.message import EmailMessage

import xlwt

from seamcut.read.older.compound import compound

RAISED, HIDDEN, DELETED = b"\x48\x2a\x01", b"\x3c\x08\x01", b"\x00\x08\x01"
MICRO = b"\x09\x6a\x00\x00\x6d\xf0"


def zipped(parts):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def doc(*runs, flags=0):
    """Each run is a text and its properties."""
    word, page, edges = bytearray(1024), bytearray(512), [1536]
    for number, (text, properties) in enumerate(runs):
        edges.append(edges[-1] + len(text))
        page[4 * len(runs) + 4 + number] = (at := 200 + 20 * number) // 2
        page[at : at + 1 + len(properties)] = bytes([len(properties)]) + properties
    struct.pack_into(f"<{len(edges)}I", page, 0, *edges)
    page[511], length = len(runs), edges[-1] - 1536
    pieces = struct.pack("<BI2I2xIH", 2, 16, 0, length, 2 * 1536 | 1 << 30, 0)
    fonts = b"\1\0\0\0\x35" + bytes(39) + "Symbol\0".encode("utf-16-le")
    table = b""
    for at, data in (0x1A2, pieces), (0xFA, struct.pack("<3I", 1536, edges[-1], 2)), (0x112, fonts):
        struct.pack_into("<II", word, at, len(table), len(data))
        table += data
    struct.pack_into("<HH6xH", word, 0, 0xA5EC, 0xC1, flags)
    struct.pack_into("<I", word, 0x4C, length)
    text = "".join(text for text, _ in runs).encode("cp1252")
    return compound({"WordDocument": bytes(word + page) + text, "0Table": table})


def xls(fill=lambda book: book.add_sheet("A").write(0, 0, "One")):
    fill(book := xlwt.Workbook())
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def record(kind, data, flags=0):
    return struct.pack("<HHI", flags, kind, len(data)) + data


def ppt(*slides, token=0xE391C05F):
    """Each slide is a title, a text whose last character is raised, and whether it is hidden."""
    deck, starts, entries = bytes(8), [], b""
    for number, (title, text, is_hidden) in enumerate(slides, 2):
        styles = struct.pack("<IHI4Ih", len(text) + 1, 0, 0, len(text) - 1, 0, 2, 0x80000, 30)
        inner = record(0x3F9, struct.pack("<10xH4x", 4 * is_hidden))
        inner += record(0xF9F, bytes(4)) + record(0xFA8, title.encode())
        inner += record(0xF9F, b"\4\0\0\0") + record(0xFA8, text.encode()) + record(0xFA1, styles)
        starts.append(len(deck))
        deck += record(0x3EE, inner, 0xF)
        entries += record(0x3F3, struct.pack("<I8xI4x", number, 256 + number))
    rows = struct.pack(f"<{len(starts) + 2}I", len(starts) + 1 << 20 | 1, len(deck), *starts)
    deck += record(0x3E8, record(0xFF0, entries, 0xF), 0xF)
    edit = record(0xFF5, struct.pack("<8x3I", 0, len(deck), 1))
    deck += record(0x1772, rows)
    user = struct.pack("<12xII", token, len(deck))
    return compound({"PowerPoint Document": deck + edit, "Current User": user})


def open_document(kind, body="", manifest="<m/>"):
    names = {"draw": "drawing"} | {
        n: n for n in ("office", "text", "table", "style", "presentation")
    }
    spaces = " ".join(
        f'xmlns:{k}="urn:oasis:names:tc:opendocument:xmlns:{v}:1.0"' for k, v in names.items()
    )
    styles = "".join(
        f'<style:style style:name="{name}"><style:text-properties {setting}/></style:style>'
        for name, setting in [
            ("up", 'style:text-position="super 58%"'),
            ("off", 'text:display="none" table:display="false" presentation:visibility="hidden"'),
        ]
    )
    content = (
        f"<office:document-content {spaces}><office:automatic-styles>{styles}"
        f"</office:automatic-styles><office:body><office:{kind}>{body}</office:{kind}>"
        "</office:body></office:document-content>"
    )
    mimetype = f"application/vnd.oasis.opendocument.{kind}"
    return zipped({"mimetype": mimetype, "content.xml": content, "META-INF/manifest.xml": manifest})


def epub(chapter="<html><body><p>Text.</p></body></html>", **more):
    listing = '<package><item id="a" href="a.xhtml"/><itemref idref="a"/></package>'
    container = '<container><rootfile full-path="b/c.opf"/></container>'
    parts = {"mimetype": "application/epub+zip", "META-INF/container.xml": container}
    parts |= {f"META-INF/{name}.xml": data for name, data in more.items()}
    return zipped(parts | {"b/c.opf": listing, "b/a.xhtml": chapter})


def eml(body="Text.", html=None, attached=()):
    message = EmailMessage()
    message["Subject"], message["From"] = "Café", "Ann <ann@example.org>"
    message["Date"] = "Tue, 10 Mar 2026 09:15:00 +0000"
    message.set_content(body)
    if html:
        message.add_alternative(html, subtype="html")
    for name, data in attached:
        message.add_attachment(data, "application", "octet-stream", filename=name)
    return message.as_bytes()


def msg(kind="IPM.Note", more=()):
    texts = {"001A": kind, "0037": "Café", "0C1A": "Ann", "0C1F": "ann@example.org"}
    streams = {f"__substg1.0_{key}001F": text.encode("utf-16-le") for key, text in texts.items()}
    sent = struct.pack("<32xHH4xQ", 0x40, 0x39, 116_444_736_000_000_000)
    return compound(streams | {"__properties_version1.0": sent} | dict(more))
