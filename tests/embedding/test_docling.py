import hashlib
import json
import re
import subprocess
import sys
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import seamcut
from seamcut import CHUNKER_VERSION, Chunk, ChunkerConfig, LimitError, MissingExtraError
from seamcut.integrations.docling import ChunkerFactory, is_docling_json
from seamcut.integrations.docling.pieces import cut_to_fit
from seamcut.size import TokenLimit
from tests.embedding.models import BPE, WORDPIECE, recounter

pytest.importorskip("docling_core")

from docling_core.types.doc import DocItemLabel

from tests.embedding.documents import add_table, blank, random_document, report

WORD = re.compile(r"w\d+z")


def chunk(document, **settings):
    return ChunkerFactory(settings).chunk(document)


def prose(text, title=None):
    document = blank()
    if title:
        document.add_heading(title)
    document.add_text(DocItemLabel.TEXT, text)
    return document


def pieces(text, size, overlap=False):
    config = ChunkerConfig(overlap_size=int(overlap))
    return cut_to_fit(text.strip(), config, TokenLimit(size, len), str, bool)


@pytest.fixture
def no_tokenizers(monkeypatch):
    monkeypatch.setitem(sys.modules, "tokenizers", None)
    monkeypatch.setattr("seamcut.size.counters._loaded", {})


def test_context_pages_and_hashes():
    first, heading, table = chunk(report())
    assert first.content == "Sales grew in spring.\nCosts fell in autumn."
    assert first.text_for_embedding == f"Annual report\nCosts / income\nPages 2-3\n{first.content}"
    assert first.metadata == {
        "chunk_index": 0,
        "total_chunks": 3,
        "strategy": "docling_hybrid",
        "content_type": "text",
        "header_path": "/Annual report/Costs ∕ income",
        "section_path": ["Annual report", "Costs / income"],
        "page_start": 2,
        "page_end": 3,
    }
    assert (heading.content, heading.metadata["page_start"]) == ("Outlook", 4)
    assert table.metadata["captions"] == ["Table 1: Parts in stock"]
    named = f"{CHUNKER_VERSION}:2:{table.text_for_embedding}"
    assert table.chunk_hash == hashlib.sha256(named.encode()).hexdigest()
    assert table.start_offset is None
    assert Chunk.from_json(table.to_json()) == table


def test_every_piece_of_a_table_has_whole_rows_its_header_caption_and_page():
    parts = chunk(report(), max_tokens=96, tokenizer=f"huggingface:{BPE}")[2:]
    assert len(parts) > 3
    for part in parts:
        for context in ("Stock", "Table 1: Parts in stock", "Page 5", "| Item | Units |"):
            assert part.text_for_embedding.count(context) == 1
    rows = [row for part in parts for row in part.content.split("\n") if "| part" in row]
    assert rows == [f"| part {n} | {n * 7} |" for n in range(60)]


def test_every_form_of_a_document_gives_the_same_chunks(tmp_path):
    document, path = report(), tmp_path / "report.json"
    document.save_as_json(path)
    data, expected = document.export_to_dict(), chunk(document)
    for form in (data, "\ufeff" + json.dumps(data), json.dumps(data, sort_keys=True)):
        assert chunk(form) == expected
    assert seamcut.ChunkerFactory().chunk_file(path) == expected


@pytest.mark.parametrize(
    "text",
    [
        "# Title\n\nText.",
        '{"name": "other JSON"}',
        '{"wrapped": {"schema_name": "DoclingDocument"}}',
        'Its JSON has "schema_name": "DoclingDocument".',
    ],
)
def test_other_text_gets_the_native_engine(text):
    assert not is_docling_json(text)
    assert chunk(text) == seamcut.chunk_markdown(text)


def check_random_documents(count, max_tokens, **settings):
    for seed in range(8):
        document, words = random_document(seed + max_tokens)
        chunks = chunk(document, max_tokens=max_tokens, overlap_size=0, **settings)
        assert max(count(c.text_for_embedding) for c in chunks) <= max_tokens
        assert [c.metadata["chunk_index"] for c in chunks] == list(range(len(chunks)))
        seen = Counter(word for c in chunks for word in WORD.findall(c.content))
        titles = WORD.findall(str([c.metadata["section_path"] for c in chunks]))
        assert {*seen, *titles} == set(words)
        headers = WORD.findall(str([[c.text for c in t.data.grid[0]] for t in document.tables]))
        assert {word for word in seen if seen[word] > 1} <= set(headers)


@pytest.mark.parametrize(("name", "max_tokens"), [(WORDPIECE, 40), (BPE, 128), (WORDPIECE, 512)])
def test_no_chunk_is_over_the_limit_and_no_word_is_lost(name, max_tokens):
    check_random_documents(recounter(name), max_tokens, tokenizer=f"huggingface:{name}")


