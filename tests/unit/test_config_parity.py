"""The keys, defaults and checks of the settings."""

import copy
import json

import pytest

from seamcut import (
    AdaptiveSizeConfig,
    ChunkConfig,
    ChunkerConfig,
    ChunkingMode,
    StreamingConfig,
    TableGroupingConfig,
    TokenizerSpec,
)
from tests.unit.defaults import DEFAULTS, NATIVE_KEYS


def test_the_defaults():
    found = ChunkerConfig.default().to_dict()
    assert {key: found[key] for key in DEFAULTS} == DEFAULTS
    assert ChunkConfig is ChunkerConfig


def test_the_defaults_of_the_groups():
    assert list(AdaptiveSizeConfig().to_dict().values()) == [1500, 0.5, 1.5, 0.4, 0.3, 0.2, 0.1]
    assert list(TableGroupingConfig().to_dict().values()) == [10, 5, 5000, True]
    assert list(StreamingConfig().to_dict().values()) == [100_000, 20, 100, 0.8]


def test_a_config_survives_json_and_the_dict_is_left_untouched():
    config = ChunkerConfig(
        adaptive_config=AdaptiveSizeConfig(base_size=900),
        table_grouping_config=TableGroupingConfig(max_grouped_tables=2),
        tokenizer=TokenizerSpec("bytes", max_tokens=300),
        strategy_override=ChunkingMode.SENTENCE,
        custom_rules=NATIVE_KEYS["custom_rules"][1],
    )
    data = json.loads(json.dumps(config.to_dict()))
    before = copy.deepcopy(data)
    assert ChunkerConfig.from_dict(data) == config
    assert data == before


def test_from_dict_ignores_unknown_keys_and_enable_overlap():
    assert ChunkerConfig.from_dict({"colour": "green", "enable_overlap": False}) == ChunkerConfig()
    assert not ChunkerConfig(overlap_size=0).enable_overlap


def test_a_minimum_above_the_maximum_becomes_half_of_it():
    assert ChunkerConfig(max_chunk_size=301).min_chunk_size == 150


@pytest.mark.parametrize("name", ["fixed_size", "paragraph", "markdown_header"])
def test_the_presets(name):
    assert ChunkerConfig.for_strategy(name) == ChunkerConfig(
        2000, 200, 100, target_chunk_size=1000, strategy_override=name
    )


def test_other_strategies_have_no_preset():
    with pytest.raises(ValueError, match="got auto"):
        ChunkerConfig.for_strategy("auto")


@pytest.mark.parametrize(
    ("group", "key", "value", "rule"),
    [
        (ChunkerConfig, "max_chunk_size", 0, "positive"),
        (ChunkerConfig, "max_chunk_size", 1.5, "a whole number"),
        (ChunkerConfig, "max_chunk_size", None, "a whole number"),
        (ChunkerConfig, "min_chunk_size", -1, "positive"),
        (ChunkerConfig, "overlap_size", -1, "non-negative"),
        (ChunkerConfig, "overlap_size", 4096, "less than max_chunk_size"),
        (ChunkerConfig, "code_threshold", 1.1, "between 0 and 1"),
        (ChunkerConfig, "list_ratio_threshold", -0.1, "between 0 and 1"),
        (ChunkerConfig, "structure_threshold", 0, ">= 1"),
        (ChunkerConfig, "list_count_threshold", 0, ">= 1"),
        (ChunkerConfig, "related_block_max_gap", 0, ">= 1"),
        (ChunkerConfig, "max_context_chars_before", -1, "non-negative"),
        (ChunkerConfig, "max_context_chars_after", -1, "non-negative"),
        (ChunkerConfig, "latex_max_context_chars", -1, "non-negative"),
        (ChunkerConfig, "overlap_cap_ratio", 0, "between 0 and 1"),
        (ChunkerConfig, "engine", "v3", "native or v2"),
        (ChunkerConfig, "hard_limit", 1, "true or false"),
        (ChunkerConfig, "target_chunk_size", 4097, "between 1 and max_chunk_size"),
        (ChunkerConfig, "max_split_level", 7, "between 1 and 6"),
        (ChunkerConfig, "max_tokens", 0, "positive"),
        (ChunkerConfig, "max_chunks", 0, "positive"),
        (AdaptiveSizeConfig, "base_size", 0, "positive"),
        (AdaptiveSizeConfig, "code_weight", -0.1, "non-negative"),
        (TableGroupingConfig, "max_distance_lines", -1, "non-negative"),
        (TableGroupingConfig, "max_grouped_tables", 0, ">= 1"),
        (TableGroupingConfig, "max_group_size", 99, ">= 100"),
        (StreamingConfig, "buffer_size", 0, "positive"),
        (StreamingConfig, "overlap_lines", -1, "non-negative"),
        (StreamingConfig, "max_memory_mb", 0, "positive"),
        (StreamingConfig, "safe_split_threshold", 2, "between 0 and 1"),
    ],
)
def test_an_error_names_the_key_the_rule_and_the_value(group, key, value, rule):
    with pytest.raises(ValueError) as caught:
        group(**{key: value})
    assert str(caught.value) == f"{key} must be {rule}, got {value}"


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"strategy_override": "magic"}, "strategy_override must be one of .*got magic"),
        ({"strategy_override": "fixed_size", "target_chunk_size": 200}, "than overlap_size"),
        ({"adaptive_config": {"min_scale": 2.0}}, "must be less than max_scale"),
        ({"adaptive_config": {"code_weight": 0.5}}, "Weights must sum to 1.0"),
        ({"tokenizer": "bytes"}, "max_tokens must be set"),
        ({"engine": "v2", "strategy_override": "paragraph"}, "got paragraph"),
        ({"engine": "v2", "overlap_size": 5000}, r"^overlap_size \(5000\) must be less than max_"),
    ],
)
def test_settings_that_do_not_go_together(settings, message):
    with pytest.raises(ValueError, match=message):
        ChunkerConfig(**settings)


@pytest.mark.parametrize("key", NATIVE_KEYS)
def test_the_v2_engine_refuses_a_changed_native_key(key):
    with pytest.raises(ValueError, match=f"^{key} must be"):
        ChunkerConfig(engine="v2", **{key: NATIVE_KEYS[key][1]})
