"""Plain text is embedded as it is written, less the escapes that only a program reads."""

import pytest

from seamcut import MarkdownChunker
from tests.unit.support import EN, EN2, doc, sized

MEMO = "---\nFrom: Anna\nSubject: Budget cut by 12 percent\n---\nPlease plan for this."


def chunks(text, name=None, size=500):
    return MarkdownChunker(sized(size)).chunk(text, name=name)


def seen(text, name=None):
    return "\n".join(chunk.text_for_embedding for chunk in chunks(text, name, len(text) + 10))


@pytest.mark.parametrize("name", ["a.txt", "A.TXT", "server.log"])
@pytest.mark.parametrize(
    "text",
    [
        MEMO,
        "---\ntitle: Budget\nowner: Anna\n---\nPlease plan for this.",
        "As shown [1].\n\n[1]: https://a.test/report\n[2]: https://a.test/notes",
        "Write <!-- your name --> here.\n\n<!-- the price is 40 -->",
        'Type <b>name</b>, <br> or <a id="top"></a>.\n\n<script>\nrun()\n</script>',
        "Prices *with tax* are _final_, as [agreed](see/page4).",
        "Write &amp; for & and &#36; for \\$, or \\* for a star.",
        "import Tabs from '@theme/Tabs';\n\nThat line loads the tabs.",
    ],
)
def test_a_reader_of_plain_text_sees_everything(text, name):
    assert seen(text, name) == text


def test_a_title_in_plain_text_keeps_its_marks():
    last = chunks(doc("# The <b> tag and *args* {n=3}", EN, EN2), "a.txt", 220)[-1]
    assert last.text_for_embedding == f"The <b> tag and *args* {{n=3}}\n\n{EN2}"


@pytest.mark.parametrize("mark", ["\f", "<!-- page 2 -->", "--- Page 2 ---"])
def test_a_converters_page_marks_count_in_plain_text(mark):
    assert chunks(doc(EN, mark, EN2), "a.txt", 200)[-1].text_for_embedding == f"Page 2\n\n{EN2}"


@pytest.mark.parametrize("name", [None, "memo.md"])
def test_the_head_of_a_memo_is_no_front_matter(name):
    assert seen(MEMO, name) == MEMO


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        ("\x1b[1;38;5;196mFAIL\x1b[0m\x1b[K test_logout", "FAIL test_logout"),
        ("\x1b[?25l\x1b7Saved\x1b(B\x1b[m 12\x1b[4C34\x1b8", "Saved 12 34"),
        (
            "\x1b]0;ann@host\x07See \x1b]8;;https://a.test\x1b\\the log\x1b]8;;\x1b\\.",
            "See the log.",
        ),
        ("Failed:\n\n    \x1b[31mexpected 4\x1b[39m", "Failed:\n\n    expected 4"),
        ("N\bNA\bAM\bME\bE of the _\bf_\bi_\bl_\be", "NAME of the file"),
        ("An o\x1ber of 12\x0134 from Anna\x01Berg", "An oer of 12 34 from Anna Berg"),
    ],
)
def test_a_terminals_codes_are_no_text(written, shown):
    assert seen(written) == shown


def test_a_code_is_hidden_wherever_it_stands_in_a_long_log():
    text = "\x1b[1;32mok\x1b[0m `\x1b[1mup\x1b[0m`\n" * 9000
    words = " ".join(chunk.text_for_embedding for chunk in chunks(text, "a.log", 1000)).split()
    assert words == ["ok", "`up`"] * 9000


@pytest.mark.parametrize(
    ("written", "shown"),
    [
        (r'name: "Caf\xE9 \u041C\U0001F600"', 'name: "Café М😀"'),
        ('name: "M\\xFC\\\n  ller and\\\n  \\ Sons"', 'name: "Müller and Sons"'),
        ("name: &shop 'Anna''s'", "name: &shop 'Anna's'"),
        (r"a: C:\xE9\new # \xE9" + "\n" + r"""b: ['\xE9', "\\xE9", '']""", None),
    ],
)
def test_yaml_escapes_are_read_only_where_yaml_reads_them(written, shown):
    [chunk] = chunks(written, "shop.yaml")
    assert chunk.text_for_embedding == (shown or written)


def test_a_stream_of_plain_text_gives_the_same_chunks(tmp_path):
    text = doc(MEMO, *[f"\x1b[1m{EN}\x1b[0m *{EN2}* <!-- 4 -->\nAnna\n--"] * 1200)
    (path := tmp_path / "a.txt").write_text(text, encoding="utf-8")
    streamed = MarkdownChunker(sized(500)).chunk_file_streaming(path)
    assert [c.text_for_embedding for c in streamed] == [
        c.text_for_embedding for c in chunks(text, "a.txt")
    ]
