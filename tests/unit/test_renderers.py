import copy

import pytest

from seamcut import (
    Chunk,
    render_dify_style,
    render_inline_metadata,
    render_json,
    render_with_embedded_overlap,
    render_with_prev_overlap,
)

RENDERERS = [
    render_dify_style,
    render_inline_metadata,
    render_json,
    render_with_embedded_overlap,
    render_with_prev_overlap,
]


def test_dify_style_keeps_the_key_order_and_ends_with_the_lines():
    assert render_dify_style([Chunk("Полив", 2, 3, {"z": "温室", "a": 1})]) == [
        '<metadata>\n{\n  "z": "温室",\n  "a": 1,\n  "start_line": 2,\n  "end_line": 3\n}\n'
        "</metadata>\nПолив"
    ]


def test_dify_style_hides_false_flags_and_tree_flags_unless_debugging():
    flags = {"is_leaf": True, "is_root": True, "has_code": False, "is_atomic": True}
    chunks = [Chunk("Sow.", 1, 1, flags)]
    assert [key for key in flags if key in render_dify_style(chunks)[0]] == ["is_atomic"]
    assert all(key in render_dify_style(chunks, debug=True)[0] for key in flags)


def test_inline_metadata_sorts_the_keys():
    assert render_inline_metadata([Chunk("Полив", 2, 3, {"z": "温室", "a": 1})]) == [
        '<metadata>\n{\n  "a": 1,\n  "z": "温室"\n}\n</metadata>\n\nПолив'
    ]


@pytest.mark.parametrize(
    ("before", "after", "both", "previous"),
    [
        ("a", "c", "a\nb\nc", "a\nb"),
        ("a", "", "a\nb", "a\nb"),
        ("", "c", "b\nc", "b"),
        (None, None, "b", "b"),
    ],
)
def test_overlaps_are_joined_and_empty_parts_left_out(before, after, both, previous):
    chunks = [Chunk("b", 1, 1, {"previous_content": before, "next_content": after})]
    assert render_with_embedded_overlap(chunks) == [both]
    assert render_with_prev_overlap(chunks) == [previous]


def test_json_is_each_chunks_dict():
    chunk = Chunk("Sow.", 1, 1, {"a": 1})
    assert render_json([chunk]) == [chunk.to_dict()]


@pytest.mark.parametrize("render", RENDERERS)
def test_one_item_for_each_chunk_and_no_chunk_is_changed(render):
    chunks = [Chunk("Sow.", 1, 1, {"is_leaf": True}), Chunk("Weed.", 2, 2)]
    before = copy.deepcopy(chunks)
    assert len(render(chunks)) == 2
    assert chunks == before
    assert render([]) == []
