"""Pictures are linked where they stand, and the large ones of office files are recognised."""

import io
import re
import struct
import subprocess
import sys
import zipfile
import zlib
from email.message import EmailMessage

import docx
import olefile
import pptx
import pytest
from docx.shared import Pt
from PIL import Image

from seamcut import ChunkerConfig, chunk_markdown, chunk_parent_child, chunk_qa
from seamcut.errors import UnreadableError
from seamcut.read.job import Ocr
from seamcut.read.older.compound import compound
from seamcut.read.opening import open_stream
from seamcut.scan.images import past_images
from seamcut.shapes.strings import cut_strings
from tests.convert import other_files
from tests.convert.files import repacked, xlsx
from tests.pdf import build
from tests.pdf.build import HEIGHT, Page, prose

LINK = re.compile(r"!\[[^\n]*?\]\(/files/\d+\.\w+\)")


def picture(colour="red", size=(300, 200), kind="PNG"):
    image = Image.new("RGB", size, colour)
    image.paste("black", (0, 0, size[0] // 2, size[1] // 2))
    image.save(buffer := io.BytesIO(), kind)
    return buffer.getvalue()


class Read:
    """Read a file, and keep the pictures that it links."""

    def __init__(self, data, name, ocr=None, links=True):
        self.pictures = []
        opened = open_stream(
            io.BytesIO(data),
            "auto",
            name,
            10**8,
            ocr or Ocr("off"),
            link_picture=(links and self._link) or None,
        )
        self.document, self.text = opened.document, opened.document.text
        self.blocks = [block.strip() for block in self.text.split("\n\n") if block.strip()]

    def _link(self, data, kind):
        self.pictures.append(Image.open(io.BytesIO(data)))
        assert self.pictures[-1].format.lower() == kind
        return f"/files/{len(self.pictures)}.{kind}"


def saved(document):
    document.save(buffer := io.BytesIO())
    return buffer.getvalue()


def word(*parts, header=None):
    """A part is a paragraph, or a picture's bytes, width and alt text."""
    document = docx.Document()
    for part in parts:
        if isinstance(part, str):
            document.add_paragraph(part.lstrip("# "), "Heading 1" if part[0] == "#" else None)
        else:
            shape = document.add_picture(io.BytesIO(part[0]), Pt(part[1]))
            shape._inline.docPr.set("descr", part[2])
    if header:
        document.sections[0].header.paragraphs[0].add_run().add_picture(io.BytesIO(header))
    return saved(document)


def deck(*slides):
    """A slide is a list of texts and pictures, from its top down."""
    presentation = pptx.Presentation()
    for shapes in slides:
        slide = presentation.slides.add_slide(presentation.slide_layouts[6])
        for at, shape in enumerate(shapes):
            if isinstance(shape, str):
                slide.shapes.add_textbox(0, Pt(130 * at), Pt(300), Pt(40)).text = shape
            else:
                added = slide.shapes.add_picture(
                    io.BytesIO(shape[0]), 0, Pt(130 * at), Pt(shape[1])
                )
                added._element.nvPicPr.cNvPr.set("descr", "")
    return saved(presentation)


def drawn(left, top, width, height, name="A"):
    return f"q {width} 0 0 {height} {left} {HEIGHT - top - height} cm /{name} Do Q"


def pdf(*pages, side=16):
    """A is red and B blue, each with a black top half. C is A with that half masked out."""

    def image(colour, space="RGB", more=""):
        entries = (
            f"/Subtype/Image/Width {side}/Height {side}/BitsPerComponent 8/ColorSpace/Device{space}"
        )
        data = "0" * len(colour) * 128 + colour * 128 + ">"
        return build.stream(data, f"{entries}/Filter/ASCIIHexDecode{more}")

    first = build.FIRST_EXTRA
    masked = image("fe0000", more=f"/SMask {first + 3} 0 R")
    extras = [image("ff0000"), image("0000ff"), masked, image("ff", "Gray")]
    names = "".join(f"/{name} {first + at} 0 R" for at, name in enumerate("ABC"))
    return build.pdf(*pages, extras=extras, resources=f"/XObject<<{names}>>")


def figure_page(*operators):
    page = Page().lines(prose("pump"))
    page.y = 420
    return page.raw(" ".join(operators)).lines("Figure 1: The pump").lines(prose("tank"))


def test_a_figure_stands_above_its_caption_and_changes_no_text():
    data = pdf(figure_page(drawn(60, 220, 240, 180)))
    read = Read(data, "a.pdf")
    assert read.blocks[1:3] == ["![](/files/1.png)", "Figure 1: The pump"]
    assert read.text.replace("![](/files/1.png)\n\n", "") == Read(data, "a.pdf", links=False).text


def test_a_figure_stays_in_its_column():
    page = Page().raw(drawn(320, 140, 200, 100))
    page.lines(prose("pump"), width=45).lines(prose("tank"), width=45)
    page.y = 260
    page.lines(prose("well", 6), x=320, width=45)
    blocks = Read(pdf(page), "a.pdf").blocks
    at = blocks.index("![](/files/1.png)")
    assert "tank" in blocks[at - 1]
    assert "well" in blocks[at + 1]


def test_a_figure_splits_no_sentence():
    first = Page().lines(prose("pump") + " The rest of this long sentence runs on to the end and")
    second = Page().raw(drawn(60, 100, 200, 100))
    second.y = 230
    text = Read(pdf(first, second.lines("ends on the next page.")), "a.pdf").text
    assert re.search(r"and\s+ends on the next page\.\s+!\[\]", text)


def test_strips_and_tiles_are_one_picture():
    tiles = (drawn(60 + 120 * x, 220 + 10 * y, 120, 10) for y in range(18) for x in range(2))
    (image,) = Read(pdf(figure_page(*tiles)), "a.pdf").pictures
    assert image.width / image.height == pytest.approx(240 / 180, 0.02)


def test_a_figure_is_masked_and_clipped_as_on_its_page():
    clip = f"q 60 {HEIGHT - 400} 90 180 re W n"
    (image,) = Read(pdf(figure_page(clip, drawn(60, 220, 240, 180, "C"), "Q")), "a.pdf").pictures
    assert image.width / image.height == pytest.approx(0.5, 0.02)
    assert image.getpixel((20, 20)) == (255, 255, 255)
    assert image.getpixel((20, image.height - 20)) == (254, 0, 0)


@pytest.mark.parametrize(
    ("box", "pages"),
    [
        ((60, 220, 100, 60), 3),  # It repeats.
        ((60, 10, 200, 60), 1),  # It is in the header.
        ((60, 220, 30, 30), 1),
        ((60, 220, 400, 4), 1),
        ((0, 0, 595, HEIGHT), 1),
    ],
)
def test_logos_icons_rules_and_backgrounds_are_left_out(box, pages):
    own = figure_page(drawn(*box), drawn(320, 260, 200, 120, "B"))
    read = Read(pdf(own, *(figure_page(drawn(*box)) for _ in range(1, pages))), "a.pdf")
    assert [image.getpixel((20, image.height - 9)) for image in read.pictures] == [(0, 0, 255)]


def test_a_scanned_page_is_linked_only_if_it_is_not_read():
    data = pdf(Page().lines(prose("pump")), Page().raw(drawn(0, 0, 595, HEIGHT)))
    assert len(Read(data, "a.pdf").pictures) == 1
    read = Read(data, "a.pdf", Ocr("pages", lambda _: "Scanned words."))
    assert "Scanned words." in read.text
    assert not read.pictures


def test_a_pdf_with_a_huge_picture_is_read_without_it():
    read = Read(pdf(figure_page(drawn(60, 220, 240, 180)), side=30_000), "a.pdf")
    assert not read.pictures
    assert "pixels are left out" in read.document.warnings[0]


def test_word_links_each_picture_once_with_its_alt_text():
    pump = picture(), 300, "A [red]\npump"
    icon, logo = (picture("blue"), 16, "Tick"), (picture("green"), 80, "")
    read = Read(
        word("One.", pump, icon, logo, "Two.", logo, pump, logo, header=picture("pink")), "a.docx"
    )
    link = r"![A \[red\] pump](/files/1.png)"
    assert read.text.rstrip() == f"One.\n\n{link}\n\nTick\n\nTwo.\n\n{link}"
    assert len(read.pictures) == 1


def test_a_picture_leaves_its_heading_and_stays_in_its_cell():
    document = docx.Document()
    document.add_heading("Pump", 1).add_run().add_picture(io.BytesIO(picture()))
    table = document.add_table(2, 2)
    table.cell(1, 0).text = "Valve"
    shape = table.cell(1, 1).paragraphs[0].add_run().add_picture(io.BytesIO(picture("blue")))
    shape._inline.docPr.set("descr", "a|b")
    text = Read(saved(document), "a.docx").text
    assert text.startswith("# Pump\n\n![](/files/1.png)\n\n")
    assert r"| Valve | ![a\|b](/files/2.png) |" in text


@pytest.mark.parametrize("kind", ["BMP", "TIFF"])
def test_other_formats_are_converted(kind):
    (image,) = Read(word("One.", (picture(kind=kind), 300, "")), "a.docx").pictures
    assert (image.format, image.size) == ("PNG", (300, 200))


def with_size(png, side):
    header = b"IHDR" + struct.pack(">II", side, side) + png[24:29]
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (lambda png: b"\xd7\xcd\xc6\x9a" + bytes(99), "EMF or WMF"),
        (lambda png: png[:-40], "damaged"),
        (lambda png: with_size(png, 12_000), "pixels"),
        (lambda png: png + bytes(70 * 2**20), "unpack"),
    ],
)
def test_pictures_that_cannot_be_shown_keep_their_alt_text_and_give_one_warning(change, why):
    data = word("One.", (picture(), 300, "Pump"), (picture("blue"), 300, ""))
    read = Read(
        repacked(data, lambda name, part: change(part) if "media" in name else part), "a.docx"
    )
    assert read.blocks == ["One.", "Pump"]
    assert [why in warning for warning in read.document.warnings] == [True]


