"""Older office files, OpenDocument, books, mail, XML, and files under a wrong name."""

import base64
import json
import random
import subprocess
import sys
from pathlib import Path

import compressed_rtf
import pytest
import xlwt

from seamcut import ChunkerConfig, LimitError, chunk_file, convert_file, read_file
from seamcut.errors import UnreadableError
from seamcut.read.older.compound import compound
from tests.convert import files
from tests.convert import other_files as make

POWER = '<text:p>10<text:span text:style-name="up">6</text:span> cells</text:p>'
LOCK = "<m><encryption-data/></m>"
KINDS = {"odt": "text", "ods": "spreadsheet", "odp": "presentation"}
WHOLE = {
    "doc": lambda: make.doc(("Text.\r", b"")),
    "xls": make.xls,
    "ppt": lambda: make.ppt(("Care", "Text", False)),
    "rtf": lambda: rb"{\rtf1\ansi {\b One} and two and three.\par}",
    **{name: lambda kind=kind: make.open_document(kind, POWER) for name, kind in KINDS.items()},
    "epub": make.epub,
    "eml": lambda: make.eml(attached=[("a.txt", b"Text. " * 200)]),
    "msg": make.msg,
}
LOCKED = {
    "doc": lambda: make.doc(("Text.\r", b""), flags=0x100),
    "xls": lambda: compound({"Workbook": b"\x09\x08\2\0\0\6\x2f\0\0\0\x0a\0\0\0"}),
    "ppt": lambda: make.ppt(token=0xF3D1C4DF),
    **{name: lambda k=kind: make.open_document(k, manifest=LOCK) for name, kind in KINDS.items()},
    "epub": lambda: make.epub(encryption='<e><CipherReference URI="b/a.xhtml"/></e>'),
    "eml": lambda: b"Content-Type: application/pkcs7-mime\n\nAAAA",
    "msg": lambda: make.msg("IPM.Note.SMIME"),
}
DAMAGED = {
    "doc": lambda: compound({"WordDocument": b"\xec\xa5\xc1"}),
    "xls": lambda: compound({"Workbook": b"\x09\x08\2\0\0\6"}),
    "ppt": lambda: compound({"PowerPoint Document": b"", "Current User": b""}),
    "rtf": lambda: rb"{\rtf1 " + b"{" * 5000,
    **{name: lambda kind=kind: make.open_document(kind, "<a>") for name, kind in KINDS.items()},
    "epub": lambda: make.epub("<html><body><p>Te"),
    "eml": lambda: b"Content-Type: multipart/mixed; boundary=a\n\n--b\n\nVGV4dA==",
    "msg": lambda: make.msg(more={"__substg1.0_10090102": b"no RTF"}),
}
REFUSED = [
    *((kind, maker, "encrypted") for kind, maker in LOCKED.items()),
    *((kind, maker, "damaged") for kind, maker in DAMAGED.items()),
    *((kind, lambda m=m: m()[: len(m()) // 2], "damaged") for kind, m in WHOLE.items()),
    *((kind, bytes, "the file is empty") for kind in WHOLE),
    ("pdf", lambda: base64.encodebytes(files.docx()), "encoded data"),
    ("pdf", lambda: b"1 0 obj\n<< /Type /Catalog >>\nendobj\n", "encoded data"),
    ("ps", lambda: b"%!PS-Adobe-3.0\n", "PostScript"),
]


@pytest.mark.parametrize(("kind", "maker", "why"), REFUSED)
def test_a_refusal_says_why(write, kind, maker, why):
    with pytest.raises(UnreadableError, match=f"^a.{kind}: .*{why}"):
        read_file(write(f"a.{kind}", maker()))


@pytest.mark.parametrize("kind", WHOLE)
def test_changed_bytes_give_a_text_or_a_refusal(write, kind):
    whole, chance = WHOLE[kind](), random.Random(1)
    places = [at for at, byte in enumerate(whole) if byte not in (0, 255)]
    for _ in range(40):
        data = bytearray(whole)
        data[chance.choice(places)] = chance.randrange(256)
        try:
            assert "Seamcut" not in convert_file(write(f"a.{kind}", bytes(data)))
        except (UnreadableError, LimitError) as error:
            assert str(error).startswith(f"a.{kind}: ")


def test_doc_keeps_powers_and_symbols_and_drops_what_is_not_shown(write):
    runs = [("10", b""), ("6", make.RAISED), (" in 5 ", b""), ("(", make.MICRO)]
    runs += [("secret", make.HIDDEN), ("old", make.DELETED), ("g\r", b"")]
    document = read_file(write("a.doc", make.doc(*runs)))
    assert (document.text, len(document.warnings)) == ("10⁶ in 5 μg\n", 1)


def test_rtf_keeps_powers_and_symbols_and_drops_what_is_hidden(write):
    data = rb"{\rtf1{\fonttbl{\f0 Arial;}{\f1\fcharset2 Symbol;}}10{\super 6} in 5 {\f1 m}g"
    document = read_file(write("a.rtf", data + rb"{\v secret} caf\u233\'e9 \u8364?5\par}"))
    assert (document.text, len(document.warnings)) == ("10⁶ in 5 μg café €5\n", 1)


def test_xls_is_laid_out_and_keeps_a_note_apart_from_its_number(write):
    def fill(book):
        sheet, raised = book.add_sheet("Rates"), "escapement superscript"
        for column, name in enumerate(["Town", "Share"]):
            sheet.write(0, column, name)
        sheet.write_merge(1, 2, 0, 0, "Ely\nNorth")
        sheet.write_rich_text(1, 1, ["2", ("29%", xlwt.Font())], xlwt.easyxf(f"font: {raised}"))
        sheet.write_rich_text(2, 1, ["10", ("6", xlwt.easyfont(raised))])
        book.add_sheet("Secret").visibility = 1

    document = read_file(write("a.xls", make.xls(fill)))
    assert document.text.startswith("## Rates\n")
    assert document.text.endswith("| Ely<br>North | ²29% |\n| Ely<br>North | 10⁶ |\n\n")
    assert "hidden sheets" in document.warnings[0]


def test_strings_that_run_over_records_stay_whole(write):
    texts = [f"{number}{sign * 3000}" for number, sign in enumerate("aЖb語cdЖ")]
    data = make.xls(
        lambda b: [s.write(n, 0, t) for s in [b.add_sheet("A")] for n, t in enumerate(texts)]
    )
    text = convert_file(write("a.xls", data))
    assert all(f"{each} |" in text for each in texts)


def test_ppt_and_odp_have_pages_and_no_hidden_slide(write):
    deck = make.ppt(("Old", "secret", True), ("Dose", "106", False))
    page = '<draw:page draw:style-name="%s"><draw:frame><draw:text-box>%s</draw:text-box>'
    page += "</draw:frame></draw:page>"
    other = make.open_document(
        "presentation", page % ("off", "<text:p>secret</text:p>") + page % ("", POWER)
    )
    for name, data, title in ("a.ppt", deck, "Dose"), ("a.odp", other, "Slide 2"):
        document = read_file(write(name, data))
        assert f"## {title}\n\n10⁶" in document.text and "secret" not in document.text
        assert [page.number for page in document.pages] == [2]
        assert "hidden slides are left out (1)" in document.warnings[0]


def test_odt_and_ods_keep_powers_and_drop_what_is_hidden(write):
    hidden = '<text:p text:style-name="off">secret</text:p>'
    assert convert_file(write("a.odt", make.open_document("text", POWER + hidden))) == "10⁶ cells\n"
    secret = "<table:table-cell><text:p>secret</text:p></table:table-cell>"
    row = f"<table:table-row>{secret}<table:table-cell>{POWER}</table:table-cell></table:table-row>"
    body = f'<table:table table:name="A"><table:table-column table:visibility="collapse"/>{row}'
    body += f'</table:table><table:table table:style-name="off">{row}</table:table>'
    document = read_file(write("a.ods", make.open_document("spreadsheet", body)))
    assert document.text.startswith("## A\n") and "10⁶ cells" in document.text
    assert "secret" not in document.text and len(document.warnings) == 1


def test_a_book_keeps_its_powers(write):
    book = make.epub("<html><body><p>10<sup>6</sup> of H<sub>2</sub>O&eacute;</p></body></html>")
    assert convert_file(write("a.epub", book)) == "10⁶ of H₂Oé\n"


def test_a_mail_has_its_body_once_and_each_attachment_under_its_name(write):
    attached = [
        ("a.docx", files.docx()),
        ("b.pdf", files.manual()),
        ("c.zip", make.zipped({"a": ""})),
    ]
    attached += [("d.csv", b"Town,Share\nEly,4\n"), ("e.md", b"Title\n=====\n```\n# code")]
    data = make.eml("The hall is shut.", "<p>The hall is <b>shut</b>.</p>", attached)
    document = read_file(write("a.eml", data))
    assert document.text.startswith("# Café (from Ann <ann@example.org>, 2026-03-10 09:15)\n")
    assert document.text.count("The hall is") == 1
    for part in (
        "## a.docx\n\n### Pump care",
        "| Ely | 4 |",
        "### Title\n```\n# code\n```",
        "## c.zip",
    ):
        assert part in document.text
    assert ["c.zip is left out" in warning for warning in document.warnings] == [True]
    chunks = chunk_file("a.eml", ChunkerConfig(max_chunk_size=400))
    assert all("ann@example.org" in chunk.text_for_embedding for chunk in chunks)
    assert convert_file(write("a.txt", data)) == document.text


def test_an_outlook_mail_may_have_only_a_body_in_rtf(write):
    body = compressed_rtf.compress(rb"{\rtf1 The hall is shut.\par}")
    assert convert_file(write("a.msg", make.msg(more={"__substg1.0_10090102": body}))) == (
        "# Café (from Ann <ann@example.org>, 1970-01-01 00:00 UTC)\n\nThe hall is shut.\n\n"
    )


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are those of Linux")
def test_the_limits_of_attachments_hold_under_a_cap_on_memory_and_time(write):
    deep = make.eml("Innermost.")
    for _ in range(8):
        deep = make.eml(attached=[("in.eml", deep)])
    large = make.epub("<html><body>" + " " * 30_000_000 + "</body></html>")
    write("deep.eml", deep), write("many.eml", make.eml(attached=[("a.epub", large)] * 110))
    write("nested.eml", b"Content-Type: message/rfc822\n\n" * 5000)
    write("c.yaml", "max_input_size: 9000000")
    code = (
        "import resource as r, sys; from seamcut.cli import main\n"
        "r.setrlimit(r.RLIMIT_DATA, (1 << 29,) * 2); r.setrlimit(r.RLIMIT_CPU, (20, 20))\n"
        "main('chunk deep.eml many.eml nested.eml --config c.yaml'.split())"
    )
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert run.returncode == 0 and "Innermost" not in run.stdout
    for why in "only 5 deep", "only the first 100", "unpacks to more than", "lie too deep":
        assert why in run.stderr


@pytest.mark.parametrize(
    ("name", "data", "what"),
    [
        ("a.pdf", b"<!DOCTYPE html><h1>Sign in</h1>", "a web page"),
        ("a.doc", rb"{\rtf1 Sign in}", "RTF"),
        ("a.xlsx", b"Sign in", "text"),
    ],
)
def test_a_wrong_name_gets_a_warning(write, name, data, what):
    [warning] = read_file(write(name, data)).warnings
    assert f"but holds {what}," in warning
    [chunk] = chunk_file(name)
    assert "Sign in" in chunk.text_for_embedding and "<" not in chunk.text_for_embedding


def test_a_folder_gives_its_documents_and_prune_takes_only_what_is_gone(seamcut, write):
    for kind in "doc", "eml", "epub", "xls":
        write(f"d/a.{kind}", WHOLE[kind]())
    write("d/~$a.doc", b"\x05Owner"), write("d/a.xml", "<a>Text.</a>")
    assert seamcut("chunk", "d").sources == ["d/a.doc", "d/a.eml", "d/a.epub", "d/a.xls"]
    assert seamcut("index", "d", "--all-formats").status == 0
    Path("d/a.doc").unlink()
    write("d/a.xls", DAMAGED["xls"]())
    assert json.loads(seamcut("index", "d", "--prune", "--json").out)["pruned"] == 1


def test_xml_is_cut_between_records_under_their_names(write):
    picture = base64.encodebytes(bytes(range(256))).decode()
    fields = "".join(f"<step>Turn <b>valve</b> {n} &amp; wait.</step>" for n in range(30))
    text = f'<plant><pump name="North">{fields}<photo>{picture}</photo></pump><pump/></plant>'
    chunks = chunk_file(write("a.xml", text), ChunkerConfig(max_chunk_size=500, min_chunk_size=100))
    assert chunks[1].metadata["key_path"] == ["pump North"]
    assert all(c.content.count("<step>") == c.content.count("</step>") for c in chunks)
    seen = "".join(chunk.text_for_embedding for chunk in chunks)
    assert seen.count("& wait") == 30 and picture[:20] not in seen


def test_xml_that_is_cut_short_is_read_as_text(write, caplog):
    assert chunk_file(write("a.xml", "<a><b>Text."))[0].content == "<a><b>Text."
    assert "a missing </b>" in caplog.text
