import codecs
import gzip
import io
import pickle
import random
import tracemalloc
import zipfile

import pytest

from seamcut.errors import LimitError
from seamcut.read.decoding import TextReader, decode, read_text
from seamcut.read.opening import open_file
from tests.source.samples import FILLER, SHAPES, TEXTS, UNUSUAL, USUAL


class Pipe(io.BytesIO):
    """Cannot seek, and gives less than it is asked for."""

    def seekable(self):
        return False

    def read(self, size):
        return super().read(min(size, 4093))

    read1 = read


def piped(data, encoding="auto"):
    reader = TextReader(Pipe(data), encoding, "input", None)
    return "".join(iter(lambda: reader.read(1000), "")), reader.encoding


both_ways = pytest.mark.parametrize("read", [decode, piped])


@both_ways
@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("language", "encoding"), USUAL)
def test_the_usual_encodings_are_read(language, encoding, shape, read):
    text = SHAPES[shape](TEXTS[language])
    found, chosen = read(text.encode(encoding))
    assert found == text
    assert codecs.lookup(chosen).name == encoding


@pytest.mark.parametrize("shape", ["short", "long", "mostly ascii", "late"])
@pytest.mark.parametrize(("language", "encoding"), UNUSUAL)
def test_other_encodings_are_read(language, encoding, shape):
    text = SHAPES[shape](TEXTS[language])
    assert piped(text.encode(encoding))[0] == text


@both_ways
@pytest.mark.parametrize("before", [0, 65_532, 3_000_000])  # 65,532 splits it between two blocks.
@pytest.mark.parametrize("saved", ["utf-8", "cp1252"])
def test_a_lone_accent_at_the_end_is_read(before, saved, read):
    text = (FILLER * 40_000)[: max(before - 1, 0)] + "\ncafé"
    assert read(text.encode(saved))[0] == text


@pytest.mark.parametrize(
    ("saved", "asked", "said"),
    [
        ("cp1251", "auto", ["a.md: read as windows-1251"]),
        ("utf-16", "auto", ["a.md: read as utf-16"]),
        ("utf-16", "cp1251", ["a.md: read as utf-16"]),
        ("cp1251", "windows-1251", []),
        ("utf-8", "auto", []),
        ("utf-8-sig", "auto", []),
    ],
)
def test_a_chosen_encoding_is_logged_unless_it_is_utf_8(caplog, saved, asked, said):
    decode(TEXTS["russian"].encode(saved), asked, "a.md")
    assert caplog.messages == said


def test_a_named_encoding_is_obeyed_where_the_guess_is_wrong():
    text = TEXTS["russian"]
    assert decode(text.encode("mac-cyrillic"))[0] != text
    assert decode(text.encode("mac-cyrillic"), "maccyrillic") == (text, "mac-cyrillic")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("# Menu\n\nA café.\n", "cp1252"),
        ("It’s fine.", "cp1252"),
        ("Price 12 €\n", "cp1252"),
        ("Add ½ cup of milk.\n", "cp1252"),
        ("สวัสดีครับ ยินดีต้อนรับ", "cp874"),
        ("He said “hello” and left.", "cp1252"),
        ("# Привет\n\nмир", "cp1251"),
        ("# 标题\n\n正文内容。", "gb18030"),
        ("# 手順\n\n①ファイルを開く。ﾃﾞｰﾀを保存します～", "cp932"),
    ],
)
def test_a_few_words_can_be_enough(text, encoding):
    assert decode(text.encode(encoding))[0] == text


