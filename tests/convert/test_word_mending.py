"""Word's runs are read as they are shown."""

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Pt
from PIL import Image

from seamcut import ChunkerConfig, chunk_markdown, read_file


def test_powers_are_raised_and_hidden_text_is_left_out(tmp_path):
    source = docx.Document()
    paragraph = source.add_paragraph()
    for base, powers in (("Use 10", ["6"]), (" or 10", ["2", ".5"])):
        paragraph.add_run(base)
        for power in powers:
            paragraph.add_run(power).font.superscript = True
    paragraph.add_run(" secret").font.hidden = True
    source.save(tmp_path / "a.docx")
    document = read_file(tmp_path / "a.docx")
    assert document.text.strip() == "Use 10⁶ or 10^2.5"
    assert document.warnings == ("hidden text is left out",)


TEXT = "The roof is swept in autumn, and the gutters are cleared before the first frost comes."


def read(source, folder):
    source.save(folder / "a.docx")
    return read_file(folder / "a.docx")


@pytest.mark.parametrize("kind", [WD_STYLE_TYPE.CHARACTER, WD_STYLE_TYPE.PARAGRAPH])
def test_text_that_a_style_hides_is_left_out(tmp_path, kind):
    source = docx.Document()
    base, style = (source.styles.add_style(name, kind) for name in ("Drafting", "Note"))
    base.font.hidden, style.base_style = True, base
    source.add_paragraph(TEXT)
    is_paragraph = kind == WD_STYLE_TYPE.PARAGRAPH
    paragraph = source.add_paragraph(style=style if is_paragraph else None)
    paragraph.add_run("secret ", None if is_paragraph else style)
    paragraph.add_run("Shown.", None if is_paragraph else style).font.hidden = False
    document = read(source, tmp_path)
    assert document.text.split("\n\n") == [TEXT, "Shown.\n"] and document.warnings


def test_a_run_in_the_symbol_font_is_greek(tmp_path):
    source = docx.Document()
    paragraph = source.add_paragraph("Give 5 ")
    paragraph.add_run("m").font.name = "Symbol"
    paragraph.add_run("g")
    assert read(source, tmp_path).text.strip() == "Give 5 μg"


def test_headers_and_footers_are_read_once_without_the_page_number(tmp_path):
    source = docx.Document()
    source.add_paragraph(TEXT)
    section = source.sections[0]
    section.header.paragraphs[0].text = "Lease RF-204"
    section.first_page_header.paragraphs[0].text = "Switched off"
    footer = section.footer.paragraphs[0]
    footer.text = "Estate office | Page "
    field = f'<w:fldSimple {nsdecls("w")} w:instr="PAGE"><w:r><w:t>7</w:t></w:r></w:fldSimple>'
    footer._p.append(parse_xml(field))
    source.add_section()
    lines = read(source, tmp_path).text.strip().split("\n\n")
    assert lines == ["Lease RF-204", TEXT, "Estate office"]


@pytest.mark.parametrize(("alt", "is_kept"), [(r"C:\Users\ann\roof.png", False), ("A roof", True)])
def test_alt_text_that_is_a_path_is_left_out(tmp_path, alt, is_kept):
    Image.new("RGB", (9, 9)).save(tmp_path / "a.png")
    source = docx.Document()
    source.add_paragraph(TEXT)
    source.add_picture(str(tmp_path / "a.png"))._inline.docPr.set("descr", alt)
    assert ("roof" in read(source, tmp_path).text.removeprefix(TEXT)) == is_kept


def titled(has_heading=False):
    source = docx.Document()
    if has_heading:
        source.add_heading("Upkeep")
    for title, size in ("Roof", 18), ("Gutters", None), ("Walls", 18), ("Bring these:", None):
        font = source.add_paragraph().add_run(title).font
        font.size, font.bold = size and Pt(size), not size
        source.add_paragraph(TEXT)
    return source


def test_large_and_bold_titles_are_guessed_headings(tmp_path):
    document = read(titled(), tmp_path)
    sizes = {"max_chunk_size": 130, "min_chunk_size": 1, "overlap_size": 0}
    chunks = chunk_markdown(document, ChunkerConfig(**sizes, title_from_name=True))
    paths = [chunk.metadata["header_path"] for chunk in chunks]
    assert paths == ["/Roof", "/Roof/Gutters", "/Walls", "/Walls"]
    assert chunks[0].text_for_embedding.startswith("a > Roof\n")
    plain = chunk_markdown(document, ChunkerConfig(**sizes, infer_headings=False))
    assert plain[0].text_for_embedding.startswith("Roof\n")
    assert not any(chunk.metadata["section_path"] for chunk in plain)


def test_no_title_is_guessed_beside_true_headings(tmp_path):
    assert read(titled(has_heading=True), tmp_path).text.count("#") == 1


def test_what_a_mail_hides_is_left_out(tmp_path):
    body = f'<div style="DISPLAY: none">Preview <b>only</b></div>Tail.<p>{TEXT}</p>'
    (tmp_path / "a.eml").write_text(f"Subject: Roof\nContent-Type: text/html\n\n{body}")
    document = read_file(tmp_path / "a.eml")
    assert document.text.split() == f"# Roof Tail. {TEXT}".split() and document.warnings


def test_a_cell_that_shows_only_its_number_keeps_it(tmp_path):
    source = docx.Document()
    for row, task in zip(source.add_table(2, 2).rows, ("Sweep", "Rinse"), strict=True):
        row.cells[0].paragraphs[0].style, row.cells[1].text = "List Number", task
    text = read(source, tmp_path).text
    assert "| 1. | Sweep |" in text and "| 2. | Rinse |" in text
