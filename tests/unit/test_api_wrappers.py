import io
import logging
import os
from concurrent.futures import ThreadPoolExecutor

import pytest

from seamcut import (
    ChunkerConfig,
    ChunkingMetrics,
    MarkdownChunker,
    analyze_markdown,
    chunk_file,
    chunk_file_streaming,
    chunk_hierarchical,
    chunk_markdown,
    chunk_text,
    chunk_with_analysis,
    chunk_with_metrics,
    iter_chunks,
)
from tests.unit.support import EN, EN2, RU, contents, cut, doc, sized

TEXT = doc("# Garden", EN, "## Полив", RU, EN2)
CONFIG = sized(200)
FILE_READERS = [chunk_file, lambda path: list(chunk_file_streaming(path))]


@pytest.mark.parametrize("engine", ["native", "v2"])
def test_every_wrapper_gives_the_same_chunks(engine, tmp_path):
    config, path = sized(200, engine=engine), tmp_path / "garden.md"
    path.write_text(TEXT, encoding="utf-8")
    chunks = chunk_markdown(TEXT, config)
    assert len(chunks) > 1
    assert chunk_text(TEXT, config) == MarkdownChunker(config).chunk(TEXT) == chunks
    assert chunk_file(path, config) == chunk_file(str(path), config) == chunks
    assert chunk_with_analysis(TEXT, config).chunks == chunks
    assert chunk_with_metrics(TEXT, config) == (
        chunks,
        ChunkingMetrics.from_chunks(chunks, 25, 200),
    )


def test_the_other_ways_in(tmp_path):
    path, chunker = tmp_path / "garden.md", MarkdownChunker(CONFIG)
    path.write_text(TEXT, encoding="cp1251")
    expected = contents(chunker.chunk(TEXT))
    assert contents(chunk_file(path, CONFIG, "cp1251")) == expected
    assert contents(chunk_file_streaming(path, CONFIG, encoding="cp1251")) == expected
    assert contents(chunker.chunk_stream(io.StringIO(TEXT))) == expected
    assert contents(iter_chunks(TEXT, CONFIG)) == expected
    assert contents(chunk_hierarchical(TEXT, CONFIG).get_flat_chunks()) == expected
    assert chunker.chunk_with_analysis(TEXT)[1:] == ("auto", analyze_markdown(TEXT))


def test_the_config_is_optional():
    assert chunk_markdown(TEXT) == chunk_markdown(TEXT, ChunkerConfig())


def test_the_result_describes_the_run():
    result = chunk_with_analysis(TEXT, sized(200, strategy_override="sentence"))
    assert (result.strategy_used, result.total_chars) == ("sentence", len(TEXT))
    assert (result.total_lines, result.chunk_count) == (10, len(result.chunks))
    assert result.processing_time > 0


@pytest.mark.parametrize(
    "method", ["chunk", "chunk_hierarchical", "chunk_with_metrics", "chunk_with_analysis"]
)
def test_on_chunked_hears_of_each_document_once(method):
    heard = []
    run = getattr(MarkdownChunker(CONFIG, on_chunked=heard.append), method)
    run(TEXT)
    run("Sow.")
    assert [result.total_chars for result in heard] == [len(TEXT), 4]


def test_a_chunker_keeps_nothing_between_documents_or_threads():
    chunker = MarkdownChunker(CONFIG)
    texts = [TEXT * 20, "```\nunclosed", "---\ntitle: T\n---\n<!-- page 7 -->\nSow.", EN] * 4
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(chunker.chunk, texts)) == [chunk_markdown(t, CONFIG) for t in texts]


@pytest.mark.parametrize("engine", ["native", "v2"])
@pytest.mark.parametrize("text", ["", " ", "\r\n\t\n", "\u3000\xa0\f"])
def test_blank_input_gives_no_chunks(text, engine):
    assert chunk_markdown(text, ChunkerConfig(engine=engine)) == []


def test_a_byte_order_mark_alone_is_blank():
    assert chunk_markdown("\ufeff\n") == list(iter_chunks("\ufeff")) == []


@pytest.mark.parametrize(
    "text",
    ["#", "```", "|\n|-", "[a](", "<!--", "<table><tr>", "$$", "---\na: b", ":::", "\0", "\ud800"],
    ids=ascii,
)
def test_malformed_markdown_is_kept(text):
    for source in (text, f"{EN}\n{text}\n{EN2}", text * 200):
        assert all(len(chunk.chunk_hash) == 64 for chunk in cut(source, 50, hard_limit=True))


def test_an_unclosed_fence_ends_with_the_file():
    code = f"```\n{EN}\n\n# No heading\n\n{EN2}"
    assert contents(cut(code, 100)) == [code]


@pytest.mark.parametrize(("text", "config"), [(b"Sow.", None), (None, None), ("Sow.", {"a": 1})])
def test_a_wrong_type_is_named(text, config):
    with pytest.raises(TypeError, match=r"(text|config) must be a"):
        chunk_markdown(text, config)


@pytest.mark.parametrize("read", [chunk_file, chunk_file_streaming])
def test_a_missing_file_is_named_at_once(read, tmp_path):
    with pytest.raises(FileNotFoundError, match=r"nowhere\.md"):
        read(tmp_path / "nowhere.md")


@pytest.mark.parametrize("read", FILE_READERS)
def test_a_wrong_encoding_names_the_file(read, tmp_path):
    (tmp_path / "old.md").write_text(RU, encoding="cp1251")
    with pytest.raises(UnicodeDecodeError, match=r"old\.md"):
        read(tmp_path / "old.md")


@pytest.mark.parametrize("read", FILE_READERS)
def test_an_unreadable_file_is_named(read, tmp_path):
    (path := tmp_path / "locked.md").touch(mode=0)
    if os.access(path, os.R_OK):
        pytest.skip("this user may read any file")
    with pytest.raises(PermissionError, match=r"locked\.md"):
        read(path)


def logged(caplog, level, text, config):
    with caplog.at_level(logging.DEBUG, logger="seamcut"):
        chunk_markdown(text, config)
    assert all(record.name.partition(".")[0] == "seamcut" for record in caplog.records)
    return "\n".join(record.getMessage() for record in caplog.records if record.levelno == level)


def test_the_debug_log(caplog):
    log = logged(caplog, logging.DEBUG, TEXT, ChunkerConfig.for_strategy("markdown_header"))
    words = ["markdown_header", str(len(TEXT)), "1000", "2 chunks", "overlap 100", "2 headings"]
    words += ["found", "merged", "split", "Полив", "level 2"]
    assert [word for word in words if word not in log] == []


def test_the_info_log(caplog):
    log = logged(caplog, logging.INFO, EN, ChunkerConfig.for_strategy("markdown_header"))
    assert "paragraph" in log
    assert f"1 chunks of {len(EN)} characters" in log


def test_a_word_boundary_past_the_maximum_is_a_warning_with_the_size(caplog):
    config = sized(100, strategy_override="fixed_size")
    assert "105" in logged(caplog, logging.WARNING, "a" * 105 + " bed", config)


def test_an_ordinary_run_warns_of_nothing_and_logging_changes_nothing(caplog):
    quiet = chunk_markdown(TEXT, CONFIG)
    assert logged(caplog, logging.WARNING, TEXT, CONFIG) == ""
    with caplog.at_level(logging.DEBUG, logger="seamcut"):
        assert chunk_markdown(TEXT, CONFIG) == quiet
