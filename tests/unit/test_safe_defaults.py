"""Bounds on blocks, titles, delimiters, and strings that make sense to an LLM alone."""

import io

import pytest

import seamcut
from seamcut import ChunkerConfig, MarkdownChunker, chunk_markdown, chunk_parent_child, chunk_qa
from seamcut.config import config_from_settings
from tests.unit.support import EN, EN2, EN3, contents, cut, doc, sized

HEADER, RULE = "| Crop | Week |\n", "|---|---|\n"
TABLE = HEADER + RULE + "\n".join(f"| Leek {n} | {n} |" for n in range(300))
CODE = "```sh\n" + "vent open north\n" * 300 + "```"
FORMULA = "$$\n" + "h = sun - loss\n" * 300 + "$$"
IMAGE = f"![A tern](data:image/png;base64,{'iVBORw0K' * 2000})"


@pytest.mark.parametrize("block", [TABLE, CODE, FORMULA], ids=["table", "code", "formula"])
def test_a_block_beyond_the_bound_is_cut_as_under_a_hard_limit(block):
    text = doc("# Plan", EN, block, EN2)
    assert cut(text, 300, max_block_size=len(block) - 1) == cut(text, 300, hard_limit=True)
    assert any(block in piece for piece in contents(cut(text, 300, max_block_size=len(block))))


def test_a_group_of_tables_beyond_the_bound_parts_between_them():
    small = TABLE[: TABLE.index("| Leek 15 |") - 1]
    chunks = cut(doc(small, small, small), 300, group_related_tables=True, max_block_size=400)
    assert contents(chunks) == [small] * 3


