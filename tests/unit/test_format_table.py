"""A format is one row of one table, and what its reader knows is not guessed again."""

import json
import pickle
from dataclasses import replace

import pytest

import seamcut
from seamcut import Document, MarkdownChunker, UnreadableError, chunk_file, read_file
from seamcut.cli import main
from seamcut.document import Page
from seamcut.read import formats
from seamcut.scan.formats import choice, csv_file
from seamcut.scan.formats.format import Format, FormatError
from tests.unit.support import EN, EN2, sized

TEXT = "# No heading\n\nSome **stars** and <!-- a comment -->."
CARDS = f"CARDS1;# Vents\n\nQ: When?\nA: {EN}\n[Page 9]\nDeck.\n\n;{EN2}\n".encode()


def read_cards(job):
    """Each card between two semicolons is a page, numbered by tens."""
    _, first, second = job.file.read().decode().split(";")
    job.warn("the jokers are left out")
    text = first + second
    pages = Page(0, len(first), 10), Page(len(first), len(text), 20)
    return Document(text, "markdown", pages=pages)


@pytest.fixture
def deck(monkeypatch, tmp_path):
    row = formats.FileFormat("Cards", "cards", reader=read_cards, signature=b"CARDS1;")
    monkeypatch.setattr(formats, "FORMATS", (*formats.FORMATS, row))
    (tmp_path / "deck.cards").write_bytes(CARDS)
    return tmp_path / "deck.cards"


@pytest.mark.parametrize("name", ["deck.cards", "deck.html"])
def test_a_new_row_is_read_by_its_content_and_keeps_its_structure(deck, name):
    path = deck.replace(deck.with_name(name))
    first, second = chunk_file(path, sized(240))
    assert (first.metadata["page_start"], first.metadata["page_end"]) == (10, 10)
    assert "[Page 9]" in first.text_for_embedding and "Deck" in first.text_for_embedding
    assert second.text_for_embedding == f"Vents\nPage 20\n\n{EN2}"
    assert read_file(path).warnings[0] == "the jokers are left out"


def test_a_new_row_is_taken_from_a_folder(deck, capsys):
    assert main(["chunk", str(deck.parent), "--all-formats", "--format", "jsonl"]) == 0
    assert json.loads(capsys.readouterr().out)["source"] == str(deck)


@pytest.mark.parametrize("start", [b"GIF89a", b"%!PS-Adobe"])
def test_a_new_row_is_in_a_refusal(deck, start):
    (path := deck.with_name("other.bin")).write_bytes(start + bytes(600))
    with pytest.raises(UnicodeDecodeError, match=r"seamcut reads Markdown, .* and Cards") as caught:
        chunk_file(path)
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (type(copy), str(copy)) == (UnreadableError, str(caught.value))


def test_every_shape_can_be_had_from_a_file(deck):
    document, chunks = read_file(deck), chunk_file(deck, sized(240))
    assert seamcut.chunk_qa(document)[-1].question == "When?"
    parent, children = seamcut.chunk_parent_child(document, 240, parent_mode="passage")[-1]
    assert parent.metadata["page_start"] == children[-1].metadata["page_start"] == 20
    leaves = seamcut.chunk_hierarchical(document, sized(240)).get_flat_chunks()
    streams = (
        seamcut.iter_chunks(document, sized(240)),
        seamcut.chunk_file_streaming(deck, sized(240)),
    )
    for others in (leaves, *streams):
        assert [c.text_for_embedding for c in others] == [c.text_for_embedding for c in chunks]
    assert seamcut.analyze_markdown(document).header_count == 1


def test_a_document_keeps_its_name_and_title_unless_others_are_given():
    document, chunker = (
        Document(EN, name="notes.md"),
        MarkdownChunker(sized(500, title_from_name=True)),
    )
    given = replace(document, title="Yard")
    cuts = chunker.chunk(document), chunker.chunk(given), chunker.chunk(given, title="Quay")
    assert [chunk.text_for_embedding.split()[0] for (chunk,) in cuts] == ["notes", "Yard", "Quay"]


def test_the_scanner_knows_each_syntax_of_the_table():
    named = {row.syntax for row in formats.FORMATS if row.name != "source code"}
    assert named - {"", "markdown", "plain"} == set(choice.FORMATS) - {choice.INVALID}


@pytest.fixture
def in_place_of_csv(monkeypatch):
    def put(row):
        monkeypatch.setattr(csv_file, "FORMAT", row)
        choice.format_named.cache_clear()

    yield put
    choice.format_named.cache_clear()


def test_a_syntax_unlike_markdown_hides_nothing(in_place_of_csv):
    in_place_of_csv(Format(lambda outline, at: None, is_like_markdown=False))
    (chunk,) = MarkdownChunker().chunk(TEXT, name="a.csv")
    assert (chunk.text_for_embedding, chunk.metadata["header_path"]) == (TEXT, "")


def test_what_was_found_before_a_syntax_error_is_forgotten(in_place_of_csv, caplog):
    def read(outline, at):
        outline.hidden += 0, 5
        raise FormatError("a star", TEXT.index("*"))

    in_place_of_csv(Format(read, name="RAW"))
    (chunk,) = MarkdownChunker().chunk(TEXT, name="a.csv")
    assert chunk.text_for_embedding == TEXT
    assert caplog.messages == ["not valid RAW (a star at line 3), so it is cut as text"]
