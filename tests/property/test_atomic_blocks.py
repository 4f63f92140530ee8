"""Properties 13 to 15. The block is put there by the test, so the scanner is not taken on trust."""

from hypothesis import given

from tests.conftest import cases_around
from tests.property import checks, markdown


def stays_whole(planted, check, **settings):
    case, span = planted
    for each in case.using(overlap_size=0, **settings).native(but=["fixed_size"]):
        checks.spans_are_whole(each, [span])
        check(each)


@given(cases_around(markdown.fence))
def test_fenced_code_is_whole(planted):
    """Feature: seamcut, Property 13: No boundary falls inside fenced code"""
    stays_whole(planted, checks.code_is_whole, preserve_atomic_blocks=True)


@given(cases_around(markdown.table))
def test_tables_are_whole(planted):
    """Feature: seamcut, Property 14: No boundary falls inside a table"""
    stays_whole(planted, checks.tables_are_whole, preserve_atomic_blocks=True)


@given(cases_around(markdown.formula))
def test_formulas_are_whole(planted):
    """Feature: seamcut, Property 15: No boundary falls inside a LaTeX block"""
    stays_whole(planted, checks.formulas_are_whole, preserve_latex_blocks=True)