@both_ways
@pytest.mark.parametrize("asked", ["auto", "utf-8", "cp1251", "utf-16-be"])
@pytest.mark.parametrize("saved", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_bom_outranks_the_encoding(saved, asked, read):
    text = TEXTS["russian"] + "😀"
    kept = "\ufeff" if saved == "utf-8" else ""
    assert read(f"\ufeff{text}".encode(saved), asked)[0] == kept + text


def test_utf_8_sig_drops_the_bom_as_python_does():
    assert decode(b"\xef\xbb\xbfa", "utf-8-sig")[0] == "a"


@pytest.mark.parametrize("saved", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("text", [FILLER, *TEXTS.values(), TEXTS["chinese"] * 500], ids=len)
def test_wide_text_without_a_bom_is_refused_until_it_is_named(text, saved):
    data = text.encode(saved)
    assert decode(data, saved) == (text, saved)
    for asked in ("auto", "utf-8"):
        with pytest.raises(UnicodeDecodeError, match="name its encoding"):
            decode(data, asked)
    with pytest.raises(UnicodeDecodeError, match=f"no byte order mark; name {saved[:6]}-le or"):
        decode(data, saved[:6])


@both_ways
@pytest.mark.parametrize("stray", [b"\xff", b"\xe9", b"\x92", b"\xe2\x80"])
@pytest.mark.parametrize("language", TEXTS)
def test_utf_8_with_a_stray_byte_is_refused_by_its_line(language, stray, read):
    text = TEXTS[language].encode()
    for data, line in [(text + stray + text, 4), (stray + b"\n" + text, 1), (text + stray, 4)]:
        with pytest.raises(UnicodeDecodeError, match=f"line {line} is not valid utf-8.*--encoding"):
            read(data)


def test_one_character_of_utf_8_is_enough_to_show_damage():
    with pytest.raises(UnicodeDecodeError, match="line 2 is not valid utf-8"):
        decode("It’s here.\n".encode() + b"caf\xe9\n")


@both_ways
@pytest.mark.parametrize("before", [0, 2000])
@pytest.mark.parametrize(
    ("start", "text", "saved"),
    [
        ('<!DOCTYPE html>\n<meta charset="ISO-8859-15">', "bœuf à 14 €", "iso8859-15"),
        ("<html><title>A</title><META CHARSET = macintosh>", "café", "mac-roman"),
        ("<meta http-equiv=Content-Type content='text/html; charset=ibm850'>", "Größe", "cp850"),
        ("<meta content='text/html;charset=latin1' http-equiv=content-type>", "£5 “a”", "cp1252"),
        ('<!-- <meta charset="koi8-r"> --><meta charset="gb2312"/>', "朱镕基", "gbk"),
        ('<meta charset="none"><meta charset="Shift_JIS">', "①", "cp932"),
        ("<?xml version='1.0' encoding='windows-1257'?>", "ą", "cp1257"),
    ],
)
def test_a_declared_encoding_is_obeyed(start, text, saved, before, read):
    page = f"{start}\n{FILLER * before}<p>{text}</p>"
    assert read(page.encode(saved))[0] == page


@pytest.mark.parametrize(
    "start",
    [
        'Write <meta charset="koi8-r"> first.',
        '<h1>Pages</h1>\n\n```html\n<meta charset="koi8-r">\n```',
        '<html><body><textarea><meta charset="koi8-r"></textarea>',
        '<meta name="description" content="Why charset=koi8-r fails">',
        '<?xml version="1.0" encoding="UTF-16"?>',
    ],
)
def test_what_only_looks_like_a_declaration_is_not_one(start):
    text = f"{start}\n{TEXTS['russian']}"
    assert decode(text.encode("cp1251")) == (text, "windows-1251")


def test_a_declaration_yields_to_utf_8_and_to_a_named_encoding():
    page = '<meta charset="koi8-r">' + TEXTS["russian"]
    assert decode(page.encode()) == (page, "utf-8")
    assert decode(page.encode("cp1251"), "cp1251")[0] == page


def test_a_page_that_is_not_the_utf_8_that_it_declares_is_refused():
    with pytest.raises(UnicodeDecodeError, match="line 2 is not valid utf-8"):
        decode(b'<meta charset="utf-8">\n12 \x80')


@pytest.mark.parametrize("shift", range(2))
@pytest.mark.parametrize(("language", "saved"), [("chinese", "gbk"), ("japanese", "iso2022-jp")])
def test_a_sample_that_ends_inside_a_character_is_still_detected(language, saved, shift):
    text = " " * shift + TEXTS[language] * 10_000
    assert decode(text.encode(saved))[0] == text


@both_ways
def test_late_damage_is_named_by_its_line(read):
    with pytest.raises(UnicodeDecodeError, match=r"line 18001 is not valid utf-8 \(byte 0xff\)"):
        read(TEXTS["russian"].encode() * 6000 + b"\xff")


def _docx():
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", "<w:document/>")
    return buffer.getvalue()


@pytest.mark.parametrize("encoding", ["auto", "utf-8", "latin-1"])
@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"%PDF-1.4\n1 0 obj\n<< /Type /Catalog >>\nendobj\n", "a PDF file.*convert"),
        (_docx(), "DOCX.*convert"),
        (b"\x89PNG\r\n\x1a\n", "an image"),
        (gzip.compress(b"# Title"), "unpack"),
        (bytes(1000), "binary"),
    ],
    ids=["pdf", "docx", "png", "gzip", "zeros"],
)
def test_binary_files_are_refused_with_advice(data, words, encoding):
    with pytest.raises(UnicodeDecodeError, match=f"report: .*{words}"):
        decode(data, encoding, "report")


