"""Every option changes the output, or the manual says that it has no effect."""

from dataclasses import fields, replace
from pathlib import Path

import pytest

from seamcut import (
    AdaptiveSizeConfig,
    ChunkerConfig,
    LimitError,
    StreamingConfig,
    TableGroupingConfig,
    chunk_hierarchical,
    chunk_markdown,
    use_embedding_sets,
)
from tests.unit.support import EN, EN2, EN3, contents, cut, doc, holder, sized

MANUAL = Path(__file__).parents[2] / "docs" / "settings.md"


def fence(language, word):
    return f"```{language}\n" + f"{word}(north_house)\n" * 4 + "```"


def table(word):
    return f"| {word} | Week |\n|---|---|\n" + "| Leek | 9 |\n" * 3 + "| Kale | 12 |"


PROSE = doc(EN, EN2, EN3)
CODE = fence("python", "vent")
FORMULA = "$$\n" + "h = sun - loss + heater\n" * 3 + "$$"
NOTE = "This opens the vents of the house."
BRIEF = "The north house has four vents, and each has a motor of its own."
TABLES = doc(table("Spring"), "Later in the year it differs.", table("Autumn"))
COMPLEX = doc(EN, *[CODE] * 4, table("Spring"), "- a bed\n- a path", EN2, EN3)
GROUPING = {"group_related_tables": True}
ADAPTING = {"use_adaptive_sizing": True}
UNEXPLAINED = {"max_context_chars_before": 50}  # So that BRIEF is not bound to the code after it.
SCALES = {"base_size": 300}

# An option: a text, the option's new value, and the settings that it is tried under.
CHANGES = {
    "max_chunk_size": (PROSE, 90, {}),
    "min_chunk_size": (doc(EN, "# A", EN2), 190, {}),
    "overlap_size": (PROSE, 30, {}),
    "overlap_cap_ratio": (PROSE, 0.1, {"overlap_size": 60}),
    "preserve_atomic_blocks": (fence("python", "vent" * 20), False, {}),
    "extract_preamble": (doc(EN, "# A", EN2), False, {}),
    "strategy_override": (PROSE, "sentence", {}),
    "enable_code_context_binding": (doc(EN, NOTE, CODE), False, {}),
    "max_context_chars_before": (doc(EN, NOTE, CODE), 10, {}),
    "max_context_chars_after": (doc(BRIEF, CODE, NOTE, EN2), 10, UNEXPLAINED),
    "related_block_max_gap": (doc(BRIEF, CODE, CODE), 1, UNEXPLAINED),
    "bind_output_blocks": (doc(BRIEF, CODE, fence("output", "open")), False, UNEXPLAINED),
    "preserve_before_after_pairs": (doc(EN, "Before:", CODE, "After:", CODE), False, {}),
    "latex_max_context_chars": (doc(EN, NOTE, FORMULA), 10, {}),
    "preserve_latex_blocks": ("$$\n" + "h = sun - loss + heater\n" * 20 + "$$", False, {}),
    "latex_display_only": ("the heat is $s - l + h - v$ and " * 20, False, {}),
    "use_adaptive_sizing": (PROSE * 2, True, {"adaptive_config": SCALES}),
    "adaptive_config": (PROSE, SCALES, ADAPTING),
    "group_related_tables": (doc(EN, TABLES), True, {}),
    "table_grouping_config": (doc(EN, TABLES), {"max_grouped_tables": 1}, GROUPING),
    "strip_obsidian_block_ids": (f"{EN} ^vents", True, {}),
    "engine": (doc("# A", EN, "## B", EN2), "v2", {}),
    "target_chunk_size": (PROSE, 60, {}),
    "respect_word_boundaries": (PROSE, False, {"strategy_override": "fixed_size"}),
    "preserve_whitespace": (PROSE, True, {"strategy_override": "paragraph"}),
    "hard_limit": (fence("python", "vent" * 20), True, {}),
    "max_split_level": (doc("# A", EN, "## B", EN2), 1, {}),
    "custom_rules": (PROSE, [{"pattern": "Misting", "action": "split_before"}], {}),
    "max_tokens": (PROSE, 100, {}),
    "tokenizer": (PROSE, lambda text: len(text.split()), {"max_tokens": 100}),
    "max_block_size": (fence("python", "vent" * 20), 100, {}),
    "max_nesting_depth": ("> > > " + CODE.replace("\n", "\n> > > "), 1, {}),
}
ADAPTIVE_CHANGES = {
    "base_size": {"base_size": 600},
    "min_scale": {"min_scale": 1.0},
    "max_scale": {"max_scale": 4.0},
    # The weights sum to 1, so each takes its share from another.
    "code_weight": {"code_weight": 0.0, "list_weight": 0.6},
    "table_weight": {"table_weight": 0.7, "code_weight": 0.0},
    "list_weight": {"list_weight": 0.3, "sentence_length_weight": 0.0},
    "sentence_length_weight": {"sentence_length_weight": 0.4, "table_weight": 0.0},
}
TITLED = TABLES.replace("Later in the year it differs.", "## Autumn")
GROUPING_CHANGES = {
    "max_distance_lines": (TABLES, 1),
    "max_grouped_tables": (TABLES, 1),
    "max_group_size": (TABLES, 100),
    "require_same_section": (TITLED, False),
}
# These pick the v2 engine's strategy, and the native engine picks none.
V2_CHANGES = {
    "code_threshold": (PROSE, 0.0),
    "structure_threshold": (doc("# A", EN, "## B", EN2), 2),
    "list_ratio_threshold": (doc("- a bed\n- a path", EN), 0.01),
    "list_count_threshold": (doc("- a bed\n- a path", EN), 1),
}
TESTED_BELOW = {
    "include_document_summary",
    "embedding_set_id",
    "max_input_size",
    "max_chunks",
    "title_from_name",
    "infer_headings",
    "keep_link_targets",
    "keep_table_dashes",
    "chunk_per_row",
    "limit_counts_markup",
}
SIZES = range(70, 420, 10)


