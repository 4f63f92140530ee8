"""What Dify needs of the manifest, the provider and the tools. Upload checks little of it."""

from __future__ import annotations

import ast
import datetime
import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

import yaml

from scripts.plugin.package import Files

LANGUAGES = ("en_US", "zh_Hans", "ja_JP", "pt_BR")
SCHEMAS = ("general_structure", "parent_child_structure", "qa_structure")
RESERVED_VARIABLES = ("text", "json", "files")
# The parameter types that the tools use, and the type of each one's default.
DEFAULT_TYPES: dict[str, tuple[type, ...]] = {
    "string": (str,),
    "select": (str,),
    "number": (int, float),
    "boolean": (bool,),
    "file": (),
    "model-selector": (dict,),
}


class Rule(NamedTuple):
    text: str
    holds: Callable[[Any], object]


def _matches(pattern: str) -> Rule:
    return Rule(f"match {pattern}", lambda v: isinstance(v, str) and re.fullmatch(pattern, v))


def _one_of(*values: object) -> Rule:
    return Rule(f"be {' or '.join(map(repr, values))}", lambda v: v in values)


def _list(text: str, holds: Callable[[list[Any]], object]) -> Rule:
    return Rule(text, lambda v: isinstance(v, list) and v and holds(v))


def _absent(reason: str) -> Rule:
    return Rule(f"be left out: {reason}", lambda v: v is None)


TEXT = Rule("be text", lambda v: isinstance(v, str) and v.strip())
LABEL = Rule(
    f"have en_US, no language but {', '.join(LANGUAGES)}, and under 1,024 characters in each",
    lambda v: (
        isinstance(v, dict)
        and "en_US" in v
        and all(
            key in LANGUAGES and TEXT.holds(text) and len(text) < 1024 for key, text in v.items()
        )
    ),
)
NAME = _matches("[A-Za-z0-9_-]+")
VERSION = _matches(r"\d{1,4}\.\d{1,4}\.\d{1,4}")

MANIFEST = {
    "type": _one_of("plugin"),
    "author": _matches("[a-z0-9_-]{1,64}"),
    "name": _matches("[a-z0-9_-]{1,128}"),
    "version": VERSION,
    "label": LABEL,
    "description": LABEL,
    "created_at": Rule("be a date and time", lambda v: isinstance(v, datetime.datetime)),
    "tags": _list("hold rag", lambda tags: "rag" in tags),
    "resource.memory": Rule("be a size in bytes", lambda v: isinstance(v, int) and v >= 2**20),
    "plugins.tools": _list("list one provider", lambda providers: len(providers) == 1),
    "meta.version": VERSION,
    "meta.minimum_dify_version": VERSION,
    "meta.arch": _list("list amd64 or arm64", lambda v: all(a in ("amd64", "arm64") for a in v)),
    "meta.runner.language": _one_of("python"),
    "meta.runner.version": _one_of("3.12"),
    "meta.runner.entrypoint": _one_of("main"),
    "permission": _absent("it is only read under resource"),
    "minimum_dify_version": _absent("it is only read under meta"),
}
# A model selector's scope, and what it needs under the manifest's resource.permission.model.
PERMISSIONS = {"text-embedding": "text_embedding", "llm&vision": "llm"}
PROVIDER = {
    "identity.name": NAME,
    "identity.label": LABEL,
    "identity.description": LABEL,
}
TOOL = {
    "identity.name": NAME,
    "identity.label": LABEL,
    "description.human": LABEL,
    "description.llm": TEXT,
    "parameters": _list("be a list", len),
    "output_schema.type": _one_of("object"),
    "output_schema.properties": Rule(
        f"name no variable {' or '.join(RESERVED_VARIABLES)}",
        lambda v: isinstance(v, dict) and v.keys().isdisjoint(RESERVED_VARIABLES),
    ),
    "output_schema.properties.result.$ref": _one_of(
        *(f"https://dify.ai/schemas/v1/{name}.json" for name in SCHEMAS)
    ),
}
PARAMETER = {
    "name": TEXT,
    "type": _one_of(*DEFAULT_TYPES),
    "form": _one_of("llm", "form"),
    "label": LABEL,
    "human_description": LABEL,
    "show_on": _absent("the daemon drops it"),
}
OPTION = {"value": TEXT, "label": LABEL}
PARAMETER_BY_TYPE = {
    "select": {"options": _list("be a list", len)},
    "model-selector": {"scope": _one_of(*PERMISSIONS)},
}
OPTIONAL_SELECTOR = {
    "default": Rule("be {}, or an agent loses the tool without a model", lambda v: v == {})
}


