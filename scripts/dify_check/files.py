"""Make the smallest PDF, office and mail files that hold a heading and a sentence."""

from __future__ import annotations

import io
import zipfile
from collections.abc import Mapping, Sequence
from email.message import EmailMessage

from PIL import Image, ImageDraw

Rows = Sequence[Sequence[str]]

_XMLNS = "http://schemas.openxmlformats.org"
_RELATED = f"{_XMLNS}/officeDocument/2006/relationships"
_DRAWING = f"{_XMLNS}/drawingml/2006"


def _jpeg(image: Image.Image) -> bytes:
    buffer = io.BytesIO()
    image.save(buffer, "JPEG", quality=90)
    return buffer.getvalue()


def chart() -> bytes:
    """Return a bar chart, too large to be taken for an icon."""
    image = Image.new("RGB", (480, 240), "ivory")
    for n, height in enumerate((40, 70, 120, 160, 210)):
        ImageDraw.Draw(image).rectangle((30 + 88 * n, 230 - height, 90 + 88 * n, 230), "teal")
    return _jpeg(image)


def _pdf(page: str, jpeg: bytes) -> bytes:
    """Return one page that draws `page`, with the font /F and the picture /P."""
    width, height = Image.open(io.BytesIO(jpeg)).size
    objects = (
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R/Resources<</XObject"
        "<</P 5 0 R>>/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
        f"<</Length {len(page)}>>\nstream\n{page}\nendstream",
        f"<</Subtype/Image/Width {width}/Height {height}/ColorSpace/DeviceRGB/BitsPerComponent 8"
        f"/Filter/DCTDecode/Length {len(jpeg)}>>\nstream\n{jpeg.decode('latin-1')}\nendstream",
    )
    text, offsets = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        offsets += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    trailer = f"trailer\n<</Size 6/Root 1 0 R>>\nstartxref\n{len(text)}\n%%EOF\n"
    return f"{text}xref\n0 6\n{offsets}{trailer}".encode("latin-1")


def pdf(heading: str, sentence: str) -> bytes:
    """Return a page of text with a chart under it."""
    text = f"BT /F 18 Tf 72 720 Td ({heading}) Tj /F 12 Tf 0 -30 Td ({sentence}) Tj ET"
    return _pdf(f"{text} 240 0 0 120 72 550 cm /P Do", chart())


def scan(sentence: str) -> bytes:
    """Return a PDF whose page is only a picture of the sentence."""
    image = Image.new("RGB", (1275, 1650), "white")
    ImageDraw.Draw(image).text((150, 200), sentence, "black", font_size=36)
    return _pdf("612 0 0 792 0 0 cm /P Do", _jpeg(image))


def _relationships(**targets: str) -> str:
    """Return a part's relationships. The id of each is the name of its type."""
    items = "".join(
        f'<Relationship Id="{kind}" Type="{_RELATED}/{kind}" Target="{target}"/>'
        for kind, target in targets.items()
    )
    return f'<Relationships xmlns="{_XMLNS}/package/2006/relationships">{items}</Relationships>'


def _package(kind: str, parts: Mapping[str, str | bytes]) -> bytes:
    """Zip the parts, of which the first is the main one."""
    main = next(iter(parts))
    types = (
        f'<Types xmlns="{_XMLNS}/package/2006/content-types"><Default Extension="rels" '
        'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        '<Default Extension="xml" ContentType="application/xml"/>'
        f'<Default Extension="jpg" ContentType="image/jpeg"/><Override PartName="/{main}" '
        f'ContentType="application/vnd.openxmlformats-officedocument.{kind}.main+xml"/></Types>'
    )
    index = {"[Content_Types].xml": types, "_rels/.rels": _relationships(officeDocument=main)}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in {**index, **parts}.items():
            archive.writestr(name, data)
    return buffer.getvalue()