def test_a_picture_of_too_many_bytes_is_made_smaller():
    data = word("One.", (picture() + bytes(11 * 2**20), 300, ""))
    (image,) = Read(data, "a.docx").pictures
    assert len(image.fp.getvalue()) < 2**20


def test_what_a_crop_hides_is_not_linked():
    def cropped(name, part):
        return part.replace(b"<a:stretch>", b'<a:srcRect l="50000"/><a:stretch>')

    (image,) = Read(repacked(word("One.", (picture(), 300, "")), cropped), "a.docx").pictures
    assert image.getcolors() == [(150 * 200, (255, 0, 0))]


def test_slides_keep_their_pictures_in_place_and_their_pages():
    logo = picture("green"), 90
    read = Read(deck(["Above", (picture(), 150), "Below", logo], ["Next", logo]), "a.pptx")
    first, second = (read.text[page.start : page.end].split() for page in read.document.pages)
    assert first[3:] == ["Above", "![](/files/1.png)", "Below"]
    assert second == ["##", "Slide", "2", "Next"]


def sheet():
    def fill(book):
        book.worksheets()[0].insert_image(
            "A5", "a.png", {"image_data": io.BytesIO(picture()), "description": "Pump"}
        )

    return xlsx(fill, Parts=[["Part", "Price"], ["Valve", 4]])


