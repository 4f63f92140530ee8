"""Properties 9 to 12, on the chunks of every strategy of both engines."""

import json

from hypothesis import given

from seamcut import (
    Chunk,
    render_dify_style,
    render_inline_metadata,
    render_json,
    render_with_embedded_overlap,
    render_with_prev_overlap,
)
from tests.conftest import cases


def all_chunks(case):
    return [chunk for each in (*case.native(), *case.v2()) for chunk in each.chunks]


@given(cases())
def test_previous_overlap_comes_first(case):
    """Feature: seamcut, Property 9: The previous overlap, a line end, then the content"""
    overlap = case.config.max_chunk_size // 2
    chunks = all_chunks(case.without("target_chunk_size").using(overlap_size=overlap))
    for chunk, text in zip(chunks, render_with_prev_overlap(chunks), strict=True):
        previous = chunk.metadata.get("previous_content")
        assert text == (f"{previous}\n{chunk.content}" if previous else chunk.content)


@given(cases())
def test_json_round_trip(case):
    """Feature: seamcut, Property 10: A chunk is restored from its JSON"""
    chunks = all_chunks(case)
    for chunk, record in zip(chunks, json.loads(json.dumps(render_json(chunks))), strict=True):
        restored = Chunk.from_dict(record)
        assert (restored.content, restored.metadata) == (chunk.content, chunk.metadata)
        assert restored == chunk


@given(cases())
def test_inline_metadata_is_sorted(case):
    """Feature: seamcut, Property 11: Inline metadata has sorted keys"""
    chunks = all_chunks(case)
    for chunk, text in zip(chunks, render_inline_metadata(chunks), strict=True):
        metadata, end = json.JSONDecoder().raw_decode(text, len("<metadata>\n"))
        assert list(metadata) == sorted(chunk.metadata)
        assert text[end:] == f"\n</metadata>\n\n{chunk.content}"


@given(cases())
def test_no_final_newline_is_added(case):
    """Feature: seamcut, Property 12: Renderers add no final newline"""
    chunks = [chunk for chunk in all_chunks(case) if not chunk.content.endswith("\n")]
    for render in (render_dify_style, render_with_embedded_overlap, render_with_prev_overlap):
        for chunk, text in zip(chunks, render(chunks), strict=True):
            following = render is render_with_embedded_overlap and chunk.metadata.get(
                "next_content"
            )
            assert text.endswith(following or chunk.content)
            if chunk.start_offset is not None:  # The v2 engine's overlap may end with a line end.
                assert not text.endswith("\n")
