"""The context that is added for embedding, its budget, and passages with their overlap."""

import re
from itertools import pairwise

import pytest

from seamcut import ChunkerConfig, chunk_markdown
from seamcut.shapes.strings import cut_strings
from tests.unit.support import EN, EN2, EN3, RU, ZH, contents, cut, doc, holder, sized

TITLES = ["Handbook of the walled garden", "Houses under glass", "Vents"]
NESTED = doc(*(f"{'#' * n} {title}" for n, title in enumerate(TITLES, 1)), EN, EN2, EN3)
TABLE = "| Crop | Week |\n|---|---|\n" + "\n".join(f"| Leek {n} | {n} |" for n in range(40))
CODE = "```sh\n" + "\n".join(f"vent open {n}" for n in range(40)) + "\n```"
MIXED = doc(NESTED, TABLE, RU, CODE, ZH)


def words(text):
    return len(text.split())


def in_words(text, most, **settings):
    return chunk_markdown(text, ChunkerConfig(max_tokens=most, tokenizer=words, **settings))


def context(chunk):
    """What stands before the content. Any headings that open the chunk are not counted."""
    body = re.sub(r"(?m)^#+ |\n?^\|[-|]+$", "", chunk.content).lstrip("\n")
    while not chunk.text_for_embedding.endswith(body):
        assert body.partition("\n")[0] in (*TITLES, "Plan", "Next")
        body = body.partition("\n\n")[2]
    return chunk.text_for_embedding.removesuffix(body)


def test_the_titles_come_in_order_before_the_content():
    head = context(holder(cut(NESTED, 200), EN3))
    assert 0 <= head.find(TITLES[0]) < head.find(TITLES[1]) < head.find(TITLES[2])


def test_text_under_no_heading_is_embedded_as_it_is():
    assert context(cut(EN, 200)[0]) == ""


def test_merged_siblings_are_each_named():
    text = doc(
        "# Garden", "## Beds", EN * 2, "## Sow", "Early.", "## Weed", "Often.", "## Rest", "No."
    )
    embedded = holder(cut(text, 200), "Often.").text_for_embedding
    assert "Garden" in embedded
    assert "Weed" in embedded


@pytest.mark.parametrize(
    ("block", "opening"),
    [(TABLE, "| Crop | Week |\n"), (CODE, "```sh\n")],
    ids=["|", "`"],
)
@pytest.mark.parametrize(
    "limit", [{"hard_limit": True}, {"max_tokens": 120}, {"preserve_atomic_blocks": False}], ids=str
)
def test_later_pieces_of_a_block_reopen_it_and_the_text_after_does_not(block, opening, limit):
    chunks = cut(doc("# Plan", block, "# Next", EN), 120, **limit)
    pieces = [chunk for chunk in chunks if chunk.heading == "Plan"]
    assert len(pieces) > 3
    assert all(context(piece).endswith(opening) for piece in pieces[1:])
    assert [opening in chunk.content for chunk in chunks].count(True) == 1
    assert not any(opening in chunk.text_for_embedding for chunk in chunks[len(pieces) :])


@pytest.mark.parametrize("most", [3, 8, 16, 30, 100])
def test_the_limit_holds_and_context_takes_at_most_half(most):
    chunks = in_words(MIXED, most)
    assert "".join("".join(contents(chunks)).split()) == "".join(MIXED.split())
    for chunk in chunks:
        assert chunk.metadata["token_count"] == words(chunk.text_for_embedding) <= most
        assert words(context(chunk)) <= most / 2


def test_outer_titles_go_first():
    head = context(in_words(NESTED, 12)[-1])
    assert [title in head for title in TITLES] == [False, True, True]


def test_with_a_token_limit_characters_bind_only_under_a_hard_limit():
    small = {"max_chunk_size": 80, "overlap_size": 0}
    assert len(in_words(NESTED, 500, **small)) == 1
    assert max(chunk.size for chunk in in_words(NESTED, 500, hard_limit=True, **small)) <= 80


def test_a_limit_too_small_for_one_character_is_an_error():
    with pytest.raises(ValueError, match="max_tokens"):
        chunk_markdown(ZH, ChunkerConfig(max_tokens=2))


@pytest.mark.parametrize(
    ("include_context", "field"), [(True, "text_for_embedding"), (False, "content")]
)
def test_with_no_overlap_a_passage_is_the_chunks_text(include_context, field):
    passages = cut_strings(MIXED, sized(200), include_context=include_context)
    assert passages == [(chunk, getattr(chunk, field)) for chunk in cut(MIXED, 200)]