def with_part(data, name):
    with zipfile.ZipFile(buffer := io.BytesIO(data), "a") as archive:
        archive.writestr(name, picture())
    return buffer.getvalue()


def open_document(kind, body):
    svg = "urn:oasis:names:tc:opendocument:xmlns:svg-compatible:1.0"
    frame = (
        f'<draw:frame xmlns:svg="{svg}" xmlns:xlink="http://www.w3.org/1999/xlink" svg:width="8cm" '
        'svg:height="2in"><draw:image xlink:href="Pictures/a.png"/><svg:desc>Pump</svg:desc>'
        "</draw:frame>"
    )
    return with_part(other_files.open_document(kind, body.format(frame)), "Pictures/a.png")


def stored():
    return other_files.record(0xF01E, bytes(17) + picture(), 0x6E00)


def old_word():
    runs = ("Valve\r", b""), ("\x01", b"\x55\x08\x01\x03\x6a\0\0\0\0"), ("\r", b"")
    file = olefile.OleFileIO(other_files.doc(*runs))
    head = struct.pack("<IH22x4H32x", 68 + len(stored()), 68, 6000, 4000, 1000, 1000)
    streams = {name: file.openstream(name).read() for (name,) in file.listdir()}
    return compound(streams | {"Data": head + stored()})


