"""What Dify's three v1 chunk schemas require, and a call that is held to its declaration."""

import jsonschema
import yaml

from scripts.plugin.package import ROOT

# Stricter than Dify's: its Knowledge Base node fails on an empty list and cannot embed a blank.
TEXT = {"type": "string", "pattern": r"\S"}


def _many(item):
    return {"type": "array", "items": item, "minItems": 1}


def _record(**fields):
    return {"type": "object", "properties": fields, "required": list(fields)}


SCHEMAS = {
    "https://dify.ai/schemas/v1/general_structure.json": _many(TEXT),
    "https://dify.ai/schemas/v1/parent_child_structure.json": _record(
        parent_mode={"enum": ["paragraph", "full-doc"]},
        parent_child_chunks=_many(_record(parent_content=TEXT, child_contents=_many(TEXT))),
    ),
    "https://dify.ai/schemas/v1/qa_structure.json": _record(
        qa_chunks=_many(_record(question=TEXT, answer={"type": "string"}))
    ),
}
TOOLS = {
    path.stem: yaml.safe_load(path.read_text(encoding="utf-8"))
    for path in (ROOT / "tools").glob("*.yaml")
}
NATIVE = ("chunk", "chunk_parent_child", "chunk_qa", "chunk_semantic")
MODEL = {"provider": "acme/acme/acme", "model": "words", "model_type": "text-embedding"}


def flat(texts):
    """A stand-in embedding model to which everything is the same topic."""
    return [[1.0, 0.0] for _ in texts]


def call(plugin, tool, embed=flat, **parameters):
    if tool == "chunk_semantic":
        parameters.setdefault("model", MODEL)
    return plugin.call(tool, embed, 60, **parameters)


def variables(plugin, tool, embed=flat, **parameters):
    """A good call's variables, each valid against what the tool declares for it."""
    reply = call(plugin, tool, embed, **parameters)
    assert reply.error is None
    declared = TOOLS[tool]["output_schema"]["properties"]
    for name, value in reply.variables.items():
        jsonschema.validate(value, SCHEMAS.get(declared[name].get("$ref"), declared[name]))
    return reply.variables


def result(plugin, tool, embed=flat, **parameters):
    return variables(plugin, tool, embed, **parameters)["result"]


def error(plugin, tool, embed=flat, **parameters):
    """A failed call's message. It has no outputs, and the process answers afterwards."""
    reply = call(plugin, tool, embed, **parameters)
    assert (reply.variables, reply.files, reply.text) == ({}, {}, "")
    assert result(plugin, "chunk", input_text="Still here.") == ["Still here."]
    return reply.error
