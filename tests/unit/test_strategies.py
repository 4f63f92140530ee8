import random
import statistics
from dataclasses import replace
from itertools import pairwise

import pytest

from seamcut import ChunkerConfig, ChunkingMode, MarkdownChunker, chunk_file, chunk_markdown
from tests.unit.support import (
    EN,
    EN2,
    EN3,
    RU,
    RU2,
    ZH,
    assert_stays_whole,
    contents,
    cut,
    doc,
    holder,
    sized,
)

STRATEGIES = [mode.value for mode in ChunkingMode]
WITHOUT_MODEL = [name for name in STRATEGIES if name != "semantic"]
CODE = "```python\n" + "\n\n".join(f"vent_{n}.open()" for n in range(20)) + "\n```"
TABLE = "| Bed | Litres |\n|---|---|\n" + "\n".join(f"| Bed {n}. | {n} |" for n in range(20))
FORMULA = "$$\n" + "\n".join(f"+ x_{n} \\cdot y_{n}" for n in range(20)) + "\n$$"
MIXED = doc(EN3, "# Garden", EN, CODE, "## Полив", RU, TABLE, "## 温室", ZH, FORMULA, "- a\n- b")


def preset(name, text, **changes):
    return chunk_markdown(text, replace(ChunkerConfig.for_strategy(name), **changes))


def spans(chunks):
    return [(chunk.start_offset, chunk.end_offset) for chunk in chunks]


def prose(paragraphs):
    rng = random.Random(7)
    sentences = f"{EN} {EN2} {EN3} {RU} {RU2}".rstrip(".").split(". ")
    picks = (rng.choices(sentences, k=rng.randint(2, 6)) for _ in range(paragraphs))
    return doc(*(". ".join(pick) + "." for pick in picks))


def test_fixed_size_keeps_a_short_sentence():
    assert spans(preset("fixed_size", "Water the beds.")) == [(0, 15)]


@pytest.mark.parametrize(("length", "count"), [(2500, 3), (3000, 4)])
def test_fixed_size_windows_overlap(length, count):
    found = spans(preset("fixed_size", "a" * length))
    assert len(found) == count
    assert found[-1][1] == length
    assert all(end - start >= 100 for (_, end), (start, _) in pairwise(found))


@pytest.mark.parametrize(("target", "overlap"), [(500, 50), (1000, 100), (2000, 200)])
def test_fixed_size_windows_are_near_the_target(target, overlap):
    chunks = preset("fixed_size", "a" * 10_000, target_chunk_size=target, overlap_size=overlap)
    assert len(chunks) > 5
    assert all(0.9 * target <= chunk.size <= 1.1 * target for chunk in chunks[:-1])


def test_fixed_size_windows_start_at_a_word():
    chunks = preset("fixed_size", EN, target_chunk_size=20, overlap_size=5)
    assert len(chunks) > 5
    assert all(EN[chunk.start_offset - 1] == " " for chunk in chunks[1:])


@pytest.mark.parametrize(
    ("spaces", "most", "end"),
    [
        ((85, 95, 105), 200, 95),
        ((70, 105, 108), 200, 105),
        ((70, 115), 200, 100),
        ((105,), 102, 100),
    ],
    ids=["back", "forward", "stays", "never past the maximum"],
)
def test_where_a_window_ends(spaces, most, end):
    text = "".join(" " if at in spaces else "a" for at in range(400))
    chunks = preset("fixed_size", text, target_chunk_size=100, overlap_size=0, max_chunk_size=most)
    assert chunks[0].end_offset == end


def test_a_window_always_advances_and_has_no_overlap_metadata():
    chunks = preset("fixed_size", "a" * 60 + " " + EN, target_chunk_size=20, overlap_size=19)
    assert all(one.start_offset < other.start_offset for one, other in pairwise(chunks))
    assert not any({"previous_content", "next_content"} & set(c.metadata) for c in chunks)


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_short_paragraphs_merge_unless_the_sizes_say_not(line_end):
    text = (line_end * 2).join(["Sow.", "Water.", "Weed."])
    assert contents(preset("paragraph", text)) == ["Sow.\n\nWater.\n\nWeed."]
    apart = preset("paragraph", text, min_chunk_size=1, target_chunk_size=1)
    assert contents(apart) == ["Sow.", "Water.", "Weed."]


