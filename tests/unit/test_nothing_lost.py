"""Words that were once dropped or invented without notice, and what a chunk may hold on to."""

import gc
import io
import re
import tracemalloc

import pytest

from seamcut import (
    ChunkerConfig,
    HierarchyBuilder,
    StreamingChunker,
    StreamingConfig,
    chunk_hierarchical,
    chunk_markdown,
    chunk_qa,
)
from tests.unit.support import EN, EN2, EN3, assert_whole, cut, doc, embedded, paths, sized
from tests.unit.test_streaming import assert_same


@pytest.mark.parametrize(
    "text",
    [
        "It starts with <!-- in HTML.\n\nRefunds take a week.\n\nOrder --> refund.",
        "- It starts with <!--\n- and ends with -->",
        "It starts with <!-- and\n> this is a quote -->",
        "| <!-- | opens |\n|---|---|\n| --> | closes |",
        "Write \\<!-- your note --> here.",
        "Write these:\n- `<!-- a note -->`\n- \\<!-- no note -->",
        "Write ``a ` <!-- note -->`` or <code>data:a/b;base64,QUJD</code>.",
        "A stray ` tick.\n***\nWrite `<!-- note -->`.",
        "Use `data:text/plain;base64,SGVs` and `a\n--- Page 3 ---\nb`.",
        "--- Page 3 --- is what the log prints, or [Page 3], or {3}----------.",
        "| mark | means |\n|---|---|\n| `a        b` | `--------------------` |",
        "```\n\x1b[0m <!-- note -->\n```",
    ],
)
def test_what_a_reader_sees_is_embedded_as_written(text):
    [chunk] = cut(text, 500)
    seen = re.sub(r"\n\|---\|---\||\\|</?code>", "", text)  # Less the markup, and no more.
    assert (chunk.text_for_embedding, chunk.metadata.get("page_start")) == (seen, None)


def test_code_right_under_a_heading_is_code():
    assert embedded("# A\n    <!-- note -->").endswith("<!-- note -->")


def test_a_comment_is_hidden_in_every_chunk_that_has_a_part_of_it():
    chunks = cut(f"> Sow early. <!-- {EN} {EN2} --> Weed often.", 100)
    assert " ".join(c.text_for_embedding for c in chunks).split() == [
        *(">", "Sow", "early.", "Weed", "often.")
    ]


@pytest.mark.parametrize(
    "text", ["Cover: \x06\f\x07\x0e\f\x05", "\f\x06\x07 Cover", f"An o\x0ber. {EN}\nIt is de\fned."]
)
def test_form_feeds_of_a_broken_font_are_no_pages_and_are_not_embedded(text):
    chunks = cut(doc(text, EN, EN2), 200)
    assert not any("page_start" in chunk.metadata for chunk in chunks)
    assert all(c.text_for_embedding.replace("\n", "").isprintable() for c in chunks)


def test_real_page_breaks_still_count_beside_a_broken_font():
    text = f"Cover: \x06\f\x07 {EN}\n\n\f\x01 {EN2}\n\n\f{EN3}"
    assert [chunk.metadata["page_end"] for chunk in cut(text, 200)] == [1, 2, 3]


def test_a_control_character_leaves_a_space_only_if_it_is_one():
    assert embedded("# Ve\x02nts\n\nOpen\x0bthe ve\x00nts.") == "Vents\n\nOpen the vents."


@pytest.mark.parametrize(
    ("number", "next_one"),
    [("1", "1.1 Cleaning"), ("Chapter 2", "2.1 Oil"), ("第三章", "3.1 清洁")],
)
def test_a_number_set_apart_from_its_title_belongs_to_it(number, next_one):
    assert paths([f"{number}\n\n# The pump", next_one])[1] == ["The pump", next_one]


def test_a_numbered_chapter_with_text_lends_its_number_to_nothing():
    assert paths(["1", "The pump", "1.1 Cleaning"])[2] == ["1", "1.1 Cleaning"]


@pytest.mark.parametrize(
    ("source", "title"),
    [
        ("List<String> and Vec<T>", "List<String> and Vec<T>"),
        ("Is 2*3*4 *really* 24", "Is 2*3*4 really 24"),
        ("<Badge>New</Badge> a<br>b", "New a b"),
        ("[a [b] **c**](d/(e) 'f') `*g*` \\*h\\* &lt;i&gt;", "a [b] c *g* *h* <i>"),
        ("[" * 300, "[" * 300),
    ],
)
def test_a_title_keeps_what_is_no_markup(source, title):
    assert paths([source]) == [[title]]


@pytest.mark.parametrize("sentence", ["Он ждёт на наб. Волги у причала.", "Go to bd. Ney at ten."])
def test_a_short_word_that_may_be_an_abbreviation_yields_to_a_sure_end(sentence):
    assert_whole(f"Сбор в девять часов. {sentence} Не опаздывайте совсем.", [sentence], least=40)


def pairs(text):
    return [(pair.question, pair.answer) for pair in chunk_qa(text)]


@pytest.mark.parametrize("gap", ["\n\n", "\n"])
@pytest.mark.parametrize("labels", [("Question:", "Answer:"), ("Q:", "A:"), ("问：", "答：")])
def test_pairs_between_rules_are_no_front_matter_and_no_headings(gap, labels):
    q, a = labels
    text = gap.join(["---", f"{q} Why?", f"{a} Because.", "---", f"{q} How?", f"{a} So.", "---"])
    assert pairs(text) == [("Why?", "Because."), ("How?", "So.")]
    assert chunk_markdown(text)[0].heading is None


