"""The v2 engine gives the reference's chunks: count, content, lines and ordered metadata."""

import pytest

from scripts.parity.goldens import BASELINE, FIXTURES, GOLDENS, decode, fixture_text, strays
from scripts.parity.subjects import ours
from seamcut import ChunkerConfig, chunk_markdown

FOLDERS = ("golden_canonical", "golden_matrix", "golden_hierarchy", "golden_analysis")


@pytest.mark.parametrize("fixture", FIXTURES)
@pytest.mark.parametrize("folder", FOLDERS)
def test_fixture(folder, fixture, assert_golden):
    name = f"{folder}/{fixture}.jsonl"
    assert_golden(name, GOLDENS[name](ours()))


@pytest.mark.parametrize("snapshot", ["generated", "odd_settings", "blank_input"])
def test_snapshot(snapshot, assert_golden):
    name = f"golden_snapshots/{snapshot}.jsonl"
    assert_golden(name, GOLDENS[name](ours()))


def test_every_config_key_has_the_references_default(assert_golden):
    name = "golden_snapshots/config_keys.jsonl"
    records = {record["key"]: record for record in GOLDENS[name](ours())}
    keys = [record["key"] for record in decode((BASELINE / name).read_bytes())]
    assert_golden(name, [records[key] for key in keys if key in records])


def test_a_v2_dict_can_turn_overlap_off():
    old = {"overlap_size": 50, "enable_overlap": False}
    assert ChunkerConfig.from_dict({**old, "engine": "v2"}).overlap_size == 0
    assert ChunkerConfig.from_dict(old).overlap_size == 50


def test_overlap_cap_ratio_is_honoured():
    config = ChunkerConfig(engine="v2", max_chunk_size=300, overlap_cap_ratio=0.1)
    first, second, *_ = chunk_markdown(fixture_text("simple_text"), config)
    assert 0 < len(second.metadata["previous_content"]) <= first.size * 0.1
    assert 0 < len(first.metadata["next_content"]) <= second.size * 0.1


def test_the_fixtures_are_intact():
    required = "simple_text nested_fences large_tables complex_lists code_context headers_deep"
    assert {*required.split(), "mixed_content"} <= set(FIXTURES)
    assert strays() == []
    assert "\r\n" in fixture_text("crlf")