def test_a_paragraph_over_the_maximum_is_cut():
    chunks = preset("paragraph", doc("Sow.", "x" * 3000, "Weed."))
    assert sum("x" in chunk.content for chunk in chunks) > 1
    assert max(chunk.size for chunk in chunks) <= 2000
    assert all(chunk.metadata["previous_content"] for chunk in chunks[1:])


def test_a_paragraph_over_the_maximum_closes_the_open_chunk():
    opening = f"{EN2} {EN3}"
    assert preset("paragraph", doc(opening, " ".join([EN] * 20)))[0].content == opening


def test_a_paragraph_between_target_and_maximum_stays_whole():
    long, short = " ".join([EN] * 10), f"{EN2} {EN3}"
    assert contents(preset("paragraph", doc(short, long, short))) == [short, long, short]


def test_each_h1_has_a_chunk_with_its_title():
    chunks = preset(
        "markdown_header", doc("# Sow", "Early.", "# Полив", "Daily.", "# 除草", "Often.")
    )
    assert [chunk.heading for chunk in chunks] == ["Sow", "Полив", "除草"]
    assert chunks[0].content == "# Sow\n\nEarly."


def test_a_lone_h2():
    (chunk,) = preset("markdown_header", "## Sow\n\nEarly.")
    assert (chunk.heading_level, chunk.metadata["chunk_index"]) == (2, 0)


@pytest.mark.parametrize(("levels", "bare"), [([1, 2, 2, 1], None), ([1, 2, 2, 3, 3, 1], 2)])
def test_one_chunk_for_each_heading_even_with_no_body(levels, bare):
    parts = [f"{'#' * level} T{n}" + "\n\nText." * (n != bare) for n, level in enumerate(levels)]
    chunks = preset("markdown_header", doc(*parts))
    assert contents(chunks) == parts
    assert [chunk.heading_level for chunk in chunks] == levels


def test_with_no_heading_markdown_header_cuts_as_paragraph_does():
    chunks = preset("markdown_header", prose(20))
    assert spans(chunks) == spans(preset("paragraph", prose(20)))
    assert {(chunk.heading, chunk.heading_level) for chunk in chunks} == {(None, 0)}


def test_a_short_preamble_stays_apart_only_under_markdown_header():
    text = doc("Draft.", "# Sow", EN)
    apart = preset("markdown_header", text)
    assert [chunk.metadata["header_path"] for chunk in apart] == ["/__preamble__", "/Sow"]
    assert [chunk.metadata["header_path"] for chunk in chunk_markdown(text)] == ["/Sow"]


def test_the_parts_of_a_long_section_keep_its_heading_and_are_numbered():
    *parts, last = preset("markdown_header", doc("## Sow", prose(20), "## Weed", EN))
    assert len(parts) > 2
    assert {(part.heading, part.heading_level) for part in parts} == {("Sow", 2)}
    assert [part.metadata["section_part"] for part in parts] == list(range(1, len(parts) + 1))
    assert "section_part" not in last.metadata


def test_a_section_between_target_and_maximum_stays_whole():
    assert len(preset("markdown_header", doc("# Sow", *[EN] * 10))) == 1


@pytest.mark.parametrize("name", ["fixed_size", "paragraph", "markdown_header"])
def test_edges_are_trimmed_unless_whitespace_is_preserved(name):
    text = "\n  Sow early.  \n\n"
    assert spans(preset(name, text)) == [(3, 13)]
    assert contents(preset(name, text, preserve_whitespace=True)) == [text]
    assert contents(preset(name, "a" + " " * 5000 + "b")) == ["a", "b"]


@pytest.mark.parametrize("name", ["fixed_size", "paragraph"])
def test_on_prose_sizes_are_even_and_words_are_whole(name):
    text = prose(300)
    chunks = preset(name, text)
    assert statistics.pstdev(chunk.size for chunk in chunks) < 200
    assert {word for chunk in chunks for word in chunk.content.split()} == set(text.split())
    if name == "fixed_size":
        assert all(900 <= chunk.size <= 1100 for chunk in chunks[:-1])


