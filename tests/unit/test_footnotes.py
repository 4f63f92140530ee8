"""A passage is embedded with the footnotes that it cites."""

import pytest

from seamcut import chunk_markdown
from seamcut.describe.notes import MAX_NOTE
from seamcut.scan.dialects.footnotes import BELOW
from tests.property import checks
from tests.property.cases import Case
from tests.unit.support import EN, EN2, EN3, cut, doc, holder, sized

CITING = "Dogs travel free.[^1]"
NOTE = "[^1]: Only on a lead."


def embedded_with(text, needle="Dogs travel", size=200):
    return holder(cut(text, size), needle).text_for_embedding


@pytest.mark.parametrize("blocks", [(CITING, EN, EN2, NOTE), (NOTE, EN, EN2, CITING)])
def test_a_passage_has_its_note_and_no_other_has(blocks):
    text = doc(*blocks, "[^2]: Never cited.")
    assert "Only on a lead" in embedded_with(text)
    assert sum("Only on a lead" in chunk.text_for_embedding for chunk in cut(text, 200)) == 2


def test_a_note_in_the_same_chunk_is_said_once():
    assert embedded_with(doc(CITING, NOTE)).count("Only on a lead") == 1


def test_a_note_is_its_first_paragraph():
    note = "  [^1]:\n    Only on\n    a lead.\n  [^2]: Cats too.\n\nNo note."
    assert embedded_with(doc(CITING, EN, EN2, note)).split("\n")[0].endswith("Only on a lead.")


def test_each_chapter_has_its_own_first_note():
    text = doc(CITING, EN, EN2, NOTE, EN, "Cats pay.[^1]", EN2, EN3, "[^1]: In a basket.")
    assert "basket" not in embedded_with(text)
    assert "In a basket" in embedded_with(text, "Cats pay", 60)
    assert "lead" not in embedded_with(text, "Cats pay", 60)


@pytest.mark.parametrize(
    ("citing", "note"),
    [
        ("Dogs travel `[^1]`.", NOTE),
        (r"Dogs travel \[^1].", NOTE),
        ("Dogs travel <!-- [^1] -->.", NOTE),
        (CITING, f"```\n{NOTE}\n```"),
        (CITING, f"<!--\n{NOTE}\n-->"),
        (CITING, f"As it says{NOTE}"),
    ],
)
def test_what_only_looks_like_one_is_not_tied(citing, note):
    assert "lead" not in embedded_with(doc(citing, EN, EN2, note))


def test_a_note_out_of_reach_is_left():
    assert "lead" not in embedded_with(doc(CITING, *[EN] * (BELOW // len(EN)), NOTE))


def test_notes_are_few_and_short():
    notes = [f"[^{n}]: Rule {n}. {EN * 5}" for n in range(1, 6)]
    text = doc("Dogs travel.[^1][^2][^1][^3][^4][^5]", EN, EN2, *notes)
    lines = embedded_with(text).partition("\n\n")[0].split("\n")
    assert [line.partition("Rule ")[2][0] for line in lines] == ["1", "2", "3"]
    assert all(len(line) <= MAX_NOTE + 1 and line.endswith("…") for line in lines)


def test_a_note_goes_before_any_title_when_room_is_short():
    text = doc("# Ferry rules", "## Pets on board", EN, CITING, EN2, NOTE)

    def embedded_in(tokens):
        config = sized(4000, max_tokens=tokens, tokenizer=lambda text: len(text.split()))
        chunks = chunk_markdown(text, config)
        assert max(len(chunk.text_for_embedding.split()) for chunk in chunks) <= tokens
        return holder(chunks, "free.").text_for_embedding

    assert "Only on a lead" in embedded_in(30)
    assert embedded_in(20).startswith("Ferry rules > Pets on board\n\n")


def test_a_stream_waits_for_the_note():
    gaps = [1, 100, 280, 300, 200, 290, 250, 10, 270, 295, 150]
    parts = (doc(f"Dogs.[^{n}]", *[EN] * n, f"[^{n}]: On a lead.", f"Cats.[^{n}]") for n in gaps)
    checks.stream_equals_batch(Case(doc(*parts), {"max_chunk_size": 500}))
