"""The scanner finds the headings, fences, tables and HTML blocks that markdown-it-py finds."""

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.conftest import documents, even_bytes, made_by
from tests.property import markdown, referee
from tests.property.cases import Case

many = settings(max_examples=5 * settings().max_examples)


@given(st.lists(made_by(lambda dice: markdown.block(dice, markdown.COMMONMARK)), min_size=2))
def test_well_formed_commonmark_needs_no_exception(blocks):
    text = "\n\n".join(blocks)
    assert referee.by_scanner(text) == referee.by_referee(text)


@many
@given(even_bytes(40))
def test_scraps_of_commonmark(data):
    referee.scanner_agrees(Case(markdown.scraps(data, markdown.COMMONMARK_PIECES)))


@given(documents())
def test_documents_with_dialects(text):
    referee.scanner_agrees(Case(text))
