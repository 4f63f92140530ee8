"""Parents that are short passages, each indexed whole and in pieces."""

import pytest

from seamcut import chunk_markdown, chunk_parent_child
from tests.unit.support import EN, EN2, EN3, contents, doc, sized

LONG_TITLE = "A trial of misting against drip lines in the glasshouses of two walled gardens"
TEXT = doc(
    f"# {LONG_TITLE}", "## Method", *[EN, EN2, "See [the plan](https://a.test/plan).", EN3] * 5
)


def passages(text, *sizes, **settings):
    return chunk_parent_child(text, *sizes, parent_mode="passage", **settings)


def test_a_parent_is_an_ordinary_chunk_of_1024():
    parents = [family.parent for family in passages(TEXT)]
    assert contents(parents) == contents(chunk_markdown(TEXT, sized(1024, hard_limit=True)))


def test_the_children_are_the_whole_and_then_quarters_that_cover_it():
    families = passages(TEXT, 800)
    for parent, (whole, *pieces) in families:
        assert whole.content == parent.content == TEXT[whole.start_offset : whole.end_offset]
        assert " ".join(contents(pieces)).split() == parent.content.split()
        assert max(piece.size for piece in pieces) <= 200
    numbers = [child.metadata["chunk_index"] for _, children in families for child in children]
    assert numbers == [*range(len(numbers))]


def test_a_short_passage_is_indexed_once():
    assert [family.to_dict() for family in passages(f"# Vents\n\n{EN}")] == [
        {"parent_content": f"Vents\n\n{EN}", "child_contents": [f"Vents\n\n{EN}"]}
    ]


def test_only_the_parent_keeps_targets_and_only_the_children_a_long_title():
    first, *_, last = (family.to_dict() for family in passages(TEXT))
    assert first["parent_content"].startswith(f"{LONG_TITLE} > Method\n\n")
    assert last["parent_content"].startswith(f"{LONG_TITLE[:59]}… > Method\n\n")
    assert "(https://a.test/plan)" in last["parent_content"]
    for child in last["child_contents"]:
        assert child.startswith(f"{LONG_TITLE} > Method\n\n") and "https" not in child


@pytest.mark.parametrize(("limit", "has_whole"), [(200, False), (2000, True)])
def test_no_child_passes_a_token_limit(limit, has_whole):
    for parent, children in passages(TEXT, max_tokens=limit)[:2]:
        assert (children[0].content == parent.content) == has_whole
        for child in children:
            assert child.metadata["token_count"] == len(child.text_for_embedding.encode()) <= limit


def note_on(use, *above):
    """The lines that are added to the child which holds `use`."""
    child = passages(doc(*above, EN * 3, use), 400)[-1].children[-1]
    return child.text_for_embedding.removesuffix(child.content).split("\n")[:-2]


@pytest.mark.parametrize(
    ("given", "use", "note"),
    [
        ("We log the vapour pressure deficit (VPD) daily.", "VPD", "VPD: vapour pressure deficit"),
        ("Use light-emitting\ndiodes (LEDs).", "An LED-lit bed", "LED: light-emitting diodes"),
        ("Это общая жёсткость воды (ОЖВ).", "ОЖВ", "ОЖВ: общая жёсткость воды"),
    ],
)
def test_a_child_gets_the_words_for_an_abbreviation(given, use, note):
    assert note_on(f"{use} counts.", given) == [note]
    assert (
        note
        not in passages(doc(given, EN * 3, f"{use} counts."), 400)[-1].to_dict()["parent_content"]
    )


def test_the_latest_meaning_holds():
    meanings = "The cold frame (CF) is shut.", "The crop factor (CF) is low."
    assert note_on("CF counts.", *meanings) == ["CF: crop factor"]


@pytest.mark.parametrize(
    ("given", "use"),
    [
        ("It was made in Ohio (USA).", "The USA."),
        ("```\nvalue = port dump (VPD)\n```", "VPD counts."),
        ("The cold frame (CF) is shut.", "A cold frame, or CF, counts."),
    ],
)
def test_no_note_is_guessed_or_said_twice(given, use):
    assert note_on(use, given) == []