def test_with_no_tokenizer_bytes_are_counted():
    check_random_documents(lambda text: len(text.encode()), 200)


def test_without_tokenizer_packages_the_hierarchical_chunker_warns(no_tokenizers, caplog):
    tokenizer = f"huggingface:{WORDPIECE}"
    chunks = chunk(report(), max_tokens=200, tokenizer=tokenizer)
    assert {c.strategy for c in chunks} == {"docling_hierarchical"}
    assert "HierarchicalChunker" in caplog.text
    assert "the extra seamcut[tokens]" in caplog.text
    check_random_documents(lambda text: len(text.encode()) + 3, 200, tokenizer=tokenizer)
    with pytest.raises(MissingExtraError):
        chunk("Markdown never falls back.", max_tokens=200, tokenizer=tokenizer)


def test_character_limits():
    assert max(len(c.text_for_embedding) for c in chunk(report(), max_chunk_size=300)) <= 300
    limited = chunk(report(), max_tokens=5000, max_chunk_size=100, hard_limit=True)
    assert 80 < max(c.size for c in limited) <= 100


def test_a_wide_table_with_a_footnote_keeps_every_column():
    document = blank()
    rows = [[f"r{row}c{column}" for column in range(40)] for row in range(3)]
    add_table(document, rows, footnote="Estimated.")
    text = " ".join(c.content for c in chunk(document, max_tokens=100))
    assert {cell for row in rows for cell in row} | {"Estimated."} <= set(text.split())


def test_a_title_too_long_to_embed_stays_in_the_path():
    [only] = chunk(prose("Body.", "long " * 50), max_tokens=60)
    assert (only.text_for_embedding, only.heading) == ("Body.", "long " * 50)


def test_a_long_text_is_cut_by_paragraphs_then_sentences_then_windows():
    assert pieces("One. Two.\n\nThree. Four. Five.", 20) == ["One. Two.", "Three. Four. Five."]
    assert pieces("One two. Three four five six.", 22) == ["One two.", "Three four five six."]
    assert pieces("第一句话。第二句话。", 7) == ["第一句话。", "第二句话。"]
    assert pieces("See. It was Dr. Marsh who came.", 28) == ["See.", "It was Dr. Marsh who came."]
    first, second = pieces(" ".join(f"w{n}" for n in range(10, 45)), 100, overlap=True)
    assert (first[-11:], second[:11]) == ("w32 w33 w34", "w33 w34 w35")
    assert pieces("e\u0301" * 3, 5) == ["e\u0301e\u0301", "e\u0301"]


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.text("ab .\n。\u0301\t", max_size=80), st.integers(1, 20), st.booleans())
def test_cutting_a_long_text_ends_fits_and_loses_nothing(text, size, overlap):
    parts = pieces(text, size, overlap)
    assert all(part.strip() and len(part) <= size for part in parts)
    kept, ink = "".join("".join(parts).split()), "".join(text.split())
    rest = iter(kept)
    assert all(character in rest for character in ink) if overlap else kept == ink


@pytest.mark.parametrize(
    ("document", "settings", "error", "message"),
    [
        ('{"schema_name": "DoclingDocument", "na', {}, ValueError, "not a valid Docling document"),
        ({"schema_name": "DoclingDocument"}, {}, ValueError, "document: name: Field required"),
        (b"bytes", {}, TypeError, "got bytes"),
        (prose("🙂"), {"max_tokens": 3}, ValueError, "max_tokens must be at least 4"),
        (prose("a"), {"engine": "v2"}, ValueError, "engine must be native"),
        (prose("a b c"), {"max_tokens": 1, "max_chunks": 2}, LimitError, "max_chunks"),
    ],
)
def test_bad_input(document, settings, error, message):
    with pytest.raises(error, match=message):
        chunk(document, **settings)


def test_a_reference_to_a_missing_item():
    data = report().export_to_dict()
    data["tables"][0]["captions"] = [{"$ref": "#/texts/99"}]
    with pytest.raises(ValueError, match="not a valid Docling document"):
        chunk(data)


def test_an_empty_document_has_no_chunks():
    assert chunk(blank()) == chunk(prose(" \n ")) == []


def test_the_command_recognises_a_docling_file(tmp_path):
    report().save_as_json(tmp_path / "report.json")
    command = [sys.executable, "-m", "seamcut", "chunk", "report.json", "--max-tokens", "300"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True)
    expected = ChunkerFactory(ChunkerConfig(max_tokens=300)).chunk(report())
    assert [*map(Chunk.from_json, done.stdout.splitlines())] == expected
    assert done.stderr == b""


def test_a_setting_that_does_not_apply_is_reported(caplog):
    plain = chunk(prose("Sales grew."))
    assert not caplog.messages
    assert chunk(prose("Sales grew."), strategy_override="paragraph") == plain
    assert caplog.messages == ["strategies and custom rules do not apply to a Docling document"]
