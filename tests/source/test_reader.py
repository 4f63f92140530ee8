import codecs
import gzip
import io
import pickle
import random
import tracemalloc
import zipfile

import pytest

from seamcut.errors import LimitError
from seamcut.source import decode, open_stream, open_text, read_text
from tests.source.samples import FILLER, SHAPES, TEXTS, UNUSUAL, USUAL


class Pipe(io.BytesIO):
    """Cannot seek, and gives less than it is asked for."""

    def seekable(self):
        return False

    def read(self, size):
        return super().read(min(size, 4093))

    read1 = read


def piped(data, encoding="auto"):
    with open_stream(Pipe(data), encoding) as reader:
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
    text = TEXTS["french"]
    assert decode(text.encode("mac-roman"))[0] != text
    assert decode(text.encode("mac-roman"), "macintosh") == (text, "mac-roman")


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("# Menu\n\nA café.\n", "cp1252"),
        ("It’s fine.", "cp1252"),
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
def test_wide_text_without_a_bom(text, saved):
    data = text.encode(saved)
    assert decode(data) == (text, saved)
    assert decode(data, saved[:6])[0] == text
    with pytest.raises(UnicodeDecodeError, match="name its encoding"):
        decode(data, "utf-8")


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
    assert len(read_text(path, max_size=100)) == 100
    for limit in (99, 10):
        with pytest.raises(LimitError, match=r"long\.md.*max_input_size"):
            open_text(path, max_size=limit).__enter__()


def test_a_pipe_is_refused_as_soon_as_it_passes_the_limit():
    pipe = Pipe(b"a" * 5_000_000)
    with pytest.raises(LimitError), open_stream(pipe, max_size=1000) as reader:
        reader.read()
    assert pipe.tell() < 100_000


@pytest.mark.parametrize("encoding", ["utf-8", "cp1251"])
def test_a_pipe_is_read_in_bounded_memory(encoding):
    text = TEXTS["russian"] * 100_000
    pipe, size = Pipe(text.encode(encoding)), 0
    decode(TEXTS["russian"].encode(encoding))  # The detector's models are loaded once.
    tracemalloc.start()
    with open_stream(pipe) as reader:
        while part := reader.read(50_000):
            size += len(part)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert size == len(text)
    assert peak < 5_000_000
