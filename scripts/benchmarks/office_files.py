"""Write office files, books and mail of any length, for the benchmark."""

from __future__ import annotations

import zipfile
from collections.abc import Callable, Iterator
from email.message import EmailMessage
from pathlib import Path

_ODF = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{space}:1.0"'
    for name, space in {
        "office": "office",
        "text": "text",
        "table": "table",
        "draw": "drawing",
    }.items()
)
_NAMES = ["Walk", "Length", "Climb", "Start"]


def _sections(count: int) -> Iterator[tuple[str, list[str]]]:
    for n in range(count):
        sentence = f"The pump is checked on day {n}, and its filter is rinsed and dried. "
        yield f"Day {n}", [sentence * 4] * 3


def _rows(count: int) -> Iterator[list[str | int]]:
    yield [*_NAMES]
    for n in range(20 * count):
        yield [f"Walk {n}", n % 31, n % 400, "From the lock gate"]


def _docx(path: Path, count: int) -> None:
    from docx import Document

    document = Document()
    heading = document.styles["Heading 1"]
    for title, paragraphs in _sections(count):
        document.add_paragraph(title, heading)
        for paragraph in paragraphs:
            document.add_paragraph(paragraph)
    document.save(str(path))


def _pptx(path: Path, count: int) -> None:
    from pptx import Presentation

    deck = Presentation()
    for title, paragraphs in _sections(count // 2 + 1):
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text, slide.placeholders[1].text = title, paragraphs[0]
    deck.save(str(path))


def _xlsx(path: Path, count: int) -> None:
    from xlsxwriter import Workbook

    with Workbook(path) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(_rows(count)):
            sheet.write_row(number, 0, row)


def _archive(path: Path, kind: str, parts: dict[str, str]) -> None:
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", f"application/{kind}", zipfile.ZIP_STORED)
        for name, text in parts.items():
            archive.writestr(name, text)


def _open_document(path: Path, kind: str, body: str) -> None:
    content = f"<office:body><office:{kind}>{body}</office:{kind}></office:body>"
    root = f"<office:document-content {_ODF}>{content}</office:document-content>"
    _archive(path, f"vnd.oasis.opendocument.{kind}", {"content.xml": root})


def _tagged(tag: str, texts: list[str]) -> str:
    return "".join(f"<{tag}>{text}</{tag.split()[0]}>" for text in texts)


def _odt(path: Path, count: int) -> None:
    sections = (_tagged("text:h", [t]) + _tagged("text:p", rest) for t, rest in _sections(count))
    _open_document(path, "text", "".join(sections))


def _ods(path: Path, count: int) -> None:
    cells = ([f"<text:p>{cell}</text:p>" for cell in row] for row in _rows(count))
    rows = _tagged("table:table-row", [_tagged("table:table-cell", row) for row in cells])
    _open_document(path, "spreadsheet", _tagged('table:table table:name="Walks"', [rows]))


def _odp(path: Path, count: int) -> None:
    boxes = (_tagged("text:p", [title, rest[0]]) for title, rest in _sections(count // 2 + 1))
    frames = [f"<draw:frame><draw:text-box>{box}</draw:text-box></draw:frame>" for box in boxes]
    _open_document(path, "presentation", _tagged("draw:page", frames))


def _epub(path: Path, count: int) -> None:
    body = "".join(_tagged("h1", [title]) + _tagged("p", rest) for title, rest in _sections(count))
    parts = {
        "META-INF/container.xml": '<container><rootfile full-path="a.opf"/></container>',
        "a.opf": '<package><metadata/><manifest><item id="a" href="a.xhtml" '
        'media-type="application/xhtml+xml"/></manifest>'
        '<spine><itemref idref="a"/></spine></package>',
        "a.xhtml": f'<html xmlns="http://www.w3.org/1999/xhtml"><body>{body}</body></html>',
    }
    _archive(path, "epub+zip", parts)


def _paragraphs(count: int) -> list[str]:
    return [text for title, rest in _sections(count) for text in (title, *rest)]


def _rtf(path: Path, count: int) -> None:
    path.write_text(r"{\rtf1\ansi " + "\\par\n".join(_paragraphs(count)) + "}")


def _eml(path: Path, count: int) -> None:
    message = EmailMessage()
    message["Subject"], message["From"] = "The pump", "works@example.org"
    message.set_content("\n\n".join(_paragraphs(count)))
    path.write_bytes(message.as_bytes())


def _xml(path: Path, count: int) -> None:
    records = (
        "".join(f"<{k}>{v}</{k}>" for k, v in zip(_NAMES, row, strict=True)) for row in _rows(count)
    )
    path.write_text(_tagged("walks", [_tagged("walk", [*records])]))


# Each writes so many sections, or half as many slides, or twenty times as many rows.
WRITERS: dict[str, Callable[[Path, int], None]] = {
    writer.__name__[1:]: writer
    for writer in (_docx, _pptx, _xlsx, _odt, _ods, _odp, _rtf, _epub, _eml, _xml)
}