def rtf():
    group = r"{\pict{\*\picprop{\sp{\sn a}}}\picwgoal6000\pichgoal4000\pngblip " + picture().hex()
    copy = r"{\nonshppict{\pict\wmetafile8 0100}}"
    return (r"{\rtf1 Valve\par{\*\shppict" + group + "}}" + copy + r"\par}").encode()


def mail(is_inline):
    message = EmailMessage()
    message["Subject"] = "Valve"
    message.set_content(
        '<p>See.</p><p><img alt="Pump" src="cid:a@b"></p>' if is_inline else "See.", "html"
    )
    add = message.add_related if is_inline else message.add_attachment
    add(picture(), "image", "png", cid="<a@b>", filename="a.png")
    return message.as_bytes()


CELL = (
    "<table:table-row><table:table-cell><text:p>Valve</text:p>{}"
    "</table:table-cell></table:table-row>"
)
BOX = "<draw:frame><draw:text-box><text:p>Valve</text:p></draw:text-box></draw:frame>"
CHAPTER = '<html><body><p>Valve</p><p><img src="../i/a%20b.png" alt="Pump"/></p></body></html>'
FILES = {
    "xlsx": (sheet, "Pump"),
    "odt": (lambda: open_document("text", "<text:p>Valve</text:p><text:p>{}</text:p>"), "Pump"),
    "odp": (lambda: open_document("presentation", f"<draw:page>{BOX}{{}}</draw:page>"), "Pump"),
    "ods": (
        lambda: open_document("spreadsheet", f'<table:table table:name="A">{CELL}</table:table>'),
        "Pump",
    ),
    "epub": (lambda: with_part(other_files.epub(CHAPTER), "i/a b.png"), "Pump"),
    "doc": (old_word, ""),
    "rtf": (rtf, ""),
    "inline.eml": (lambda: mail(True), "Pump"),
    "attached.eml": (lambda: mail(False), ""),
    "word.eml": (
        lambda: other_files.eml(
            "Valve", attached=[("a.docx", word("A.", (picture(), 300, "Pump")))]
        ),
        "Pump",
    ),
    "pdf.eml": (
        lambda: other_files.eml(
            "Valve", attached=[("a.pdf", pdf(figure_page(drawn(60, 220, 200, 130))))]
        ),
        "",
    ),
}


@pytest.mark.parametrize("name", FILES)
def test_each_format_links_its_picture(name):
    make, alt = FILES[name]
    read = Read(make(), f"a.{name}")
    assert f"![{alt}](/files/1.png)" in read.blocks
    assert "Valve" in read.text
    assert [image.width for image in read.pictures] == [300]


def test_large_pictures_are_recognised_where_they_stand():
    seen = []

    def recognise(image):
        seen.append(image.size)
        return "# Plate\n\n| Part | Bar |\n| --- | --- |\n| Valve | 4 |"

    data = word("One.", (picture(), 400, ""), "Two.", (picture("blue"), 100, ""))
    read = Read(data, "a.docx", Ocr("pictures", recognise))
    table = "| Part | Bar |\n| --- | --- |\n| Valve | 4 |"
    assert read.blocks == ["One.", "![](/files/1.png)", "Plate", table, "Two.", "![](/files/2.png)"]
    assert "Plate" not in Read(data, "a.docx", Ocr("pages", recognise)).text
    assert seen == [(300, 200)]


SCAN = picture(size=(600, 850))


@pytest.mark.parametrize("mode", ["pages", "pictures"])
def test_a_word_file_of_scanned_pages_is_their_text(mode):
    read = Read(word((SCAN, 450, "")), "a.docx", Ocr(mode, lambda _: "# Pumps\nRinse it."))
    assert read.blocks == ["# Pumps", "Rinse it."]


@pytest.mark.parametrize("links", [True, False])
@pytest.mark.parametrize("name", ["a.docx", "a.pptx"])
def test_an_office_file_of_scans_says_why_it_is_not_read(name, links):
    data = word((SCAN, 450, "")) if name == "a.docx" else deck([(SCAN, 450)])
    with pytest.raises(UnreadableError, match=r"no text.*choose a model"):
        Read(data, name, Ocr("off", why_off="choose a model"), links)


