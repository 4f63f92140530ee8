"""The strings that Dify stores are the reference's, from the renderers and from our tool."""

import pytest

from scripts.parity.goldens import FIXTURES, GOLDENS, fixture_text
from scripts.parity.observe import texts
from scripts.parity.subjects import ours
from seamcut import ChunkerConfig, chunk_markdown, render_dify_style, render_with_embedded_overlap

RENDERERS = {
    "golden_dify_style": render_dify_style,
    "golden_no_metadata": render_with_embedded_overlap,
}


@pytest.mark.parametrize("fixture", FIXTURES)
@pytest.mark.parametrize("folder", RENDERERS)
def test_renderer(folder, fixture, assert_golden):
    chunks = chunk_markdown(fixture_text(fixture), ChunkerConfig(engine="v2"))
    assert_golden(f"{folder}/{fixture}.jsonl", texts(RENDERERS[folder](chunks)))


@pytest.mark.parametrize("fixture", FIXTURES)
@pytest.mark.parametrize("folder", [*RENDERERS, "golden_tool"])
def test_tool(folder, fixture, tool_output, assert_golden):
    name = f"{folder}/{fixture}.jsonl"
    assert_golden(name, tool_output[name])


def test_tool_errors_and_odd_parameters(tool_output, assert_golden):
    name = "golden_snapshots/odd_parameters.jsonl"
    assert_golden(name, tool_output[name])


def test_tool_declares_the_references_parameters_and_leaf_only(assert_golden):
    name = "golden_snapshots/tool_parameters.jsonl"
    *shared, added = GOLDENS[name](ours())
    assert_golden(name, shared)
    assert (added["name"], added["type"], added["default"]) == ("leaf_only", "boolean", False)