def output(text, size, settings):
    chunks = chunk_markdown(text, replace(sized(size), **settings))
    keys = ("header_path", "previous_content")
    return [(chunk.content, *map(chunk.metadata.get, keys)) for chunk in chunks]


def changes_output(text, before, after):
    return any(output(text, size, before) != output(text, size, after) for size in SIZES)


def names(group):
    return {field.name for field in fields(group)}


def test_no_option_is_left_out():
    assert {*CHANGES, *V2_CHANGES, *TESTED_BELOW, "ocr"} == names(ChunkerConfig)  # See test_ocr.py.
    assert set(ADAPTIVE_CHANGES) == names(AdaptiveSizeConfig)
    assert set(GROUPING_CHANGES) == names(TableGroupingConfig)


@pytest.mark.parametrize(
    "group", [ChunkerConfig, AdaptiveSizeConfig, TableGroupingConfig, StreamingConfig]
)
def test_the_manual_has_a_row_with_the_default_for_every_option(group):
    manual = MANUAL.read_text(encoding="utf-8")
    for key in names(group):
        default = repr(getattr(group(), key)).replace("'", '"')
        assert f"\n| `{key}` | `{default}` |" in manual


@pytest.mark.parametrize("key", CHANGES)
def test_an_option_changes_the_output(key):
    text, value, settings = CHANGES[key]
    assert changes_output(text, settings, {**settings, key: value})


@pytest.mark.parametrize("key", ADAPTIVE_CHANGES)
def test_an_adaptive_option_changes_the_output(key):
    def pieces(scales):
        return contents(cut(COMPLEX + "x" * 900, 4096, adaptive_config=scales, **ADAPTING))

    assert pieces(SCALES) != pieces({**SCALES, **ADAPTIVE_CHANGES[key]})


