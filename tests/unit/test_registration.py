"""Detecting, looking up and registering strategies."""

import pytest

from seamcut import (
    Chunk,
    ChunkerConfig,
    ChunkingMode,
    ChunkingStrategy,
    StreamingChunker,
    chunk_hierarchical,
    chunk_markdown,
    detect_strategy,
    get_strategy,
    iter_chunks,
    register_strategy,
)
from seamcut.config.strategy_names import REGISTERED
from tests.unit.support import EN, EN2, ZH, contents, doc, sized


class Lines:
    name = "lines"

    def split(self, text, config):
        return [Chunk(line, n, n) for n, line in enumerate(text.split("\n"), 1) if line]


@pytest.fixture
def lines():
    register_strategy(strategy := Lines())
    yield strategy
    del REGISTERED["lines"]


@pytest.mark.parametrize(
    ("text", "extension", "name"),
    [
        (EN, ".md", "markdown_header"),
        (EN, ".MD", "markdown_header"),
        (EN, "md", "markdown_header"),
        (doc(EN, "## Sow", EN2), None, "markdown_header"),
        ("Sow\r\n===\r\n\r\nEarly.", ".txt", "markdown_header"),
        ("# A comment\nlitres = 2\n", ".py", "fixed_size"),
        ("# A comment\ndef water(bed):\n    return bed\n", None, "fixed_size"),
        (EN * 20, None, "fixed_size"),
        (ZH * 30, ".txt", "fixed_size"),
        (doc(*[EN] * 20), None, "paragraph"),
        (doc(*[EN] * 20).replace("\n", "\r\n"), None, "paragraph"),
        (doc(EN, "```\n# no heading\n```"), None, "paragraph"),
        ("#garden is a tag", None, "paragraph"),
        ("", None, "paragraph"),
    ],
    ids=lambda value: str(value)[:15],
)
def test_detection(text, extension, name):
    assert detect_strategy(text, extension) == name


@pytest.mark.parametrize("mode", [mode for mode in ChunkingMode if mode != "semantic"])
def test_a_built_in_strategy_splits_as_its_override_does(mode):
    strategy, text = get_strategy(mode), doc("# Sow", EN, EN2)
    assert isinstance(strategy, ChunkingStrategy)
    assert strategy.name == mode.value
    assert strategy.split(text, sized(90)) == chunk_markdown(
        text, sized(90, strategy_override=mode)
    )


def test_an_unknown_name_is_refused_with_the_known_ones():
    with pytest.raises(ValueError, match=r"paragraph.*got lines"):
        get_strategy("lines")


def test_a_registered_strategy_is_selectable_and_its_chunks_are_numbered(lines):
    config = ChunkerConfig(strategy_override="lines")
    chunks = chunk_markdown("Sow.\n\nWeed.", config)
    assert get_strategy("lines") is lines
    assert contents(chunks) == ["Sow.", "Weed."]
    assert [(c.metadata["chunk_index"], c.strategy) for c in chunks] == [(0, "lines"), (1, "lines")]
    assert contents(chunk_hierarchical("Sow.\n\nWeed.", config).get_flat_chunks()) == contents(
        chunks
    )


@pytest.mark.parametrize("limit", [{"hard_limit": True}, {"max_tokens": 50}])
def test_a_registered_strategy_is_held_to_a_limit(lines, limit):
    with pytest.raises(ValueError, match="strategy lines passes max_"):
        chunk_markdown(EN, sized(50, strategy_override="lines", **limit))


def test_a_registered_strategy_must_return_chunks(lines):
    lines.split = lambda text, config: [text]
    with pytest.raises(TypeError, match="list of Chunk"):
        chunk_markdown(EN, ChunkerConfig(strategy_override="lines"))


def test_a_registered_strategy_neither_streams_nor_runs_in_v2(lines):
    with pytest.raises(ValueError, match="built-in"):
        StreamingChunker(ChunkerConfig(strategy_override="lines"))
    assert next(iter_chunks(EN, ChunkerConfig(strategy_override="lines"))).strategy == "lines"
    with pytest.raises(ValueError, match="strategy_override must be"):
        ChunkerConfig(engine="v2", strategy_override="lines")


@pytest.mark.parametrize("other", [Lines, "lines", object()], ids=["class", "name", "object"])
def test_only_a_strategy_can_be_registered(other):
    with pytest.raises(TypeError, match="name and split"):
        register_strategy(other)


def test_a_built_in_name_cannot_be_taken():
    strategy = Lines()
    strategy.name = "paragraph"
    with pytest.raises(ValueError, match="built-in"):
        register_strategy(strategy)