def test_pillow_is_not_imported_unasked(tmp_path):
    (tmp_path / "a.docx").write_bytes(word("One.", (picture(), 300, "")))
    (tmp_path / "a.pdf").write_bytes(pdf(figure_page(drawn(60, 220, 240, 180))))
    code = "import sys, seamcut; [*map(seamcut.convert_file, sys.argv[1:])]"
    code += "; print('PIL' in sys.modules)"
    found = subprocess.check_output([sys.executable, "-c", code, *tmp_path.iterdir()], text=True)
    assert found == "False\n"


def documents():
    parts = [
        "# How is it rinsed?",
        prose("pump"),
        (picture(), 300, "A red pump. It is big"),
        prose("tank"),
    ]
    page = figure_page(drawn(60, 220, 240, 180))
    page.text(60, 120, "How is it rinsed?", 16, "B")
    return Read(word(*parts), "a.docx").document, Read(pdf(page), "a.pdf").document


@pytest.mark.parametrize("size", range(150, 900, 37))
def test_shown_strings_hold_the_whole_link_with_text_and_embedded_ones_no_target(size):
    config = ChunkerConfig(
        max_chunk_size=size, overlap_size=0, hard_limit=True, keep_link_targets=True
    )
    for document in documents():
        (link,) = LINK.findall(document.text)
        families = [
            family.to_dict() for family in chunk_parent_child(document, size, size // 2, "passage")
        ]
        for strings in (
            [string.text for string in cut_strings(document, config)],
            [family["parent_content"] for family in families],
        ):
            (holder,) = (string for string in strings if "/files/" in string)
            assert link in holder
            assert re.search("week|keeper|Figure 1", holder)
        embedded = [child for family in families for child in family["child_contents"]]
        embedded += (chunk.text_for_embedding for chunk in chunk_markdown(document))
        assert not re.search(r"/files/|!\[", "".join(embedded))


def test_an_overlap_begins_after_the_last_image():
    text = "One. ![A red pump](/files/1.png)\n\nTwo. Three."
    tails = {past_images(text, text[at:]) for at in range(text.index("Two"))}
    assert tails == {"Two. Three."}
    assert past_images(text, "Three.") == "Three."


def test_old_slides_link_their_pictures():
    record = other_files.record
    options = record(0xF00B, struct.pack("<HI", 0x4104, 1), 0x13)
    shape = record(0xF004, options + record(0xF010, struct.pack("<4h", 0, 0, 2400, 1600)), 0xF)
    entries = record(0xFF0, record(0x3F3, struct.pack("<I8xI4x", 2, 256)), 0xF)
    slide = record(0x3EE, record(0xF9F, bytes(4)) + record(0xFA8, b"Valve") + shape, 0xF)
    body = bytes(8) + slide + record(0x3E8, record(0xF007, bytes(36)) + entries, 0xF)
    rows = record(0x1772, struct.pack("<3I", 2 << 20 | 1, 8 + len(slide), 8))
    streams = {
        "PowerPoint Document": body + rows + record(0xFF5, struct.pack("<8x3I", 0, len(body), 1)),
        "Current User": struct.pack("<12xII", 0xE391C05F, len(body + rows)),
        "Pictures": stored(),
    }
    assert Read(compound(streams), "a.ppt").blocks[1:] == ["## Valve", "![](/files/1.png)"]


def test_an_answer_holds_its_picture():
    for document in documents():
        assert LINK.search(chunk_qa(document)[0].answer)


def test_no_overlap_holds_a_piece_of_a_link():
    text = "".join(f"Valve {n} is shut. ![](/files/{n}.png)\n\n" for n in range(9))
    config = ChunkerConfig(max_chunk_size=45, overlap_size=12, keep_link_targets=True)
    strings = "\n".join(each.text for each in cut_strings(text, config))
    assert strings.count("png)") == len(LINK.findall(strings)) == 9


def test_a_picture_with_no_words_beside_it_joins_the_next_parent_or_the_last():
    words = "The pump is rinsed each week."
    text = f"![](/files/1.png)\n\n{words}\n\n![](/files/2.png)"
    (only,) = chunk_parent_child(text, parent_size=30, child_size=30)
    assert only.to_dict() == {"parent_content": text, "child_contents": [words]}
