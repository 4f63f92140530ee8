"""The documents to index. Each has a sentence that a search must find."""

from __future__ import annotations

import io
import zipfile
from typing import NamedTuple


class Sample(NamedTuple):
    name: str
    data: bytes
    query: str


_CARE = " ".join(f"Inspect seal {n} for wear before the season starts." for n in range(1, 41))
_MANUAL = f"""# Garden pump

## How do I prime the pump?

Fill the housing with water, then close the cap. 启动前先注水。Залейте воду.

## When are the seals checked?

{_CARE}

## Which fuse does it take?

| model | fuse |
| --- | --- |
| P100 | 5 A |

```sh
pumpctl fuse --test
```
"""
# Sent as they are, NUL fails the insert, U+0085 the tool's node, and the token OpenAI's models.
_CONTROLS = """# Scanner log

## Why does the scanner beep twice?

The tray\0 is empty.\x85Load paper and press start. The log ends with <|endoftext|> each time.

## What does the raw record hold?

```text
id\0name\x85size
```
"""


def _rows(count: int, between: str) -> list[str]:
    rows = [(f"B{n:04}", f"bolt {n % 17} mm", f"shelf {n % 29}") for n in range(count)]
    rows[-9] = ("Z9", "titanium flange gasket", "locked cellar cabinet")
    return [between.join(row) for row in [("code", "part", "place"), *rows]]


def _table(count: int) -> bytes:
    header, *rows = (f"| {row} |" for row in _rows(count, " | "))
    lines = ["# Stock", "", "## Where is each part kept?", "", header, "| --- | --- | --- |", *rows]
    return "\n".join(lines).encode()


def _word(heading: str, sentence: str) -> bytes:
    xmlns = "http://schemas.openxmlformats.org"
    body = "".join(f"<w:p><w:r><w:t>{text}</w:t></w:r></w:p>" for text in (heading, sentence))
    parts = {
        "[Content_Types].xml": f'<Types xmlns="{xmlns}/package/2006/content-types">'
        '<Default Extension="rels" '
        'ContentType="application/vnd.openxmlformats-package.relationships+xml"/>'
        '<Override PartName="/word/document.xml" ContentType="application/'
        'vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"/></Types>',
        "_rels/.rels": f'<Relationships xmlns="{xmlns}/package/2006/relationships">'
        f'<Relationship Id="r1" Type="{xmlns}/officeDocument/2006/relationships/officeDocument" '
        'Target="word/document.xml"/></Relationships>',
        "word/document.xml": f'<w:document xmlns:w="{xmlns}/wordprocessingml/2006/main">'
        f"<w:body>{body}</w:body></w:document>",
    }
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return buffer.getvalue()


def _pdf(heading: str, sentence: str) -> bytes:
    page = f"BT /F 12 Tf 72 720 Td ({heading}) Tj 0 -30 Td ({sentence}) Tj ET"
    objects = (
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Contents 4 0 R"
        "/Resources<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>>>",
        f"<</Length {len(page)}>>\nstream\n{page}\nendstream",
    )
    text, offsets = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        offsets += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    trailer = f"trailer\n<</Size 5/Root 1 0 R>>\nstartxref\n{len(text)}\n%%EOF\n"
    return f"{text}xref\n0 5\n{offsets}{trailer}".encode()


_KETTLE = "Descale the kettle with citric acid every month."
_HEATER = "Hold the red button for five seconds."
_RARE_ROW = "titanium flange gasket"

MANUAL = Sample("pump.md", _MANUAL.encode(), "How do I prime the pump?")
CONTROLS = Sample("scanner.md", _CONTROLS.encode(), "Why does the scanner beep twice?")
TABLE = Sample("stock.md", _table(3000), _RARE_ROW)
# A Q&A knowledge base embeds no answer, so a row cannot be searched for.
TABLE_AS_ANSWER = TABLE._replace(query="Where is each part kept?")
WORD = Sample("kettle.docx", _word("Kettle care", _KETTLE), _KETTLE)
PDF = Sample("heater.pdf", _pdf("Resetting the heater", _HEATER), _HEATER)
CSV = Sample("stock.csv", "\n".join(_rows(250, ",")).encode(), _RARE_ROW)
