"""Each row of the table of dialects is found wherever it may stand, and a new row needs no more."""

import re
from textwrap import indent

import pytest
from hypothesis import given

from seamcut import ChunkerConfig
from seamcut.scan import BlockKind, dialects
from seamcut.scan.dialect import Dialect, enclosed
from tests.conftest import documents
from tests.property import checks
from tests.property.cases import Case, scan, with_lf
from tests.unit.support import EN, EN2, doc, holder

SETTINGS = {row.setting: True for row in dialects.DIALECTS if row.setting}
SMALL = {"max_chunk_size": 60, "min_chunk_size": 10, "overlap_size": 0, **SETTINGS}
NAMES = {
    module.DIALECT: name for name, module in vars(dialects).items() if hasattr(module, "DIALECT")
}
every_dialect = pytest.mark.parametrize("dialect", dialects.DIALECTS, ids=NAMES.get)


def findings(text, **options):
    found = scan(text, ChunkerConfig(**SETTINGS), **options)
    blocks = [(block.start, block.end, block.kind.name) for block in found.blocks]
    titles = [section.titles for section in found.sections]
    marks = found.topics, sorted(found.groups), found.captions, found.pages, found.hidden
    labels = [(label.start, label.end, label.source) for label in found.labels]
    return blocks, titles, (*marks, labels, found.citations)


def with_roles(text):
    roles = scan(text).roles
    return findings(text), [roles.of_start(text, line.start()) for line in re.finditer(".+", text)]


def matters(dialect, observe):
    """Does the observation change when the dialect is taken out of the table?"""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            dialects, "DIALECTS", [row for row in dialects.DIALECTS if row is not dialect]
        )
        without = observe()
    return without != observe()


def amid_prose(dialect):
    return doc(dialect.example, EN) if dialect.first_block else doc(EN, dialect.example, EN2)


def test_every_file_has_its_row():
    assert set(NAMES) == set(dialects.DIALECTS)


@every_dialect
def test_the_example_is_found_in_mid_document(dialect):
    assert matters(dialect, lambda: findings(amid_prose(dialect)))
    assert not matters(dialect, lambda: findings(doc(EN, EN2)))


@every_dialect
@pytest.mark.parametrize("marker", ["- ", "10. "])
def test_the_example_is_found_in_a_list_unless_it_does_not_nest(dialect, marker):
    item = marker + indent(dialect.example, " " * len(marker)).lstrip()
    text = doc(EN, f"{marker}First.\n{item}\n{marker}Last.", EN2)
    assert matters(dialect, lambda: with_roles(text)) == dialect.nests


@every_dialect
def test_the_example_is_found_all_through_a_stream(dialect):
    text = doc(dialect.example, EN * 20) * 90
    case = Case(text, {"max_chunk_size": 1000, **SETTINGS})
    assert len(text) > 300_000
    checks.stream_equals_batch(case)


@given(documents())
def test_skipping_prose_misses_nothing_that_reading_every_line_finds(text):
    """But for indented code with no blank line above it, which is left as prose. Captions are
    looked for only while prose is skipped."""
    passed_over = "indented_code", "caption_above", "caption_below"

    def but_indented_code(found):
        return [block for block in found[0] if block[2] not in passed_over], found[1], found[2][1]

    text = with_lf(text)
    assert but_indented_code(findings(text)) == but_indented_code(findings(text, lists_items=True))


def test_a_new_dialect_is_one_row(monkeypatch):
    verse = BlockKind("verse", "verse", "verse_integrity")
    closer = re.compile("^%%$", re.M)

    def find_end(closers, opener):
        found = closers.find(closer, opener.end(), 2000)
        return found and found.end()

    poem = "%% poem\n" + "# not a heading, but a line of the poem\n\n" * 5 + "%%"
    row = Dialect(poem, openers=(enclosed(verse, "%", r"%% \w", find_end),))
    monkeypatch.setattr(dialects, "DIALECTS", (*dialects.DIALECTS, row))
    chunk = holder(Case(doc(EN, poem, EN2), SMALL).chunks, poem)
    assert (chunk.metadata["oversize_reason"], chunk.heading) == ("verse_integrity", None)


def test_a_dialect_may_have_a_range_replaced(monkeypatch):
    def finish(outline, _):
        return [
            outline.replaced(*arrow.span(), " to ") for arrow in re.finditer("=+>", outline.text)
        ]

    monkeypatch.setattr(dialects, "DIALECTS", (*dialects.DIALECTS, Dialect("a==>b", finish=finish)))
    (chunk,) = Case("From Oban=====>Mull.", {}).chunks
    assert (chunk.content, chunk.text_for_embedding) == (
        "From Oban=====>Mull.",
        "From Oban to Mull.",
    )
