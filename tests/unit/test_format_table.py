"""What every format that is not Markdown shares."""

from seamcut import MarkdownChunker
from seamcut.scan.formats import choice as table
from seamcut.scan.formats.format import Format, FormatError

TEXT = "# No heading\n\nSome **stars** and <!-- a comment -->."


def test_a_format_unlike_markdown_hides_nothing(monkeypatch):
    row = Format("raw", lambda outline, at: None, is_like_markdown=False)
    monkeypatch.setitem(table._BY_EXTENSION, ".raw", row)
    (chunk,) = MarkdownChunker().chunk(TEXT, name="a.raw")
    assert (chunk.text_for_embedding, chunk.metadata["header_path"]) == (TEXT, "")


def test_what_a_reader_found_before_it_refused_is_forgotten(monkeypatch, caplog):
    def read(outline, at):
        outline.hidden += 0, 5
        raise FormatError("a star", TEXT.index("*"))

    monkeypatch.setitem(table._BY_EXTENSION, ".raw", Format("raw", read, name="RAW"))
    (chunk,) = MarkdownChunker().chunk(TEXT, name="a.raw")
    assert chunk.text_for_embedding == TEXT
    assert caplog.messages == ["not valid RAW (a star at line 3), so it is cut as text"]