@pytest.mark.parametrize("key", GROUPING_CHANGES)
def test_a_grouping_option_changes_the_output(key):
    tables, value = GROUPING_CHANGES[key]
    changed = {**GROUPING, "table_grouping_config": {key: value}}
    assert changes_output(doc("# Plan", EN, tables), GROUPING, changed)


@pytest.mark.parametrize("key", V2_CHANGES)
def test_a_threshold_acts_on_the_v2_engine_alone(key):
    text, value = V2_CHANGES[key]
    before, after = (
        chunk_markdown(text, ChunkerConfig(engine="v2", **settings))[0].strategy
        for settings in ({}, {key: value})
    )
    assert before != after
    assert not changes_output(text, {}, {key: value})


def test_include_document_summary_adds_the_root():
    with_root, without = (
        chunk_hierarchical(doc("# A", EN), ChunkerConfig(include_document_summary=flag)).chunks
        for flag in (True, False)
    )
    assert len(with_root) == len(without) + 1


def test_embedding_set_id_brings_its_limit():
    use_embedding_sets(lambda name: {"kind": "bytes", "max_tokens": 100})
    try:
        chunks = chunk_markdown(PROSE, ChunkerConfig(embedding_set_id="garden"))
    finally:
        use_embedding_sets(None)
    assert max(len(chunk.text_for_embedding) for chunk in chunks) <= 100


@pytest.mark.parametrize("key", ["max_input_size", "max_chunks"])
def test_a_limit_refuses(key):
    with pytest.raises(LimitError, match=key):
        cut(PROSE, 100, **{key: 2})


@pytest.mark.parametrize(
    "unit",
    [
        f"{NOTE}\n\n{CODE}",
        f"{CODE}\n\n{CODE}",
        f"{CODE}\n\nOutput:\n\n{fence('', 'open')}",
        f"Before:\n\n{CODE}\n\nAfter:\n\n{fence('js', 'vent')}",
        f"{NOTE}\n\n{FORMULA}",
    ],
    ids=["explanation", "related", "output", "before and after", "formula"],
)
def test_bound_blocks_share_a_chunk_while_they_fit(unit):
    for size in range(len(unit) + 2, 600, 10):
        assert holder(cut(doc(EN, unit, EN2), size, **UNEXPLAINED), unit), size


def test_grouped_tables_share_a_chunk():
    for size in range(len(TABLES) + 2, 600, 10):
        assert holder(cut(doc(EN, TABLES, EN2), size, **GROUPING), TABLES.strip())


def test_adaptive_sizing_grows_with_complexity_and_never_passes_the_maximum():
    plain, rich = (cut(text * 9, 4096, **ADAPTING)[0].metadata for text in (PROSE, COMPLEX))
    assert 750 <= plain["adaptive_size"] < rich["adaptive_size"] <= 2250
    assert rich["size_scale_factor"] == pytest.approx(0.5 + rich["content_complexity"])
    assert max(chunk.size for chunk in cut(COMPLEX * 9, 300, **ADAPTING)) <= 300


def test_block_ids_go_from_line_ends_only():
    text = doc("Sow early. ^sow-1", "- 浇水 ^a1b2", "x ^2 + y and 2^8", "```\na ^b\n```", "^alone")
    (chunk,) = chunk_markdown(text, ChunkerConfig(strip_obsidian_block_ids=True))
    assert chunk.content.strip() == "Sow early.\n\n- 浇水\n\nx ^2 + y and 2^8\n\n```\na ^b\n```"


def test_a_block_id_leaves_the_heading_path_too():
    (chunk,) = chunk_markdown("# Sow ^top\n\nEarly.", ChunkerConfig(strip_obsidian_block_ids=True))
    assert chunk.heading == "Sow"


def test_headings_below_max_split_level_stay_in_their_parent():
    text = doc(*(f"{'#' * level} T{level}\n\nText." for level in range(1, 7)))
    chunks = cut(text, 500, strategy_override="markdown_header", max_split_level=4)
    assert [chunk.heading for chunk in chunks] == ["T1", "T2", "T3", "T4"]