def test_with_no_bound_a_huge_block_is_reported_once(caplog):
    cut(doc(TABLE), len(TABLE) // 4 + 1)
    cut(doc(TABLE), 300, max_block_size=10_000)
    assert not caplog.messages
    cut(doc(EN, TABLE, CODE), 300)
    [message] = caplog.messages
    assert "line 3" in message and "max_block_size" in message


@pytest.mark.parametrize(
    ("settings", "expected"),
    [
        ({}, (16_384, True)),
        ({"max_chunk_size": 500}, (2000, True)),
        ({"max_block_size": 0, "title_from_name": False}, (None, False)),
        ({"engine": "v2"}, (None, False)),
    ],
)
def test_the_defaults_for_users(settings, expected):
    config = config_from_settings(settings, for_users=True)
    assert (config.max_block_size, config.title_from_name) == expected
    assert config_from_settings({}).max_block_size is None


def first_line(text, **about):
    chunker = MarkdownChunker(sized(200, title_from_name=True))
    return chunker.chunk(text, **about)[-1].text_for_embedding.partition("\n")[0]


@pytest.mark.parametrize(
    ("text", "about", "line"),
    [
        (doc("## Reset", EN), {"title": " Router\nX200 "}, "Router X200 > Reset"),
        (doc("# Guide", "## Reset", EN), {"title": "Router"}, "Router > Guide > Reset"),
        (doc("# Router X200", "## Reset", EN), {"title": "router x200"}, "Router X200 > Reset"),
        (doc("---\ntitle: Router\n---", "## Reset", EN), {"title": "Router"}, "Router > Reset"),
        (doc("## Reset", EN), {"name": "docs/router-x200.md"}, "router-x200 > Reset"),
        (EN, {"name": "router.pdf.txt"}, "router"),
        (EN, {"name": "AMCOR_2023%2010K.txt"}, "AMCOR 2023 10K"),
        (EN, {"name": "_index_.txt"}, "_index_"),
        (doc("# Set-up", EN, "# Reset", EN2), {"name": "router.md"}, "router > Reset"),
        (doc("## Router X200", EN), {"name": "router_x200.md"}, "Router X200"),
        (doc("# Guide", "## Reset", EN), {"name": "router.md"}, "Guide > Reset"),
        (doc("---\ntitle: Guide\n---", "## Reset", EN), {"name": "router.md"}, "Guide > Reset"),
        (doc("## Reset", EN), {"name": "-"}, "Reset"),
    ],
)
def test_a_title_heads_the_context_and_is_said_once(text, about, line):
    assert first_line(text, **about) == line


def test_a_name_is_no_title_unless_that_is_asked_for():
    assert MarkdownChunker().chunk(EN, name="router.md")[0].text_for_embedding == EN


def test_a_name_that_is_not_utf_8_gives_a_title_that_can_be_sent():
    chunker = MarkdownChunker(sized(200, title_from_name=True))
    (chunk,) = chunker.chunk("Soup.", name="caf\udce9.md")
    assert chunk.text_for_embedding == "caf\ufffd\n\nSoup."


def test_every_way_in_takes_a_title(tmp_path):
    (path := tmp_path / "a.md").write_text(EN)
    title, chunker = {"title": "Router"}, MarkdownChunker()
    ways = [
        seamcut.chunk_text(EN, **title),
        seamcut.chunk_file(path, **title),
        seamcut.chunk_file_streaming(path, **title),
        seamcut.iter_chunks(EN, **title),
        seamcut.chunk_hierarchical(EN, **title).get_flat_chunks(),
        seamcut.chunk_with_analysis(EN, **title).chunks,
        seamcut.chunk_with_metrics(EN, **title)[0],
        seamcut.ChunkerFactory().chunk_file(path, **title),
        chunker.chunk_with_analysis(EN, **title)[0],
        chunker.chunk_stream(io.StringIO(EN), **title),
        chunker.chunk_file_streaming(path, **title),
        *(
            [f.parent]
            for mode in ("paragraph", "full-doc")
            for f in chunk_parent_child(EN, parent_mode=mode, **title)
        ),
        chunk_parent_child(EN, **title)[0].children,
    ]
    assert [[c.text_for_embedding for c in chunks] for chunks in ways] == [[f"Router\n\n{EN}"]] * 14


def test_a_title_reaches_the_end_of_a_stream_and_counts_towards_a_token_limit():
    config = ChunkerConfig(max_tokens=300)
    texts = [
        c.text_for_embedding for c in seamcut.iter_chunks(doc(*[EN] * 2000), config, title="Bed")
    ]
    assert all(text.startswith("Bed\n") and len(text) <= 300 for text in texts)


@pytest.mark.parametrize(
    ("config", "title", "message"),
    [(ChunkerConfig(engine="v2"), "A", "native"), (None, 3, "a string")],
)
def test_a_title_that_cannot_be_used_is_an_error(config, title, message):
    with pytest.raises(ValueError, match=message):
        chunk_markdown(EN, config, title=title)


@pytest.mark.parametrize(
    ("text", "delimiter", "pieces"),
    [
        ("One.\n\nTwo.\nMore.\n\nThree.", "\\n\\n", ["One.", "Two.\nMore.", "Three."]),
        ("One.\r\nTwo.", "\\r\\n", ["One.", "Two."]),
        ("一。二。三。", "。", ["一。", "二。", "三。"]),
        ("a (*) b (*)(*) c (*)", "(*)", ["a (*)", "b (*)(*)", "c (*)"]),
        ("One.\n%% Two.\n%%%% Three.\n%%\n", "%%", ["One.", "%% Two.", "%%%% Three.\n%%"]),
        ("a; b\n\n```\nc; d\n```", ";", ["a;", "b\n\n```\nc; d\n```"]),
    ],
)
def test_a_delimiter_is_plain_text(text, delimiter, pieces):
    config = config_from_settings({"delimiter": delimiter})
    assert contents(chunk_markdown(text, config)) == pieces
    assert [p.parent.content for p in chunk_parent_child(text, delimiter=delimiter)] == pieces


def test_a_delimiter_cuts_a_stream_as_it_does_the_whole_text():
    text, config = f"{EN};" * 2000, config_from_settings({"delimiter": ";"})
    assert contents(seamcut.iter_chunks(text, config)) == [f"{EN};"] * 2000


@pytest.mark.parametrize("mode", ["paragraph", "full-doc"])
def test_a_parent_has_its_context_and_its_links_and_no_base64(mode):
    text = doc("# Plan", "See [the map](https://a.test/map).", IMAGE, TABLE)
    read = [f.to_dict()["parent_content"] for f in chunk_parent_child(text, 1000, 300, mode)]
    assert all("Plan" in parent and "iVBOR" not in parent for parent in read)
    assert all(HEADER in parent for parent in read if "Leek" in parent)
    assert "[the map](https://a.test/map)" in read[0]
    assert (len(read) == 1) == (mode == "full-doc")


def test_a_token_limit_bounds_children_in_place_of_their_size():
    text, words = doc("# Plan", *[EN, EN2, EN3] * 5), lambda text: len(text.split())
    [family] = chunk_parent_child(text, max_tokens=120, tokenizer=words)
    assert max(words(child.text_for_embedding) for child in family.children) <= 120
    assert max(child.size for child in family.children) > 384
    [family] = chunk_parent_child(text, child_size=200, max_tokens=120, tokenizer=words)
    assert max(child.size for child in family.children) <= 200


def test_an_answer_beyond_the_bound_comes_in_pieces_that_each_make_sense():
    text = doc("# Farm", "## When do I sow?", IMAGE, TABLE, "## Why?", "So.")
    [whole] = (pair for pair in chunk_qa(text) if "sow" in pair.question)
    assert whole.answer == f"A tern\n\n{TABLE}"
    *pieces, last = chunk_qa(text, max_block_size=1000, include_context=True, title="Acme")
    assert last == ("Why?", "Acme > Farm\n\nSo.", 310, True)
    assert {piece.question for piece in pieces} == {"When do I sow?"}
    assert all(p.answer.startswith("Acme > Farm\n\n") and len(p.answer) < 1050 for p in pieces)
    assert all(HEADER in piece.answer for piece in pieces if "Leek" in piece.answer)
    assert sum(piece.answer.count("Leek") for piece in pieces) == 300


@pytest.mark.parametrize("heading", ["## Which sizes?", "## Sizes"])
def test_a_header_longer_than_a_piece_is_not_repeated_in_answers(heading):
    table = "\n".join("|" + cell * 900 for cell in (" wide |", "-|", " 1 |", " 2 |"))
    answers = [pair.answer for pair in chunk_qa(doc(heading, table), max_block_size=1000)]
    assert max(map(len, answers)) <= 1000
    assert ["".join(answers).count(cell) for cell in ("wide", "1", "2")] == [900] * 3


def test_an_answer_in_a_cell_obeys_the_bound_and_has_no_base64():
    text = f"| Question | Answer |\n|---|---|\n| Why? | {IMAGE} {' '.join([EN] * 20)} |"
    answers = [pair.answer for pair in chunk_qa(text, max_block_size=1000)]
    assert max(map(len, answers)) <= 1000
    assert " ".join(answers).split() == f"A tern {' '.join([EN] * 20)}".split()


def test_a_quoted_answer_loses_its_marks_beside_a_comment():
    assert chunk_qa("> Q: Why?\n> So. <!-- old -->\n> And so.")[0].answer == "So. \nAnd so."
