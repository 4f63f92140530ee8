"""Numbered clauses, and lines that only the width of a page has broken."""

from textwrap import fill

import pytest

from tests.property.cases import scan
from tests.unit.support import EN, EN2, EN3, assert_whole, contents, cut, doc

CLAUSES = [
    ["8.1 Deposit", "The hirer leaves a deposit at the desk."],
    ["8.2 Exceptions", "8.1 does not apply to members.", "8.3 does not apply on holidays."],
    ["8.3 Late return", "Each day begun is charged in full."],
    ["8.4 Repairs", "The hirer pays for them."],
]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_clause_stays_with_its_cross_references(gap):
    clauses = [gap.join(lines) for lines in CLAUSES]
    assert_whole(gap.join(clauses), clauses, infer_headings=False)


@pytest.mark.parametrize(
    "line",
    ["8.1 does not apply", "8.1 Deposits are kept.", "8.1 Deposit . . . 12", "<div>\n8.1 Deposit"],
)
def test_other_numbered_lines_start_no_topic(line):
    assert scan(doc(EN, line, EN2)).topics == []


@pytest.mark.parametrize("width", [38, 45, 52, 60, 71])
def test_wrapped_lines_are_cut_at_the_ends_of_sentences(width):
    text = fill(f"{EN} {EN2} {EN3}", width)
    assert_whole(text, [sentence.strip() + "." for sentence in text.split(".")[:-1]])


@pytest.mark.parametrize("wrapped", ["(2) of these rules.", "- as it always was.", "1998."])
def test_a_wrapped_line_that_looks_like_an_item_is_none(wrapped):
    opening = "The price of a plot, whether it is large or small,"
    sentence = f"{opening}\nis the one that the committee has set out in\n{wrapped}"
    assert_whole(f"{fill(EN, 50)}\n{sentence} {fill(EN2, 50)}", [sentence])


def test_an_item_with_another_near_it_is_one():
    first, second = "(1) the hirer pays a deposit at the desk, and", "(2) the trailer is clean."
    assert contents(cut(f"{first}\n{second}", 60)) == [first, second]
