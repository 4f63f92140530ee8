"""Scans and pictures. Most tests give their own function, since the real model is slow."""

import io
import json
import os
import struct
import sys
import zlib

import pikepdf
import pypdfium2
import pytest
from PIL import Image, ImageDraw, ImageFont

from seamcut import ChunkerConfig, LimitError, UnreadableError, chunk_markdown, read_file
from seamcut.cli import source
from seamcut.integrations.store import ChunkStore
from seamcut.read.ocr import rapid
from tests.convert import files
from tests.convert.files import BODY

SMALL = ChunkerConfig(max_chunk_size=100, min_chunk_size=10, overlap_size=0)
LINES = ["The ferry leaves the north quay at noon", "and comes back before the evening tide."]


def saved(picture, kind="PNG", **options):
    picture.save(buffer := io.BytesIO(), kind, **options)
    return buffer.getvalue()


def blank(size=(300, 200), mode="RGB", colour="white"):
    return Image.new(mode, size, colour)


def notice():
    picture, font = blank((1000, 300)), ImageFont.load_default(30)
    ImageDraw.Draw(picture).text((40, 30), "Ferry times", "black", font.font_variant(size=54))
    ImageDraw.Draw(picture).text((40, 130), "\n".join(LINES), "black", font, spacing=10)
    return picture


def illustrated(lines, place=b"400 0 0 300 90 300", side=1):
    """A PDF page with lines of text and a black picture."""
    with pikepdf.open(io.BytesIO(files.pdf(lines))) as pdf:
        keys = {"Subtype": pikepdf.Name.Image, "ColorSpace": pikepdf.Name.DeviceGray}
        picture = pdf.make_stream(b"\0", Width=side, Height=side, BitsPerComponent=8, **keys)
        pdf.pages[0].Resources.XObject = {"/P": picture}
        pdf.pages[0].contents_add(b"q %s cm /P Do Q" % place, prepend=True)
        pdf.save(buffer := io.BytesIO())
    return buffer.getvalue()


def shown(path, config=None):
    """The pictures that a function is given."""
    seen = []
    read_file(path, config, recognise=lambda picture: seen.append(picture) or "Text.")
    return seen


@pytest.mark.parametrize("angle", [0, 2, 90, 180, 270])
def test_the_model_reads_a_picture_at_any_turn(write, angle):
    picture = notice().rotate(angle, Image.Resampling.BICUBIC, True, fillcolor="white")
    document = read_file(write("a.png", saved(picture)))
    assert document.text == f"# Ferry times\n\n{' '.join(LINES)}\n\f\n"
    assert os.environ["ORT_DISABLE_TELEMETRY"] == "1"


def test_a_script_that_the_model_lacks_gives_a_warning_and_no_text(write):
    from matplotlib import get_data_path

    font = ImageFont.truetype(f"{get_data_path()}/fonts/ttf/DejaVuSans.ttf", 28)
    text = "Паром отходит от северной пристани\nи возвращается до вечернего прилива."
    ImageDraw.Draw(picture := blank((1000, 200))).text((40, 40), text, "black", font, spacing=12)
    document = read_file(write("a.png", saved(picture)))
    [warning] = document.warnings
    assert not document.text.strip() and "left out lines of 1 of 1 pages (1)" in warning


def test_only_scanned_pages_are_marked_also_in_json_and_the_store(seamcut, write, monkeypatch):
    monkeypatch.setattr(rapid, "load", lambda: lambda picture: " ".join(LINES))
    write("a.pdf", files.pdf([BODY], None, [BODY[::-1]]))
    sizes = "--max-chunk-size", "100"
    outcome = seamcut("chunk", "a.pdf", *sizes)
    marks = [(r["metadata"]["page_start"], r["metadata"].get("ocr")) for r in outcome.records]
    assert marks == [(1, None), (2, True), (3, None)]
    assert "warning: OCR read 1 of 3 pages (2)" in outcome.errors[0]
    assert seamcut("index", "a.pdf", "--db", "c.db", *sizes).status == 0
    with ChunkStore("c.db") as store:
        rows = store.rows(os.path.abspath("a.pdf"))
    assert [json.loads(row["meta_json"]).get("ocr") for row in rows] == [None, True, None]


def test_lines_of_uneven_height_are_one_paragraph_and_columns_keep_their_order(write):
    lines = [("Tides", 50, 20, 200, 60)]
    for left, side in ((50, "left"), (550, "right")):
        for row, height in enumerate([20, 23, 18, 22, 20, 23, 19, 20]):
            text, y = f"the {side} column goes on and on in row {row}", 120 + 24 * row
            lines.append((text, left, y - height / 2, left + 400, y + height / 2))
    path = write("a.png", saved(blank((1000, 400))))
    document = read_file(path, recognise=lambda picture: lines[::-1])
    assert document.text == f"# Tides\n\n{' '.join(line[0] for line in lines[1:])}\n\f\n"


def test_a_text_with_no_boxes_keeps_its_headings_and_tables(write):
    text = f"# Pumps\n\n{BODY}\n\n## Parts\n\n| Part | Shelf |\n| --- | --- |\n| Seal | S4 |"
    document = read_file(write("a.pdf", files.pdf(None)), recognise=lambda picture: text)
    assert document.text == f"{text}\n\f\n"
    assert chunk_markdown(document, SMALL)[-1].metadata["section_path"] == ["Pumps", "Parts"]


