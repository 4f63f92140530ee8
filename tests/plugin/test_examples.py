"""The examples, held to what Dify's importer and node models require, and their tools run."""

from itertools import pairwise

import pytest
import yaml

from scripts.dify_check.reference import arguments
from scripts.dify_check.steps import PIPELINES
from scripts.plugin.package import ROOT
from seamcut.read.formats import FORMATS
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


each_pipeline = pytest.mark.parametrize(
    "example", [name for name in EXAMPLES if name.endswith(".pipeline")], indirect=True
)


def test_the_graph_is_a_chain_of_complete_nodes(example):
    graph = example["workflow"]["graph"]
    first, tool, last = graph["nodes"]
    assert isinstance(example["version"], str)
    assert example[example["kind"]]["name"]
    assert (first["data"]["type"], last["data"]["type"]) == KINDS[example["kind"]]
    for node in graph["nodes"]:
        assert node["data"].keys() >= REQUIRED[node["data"]["type"]] | {"title"}
    edges = [(edge["source"], edge["target"]) for edge in graph["edges"]]
    assert edges == list(pairwise(node["id"] for node in graph["nodes"]))
    manifest = yaml.safe_load((ROOT / "manifest.yaml").read_text(encoding="utf-8"))
    plugin = f"{manifest['author']}/{manifest['name']}"
    assert tool["data"]["provider_id"] == f"{plugin}/seamcut"
    # Without the identifier, Dify's editor does not say that the plugin is missing.
    assert tool["data"]["plugin_id"] == tool["data"]["plugin_unique_identifier"] == plugin


@each_pipeline
def test_a_pipeline_takes_every_format(example):
    taken = set(example["workflow"]["graph"]["nodes"][0]["data"]["fileExtensions"])
    assert taken <= {each for row in FORMATS for each in row.extensions.split()}
    for row in FORMATS:
        # A language's row also has the names of its fences, such as golang.
        enough = any if row.name == "source code" else all
        assert enough(each in taken for each in row.extensions.split()), row.extensions


@each_pipeline
def test_a_pipeline_keeps_pictures_and_offers_its_size(example, plugin):
    node = example["workflow"]["graph"]["nodes"][1]["data"]
    (field,) = example["workflow"]["rag_pipeline_variables"]
    selector = f"rag.{field['belong_to_node_id']}.{field['variable']}"

    def cut(size):
        parameters = arguments(node | {"tool_parameters": {}}, {selector: size})
        return variables(plugin, node["tool_name"], input_text=TEXT + " Wait." * 900, **parameters)

    assert cut(None) == cut(field["default_value"]) != cut(300)
    # Dify signs no link in an answer, so a picture there would not load.
    if node["tool_name"] != "chunk_qa":
        assert node["tool_configurations"]["upload_images"]["value"] is True


def test_the_tool_node_feeds_the_last_node(example, plugin, upload):
    first, tool, last = example["workflow"]["graph"]["nodes"]
    name = tool["data"]["tool_name"]
    forms = {parameter["name"]: parameter["form"] for parameter in TOOLS[name]["parameters"]}
    for form, section in (("llm", "tool_parameters"), ("form", "tool_configurations")):
        assert all(forms[key] == form for key in tool["data"][section])
    inputs = {f"{first['id']}.{v['variable']}": TEXT for v in first["data"].get("variables", [])}
    inputs["rag.shared.size"] = 500
    inputs[f"{first['id']}.file"] = upload("pump.md", TEXT.encode())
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
