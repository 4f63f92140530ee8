"""No guess takes a word or a number from a form, a log, a chat or a page of its own."""

from random import Random

import pytest

from seamcut.describe import table_context as tables
from tests.property import checks, plain
from tests.property.cases import STRATEGIES, Case
from tests.unit.bare import prose


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_every_word_and_number_is_embedded(strategy):
    for seed in range(60):
        case = plain.case_from(Random(f"{strategy} {seed}").randbytes(200))
        for check in (*checks.OF_ANY_CUT, plain.values_are_embedded):
            check(case.using(strategy_override=strategy))


@pytest.mark.parametrize(
    ("old", "new"),
    [("1042", ""), ("AB-\n", "AB"), ("Acme", ""), ("Order: 1042\n", "")],
    ids=["a number", "a sign", "every copy", "a line"],
)
def test_a_loss_is_noticed(monkeypatch, old, new):
    pages = (f"Order: {1040 + n}\nGroup: AB-\n{prose(3, n)}\nAcme\nPage {n}\n" for n in range(1, 5))
    text = "\f\n".join(pages)
    plain.values_are_embedded(Case(text))
    monkeypatch.setattr(tables, "shown_of", lambda *span: span[3].replace(old, new))
    with pytest.raises(AssertionError, match="is not embedded"):
        plain.values_are_embedded(Case(text))
