"""Lines of bare text in any order: titles, lists, running lines and broken words."""

from random import Random

import pytest

from tests.property import checks
from tests.property.cases import Case
from tests.unit.bare import lines_of

_SCRAPS = (
    "{a} Pumps|{a}. SEALS|{a}.{b} Hoses|{a}.{b}.1 Tanks and|Chapter {a}|CHAPTER|TWO|Article {b}"
    "|§ {b}|{a}.{b} The keeper shall sign the book each day.|第{a}条 温室打开顶窗。"
    "|（一）顶窗|Appendix A|**Gate**|**{a}. Gate**|Vents|References|# drain it"
    "|<h2>Dues</h2>|<div>|    indented|-----"
    "|Pumps ........ {b}|the ther-|mo\ufffestat|Page {page} of 99|{page}|Yard manual|\f||- item"
)


def scraps(seed, size):
    """In pages for an even seed."""
    dice, lines, length, a, b = Random(seed), [], 0, 1, 0
    while length < size:
        if dice.random() < 0.3:
            a, b = (a + 1, 1) if dice.random() < 0.2 else (a, b + 1)
        page = len(lines) // 24
        line = dice.choice(_SCRAPS.split("|")).format(a=a % 900, b=b, page=page)
        more = [line] if dice.random() < 0.6 else lines_of(dice.randrange(1, 9))
        for line in more if seed % 2 else filter(str.strip, more):
            if not seed % 2 and len(lines) % 24 == 23:
                line = f"{line}\n{len(lines) // 24}\n\nYard manual"
            lines.append(line)
            length += len(line)
    sizes = {"max_chunk_size": dice.choice([60, 300, 1000]), "min_chunk_size": 20}
    return Case("\n".join(lines), {**sizes, "overlap_size": 0})


@pytest.mark.parametrize("seed", range(40))
def test_the_promises_of_any_cut_hold(seed):
    case = scraps(seed, 6000)
    for check in (*checks.OF_ANY_CUT, checks.children_cover_their_parents):
        check(case)


@pytest.mark.parametrize("seed", range(2))
def test_a_stream_equals_the_batch(seed):
    checks.stream_equals_batch(scraps(seed, 300_000))