def at(data: Any, path: str) -> Any:
    """The value under a dotted path, or None."""
    for key in path.split("."):
        data = data.get(key) if isinstance(data, dict) else None
    return data


def load(files: Files, name: str) -> Any:
    try:
        return yaml.safe_load(files[name])
    except yaml.YAMLError as error:
        raise ValueError(f"{name} is not valid YAML: {' '.join(str(error).split())}") from error


def _broken(where: str, data: Any, rules: Mapping[str, Rule]) -> Iterator[str]:
    for path, rule in rules.items():
        if not rule.holds(value := at(data, path)):
            yield f"{where}: {path} must {rule.text}, got {value!r:.80}"


def _items(data: Any, path: str) -> list[Any]:
    value = at(data, path)
    return value if isinstance(value, list) else []


def _file_in(files: Files, folder: str = "") -> Rule:
    return Rule(f"name a file in {folder or 'the package'}", lambda v: f"{folder}{v}" in files)


def _source(files: Files, base: str) -> Rule:
    """The SDK loads the one subclass in a module, and counts imported ones too."""

    def holds(name: object) -> bool:
        if not str(name).endswith(".py") or name not in files:
            return False
        count = 0
        for node in ast.parse(files[str(name)], str(name)).body:
            if isinstance(node, ast.ClassDef):
                count += any(ast.unparse(parent).endswith(base) for parent in node.bases)
            elif isinstance(node, ast.ImportFrom):
                count += sum(a.name.endswith(base) and a.name != base for a in node.names)
        return count == 1

    return Rule(f"name a module with exactly one {base} subclass", holds)


def _parameter_faults(where: str, parameter: Any) -> Iterator[str]:
    kind = str(at(parameter, "type"))
    options = _items(parameter, "options")
    rules = {**PARAMETER, **PARAMETER_BY_TYPE.get(kind, {})}
    if at(parameter, "default") is not None:
        types = DEFAULT_TYPES.get(kind, ())
        rules["default"] = Rule(f"suit the type {kind}", lambda v: type(v) in types)
        if options:
            rules["default"] = _one_of(*(at(option, "value") for option in options))
    if kind == "model-selector" and not at(parameter, "required"):
        rules |= OPTIONAL_SELECTOR
    yield from _broken(where, parameter, rules)
    for option in options:
        yield from _broken(f"{where}, an option", option, OPTION)


def _repeated(where: str, what: str, names: list[Any]) -> Iterator[str]:
    for index, name in enumerate(names):
        if name in names[:index]:
            yield f"{where}: the {what} {name} is declared twice"


def _tool_faults(files: Files, name: str, tool: Any, manifest: Any) -> Iterator[str]:
    rules = {
        "identity.author": _one_of(at(manifest, "author")),
        "extra.python.source": _source(files, "Tool"),
    }
    yield from _broken(name, tool, TOOL | rules)
    parameters = _items(tool, "parameters")
    yield from _repeated(name, "parameter", [at(parameter, "name") for parameter in parameters])
    for parameter in parameters:
        yield from _parameter_faults(f"{name}, {at(parameter, 'name')}", parameter)
        if permission := PERMISSIONS.get(str(at(parameter, "scope"))):
            paths = (f"resource.permission.model.{key}" for key in ("enabled", permission))
            yield from _broken("manifest.yaml", manifest, dict.fromkeys(paths, _one_of(True)))


def _provider_faults(files: Files, name: str, manifest: Any) -> Iterator[str]:
    provider = load(files, name)
    rules = {
        "identity.author": _one_of(at(manifest, "author")),
        "identity.icon": _file_in(files, "_assets/"),
        "tools": _list("be a list", len),
        "extra.python.source": _source(files, "ToolProvider"),
    }
    yield from _broken(name, provider, PROVIDER | rules)
    names = []
    for path in map(str, _items(provider, "tools")):
        if path not in files:
            yield f"{name}: the tool {path} is missing"
            continue
        tool = load(files, path)
        names.append(at(tool, "identity.name"))
        yield from _tool_faults(files, path, tool, manifest)
    yield from _repeated(name, "tool", names)


def declaration_faults(files: Files) -> Iterator[str]:
    manifest = load(files, "manifest.yaml")
    rules = {"icon": _file_in(files, "_assets/"), "privacy": _file_in(files)}
    yield from _broken("manifest.yaml", manifest, MANIFEST | rules)
    for name in map(str, _items(manifest, "plugins.tools")):
        if name in files:
            yield from _provider_faults(files, name, manifest)
        else:
            yield f"manifest.yaml: the provider {name} is missing"