def word(heading: str, sentence: str, rows: Rows) -> bytes:
    """Return a heading in Word's style, then the sentence, a table and a chart."""

    def paragraph(text: str, style: str = "Normal") -> str:
        return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>'

    xmlns = f'xmlns:w="{_XMLNS}/wordprocessingml/2006/main" xmlns:r="{_RELATED}"'
    cells = ("".join(f"<w:tc>{paragraph(cell)}</w:tc>" for cell in row) for row in rows)
    table = "".join(f"<w:tr>{row}</w:tr>" for row in cells)
    picture = (
        f'<w:drawing><inline xmlns="{_DRAWING}/wordprocessingDrawing">'
        '<extent cx="3048000" cy="1524000"/><docPr id="1" name="Chart" descr="A bar chart"/>'
        f'<a:graphic xmlns:a="{_DRAWING}/main"><a:graphicData uri="{_DRAWING}/picture">'
        f'<pic xmlns="{_DRAWING}/picture"><blipFill><a:blip r:embed="image"/></blipFill></pic>'
        "</a:graphicData></a:graphic></inline></w:drawing>"
    )
    body = f"{paragraph(heading, 'Heading1')}{paragraph(sentence)}<w:tbl>{table}</w:tbl>"
    parts: dict[str, str | bytes] = {
        "word/document.xml": f"<w:document {xmlns}><w:body>{body}"
        f"<w:p><w:r>{picture}</w:r></w:p></w:body></w:document>",
        "word/_rels/document.xml.rels": _relationships(styles="styles.xml", image="media/1.jpg"),
        "word/styles.xml": f'<w:styles {xmlns}><w:style w:type="paragraph" w:styleId="Heading1">'
        '<w:name w:val="heading 1"/></w:style></w:styles>',
        "word/media/1.jpg": chart(),
    }
    return _package("wordprocessingml.document", parts)


def workbook(name: str, rows: Rows) -> bytes:
    xmlns = f'xmlns="{_XMLNS}/spreadsheetml/2006/main" xmlns:r="{_RELATED}"'
    cells = ("".join(f'<c t="inlineStr"><is><t>{c}</t></is></c>' for c in row) for row in rows)
    data = "".join(f'<row r="{number}">{row}</row>' for number, row in enumerate(cells, 1))
    parts = {
        "xl/workbook.xml": f'<workbook {xmlns}><sheets><sheet name="{name}" sheetId="1" '
        'r:id="worksheet"/></sheets></workbook>',
        "xl/_rels/workbook.xml.rels": _relationships(worksheet="worksheets/sheet1.xml"),
        "xl/worksheets/sheet1.xml": f"<worksheet {xmlns}><sheetData>{data}</sheetData></worksheet>",
    }
    return _package("spreadsheetml.sheet", parts)


def slide(heading: str, sentence: str) -> bytes:
    xmlns = f'xmlns="{_XMLNS}/presentationml/2006/main" xmlns:r="{_RELATED}"'
    shapes = "".join(
        f'<sp><nvSpPr><cNvPr id="{number}" name="{kind}"/><cNvSpPr/><nvPr><ph type="{kind}"/>'
        f"</nvPr></nvSpPr><spPr/><txBody><a:p><a:r><a:t>{text}</a:t></a:r></a:p></txBody></sp>"
        for number, kind, text in ((2, "title", heading), (3, "body", sentence))
    )
    parts = {
        "ppt/presentation.xml": f'<presentation {xmlns}><sldIdLst><sldId id="256" r:id="slide"/>'
        "</sldIdLst></presentation>",
        "ppt/_rels/presentation.xml.rels": _relationships(slide="slides/slide1.xml"),
        "ppt/slides/slide1.xml": f'<sld {xmlns} xmlns:a="{_DRAWING}/main"><cSld><spTree>{shapes}'
        "</spTree></cSld></sld>",
    }
    return _package("presentationml.presentation", parts)


def mail(subject: str, sentence: str) -> bytes:
    message = EmailMessage()
    message["From"], message["To"] = "service@example.com", "office@example.com"
    message["Subject"] = subject
    message.set_content(sentence, cte="base64")
    return message.as_bytes()
