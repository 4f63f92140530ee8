"""Faults that the property tests and the fuzzer have found, each at its smallest."""

import pytest

from seamcut import ChunkerConfig, chunk_markdown
from seamcut.scan.facts import HORIZON
from tests.property import checks, referee
from tests.property.cases import Case, scan


def assert_sound(text, **settings):
    case = Case(text, {"overlap_size": 0, **settings})
    for check in (*checks.OF_ONE_RUN, *checks.OF_BLOCKS, *checks.OF_FURTHER_RUNS):
        check(case)


def test_a_heading_above_a_rule_keeps_its_last_letter():
    assert chunk_markdown("\n# Title\n---\ntext")[0].heading == "Title"


def test_a_table_header_may_begin_like_a_heading():
    assert referee.by_scanner("\n# a|b\n-|-") == [referee.Found(1, 2, "table", 0)]


def test_context_leaves_room_under_an_adaptive_size():
    adaptive = {"use_adaptive_sizing": True, "adaptive_config": {"base_size": 80}}
    assert_sound("```" + "x" * 84 + "\n" + "some code\n" * 3, max_tokens=4096, **adaptive)


def test_an_indented_word_that_fits_only_without_its_indent():
    assert_sound("  " + "x" * 59, max_chunk_size=60)


def test_an_indent_that_fills_a_hard_limit_beside_a_token_limit():
    assert_sound("  ~", max_chunk_size=2, max_tokens=1000, hard_limit=True)


def test_a_stream_goes_on_numbering_the_parts_of_a_section():
    prose = "A short paragraph.\n\n"
    checks.stream_equals_batch(Case(prose * 4000 + "# Title\n\n" + prose * 5000))


def test_room_for_overlap_gives_way_to_a_character_that_just_fits():
    assert_sound("𠮷", max_tokens=4, overlap_size=200)


def test_a_stream_cuts_at_the_first_heading_of_each_round():
    section = "# Title\n\n" + "A short paragraph.\n\n" * 280
    checks.stream_equals_batch(Case(section * 50))


def test_a_word_longer_than_the_target():
    assert_sound("word", target_chunk_size=2)


def test_topic_shifts_are_not_looked_for_past_the_end():
    for text in ("\ufeff", "One sentence."):
        assert_sound(text, strategy_override="semantic")


def test_a_block_that_ends_the_text_at_the_minimum_size():
    assert_sound("<div>title: x", max_chunk_size=12, min_chunk_size=12)


def test_a_long_run_of_flags_is_cut_between_them():
    assert_sound("🇧🇷" * 3000, max_chunk_size=1001)
    chunks = chunk_markdown("🇧🇷" * 3000, ChunkerConfig(max_chunk_size=1001))
    assert all(chunk.content == "🇧🇷" * (chunk.size // 2) for chunk in chunks)


def test_a_kept_span_that_begins_after_an_indent():
    rule = {"pattern": "the.*", "action": "keep_together"}
    assert_sound("  the e seam.", max_chunk_size=12, custom_rules=[rule])


def test_a_stream_resumes_at_a_heading_whose_indent_was_dropped():
    sections = "\u3000Title\n---\n\nA short paragraph.\n\n" * 6000
    checks.stream_equals_batch(Case(sections, {"max_chunk_size": 1000, "min_chunk_size": 50}))


def test_the_referee_is_told_of_dialects_that_the_fuzzer_met():
    for text in ("///\n-", "<div>Table:\n\n![", "1. " * 101 + "<v>", ":::|\n- "):
        referee.scanner_agrees(Case(text))


def test_a_document_that_is_only_a_block_id():
    assert_sound("^a", strip_obsidian_block_ids=True)


def test_a_tail_shorter_than_the_room_that_would_be_left_for_it():
    assert_sound("$$$$$$", max_chunk_size=5, min_chunk_size=5)


def test_a_page_mark_that_ends_a_table_does_not_start_the_next_section():
    assert_sound("-|-\n-|-\n--- Page 2 ---\n#", min_chunk_size=1)


def test_a_gap_too_long_to_keep_does_not_cost_a_chunk_the_whitespace_after_it():
    """A stream that resumes at the chunk has dropped the gap, and must give the same chunk."""
    pair = "The first line.\n\nThe second line." + "\n" * 900
    settings = {"max_tokens": 100, "min_chunk_size": 1, "preserve_whitespace": True}
    case = Case(pair * 300, {"overlap_size": 0, "target_chunk_size": 1, **settings})
    checks.stream_equals_batch(case)
    assert case.chunks[2].content == "The first line.\n\n"


def test_a_stream_resumes_at_a_heading_after_a_block_id_that_makes_no_chunk():
    pair = "# One\n\n" + "x" * 92 + "\n\n^id\n\n# Two\n\n" + "A short paragraph.\n\n" * 4
    sizes = {"max_chunk_size": 100, "target_chunk_size": 50, "min_chunk_size": 1, "overlap_size": 0}
    settings = {"strategy_override": "markdown_header", "strip_obsidian_block_ids": True, **sizes}
    for lead in (1, 100):  # The first round then ends in each of the two sections.
        checks.stream_equals_batch(Case("y" * lead + "\n\n" + pair * 900, settings))


def test_a_stream_does_not_read_its_front_matter_again_as_markdown():
    """With no blank line to start from, a round keeps the text back to the document's start."""
    text = "---\ntitle: Tides\nsample: |\n  ~~~\n---\n" + "A line.\n# Tides\n" * 12_000
    checks.stream_equals_batch(Case(text, {}))


@pytest.mark.parametrize(
    "top",
    [
        '+++\ntitle = "Tides"\n+++\n\n' + "1. The seam.\n" * 400 + "\n",
        "---\ntitle: Tides\nsample: |\n  ~~~\n---\n\n",
        "---\n" + "key: a value\n" * 2000 + "---\n\n",
        "---\ntitle: Tides\n---\n\n" + 'import Tabs from "./tabs";\n' * 70 + "\n",
    ],
    ids=["above a list", "with a fence", "long", "above imports"],
)
def test_a_stream_does_not_resume_near_its_front_matter(top):
    """A rule makes the packer look so far ahead, and a gap settles so little of the buffer,
    that only the first few chunks are certain."""
    rules = [{"pattern": "^Q:", "action": "keep_together"}]
    settings = {"custom_rules": rules, "hard_limit": True, "max_chunk_size": 500}
    enough = HORIZON + scan("").reach  # For a first round to keep any chunk.
    for length in (enough - 6000, enough - 4000):
        prose = "A short paragraph.\n\n" * ((length - len(top)) // 20)
        checks.stream_equals_batch(Case(top + prose + "\n" * 250_000 + "The end.", settings))


@pytest.mark.parametrize(
    ("text", "word"),
    [("|\n~~~~\n[](/dock)", "dock"), ("Tide\n-\n-<!--page3-->TideTide", "TideTide")],
)
def test_a_doubtful_title_takes_no_word(text, word):
    assert word in "".join(chunk.text_for_embedding for chunk in chunk_markdown(text))
