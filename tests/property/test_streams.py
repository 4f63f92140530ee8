"""Streams of documents that are long enough to be cut before they end."""

import pytest
from hypothesis import Phase, given, settings

from tests.conftest import long_cases
from tests.property import checks

# An example takes a second. To shrink a failure, see scripts/fuzz.py.
few = settings(max_examples=settings().max_examples // 25, phases=[Phase.generate])


@few
@given(long_cases())
def test_a_stream_gives_the_chunks_of_its_whole_text(case):
    for each in case.native():
        checks.stream_equals_batch(each)


@pytest.mark.parametrize("hard_limit", [False, True])
@few
@given(long_cases(150_000))
def test_a_stream_short_of_memory_loses_nothing(hard_limit, case):
    for each in case.using(hard_limit=hard_limit).native():
        checks.cramped_stream_loses_nothing(each)
