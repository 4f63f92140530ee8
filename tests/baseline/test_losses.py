"""The v2 engine warns when it drops text, and only then."""

import pytest

from scripts.parity.generated import sample
from seamcut import ChunkerConfig, chunk_hierarchical, chunk_markdown

TWINS = {"strategy_override": "structural", "max_chunk_size": 12, "overlap_size": 0}
BLOCK_IDS = {"strip_obsidian_block_ids": True}


def warnings(caplog):
    return [r.getMessage() for r in caplog.records if r.levelname == "WARNING"]


@pytest.mark.parametrize(
    ("text", "settings", "place"),
    [
        ("# Title\nSecret.\n\nSteps:\n- mix the flour and the water well", {}, "lines 1-2,"),
        ("### Secret\nSecret too.\n## A\n## B", {}, "lines 1-2,"),
        ("### Secret\n### B\n### C", {}, "lines 1-3,"),
        ("same\n\nother\n\nsame", TWINS, "the paragraph break before line 3"),
        ("~~~\nx = a ^Secret\n~~~", BLOCK_IDS, "the code at line 1"),
    ],
)
def test_each_kind_of_loss_is_named_without_quoting_it(text, settings, place, caplog):
    chunk_markdown(text, ChunkerConfig(engine="v2", **settings))
    (message,) = warnings(caplog)
    assert place in message
    assert 'engine="native"' in message
    assert "Secret" not in message


@pytest.mark.parametrize(
    ("text", "settings"),
    [
        ("\n\n \n\nSteps:\n- mix the flour and the water well", {}),
        ("same\n\nanother one\n\nsame", TWINS),
        ("one\n\n\n\ntwo\n\nthree\n\n", TWINS),
        ("Prose. ^id\n\n~~~\ncode\n~~~\n^id2", BLOCK_IDS),
        ("| a |\n|---|\n| $$x$$ |\n| b |", {}),
    ],
)
def test_blank_lines_real_block_ids_and_repeats_are_no_loss(text, settings, caplog):
    assert chunk_markdown(text, ChunkerConfig(engine="v2", **settings))
    assert warnings(caplog) == []


def test_a_short_parent_is_lost_only_when_the_leaves_are_taken(caplog):
    tree = chunk_hierarchical("# A\nLost.\n## B\n## C\nKept.", ChunkerConfig(engine="v2"))
    assert warnings(caplog) == []
    assert [leaf.content for leaf in tree.get_flat_chunks()] == ["## C\nKept."]
    assert "lines 1-3," in warnings(caplog)[0]


def test_many_losses_give_one_short_warning(caplog):
    chunk_markdown("Lost.\n\nSteps:\n- one\n\n" * 500, ChunkerConfig(engine="v2"))
    (message,) = warnings(caplog)
    assert "and 495 more" in message
    assert len(message) < 500


def test_the_warning_agrees_with_a_count_of_the_words(caplog):
    outcomes = set()
    for seed in range(1500):
        text, settings, _ = sample(seed)
        config = ChunkerConfig(engine="v2", **settings | {"strip_obsidian_block_ids": False})
        caplog.clear()
        try:
            chunks = chunk_markdown(text, config)
        except ValueError:  # v2 refuses some of these.
            continue
        kept = (word for chunk in chunks for word in chunk.content.split())
        is_whole = all(word in kept for word in text.split())
        assert is_whole != bool(warnings(caplog)), seed
        outcomes.add(is_whole)
    assert outcomes == {True, False}
