"""Properties 1 to 4: settings survive a round trip, and bad ones are refused."""

import json
from copy import deepcopy
from dataclasses import fields

import pytest
from hypothesis import given
from hypothesis import strategies as st

from seamcut import AdaptiveSizeConfig, ChunkerConfig, TableGroupingConfig, TokenizerSpec
from tests.conftest import any_settings
from tests.property.cases import STRATEGIES, Case
from tests.unit.defaults import DEFAULTS

shares, counts = st.floats(0, 1), st.integers(1, 50)
more_settings = st.fixed_dictionaries(
    {},
    optional={
        "code_threshold": shares,
        "list_ratio_threshold": shares,
        "structure_threshold": counts,
        "list_count_threshold": counts,
        "adaptive_config": st.builds(AdaptiveSizeConfig, counts, st.floats(0.1, 1)),
        "table_grouping_config": st.builds(TableGroupingConfig, counts, counts),
    },
)


@st.composite
def configs(draw):
    """One for each strategy of each engine, and one with a tokenizer."""
    case = Case("", draw(any_settings()) | draw(more_settings))
    tokens = {"tokenizer": TokenizerSpec("tiktoken", "cl100k_base", draw(counts))}
    return [each.config for each in (*case.native(), *case.v2(), case.using(**tokens))]


@given(configs())
def test_round_trip(configs):
    """Feature: seamcut, Property 1: Config round trip"""
    for config in configs:
        data = json.loads(json.dumps(config.to_dict()))
        untouched = deepcopy(data)
        restored = ChunkerConfig.from_dict(data)
        for field in fields(config):
            assert getattr(restored, field.name) == getattr(config, field.name), field.name
        assert data == untouched


@given(configs(), st.sets(st.sampled_from(sorted(DEFAULTS)), min_size=1))
def test_missing_keys_take_defaults(configs, missing):
    """Feature: seamcut, Property 2: Missing keys take their defaults"""
    # The sizes bound one another, so those that remain must suit any default.
    sizes = {"max_chunk_size": 5000, "min_chunk_size": 7, "overlap_size": 3, "max_tokens": None}
    sizes |= {"target_chunk_size": None, "enable_overlap": True}
    for config in configs:
        data = {k: v for k, v in (config.to_dict() | sizes).items() if k not in missing}
        restored = ChunkerConfig.from_dict(data).to_dict()
        assert restored == restored | DEFAULTS | data


negative, not_positive = st.integers(max_value=-1), st.integers(max_value=0)
no_share = st.floats().filter(lambda value: not 0 <= value <= 1)
INVALID = {
    "max_chunk_size": not_positive,
    "min_chunk_size": not_positive,
    "overlap_size": negative | st.integers(min_value=4096),
    "code_threshold": no_share,
    "list_ratio_threshold": no_share,
    "overlap_cap_ratio": no_share | st.just(0),
    "structure_threshold": not_positive,
    "list_count_threshold": not_positive,
    "related_block_max_gap": not_positive,
    "max_context_chars_before": negative,
    "max_context_chars_after": negative,
    "latex_max_context_chars": negative,
    "strategy_override": st.text().filter(lambda name: name not in STRATEGIES),
    "target_chunk_size": not_positive | st.integers(min_value=4097),
    "max_split_level": not_positive | st.integers(min_value=7),
    "max_tokens": not_positive,
}


@given(st.fixed_dictionaries(INVALID), st.sampled_from(["native", "v2"]))
def test_invalid_values_are_refused(values, engine):
    """Feature: seamcut, Property 3: Invalid settings raise a descriptive error"""
    for key, value in values.items():
        with pytest.raises(ValueError, match=f"^{key} .*must be ") as error:
            ChunkerConfig(engine=engine, **{key: value})
        assert str(value) in str(error.value)


@given(configs())
def test_to_dict_has_every_key(configs):
    """Feature: seamcut, Property 4: to_dict has every key"""
    for config in configs:
        data = config.to_dict()
        assert data.keys() >= DEFAULTS.keys()
        assert data["enable_overlap"] is (config.overlap_size > 0)