def test_a_binary_file_of_no_known_kind_is_refused():
    with pytest.raises(UnicodeDecodeError, match=r"report: .*binary.*convert"):
        decode(random.Random(1).randbytes(2000), name="report")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "a\0b",
        "one \0two \0three and some more words\n",
        "page one\n\fpage two\x1a",
        "\x1b[31mred\x1b[0m\n" * 500,
        FILLER + "\0" * 5000,
        "%PDF-1.4 is how a PDF starts.\n",
        "PK stands for Phil Katz.\n",
        "BMW builds cars in München.\n",
        '<meta charset="koi8-r">\n',
        "1 +AGE- 2 ~{<:~}\n",
        "a\r\nb\rc\n",
    ],
    ids=len,
)
@pytest.mark.parametrize("encoding", ["auto", "utf-8"])
def test_odd_text_is_still_text(text, encoding):
    assert decode(text.encode(), encoding) == (text, "utf-8")


@pytest.mark.parametrize(("language", "encoding"), USUAL)
def test_a_stray_control_does_not_spoil_detection(language, encoding):
    text = TEXTS[language] * 3 + "\0\n\f" + TEXTS[language] * 3 + "\0"
    assert decode(text.encode(encoding))[0] == text


def test_errors_name_the_path(tmp_path):
    path = tmp_path / "old.md"
    with pytest.raises(FileNotFoundError, match=r"old\.md"):
        read_text(path)
    path.write_bytes(TEXTS["russian"].encode("cp1251"))
    with pytest.raises(UnicodeDecodeError, match=r"old\.md: line 1 .*encoding=") as caught:
        read_text(path)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
    assert read_text(path, "auto") == read_text(str(path), "windows-1251") == TEXTS["russian"]


@pytest.mark.parametrize("name", ["utf-9", "hex", "", None])
def test_an_unknown_encoding_is_a_clear_error(name):
    with pytest.raises(ValueError, match="encoding must be auto or"):
        decode(b"a", name)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-32"])
def test_the_size_limit_counts_characters(tmp_path, encoding):
    path = tmp_path / "long.md"
    path.write_bytes(("я" * 100).encode(encoding))
    with open_file(path, "utf-8", 100) as opened:
        assert len(opened.read().document.text) == 100
    for limit in (99, 10):
        with pytest.raises(LimitError, match=r"long\.md.*max_input_size"):
            open_file(path, "utf-8", limit).__enter__()


def test_a_pipe_is_refused_as_soon_as_it_passes_the_limit():
    pipe = Pipe(b"a" * 5_000_000)
    with pytest.raises(LimitError):
        TextReader(pipe, "auto", "input", 1000).read()
    assert pipe.tell() < 100_000


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251"])
def test_a_pipe_is_read_in_bounded_memory(encoding):
    text = TEXTS["russian"] * 100_000
    pipe, size = Pipe(text.encode(encoding)), 0
    tracemalloc.start()
    reader = TextReader(pipe, "auto", "input", None)
    while part := reader.read(50_000):
        size += len(part)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert size == len(text)
    assert peak < 5_000_000