@pytest.mark.parametrize("prose", ["\nNote: read this.\n", "note: read this\n\nAnd this too.\n"])
def test_prose_between_rules_is_no_front_matter(prose):
    assert prose.strip() in pairs(f"---\n{prose}\n---\n\nQ: Why?\nA: So.")[0][1]


@pytest.mark.parametrize(
    "question", ["What is 2*3*4?", "Is __init__ run?", "Does <video> work?", "Is `a` a List<T>?"]
)
@pytest.mark.parametrize(
    "form",
    [
        "Q: {}\nA: Yes.",
        "**Q:** {}\n\n**A:** Yes.",
        "Q: **{}** <!-- old -->\nA: Yes.",
        "**Q: {}**\n\nYes.",
        "## Q: {}\n\nYes.",
        "<details><summary>Q: {}</summary>Yes.</details>",
        "| Question | Answer |\n|---|---|\n| {} | Yes. |",
    ],
)
def test_a_labelled_question_stays_as_typed(form, question):
    assert pairs(form.format(question)) == [(question, "Yes.")]


def test_a_heading_that_nothing_answers_has_no_answer():
    assert chunk_qa("## Why?\n\n## How?\n\nSo.") == [
        ("Why?", "", 1, False),
        ("How?", "So.", 3, True),
    ]


def streamed(text, config):
    chunker = StreamingChunker(config, StreamingConfig(max_memory_mb=4))
    return list(chunker.chunk_stream(io.StringIO(text)))


@pytest.mark.parametrize(
    "image",
    [
        f"![A tern](data:image/png;base64,{'iVBORw0K' * 60_000})",
        f'<p><img alt="{"a tern " * 2000}" src="data:image/png;base64,{"iVBORw0K" * 60_000}"></p>',
        "![](data:image/png;base64," + "\n".join(["iVBORw0K" * 9] * 7000) + ")",
    ],
    ids=["one line", "in a tag", "wrapped"],
)
def test_an_image_larger_than_a_streams_memory_is_still_hidden(image, caplog):
    text = doc("# Birds", EN, image, EN2, image, EN3)
    assert_same(streamed(text, sized(1000)), chunk_markdown(text, sized(1000)))
    assert not caplog.messages


def test_a_long_gap_is_not_taken_for_the_end_of_a_stream():
    config = sized(1000, min_chunk_size=400, strategy_override="paragraph")
    for count in range(700, 706):
        text = doc(*[EN] * count) + "\n" * 200_000 + EN2
        chunks = StreamingChunker(config).chunk_stream(io.StringIO(text))
        assert_same(chunks, chunk_markdown(text, config))


KEEP = sized(1000, custom_rules=[{"pattern": "(?s)BEGIN.*?END", "action": "keep_together"}])


def test_a_stream_waits_for_the_end_of_a_long_match(caplog):
    kept = doc("BEGIN", *[EN] * 1600, "END").strip()
    text = doc(*[EN2] * 900, kept, *[EN3] * 900)
    chunks = list(StreamingChunker(KEEP).chunk_stream(io.StringIO(text)))
    assert any(kept in chunk.content for chunk in chunks)
    assert_same(chunks, chunk_markdown(text, KEEP))
    assert not caplog.messages


@pytest.mark.parametrize(
    ("text", "config"),
    [
        (doc("BEGIN", *[EN] * 6000, "END"), KEEP),
        ("| a " * 150_000 + "\n" + "|-" * 150_000, sized(1000)),
    ],
    ids=["match", "header"],
)
def test_a_stream_that_cannot_wait_says_so_once(text, config, caplog):
    chunks = streamed(text, config)
    assert "".join(c.content for c in chunks).replace("\n", "").replace(" ", "") == "".join(
        text.split()
    )
    assert ["cuts may differ" in message for message in caplog.messages] == [True]


def test_the_tree_sees_the_headings_that_the_chunker_saw():
    text = doc("## B ^id0", EN, "## B ^id1", EN2)
    config = sized(200, strip_obsidian_block_ids=True)
    built = HierarchyBuilder().build(chunk_markdown(text, config), text, config)
    for tree in (chunk_hierarchical(text, config), built):
        assert [node.metadata["section_path"] for node in tree.get_by_level(1)] == [["B"], ["B"]]


@pytest.mark.parametrize("pattern", ["\bNote\b", "\u2029{L}"])
def test_an_escape_that_json_or_yaml_swallowed_gets_advice(pattern):
    with pytest.raises(ValueError, match="write a backslash twice"):
        ChunkerConfig(custom_rules=[{"pattern": pattern, "action": "split_before"}])


def test_a_chunk_does_not_keep_its_document_in_memory():
    chunk_markdown(EN)
    tracemalloc.start()
    try:
        kept = chunk_markdown(doc(*["## Bed", EN] * 5000), sized(500))[7]
        gc.collect()
        assert tracemalloc.get_traced_memory()[0] < 100_000
    finally:
        tracemalloc.stop()
    assert kept.text_for_embedding.startswith("Bed\n\nThe greenhouse")


def test_deep_nesting_is_cut_between_its_tags():
    chunks = cut("<Tab title='a b'>\n" * 100 + "</Tab>\n" * 100, 200)
    assert all(c.content.startswith("<") and c.content.endswith(">") for c in chunks)