def test_pictures_among_text_are_read_only_on_request(write):
    path, config = write("a.pdf", illustrated([BODY] * 4)), ChunkerConfig(ocr="pictures")
    assert shown(path) == []
    [picture] = shown(path, config)
    assert picture.size == (1600, 1200) and picture.convert("L").getextrema() == (0, 0)
    document = read_file(path, config, recognise=lambda picture: [("Sales", 9, 9, 600, 200)])
    assert document.text.endswith("\n\nSales\n\f\n")
    assert shown(write("b.pdf", illustrated([BODY] * 4, b"50 0 0 50 90 300")), config) == []


@pytest.mark.parametrize("turn", [0, 90])
def test_a_stamp_on_a_scan_is_kept_and_is_not_read_again(write, turn):
    pdf = pypdfium2.PdfDocument(illustrated(["Exhibit 7"], b"595 0 0 600 0 0"))
    pdf[0].set_rotation(turn)
    pdf.save(buffer := io.BytesIO())
    [picture] = shown(path := write("a.pdf", buffer.getvalue()))
    assert picture.convert("L").crop((0, 0, picture.width, 400)).getextrema() == (255, 255)
    assert read_file(path, recognise=lambda picture: BODY).text == f"Exhibit 7\n\n{BODY}\n\f\n"


def test_each_frame_of_a_tiff_is_a_page_with_progress(seamcut, write, monkeypatch):
    frames = [blank((1000 + n, 99), "1") for n in range(3)]
    write("a.tif", saved(frames[0], "TIFF", save_all=True, append_images=frames[1:]))
    words = ["Apples.", "", "Cherries."]
    monkeypatch.setattr(rapid, "load", lambda: lambda picture: words[picture.width - 1000])
    monkeypatch.setattr(sys.modules[source.progress_bar.__module__], "is_console", bool)
    outcome = seamcut("convert", "a.tif")
    assert [page.strip() for page in outcome.out.split("\f")[:3]] == words
    errors = "\n".join(outcome.errors)
    assert (
        "OCR:   0%" in errors
        and "0/3" in errors
        and "OCR found no text on 1 of 3 pages (2)" in errors
    )


def test_a_picture_is_given_as_it_is_seen(write):
    exif = Image.Exif()
    exif[274] = 6
    assert shown(write("a.jpg", saved(blank((1200, 300)), "JPEG", exif=exif)))[0].size == (
        300,
        1200,
    )
    assert shown(write("a.png", saved(blank(mode="RGBA", colour=0))))[0].getpixel((0, 0))[0] == 255
    deep = blank(mode="I;16", colour=60000)
    deep.paste(blank((50, 50), "I;16", 6000))
    assert shown(write("b.png", saved(deep)))[0].getpixel((0, 0))[0] < 40
    assert shown(write("a.tif", saved(blank((1728, 99)), "TIFF", dpi=(200, 100))))[0].height == 198


def claiming(side):
    data = saved(blank())
    header = b"IHDR" + struct.pack(">II", side, side) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def test_pixels_and_text_are_bounded(write):
    wide = files.pdf(None).replace(b"595 842", b"14000 14000")
    for path in (write("a.pdf", wide), write("a.png", saved(blank((3000, 2000), "1")))):
        [picture] = shown(path)
        assert 2_900_000 < picture.width * picture.height < 3_010_000
    with pytest.raises(UnreadableError, match="skips page 1, whose pictures have over"):
        shown(write("b.pdf", illustrated([], side=30_000)))
    with pytest.raises(LimitError):
        read_file("a.png", ChunkerConfig(max_input_size=9), recognise=lambda picture: BODY)


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (bytes, "empty"),
        (lambda: claiming(10_000), "of over 80,000,000 pixels"),
        (lambda: claiming(90_000), "of over 80,000,000 pixels"),
        (lambda: saved(notice())[:900], "damaged"),
        (lambda: saved(notice(), "JPEG")[:2000], "damaged"),
        (lambda: saved(notice(), "TIFF")[:2000], "damaged"),
        (lambda: b"II*\0" + bytes(99), "damaged"),
    ],
)
def test_a_bad_picture_is_refused(write, make, why):
    with pytest.raises(UnreadableError, match=f"^a.png: .*{why}"):
        shown(write("a.png", make()))


@pytest.mark.parametrize("mode", ["off", "pages"])
def test_with_no_ocr_the_refusal_or_warning_says_why(seamcut, write, no_ocr, mode):
    write("a.pdf", files.pdf(None)), write("b.pdf", files.pdf([BODY], None))
    write("c.png", saved(blank()))
    outcome = seamcut("chunk", "a.pdf", "b.pdf", "c.png", "--ocr", mode)
    why = "the setting ocr is off" if mode == "off" else "the extra seamcut[ocr]"
    assert outcome.sources == ["b.pdf"] and [why in line for line in outcome.errors] == [True] * 3


def test_a_folder_gives_pictures_only_on_request(seamcut, write, monkeypatch):
    monkeypatch.setattr(rapid, "load", lambda: lambda picture: BODY)
    write("d/a.md"), write("d/b.png", saved(blank()))
    assert len(seamcut("chunk", "d").sources) == 1
    assert len(seamcut("chunk", "d", "--all-formats").sources) == 2


def test_the_setting(seamcut, write):
    write("a.yaml", "ocr: off"), write("a.png", saved(blank()))
    assert "ocr is off" in seamcut("convert", "a.png", "--config", "a.yaml").errors[0]
    config = ChunkerConfig(ocr="pictures")
    assert ChunkerConfig.from_dict(json.loads(json.dumps(config.to_dict()))) == config
    with pytest.raises(ValueError, match="ocr must be off, pages or pictures"):
        ChunkerConfig(ocr="all")
