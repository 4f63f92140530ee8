"""Documents made for the tests, as bytes."""

import io
import json
import zipfile

BODY = "The filter is rinsed each week and dried in the shade before it goes back."
# The least that is a Word file, for where python-docx is not installed.
BARE_DOCX = {
    "[Content_Types].xml": "<Types/>",
    "word/document.xml": '<document xmlns="http://schemas.openxmlformats.org/wordprocessingml/'
    f'2006/main"><body><p><r><t>{BODY}</t></r></p></body></document>',
}


def pdf(*pages, trailer=b""):
    """A page is a list of lines, or None for one that only shows a picture."""
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"",
        b"<</Type/Font/Subtype/Type1/BaseFont/Courier>>",
    ]
    kids = []
    for lines in pages:
        shown = b"".join(b"(%s) '" % line.encode() for line in lines or ())
        drawn = b"0 0 99 99 re f" if lines is None else b"BT/F 9 Tf 12 TL 40 780 Td %s ET" % shown
        objects.append(b"<</Length %d>>stream\n%s\nendstream" % (len(drawn), drawn))
        page = b"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Contents %d 0 R" % len(objects)
        objects.append(page + b"/Resources<</Font<</F 3 0 R>>>>>>")
        kids.append(b"%d 0 R" % len(objects))
    objects[1] = b"<</Type/Pages/Kids[%s]/Count %d>>" % (b" ".join(kids), len(kids))
    return pdf_of(objects, trailer)


def pdf_of(objects, trailer=b""):
    """The first object is the catalog."""
    data, table = b"%PDF-1.4\n", b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, body in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    end = b"trailer<</Size %d/Root 1 0 R%s>>" % (len(objects) + 1, trailer)
    return data + table + end + b"\nstartxref\n%d\n%%%%EOF\n" % len(data)


def locked_pdf():
    keys = b"/O<%s>/U<%s>" % (b"ab" * 32, b"cd" * 32)
    return pdf([BODY], trailer=b"/ID[<01><01>]/Encrypt<</Filter/Standard/V 1/R 2/P -4%s>>" % keys)


def manual():
    titles = ["1 Pump care", "2 Seals", "3 Faults", "4 Storage", "5 Spare parts"]
    pages = (
        ["Acme field manual", title, *(f"{BODY[:-1]} {title[2:]}, {n}." for n in "abcde"), f"{at}"]
        for at, title in enumerate(titles, 1)
    )
    return pdf(*pages)


def _saved(document):
    document.save(buffer := io.BytesIO())
    return buffer.getvalue()


def docx():
    from docx import Document

    document = Document()
    document.add_heading("Pump care", 1)
    document.add_heading("How often is the filter rinsed?", 2)
    document.add_paragraph(BODY)
    document.add_paragraph("Close the tap", "List Number")
    return _saved(document)


def pptx(*slides):
    """A slide is its title and its text. Either may be empty."""
    from pptx import Presentation

    deck = Presentation()
    for title, text in slides or [("Pump care", BODY)]:
        slide = deck.slides.add_slide(deck.slide_layouts[1])
        slide.shapes.title.text, slide.placeholders[1].text = title, text
        slide.placeholders[1].element.addnext(slide.shapes.title.element)  # Drawn last.
    return _saved(deck)


def xlsx(fill=None, **sheets):
    """A sheet is a list of rows. `fill` is called with the workbook, to add the rest."""
    from xlsxwriter import Workbook

    with Workbook(buffer := io.BytesIO(), {"in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
        if fill:
            fill(book)
    return buffer.getvalue()


def notebook(*cells):
    """A cell is its type, its source and any outputs."""
    listed = [
        {"cell_type": kind, "metadata": {}, "source": source.splitlines(True), "outputs": outputs}
        for kind, source, *outputs in cells
    ]
    metadata = {"language_info": {"name": "python"}}
    return json.dumps({"nbformat": 4, "metadata": metadata, "cells": listed}).encode()


def repacked(data, change):
    """`change` maps a part's name and bytes to new bytes, or to None to drop it."""
    with (
        zipfile.ZipFile(io.BytesIO(data)) as old,
        zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            if (part := change(name, old.read(name))) is not None:
                new.writestr(name, part)
    return buffer.getvalue()


MAKERS = {
    "pdf": manual,
    "docx": docx,
    "pptx": pptx,
    "xlsx": lambda: xlsx(Care=[["Part", "Care"], ["Filter", BODY]]),
    "ipynb": lambda: notebook(("markdown", f"# Pump care\n\n{BODY}")),
}
