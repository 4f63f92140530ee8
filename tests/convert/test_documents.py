"""Each kind of file, through the library."""

import io
import zipfile

import pytest

from seamcut import (
    ChunkerConfig,
    ChunkerFactory,
    LimitError,
    chunk_file,
    chunk_file_streaming,
    convert_file,
)
from seamcut.errors import UnreadableError
from seamcut.read.older.compound import compound
from tests.convert import files
from tests.convert.files import BODY, MAKERS

SECTIONS = ChunkerConfig(strategy_override="markdown_header", min_chunk_size=1, overlap_size=0)
each_kind = pytest.mark.parametrize("kind", MAKERS)


def places(path):
    chunks = chunk_file(path, SECTIONS)
    return [(c.metadata["section_path"], c.metadata.get("page_start")) for c in chunks]


@each_kind
def test_offsets_refer_to_the_converted_text(write, kind):
    path = write(f"care.{kind.upper()}", MAKERS[kind]())
    text, chunks = convert_file(path), chunk_file(path, SECTIONS)
    assert BODY[:-1] in text
    assert [text[c.start_offset : c.end_offset] for c in chunks] == [c.content for c in chunks]
    for others in chunk_file_streaming(path, SECTIONS), ChunkerFactory(SECTIONS).chunk_file(path):
        assert [c.text_for_embedding for c in others] == [c.text_for_embedding for c in chunks]


def test_a_pdf_has_pages_and_headings_and_no_furniture(write):
    path = write("a.pdf", files.manual())
    assert places(path)[-3:] == [(["3 Faults"], 3), (["4 Storage"], 4), (["5 Spare parts"], 5)]
    assert not any("Acme" in chunk.text_for_embedding for chunk in chunk_file(path, SECTIONS)[1:])


@pytest.mark.parametrize("before", [0, 1, 2])
def test_empty_pages_are_counted(write, caplog, before):
    [chunk] = chunk_file(write("a.pdf", files.pdf(*[[]] * before, [BODY])))
    assert chunk.metadata["page_start"] == before + 1
    assert caplog.messages == []


def test_scanned_pages_among_others_are_named(write, caplog, no_ocr):
    convert_file(write("a.pdf", files.pdf([BODY], None, [BODY])))
    assert "a.pdf: little or no text on 1 of 3 pages (2)" in caplog.text


def test_a_word_file_keeps_its_headings_and_numbers(write):
    chunk = chunk_file(write("a.docx", files.docx()))[-1]
    assert "# Pump care\n\n## How often" in chunk.content
    assert chunk.content.endswith("1. Close the tap")


def test_each_slide_is_a_page_and_a_section(write):
    deck = files.pptx(("Care", BODY), ("", "No title."), ("", ""), ("Faults", "It leaks."))
    assert places(write("a.pptx", deck)) == [(["Care"], 1), (["Slide 2"], 2), (["Faults"], 4)]
    assert "Seamcut" not in convert_file("a.pptx")


def test_a_notebook_keeps_its_code_and_what_that_printed(write):
    printed = {"output_type": "stream", "name": "stdout", "text": ["\x1b[1m42\x1b[0m\n"]}
    picture = {"output_type": "display_data", "data": {"image/png": "AAAA", "text/plain": "<Fig>"}}
    failed = {"output_type": "error", "ename": "KeyError", "evalue": "'a'", "traceback": []}
    data = files.notebook(
        ("markdown", "# Flow\n```sh\nnever closed"),
        ("code", "# no heading\nprint('```')", printed, picture, failed),
        ("code", ""),
    )
    assert convert_file(write("a.ipynb", data)) == (
        "# Flow\n```sh\nnever closed\n```\n\n````python\n# no heading\nprint('```')\n````\n\n"
        "```text\n42\n```\n\n```text\nKeyError: 'a'\n```\n\n"
    )


@pytest.mark.parametrize(("cell", "closer"), [("~~~ `sh`\nls", "\n~~~"), ("```ls``` lists", "")])
def test_a_backtick_in_its_line_stops_only_a_fence_of_backticks(write, cell, closer):
    data = files.notebook(("markdown", cell), ("markdown", "# Next"))
    assert convert_file(write("a.ipynb", data)) == f"{cell}{closer}\n\n# Next\n\n"


def test_content_outranks_the_extension(write):
    assert BODY in convert_file(write("a.txt", files.docx()))
    assert BODY in convert_file(write("a.pdf", b"Stray line\n" + files.pdf([BODY])))
    assert convert_file(write("b.pdf", "Only text.")) == "Only text."


def test_a_file_with_no_text_is_reported(write, caplog):
    assert chunk_file(write("a.pptx", files.pptx(("", "")))) == []
    assert "a.pptx: it holds no text" in caplog.text


def plain_zip():
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr("a.md", "Text.")
    return buffer.getvalue()


def without(data, part):
    return files.repacked(data, lambda name, old: None if name.endswith(part) else old)


def flipped(data):
    at = data.index(b"word/document.xml") + 200
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


REFUSED = {
    "scan.pdf": (lambda: files.pdf(None, None), "no text; OCR could read a scan"),
    "locked.pdf": (files.locked_pdf, "encrypted"),
    "short.pdf": (lambda: files.manual()[:300], "damaged"),
    "empty.pdf": (bytes, "the file is empty"),
    "locked.docx": (lambda: compound({"EncryptedPackage": b"1"}), "encrypted"),
    "short.docx": (lambda: files.docx()[:5000], "damaged"),
    "gap.docx": (lambda: files.docx()[:99] + files.docx()[120:], "damaged"),
    "flipped.docx": (lambda: flipped(files.docx()), "damaged"),
    "lost.pptx": (lambda: without(files.pptx(*[("A", "B")] * 2), "slide1.xml"), "1 of 2 slides"),
    "lost.xlsx": (lambda: without(files.xlsx(A=[[1]], B=[[2]]), "sheet1.xml"), "1 of 2 sheets"),
    "plan.vsd": (lambda: compound({"VisioDocument": b"1"}), "save it in a newer format.*DOCX"),
    "plain.zip": (plain_zip, "unpack it"),
    "short.ipynb": (lambda: MAKERS["ipynb"]()[:50], "damaged"),
    "list.ipynb": (lambda: b"[]", "damaged"),
    "odd.ipynb": (lambda: b'{"nbformat": 4, "metadata": {}, "cells": [3]}', "damaged"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_says_why(write, name, no_ocr):
    make, why = REFUSED[name]
    with pytest.raises(UnreadableError, match=f"^{name}: .*{why}"):
        chunk_file(write(name, make()))


def test_an_archive_is_refused_before_it_is_unpacked(write, monkeypatch):
    write("a.docx", files.repacked(files.docx(), lambda _, part: part + b" " * 200_000))
    monkeypatch.delattr(zipfile.ZipFile, "open")
    with pytest.raises(LimitError, match=r"a\.docx: it unpacks to more than max_input_size"):
        chunk_file("a.docx", ChunkerConfig(max_input_size=2_000_000))


def test_the_limit_holds_for_the_converted_text(write):
    def fill(book):
        book.add_worksheet().write_column(0, 0, ["long " * 2000] * 20)  # Stored once.

    with pytest.raises(LimitError, match="its text is longer"):
        chunk_file(write("a.xlsx", files.xlsx(fill)), ChunkerConfig(max_input_size=100_000))
    with pytest.raises(LimitError, match="its text is longer"):
        chunk_file(write("a.pdf", files.manual()), ChunkerConfig(max_input_size=500))
