"""The examples, held to what Dify 1.9's importer and node models require, and their tools run."""

from itertools import pairwise

import pytest
import yaml

from scripts.check_dify import PIPELINES
from scripts.dify_check.reference import arguments
from scripts.plugin.package import ROOT
from tests.plugin.schemas import TOOLS, variables

TEXT = "# Pump\n\nPrime it before the first start."
# The keys with no default in each node's model.
REQUIRED = {
    "start": {"variables"},
    "end": {"outputs"},
    "datasource": {"plugin_id", "provider_name", "provider_type"},
    "tool": {
        *("provider_id", "provider_type", "provider_name", "tool_name", "tool_label"),
        *("tool_configurations", "tool_parameters"),
    },
    "knowledge-index": {
        *("chunk_structure", "index_chunk_variable_selector"),
        *("indexing_technique", "retrieval_model"),
    },
}
STRUCTURES = {
    "text_model": "general_structure",
    "hierarchical_model": "parent_child_structure",
    "qa_model": "qa_structure",
}
KINDS = {"rag_pipeline": ("datasource", "knowledge-index"), "app": ("start", "end")}
EXAMPLES = sorted(path.name for path in (ROOT / "examples").iterdir())


@pytest.fixture(params=EXAMPLES)
def example(request):
    return yaml.safe_load((ROOT / "examples" / request.param).read_text(encoding="utf-8"))


def test_the_graph_is_a_chain_of_complete_nodes(example):
    graph = example["workflow"]["graph"]
    first, *_, tool, last = graph["nodes"]
    assert isinstance(example["version"], str)
    assert example[example["kind"]]["name"]
    assert (first["data"]["type"], last["data"]["type"]) == KINDS[example["kind"]]
    for node in graph["nodes"]:
        assert node["data"].keys() >= REQUIRED[node["data"]["type"]] | {"title"}
    edges = [(edge["source"], edge["target"]) for edge in graph["edges"]]
    assert edges == list(pairwise(node["id"] for node in graph["nodes"]))
    manifest = yaml.safe_load((ROOT / "manifest.yaml").read_text(encoding="utf-8"))
    assert tool["data"]["provider_id"] == f"{manifest['author']}/{manifest['name']}/seamcut"


def test_the_tool_node_feeds_the_last_node(example, plugin, upload):
    first, *converters, tool, last = example["workflow"]["graph"]["nodes"]
    name = tool["data"]["tool_name"]
    forms = {parameter["name"]: parameter["form"] for parameter in TOOLS[name]["parameters"]}
    for form, section in (("llm", "tool_parameters"), ("form", "tool_configurations")):
        assert all(forms[key] == form for key in tool["data"][section])
    inputs = {f"{first['id']}.{v['variable']}": TEXT for v in first["data"].get("variables", [])}
    inputs |= {f"{node['id']}.text": TEXT for node in converters}
    inputs[f"{first['id']}.file"] = upload("pump.md", TEXT.encode())
    inputs[f"{first['id']}.file.name"] = "pump.md"
    parameters = arguments(tool["data"], inputs)
    outputs = [[tool["id"], key] for key in variables(plugin, name, **parameters)]

    if structure := last["data"].get("chunk_structure"):
        assert outputs == [last["data"]["index_chunk_variable_selector"]]
        assert STRUCTURES[structure] in TOOLS[name]["output_schema"]["properties"]["result"]["$ref"]
        assert last["data"]["retrieval_model"].keys() >= {"search_method", "top_k"}
        assert last["data"]["indexing_technique"] == "high_quality"
    else:
        assert outputs == [output["value_selector"] for output in last["data"]["outputs"]]


def test_the_live_check_runs_every_example():
    assert {name for name, *_ in PIPELINES} | {"workflow.yml"} == set(EXAMPLES)
