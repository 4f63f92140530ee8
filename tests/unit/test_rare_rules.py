"""Rules of the packer that real documents seldom need. Each test fails without its rule."""

import pytest

from seamcut import ChunkerConfig, chunk_markdown, chunk_qa
from tests.unit.support import EN, EN2, EN3, assert_whole, contents, cut, doc, holder


@pytest.mark.parametrize("size", [200, 204, 208])
def test_a_few_words_before_a_block_that_fills_a_chunk_are_no_chunk_of_their_own(size):
    code = "```\n" + "vent open north\n" * 12 + "```"
    assert contents(cut(doc(EN, "Like so.", code, EN2), size))[:2] == [f"{EN}\n\nLike so.", code]


@pytest.mark.parametrize("size", [200, 300, 400])
def test_a_heading_that_opens_a_container_keeps_the_opener(size):
    text = doc("# A", EN, f":::tip\n## Vents\n\n{EN2}\n\n{EN3}\n\n{EN}\n:::")
    assert holder(cut(text, size), "## Vents").content.startswith(":::tip\n")


def test_a_run_of_questions_is_cut_between_them():
    questions = [f"Who opens the vents of house {n} at the weekend?" for n in range(6)]
    assert_whole(doc(*questions), questions)


@pytest.mark.parametrize("size", [130, 150, 165])
def test_a_quote_is_not_cut_after_its_code_while_it_fits(size):
    quote = "> ```\n> x\n> ```\n> Compost is turned once a month with a long fork."
    assert holder(cut(doc(EN, quote), size), quote)


@pytest.mark.parametrize("label", ["## The vents of the north house", "<!-- page 2 -->"])
def test_a_token_limit_ends_no_chunk_on_a_heading_or_page_mark(label):
    text = doc(EN, f"{EN2[:-1]} and", label, "incomprehensibilities notwithstanding " * 9, EN)
    for limit in range(45, 90):
        config = ChunkerConfig(max_tokens=limit, tokenizer=lambda text: len(text.split()))
        assert not any(piece.endswith(label) for piece in contents(chunk_markdown(text, config)))


@pytest.mark.parametrize("mark", ["- ", "1. ", "• ", "a) ", "（1）"])
def test_whatever_is_cut_as_a_list_is_described_as_one(mark):
    items = "\n".join(f"{mark}a dry bag for day {n}" for n in range(30))
    last = cut(f"Bring these to the ferry:\n{items}", 200)[-1]
    assert last.metadata["content_type"] == "list"
    assert last.text_for_embedding.startswith(f"Bring these to the ferry:\n\n{mark}")


def test_the_wrapped_end_of_an_item_does_not_introduce_the_next():
    item = f"• {EN}\n{EN2}"
    assert all(c.text_for_embedding == c.content for c in cut("\n".join([item] * 4), 400))


@pytest.mark.parametrize(("asks", "answers"), [("Frage", "Antwort"), ("Pergunta", "Resposta")])
def test_cuts_and_pairs_know_the_same_labels(asks, answers):
    pairs = [f"{asks}: {n} {EN[:60]}.\n\n{answers}: {EN3[:48]}" for n in range(4)]
    assert_whole(doc(*pairs), pairs)
    assert [pair.answer for pair in chunk_qa(doc(*pairs))] == [EN3[:48]] * 4


def test_a_form_feed_may_precede_a_heading_on_the_first_line():
    assert cut(f"\f# Vents\n\n{EN}", 400)[0].heading == "Vents"


def test_sparing_a_latin_word_cuts_no_block_above_it():
    assert cut(">```温!!\n" + "x" * 61, 60, min_chunk_size=30)[0].content.startswith(">```温!!")
