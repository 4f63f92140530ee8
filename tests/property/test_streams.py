"""Streams long enough to be cut before they end. `scripts/fuzz.py --streams` tries many more."""

import random

import pytest

from tests.property import checks
from tests.property.cases import STRATEGIES, long_case


def seeded(seed, strategy, length):
    data = random.Random(f"{seed} {strategy}").randbytes(500)
    return long_case(data, length).using(strategy_override=strategy)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_stream_gives_the_chunks_of_its_whole_text(strategy, seed):
    checks.stream_equals_batch(seeded(seed, strategy, 280_000))


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_stream_short_of_memory_loses_nothing(strategy):
    checks.cramped_stream_loses_nothing(seeded("cramped", strategy, 200_000))
