import io
import tracemalloc
from itertools import islice

import pytest

from seamcut import (
    ChunkerConfig,
    ChunkingMode,
    StreamingChunker,
    StreamingConfig,
    chunk_file,
    chunk_file_streaming,
    chunk_markdown,
    iter_chunks,
)
from tests.unit.support import EN, EN2, RU, ZH, doc, sized
from tests.unit.test_converted_documents import FIGURES, HTML_TABLES, TABLE
from tests.unit.test_dialects import CODE, CONTAINERS, FORMULAS

PART = doc(
    RU,
    CODE,
    "Table 1: Weeks.",
    TABLE,
    *CONTAINERS.values(),
    "Seed that was saved is\f tested first.",
    *FIGURES.values(),
    HTML_TABLES["blank lines"][0],
    "Underlined\n---",
    *FORMULAS.values(),
    f"{ZH}👨‍👩‍👧 " * 9,
)
# Long enough for several rounds, since the first reads over 100,000 characters.
TEXT = "---\ntitle: Garden\n---\n" + "".join(
    f"## {n // 3}.{n % 3} Bed\n\n{PART}" for n in range(45)
)


def described(chunks):
    found = [chunk.to_dict() for chunk in chunks]
    for record in found:
        record["metadata"].pop("total_chunks", None)
    return found


def assert_same(streamed, whole):
    for one, other in zip(described(streamed), described(whole), strict=True):
        assert one == other


class Endless:
    def __init__(self, text):
        self.text, self.given = text, 0

    def read(self, size):
        self.given += len(self.text)
        return self.text


@pytest.mark.parametrize("buffer_size", [1, 64, 100_000])
def test_a_streamed_file_equals_the_whole_at_any_buffer_size(buffer_size, tmp_path):
    path, config = tmp_path / "garden.md", sized(500, overlap_size=50)
    path.write_bytes(TEXT.replace("\n", "\r\n").encode("utf-8-sig"))
    streamed = list(chunk_file_streaming(path, config, StreamingConfig(buffer_size=buffer_size)))
    assert not any("total_chunks" in chunk.metadata for chunk in streamed)
    assert_same(streamed, chunk_file(path, config))


@pytest.mark.parametrize(
    "settings",
    [
        *({"strategy_override": mode.value} for mode in ChunkingMode if mode != "semantic"),
        {"hard_limit": True},
        {"max_tokens": 300},
        {"group_related_tables": True},
        {"strip_obsidian_block_ids": True},
        {"strategy_override": "paragraph", "preserve_whitespace": True},
        {"custom_rules": [{"pattern": "(?s)Table 1.*?Frost", "action": "keep_together"}]},
    ],
    ids=str,
)
def test_lazy_chunks_equal_the_whole_under_any_settings(settings):
    config = sized(400, overlap_size=40, **settings)
    assert_same(iter_chunks(TEXT, config), chunk_markdown(TEXT, config))


def test_two_settings_have_no_effect():
    other = StreamingConfig(overlap_lines=0, safe_split_threshold=0.1)
    assert_same(StreamingChunker(None, other).chunk_stream(io.StringIO(TEXT)), iter_chunks(TEXT))


def test_a_stream_is_read_only_as_far_as_needed():
    stream = Endless(doc("## Bed", EN, EN2))
    chunks = StreamingChunker(sized(400)).chunk_stream(stream)
    assert stream.given == 0
    assert len(list(islice(chunks, 10))) == 10
    assert stream.given < 500_000


@pytest.mark.parametrize("text", [doc(EN), "word ", "温", "> - a\n"], ids=lambda text: text[:5])
def test_memory_stays_under_the_limit(text):
    stream = Endless(text * (10_000 // len(text)))
    chunks = StreamingChunker(None, StreamingConfig(max_memory_mb=8)).chunk_stream(stream)
    tracemalloc.start()
    try:
        while stream.given < 1_000_000:
            next(chunks)
        assert tracemalloc.get_traced_memory()[1] < 8 * 2**20
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("head", "line"),
    [("```sh\n", "vent open\n"), ("| Crop | Week |\n|---|---|\n", "| Leek | 9 |\n")],
    ids=["fence", "table"],
)
def test_a_block_too_large_is_cut_as_under_a_hard_limit_with_one_warning(head, line, caplog):
    text = head + line * 60_000
    chunker = StreamingChunker(sized(2000), StreamingConfig(max_memory_mb=4))
    chunks = list(chunker.chunk_stream(io.StringIO(text)))
    assert "\n".join(chunk.content for chunk in chunks).split() == text.split()
    assert max(chunk.size for chunk in chunks) <= 2000
    assert all(chunk.text_for_embedding.startswith(head.partition("|-")[0]) for chunk in chunks)
    assert ["max_memory_mb" in message for message in caplog.messages] == [True]


def test_a_large_block_that_memory_allows_stays_whole(caplog):
    code = "```\n" + "vent open\n" * 30_000 + "```"
    chunks = StreamingChunker(sized(2000)).chunk_stream(io.StringIO(doc(EN, code, EN2)))
    assert any(code in chunk.content for chunk in chunks)
    assert ["max_block_size" in message for message in caplog.messages] == [True]


def test_the_v2_engine_does_not_stream():
    with pytest.raises(ValueError, match="native"):
        StreamingChunker(ChunkerConfig(engine="v2"))


def test_a_binary_stream_is_refused():
    with pytest.raises(TypeError, match="text mode"):
        list(StreamingChunker().chunk_stream(io.BytesIO(b"Sow.")))
