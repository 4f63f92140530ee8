"""The stated limits on input size, the number of chunks and nesting."""

import io

import pytest

from seamcut import (
    ChunkerConfig,
    LimitError,
    StreamingChunker,
    analyze_markdown,
    chunk_file,
    chunk_file_streaming,
    chunk_hierarchical,
    chunk_markdown,
    iter_chunks,
)
from tests.unit.support import EN, EN2, ZH, cut, doc, holder, sized

TEXT = doc(*[ZH] * 5)


@pytest.fixture(params=["text", "tree", "lazy", "stream", "file", "streamed file", "v2"])
def chunks_of(request, tmp_path):
    path = tmp_path / "garden.md"
    path.write_bytes(TEXT.encode())
    way = {
        "text": lambda config: chunk_markdown(TEXT, config),
        "tree": lambda config: chunk_hierarchical(TEXT, config).get_flat_chunks(),
        "lazy": lambda config: iter_chunks(TEXT, config),
        "stream": lambda config: StreamingChunker(config).chunk_stream(io.StringIO(TEXT)),
        "file": lambda config: chunk_file(path, config),
        "streamed file": lambda config: chunk_file_streaming(path, config),
        "v2": lambda config: chunk_markdown(TEXT, config),
    }[request.param]
    engine = "v2" if request.param == "v2" else "native"
    return lambda **limit: list(way(sized(100, engine=engine, **limit)))


@pytest.mark.parametrize(("key", "needed"), [("max_input_size", len(TEXT)), ("max_chunks", 5)])
def test_a_limit_may_be_reached_but_not_passed(chunks_of, key, needed):
    assert len(chunks_of(**{key: needed})) == 5
    with pytest.raises(LimitError, match=rf"{key} \({needed - 1}\b"):
        chunks_of(**{key: needed - 1})


def test_analysis_has_the_same_limit_and_it_is_a_value_error():
    with pytest.raises(ValueError, match="max_input_size"):
        analyze_markdown(TEXT, ChunkerConfig(max_input_size=10))


def test_too_many_chunks_are_refused_before_the_rest_is_cut():
    measured = []
    config = ChunkerConfig(
        max_chunks=3, max_tokens=200, tokenizer=lambda text: measured.append(text) or len(text)
    )
    with pytest.raises(LimitError):
        chunk_markdown(doc(*(f"{n} {EN}" for n in range(2000))), config)
    assert len(measured) < 200


@pytest.mark.parametrize(
    "nested",
    [
        "> " * 5000 + "deep",
        "- " * 5000 + "deep",
        "\n".join("  " * n + "- deep" for n in range(300)),
        "<details>\n\n" * 1200 + "deep" + "\n\n</details>" * 1200,
        ":::note\n" * 1200 + "deep" + "\n:::" * 1200,
        "<table><tr><td>" * 1200 + "deep" + "</td></tr></table>" * 1200,
        "## " + "[" * 3000 + "deep" + "](a)" * 3000,
    ],
    ids=["quotes", "markers", "list", "details", "colons", "tables", "links"],
)
def test_deeper_nesting_is_read_as_text_and_nothing_is_lost(nested):
    chunks = cut(doc(EN, nested, "# After", EN2), 500, hard_limit=True)
    assert EN2 in holder(chunks, EN2).text_for_embedding
    assert "deep" in "".join(chunk.text_for_embedding for chunk in chunks)
    assert analyze_markdown(doc(nested, "# After")).headers[-1].text == "After"
