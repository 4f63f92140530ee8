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


def test_an_abbreviation_gets_no_meaning_from_elsewhere():
    text = doc("Restart the access point (AP).", EN * 3, "AP Biology meets on Monday.")
    assert passages(text, 400)[-1].children[-1].text_for_embedding == "AP Biology meets on Monday."