def test_the_overlap_stands_between_the_context_and_the_content():
    for (before, _), (chunk, text) in pairwise(cut_strings(NESTED, sized(250, overlap_size=40))):
        assert text.startswith(context(chunk))
        tail = text.removeprefix(context(chunk)).removesuffix(f"\n{chunk.content}")
        assert 20 <= len(tail) <= 40
        assert before.content.endswith(tail)


@pytest.mark.parametrize("include_context", [True, False])
@pytest.mark.parametrize("most", [60, 150, 400])
def test_a_token_limit_holds_for_the_whole_passage(most, include_context):
    config = ChunkerConfig(max_tokens=most, overlap_size=50)
    passages = cut_strings(MIXED, config, include_context=include_context)
    assert max(len(text.encode()) for _, text in passages) <= most
    assert any(len(text) > len(context(c)) * include_context + c.size for c, text in passages)


@pytest.mark.parametrize("most", [60, 150, 400])
def test_a_hard_limit_holds_for_the_overlap_and_the_content(most):
    config = sized(most, overlap_size=50, hard_limit=True)
    passages = cut_strings(MIXED, config, include_context=False)
    assert max(len(text) for _, text in passages) <= most
    assert any(len(text) > chunk.size for chunk, text in passages)


@pytest.mark.parametrize("include_context", [True, False])
def test_a_chunk_with_nothing_to_see_has_no_passage_and_lends_no_overlap(include_context):
    text = doc(EN, f"![](data:image/png;base64,{'QUJD' * 300})", EN2)
    passages = cut_strings(text, sized(180, overlap_size=40), include_context=include_context)
    assert "" in [text for _, text in passages]
    assert not any("QUJD" in text for chunk, text in passages if "QUJD" not in chunk.content)


def test_fixed_size_windows_get_no_second_overlap():
    config = sized(100, overlap_size=20, strategy_override="fixed_size")
    assert [text for _, text in cut_strings(EN, config)] == contents(chunk_markdown(EN, config))


@pytest.mark.parametrize("lead_in", ["Sow these in March:", "三月播种：", "**Early crops**"])
def test_later_pieces_of_a_list_repeat_its_introduction(lead_in):
    items = "\n".join(f"- crop number {n}\n  - under glass" for n in range(20))
    chunks = cut(doc("# Sowing", lead_in, items, "## Autumn", items), 200)
    spring = [chunk for chunk in chunks if chunk.heading == "Sowing"]
    assert len(spring) > 2
    assert all(chunk.text_for_embedding.count(lead_in.strip("*")) == 1 for chunk in spring)
    assert all(
        lead_in.strip("*") not in chunk.text_for_embedding for chunk in chunks[len(spring) :]
    )


@pytest.mark.parametrize("above", ["The lid keeps it full.\n", "The lid keeps it full.\nCare\n"])
def test_with_no_blank_lines_an_introduction_begins_where_a_line_has_ended(above):
    items = "\n".join(f"- rinse the case of gauge {n} with fresh water" for n in range(9))
    last = cut(f"{above}Once a month:\n{items}", 200)[-1]
    assert last.text_for_embedding.startswith("Once a month:\n\n- rinse")


def test_a_numbered_heading_has_no_introduction():
    sections = (
        f"{n}. {title}\n{EN}\n{EN2}" for n, title in enumerate(("Aims", "Beds", "Tools"), 1)
    )
    chunks = cut("\n".join(["By the garden team", *sections]), 370)
    assert [c.text_for_embedding.split("\n\n")[0] for c in chunks[1:]] == ["2. Beds", "3. Tools"]


def test_a_wrapped_introduction_is_repeated_whole():
    items = "\n".join(f"- crop number {n}" for n in range(30))
    last = cut(doc("# Sowing", f"{EN} {EN} Sow the\nfollowing:", items), 200)[-1]
    assert last.text_for_embedding.startswith("Sowing\nSow the following:\n\n- crop")


def test_comments_above_the_first_heading_are_no_chunk_of_their_own():
    unseen = '<!-- Old headings. Keep them. -->\n\n<a id="the-roof-vents-of-the-north-house"></a>'
    [chunk] = cut(doc(unseen, "# Vents", EN), 400)
    assert chunk.text_for_embedding == f"Vents\n\n{EN}"
