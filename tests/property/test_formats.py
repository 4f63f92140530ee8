"""What holds of Markdown holds of every format. `scripts/fuzz.py --formats` tries many more."""

import random

import pytest

from tests.property import checks, formats
from tests.property.cases import STRATEGIES


@pytest.mark.parametrize("name", formats.WRITERS)
@pytest.mark.parametrize("strategy", STRATEGIES)
def test_sound_and_damaged_files(name, strategy):
    for seed in range(4):
        data = random.Random(f"{name} {strategy} {seed}").randbytes(250)
        case = formats.case_from(data, name).using(strategy_override=strategy)
        for check in (*formats.CHECKS, checks.OF_FURTHER_RUNS[seed]):
            check(case)
