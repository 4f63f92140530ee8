"""Properties 5 to 8 and 16 to 23, and what else holds of every list of chunks."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from seamcut import Chunk, chunk_file, chunk_markdown, chunk_text
from tests.conftest import cases
from tests.property import checks
from tests.property.cases import Case

NEEDS_EMBEDDER = ["semantic"]  # The plain functions take none.


def holds(case, *chosen):
    for each in case.native():
        for check in chosen:
            check(each)


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("files") / "document.md"


@given(cases())
def test_chunk_text_is_chunk_markdown(case):
    """Feature: seamcut, Property 5: chunk_text equals chunk_markdown"""
    for each in (*case.native(but=NEEDS_EMBEDDER), *case.v2()):
        assert chunk_text(each.text, each.config) == chunk_markdown(each.text, each.config)


@given(cases())
def test_a_file_is_cut_like_its_text(path, case):
    """Feature: seamcut, Property 6: chunk_file equals chunk_markdown of the file's text"""
    path.write_bytes(case.text.encode())
    for each in (*case.native(but=NEEDS_EMBEDDER), *case.v2()):
        assert chunk_file(path, each.config) == chunk_markdown(each.text, each.config)


@given(cases(), st.integers(1, 500))
def test_streamed_chunks(case, buffer_size):
    """Feature: seamcut, Property 7: Streamed chunks cover every line and keep blocks whole"""
    for each in case.native():
        stream = checks.streamed(each, buffer_size=buffer_size)
        checks.lines_are_covered(stream)
        for check in checks.OF_BLOCKS:
            check(stream)
        checks.start_lines_never_decrease(stream)


@given(cases())
def test_leaves_are_the_flat_chunks(case):
    """Feature: seamcut, Property 8: The tree's leaves have the flat chunks' lines"""
    for each in case.native():
        leaves = each.chunker.chunk_hierarchical(each.text).get_flat_chunks()
        found, expected = (
            [(chunk.start_line, chunk.end_line, chunk.content) for chunk in chunks]
            for chunks in (leaves, each.chunks)
        )
        assert found == expected


@given(cases(), st.floats(0.01, 1))
def test_overlap_is_capped(case, ratio):
    """Feature: seamcut, Property 16: Overlap is capped by the size of its chunk"""
    overlap = (case.config.target_chunk_size or case.config.max_chunk_size) - 1
    overlap = min(overlap, case.config.max_chunk_size - 1)
    holds(case.using(overlap_size=overlap, overlap_cap_ratio=ratio), checks.overlap_is_capped)


@given(cases())
def test_start_lines_never_decrease(case):
    """Feature: seamcut, Property 17: start_line never decreases"""
    holds(case, checks.start_lines_never_decrease, checks.chunks_are_numbered)


@given(cases())
def test_no_chunk_is_blank(case):
    """Feature: seamcut, Property 18: No chunk is empty or only whitespace"""
    holds(case, checks.no_chunk_is_blank)


@given(cases())
def test_lines_are_covered(case):
    """Feature: seamcut, Property 19: Every line is in some chunk's range"""
    holds(case, checks.lines_are_covered, checks.nothing_is_lost_or_repeated)


@given(cases(), st.text(st.characters(), max_size=30))
def test_the_result_is_a_list_of_chunks(case, anything):
    """Feature: seamcut, Property 20: chunk_markdown returns a list of Chunk"""
    for source in (case, Case(anything, case.settings)):
        for each in (*source.native(but=NEEDS_EMBEDDER), *source.v2()):
            chunks = chunk_markdown(each.text, each.config)
            assert type(chunks) is list
            assert all(isinstance(chunk, Chunk) for chunk in chunks)


@given(cases())
def test_content_is_a_substring(case):
    """Feature: seamcut, Property 21: Content is a substring of the source"""
    case = case.using(strip_obsidian_block_ids=False)
    holds(case, checks.content_is_a_substring, checks.offsets_are_exact)


@given(cases())
def test_overlap_is_only_in_metadata(case):
    """Feature: seamcut, Property 22: Overlap is in metadata, never in content"""
    holds(case, checks.overlap_is_in_metadata)


@given(cases())
def test_header_paths(case):
    """Feature: seamcut, Property 23: header_path is a well-formed string"""
    holds(case, checks.header_paths_are_well_formed)


@given(cases())
def test_a_chunk_fits_or_says_why_not(case):
    holds(case, checks.limits_hold, checks.oversize_is_explained)


@pytest.mark.parametrize("check", checks.OF_FURTHER_RUNS, ids=lambda check: check.__name__)
@given(cases(), st.data())
def test_other_ways_to_cut(check, case, data):
    check(data.draw(st.sampled_from(case.native())))
