"""The chunk, and the metadata that the native engine gives it."""

import hashlib
import pickle

import pytest

from seamcut import CHUNKER_VERSION, Chunk, chunk_markdown
from tests.unit.support import EN, EN2, EN3, RU, ZH, ZH2, cut, doc, holder

TEXT = doc("# Garden", EN, "## In/out", RU, ZH)


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


def test_a_bare_chunk():
    chunk = Chunk("Сей\nрано", 3, 4, {})
    assert (chunk.size, chunk.line_count, chunk.is_oversize) == (8, 2, False)
    assert (chunk.heading, chunk.heading_level) == (None, 0)
    assert chunk.text_for_embedding == chunk.content


def test_a_chunk_survives_a_dict_json_and_pickle():
    for chunk in cut(TEXT, 200, overlap_size=20):
        assert pickle.loads(pickle.dumps(chunk)) == chunk
        assert Chunk.from_dict(chunk.to_dict()) == chunk
        assert Chunk.from_json(chunk.to_json()).to_dict() == chunk.to_dict()


def test_json_keeps_other_scripts_readable():
    assert "温室" in Chunk("温室", 1, 1).to_json()


def test_a_dict_needs_only_the_content_and_its_lines():
    assert Chunk.from_dict({"content": "a", "start_line": 1, "end_line": 2}) == Chunk("a", 1, 2)


@pytest.mark.parametrize("text", ["[]", "{}", '{"content": "a", "start_line": "1"}', "{"])
def test_other_json_is_refused(text):
    with pytest.raises(ValueError):
        Chunk.from_json(text)


def test_the_hashes():
    chunk = cut(TEXT, 200)[1]
    assert chunk.content_hash == sha256(chunk.text_for_embedding)
    assert chunk.chunk_hash == sha256(f"{CHUNKER_VERSION}:1:{chunk.text_for_embedding}")


def test_repeated_text_shares_only_its_content_hash():
    one, other = cut(doc(EN, EN), 200)
    assert one.content_hash == other.content_hash
    assert one.chunk_hash != other.chunk_hash


def test_paths_and_headings():
    chunk = holder(cut(TEXT, 200), RU)
    assert chunk.metadata["header_path"] == "/Garden/In∕out"
    assert chunk.metadata["section_path"] == ["Garden", "In/out"]
    assert (chunk.heading, chunk.heading_level) == ("In/out", 2)


def test_a_long_preamble_is_chunked_apart():
    chunks = cut(doc(EN, "# Garden", EN2), 1000)
    assert [(c.metadata["header_path"], c.heading) for c in chunks] == [
        ("/__preamble__", None),
        ("/Garden", "Garden"),
    ]
    assert chunk_markdown(EN)[0].metadata["header_path"] == ""


def test_lines_cover_the_blank_ones_and_a_cut_line_is_shared():
    chunks = cut(f"\n\n{EN}\n\n\n{EN2[:93]}\n", 115)
    assert [(chunk.start_line, chunk.end_line) for chunk in chunks] == [(1, 3), (3, 5), (6, 7)]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        (EN, "text"),
        ("# Bring\n\n- a spade\n- twine", "list"),
        ("```\nvent open\n```", "code"),
        ("| a |\n|---|\n| 1 |", "table"),
        ("$$\nh = s\n$$", "latex"),
        (f"{EN}\n\n```\nvent\n```", "mixed"),
    ],
    ids=lambda value: value[:8],
)
def test_content_type(text, kind):
    assert chunk_markdown(text)[0].metadata["content_type"] == kind


@pytest.mark.parametrize("texts", [(EN, EN2, EN3), (ZH * 2, ZH2 * 2, ZH * 2)], ids=["en", "zh"])
def test_overlap_is_the_neighbours_ends_and_only_in_metadata(texts):
    first, middle, last = cut(doc(*texts), 180, overlap_size=30)
    before, after = middle.metadata["previous_content"], middle.metadata["next_content"]
    assert first.content.endswith(before) and 15 <= len(before) <= 30
    assert last.content.startswith(after) and 15 <= len(after) <= 30
    assert middle.content == middle.text_for_embedding == texts[1]
    assert "previous_content" not in first.metadata and "next_content" not in last.metadata


def test_no_overlap_no_keys():
    assert not any({"previous_content", "next_content"} & set(c.metadata) for c in cut(TEXT, 99))