@pytest.mark.parametrize("name", WITHOUT_MODEL)
@pytest.mark.parametrize(
    "words",
    [
        RU,
        "تفتح الدفيئة نوافذها عندما يسخن",
        "हवा गरम होने पर खिड़कियाँ",
        "温室\u3000換気窓\u3000苗床",
        "🌱🌿 été",
    ],
    ids=["ru", "ar", "hi", "ja", "emoji"],
)
def test_words_stay_whole_in_any_script(words, name):
    text = " ".join([words] * 30)
    chunks = cut(text, 100, strategy_override=name)
    assert [word for chunk in chunks for word in chunk.content.split()] == text.split()


def test_sentence_packs_whole_sentences_up_to_the_target():
    sentences = [f"Bed number {n} is watered." for n in range(10, 20)]
    chunks = cut(" ".join(sentences), 500, strategy_override="sentence", target_chunk_size=80)
    assert contents(chunks) == [" ".join(sentences[at : at + 3]) for at in (0, 3, 6, 9)]


def test_code_aware_keeps_code_and_tables_with_their_explanation():
    for block in ("```sh\nvent open\n```", "| a | b |\n|---|---|\n| 1 | 2 |"):
        assert_stays_whole(f"Here is how:\n\n{block}", strategy_override="code_aware")


def test_list_aware_keeps_a_list_with_its_introduction():
    assert_stays_whole("Bring:\n\n- tools\n  - a spade\n- twine", strategy_override="list_aware")


def test_structural_follows_sections_where_fallback_packs_paragraphs():
    text = doc("# A", EN, "# B", EN2, EN3)
    assert cut(text, 360, strategy_override="structural")[0].content == f"# A\n\n{EN}"
    assert cut(text, 360, strategy_override="fallback")[0].content.endswith(EN2)


@pytest.mark.parametrize("name", ["auto", "code_aware", "list_aware", "structural", "fallback"])
def test_a_chunk_under_the_minimum_joins_the_one_before_or_else_the_one_after(name):
    one, tiny, other = f"# A\n\n{EN}", "# B\n\nTiny.", f"# C\n\n{EN2}"
    chunks = cut(doc(one, tiny, other), 200, strategy_override=name)
    assert contents(chunks) == [f"{one}\n\n{tiny}", other]
    chunks = cut(doc(one, tiny, other), len(one) + 2, strategy_override=name)
    assert contents(chunks) == [one, f"{tiny}\n\n{other}"]


@pytest.mark.parametrize("name", [name for name in STRATEGIES if name != "fixed_size"])
def test_blocks_stay_whole_and_say_why_they_are_oversize(name):
    chunker = MarkdownChunker(
        sized(100, strategy_override=name), embed=lambda texts: [[1, len(t)] for t in texts]
    )
    chunks = chunker.chunk(MIXED)
    reasons = [holder(chunks, b).metadata["oversize_reason"] for b in (CODE, TABLE, FORMULA)]
    assert len(set(reasons)) == 3
    assert all(chunk.is_oversize == (chunk.size > 100) for chunk in chunks)
    assert sum(chunk.is_oversize for chunk in chunks) == 3


@pytest.mark.parametrize("name", WITHOUT_MODEL)
def test_from_file_to_chunks(name, tmp_path):
    text = MIXED.replace("\n", "\r\n")
    path = tmp_path / "сад.md"
    path.write_bytes(text.encode())
    config = sized(200, strategy_override=name, overlap_size=20)
    chunks = chunk_file(path, config)
    assert chunks == chunk_markdown(text, config)
    assert (chunks[0].start_line, chunks[-1].end_line) == (1, text.count("\n") + 1)
    for index, chunk in enumerate(chunks):
        assert text[chunk.start_offset : chunk.end_offset].replace("\r", "") == chunk.content
        assert (chunk.metadata["chunk_index"], chunk.strategy) == (index, name)
        assert chunk.metadata["total_chunks"] == len(chunks)


@pytest.mark.parametrize("strategy", ["paragraph", "markdown_header"])
def test_the_tail_of_a_long_paragraph_is_cut_at_the_target_too(strategy):
    text = "# Notes\n\n" + "This is a test sentence. " * 397
    chunks = chunk_markdown(text, ChunkerConfig.for_strategy(strategy))
    assert max(chunk.size for chunk in chunks) <= 1000 + 200


@pytest.mark.parametrize("unit", ["This is a test sentence. ", "word ", "- an item\n"])
def test_text_that_repeats_itself_fills_its_chunks(unit):
    assert all(chunk.size > 950 for chunk in cut(unit * 1000, 1000)[:-2])
