"""Describe what users can name: Python objects, commands and flags, Dify tools and parameters.

A surface maps each name to its facts. `tests/released/promises.py` says how each may change.
"""

from __future__ import annotations

import argparse
import inspect
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import fields, is_dataclass
from enum import Enum
from importlib import import_module
from pathlib import Path
from typing import Any
from unittest import mock

import yaml

Facts = dict[str, Any]
Surface = dict[str, Facts]
Entries = Iterator[tuple[str, Facts]]

# The modules that the user docs import from.
MODULES = (
    "seamcut",
    "seamcut.tune",
    "seamcut.integrations.docling",
    "seamcut.integrations.langchain",
    "seamcut.integrations.llama_index",
    "seamcut.integrations.ray",
    "seamcut.integrations.store",
)
# An attribute that `__init__` sets shows only on an instance.
_INSTANCES: dict[str, Callable[[Any], object]] = {
    "ChunkerFactory": lambda cls: cls(),
    "HierarchyBuilder": lambda cls: cls(),
    "MarkdownChunker": lambda cls: cls(),
    "SeamcutTextSplitter": lambda cls: cls(),
    "StreamingChunker": lambda cls: cls(),
}
_PROTOCOL_METHODS = ("__enter__", "__exit__", "__iter__", "__len__", "__call__")


def _is_ours(cls: type) -> bool:
    return cls.__module__.partition(".")[0] == "seamcut"


def _argument(parameter: inspect.Parameter) -> str:
    """Return the argument as a `def` has it, such as `encoding='utf-8'`."""
    if parameter.default is parameter.empty:
        return parameter.name
    if parameter.name == "chunker_version":  # Its default rises with the releases.
        return "chunker_version=CHUNKER_VERSION"
    return f"{parameter.name}={parameter.default!r}"


def _arguments(function: Callable[..., object], is_bound: bool = False) -> Facts:
    """Return the arguments by kind, such as `keyword_only`."""
    kinds: Facts = {}
    for parameter in [*inspect.signature(function).parameters.values()][is_bound:]:
        kinds.setdefault(parameter.kind.name.lower(), []).append(_argument(parameter))
    return {"arguments": kinds}


def _member(cls: type, name: str) -> Facts:
    value = inspect.getattr_static(cls, name, None)
    if isinstance(value, classmethod | staticmethod):
        return {"kind": "class method", **_arguments(getattr(cls, name))}
    if inspect.isfunction(value):
        return {"kind": "method", **_arguments(value, is_bound=True)}
    is_read_only = isinstance(value, property) and value.fset is None
    is_frozen = is_dataclass(cls) and cls.__dataclass_params__.frozen  # type: ignore[attr-defined]
    is_settable = not (is_read_only or is_frozen or issubclass(cls, tuple))
    return {"kind": "attribute", "settable": is_settable}


def _member_names(cls: type) -> list[str]:
    """Return the members that seamcut defines. A library answers for those inherited from it."""
    names = {name for base in filter(_is_ours, cls.__mro__) for name in vars(base)}
    if is_dataclass(cls):
        names.update(field.name for field in fields(cls))
    if hasattr(cls, "model_fields"):  # Pydantic takes the fields off a class, and adds `model_*`.
        names = {name for name in names if not name.startswith("model_")}
        names.update(cls.__annotations__)
    if cls.__name__ in _INSTANCES:
        names.update(vars(_INSTANCES[cls.__name__](cls)))
    return sorted(name for name in names if name[0] != "_" or name in _PROTOCOL_METHODS)


def _class(path: str, cls: type) -> Entries:
    ours = [*filter(_is_ours, cls.__mro__)]
    bases = {base.__name__ for own in ours for base in own.__bases__ if not _is_ours(base)}
    facts = {"kind": "class", "bases": sorted(bases - {"object"})}
    if issubclass(cls, Enum):
        yield path, facts
        for name, member in cls.__members__.items():
            yield f"{path}.{name}", {"kind": "constant", "value": member.value}
        return
    if issubclass(cls, tuple):  # Callers unpack it, so even one more field would break them.
        facts["unpacks_to"] = [*inspect.signature(cls).parameters]
    if hasattr(cls, "model_fields"):  # Pydantic's signature would add the library's own fields.
        facts |= _arguments(vars(cls)["__init__"], is_bound=True)
    elif not issubclass(cls, BaseException) and "Protocol" not in bases:
        facts |= _arguments(cls)
    yield path, facts
    for name in _member_names(cls):
        yield f"{path}.{name}", _member(cls, name)


def describe(path: str, value: Any) -> Surface:
    """Describe one exported object and, for a class, its members."""
    if inspect.isclass(value):
        return dict(_class(path, value))
    if callable(value):
        return {path: {"kind": "function", **_arguments(value)}}
    if type(value).__name__ == "Schema":  # Arrow's.
        return {path: {"kind": "constant", "columns": [f"{c.name}: {c.type}" for c in value]}}
    return {path: {"kind": "constant"}}


def python_surface() -> Surface:
    surface: Surface = {}
    for module in map(import_module, MODULES):
        for name in module.__all__:
            surface |= describe(f"{module.__name__}.{name}", getattr(module, name))
    return surface


def parser_of(*command: str) -> argparse.ArgumentParser:
    """Return the parser that answers `seamcut COMMAND --help`."""
    patch = mock.patch.object(argparse.ArgumentParser, "print_help", autospec=True)
    with patch as print_help, suppress(SystemExit):  # That is how argparse ends after the help.
        import_module("seamcut.cli").main([*command, "--help"])
    parser: argparse.ArgumentParser = print_help.call_args.args[0]
    return parser


def _flag(action: argparse.Action) -> Facts:
    facts: Facts = {"values": 1 if action.nargs is None else action.nargs}
    if isinstance(action, argparse._AppendAction):
        facts["repeats"] = True
    if action.choices is not None:
        facts["choices"] = [*action.choices]
    if action.nargs == "?":
        facts["when_bare"] = action.const
    if action.default and action.default != argparse.SUPPRESS:
        facts["default"] = action.default
    return facts


def describe_command(name: str, parser: argparse.ArgumentParser) -> Surface:
    """Describe a command, each spelling of its flags, and its positional arguments by number."""
    surface: Surface = {name: {"requires": []}}
    positional = [action for action in parser._actions if not action.option_strings]
    for action in parser._actions:
        spellings = action.option_strings or [f"argument {positional.index(action) + 1}"]
        surface |= {f"{name} {spelling}": _flag(action) for spelling in spellings}
        if action.required:
            surface[name]["requires"] += spellings
    return surface


def command_surface() -> Surface:
    surface = describe_command("seamcut", parser_of())
    for command in surface.pop("seamcut argument 1")["choices"]:
        surface |= describe_command(f"seamcut {command}", parser_of(command))
    return surface


def describe_tool(name: str, tool: dict[str, Any]) -> Surface:
    """Describe a tool's declaration, less its labels and help."""
    parameters = tool["parameters"]
    surface: Surface = {name: {"requires": [p["name"] for p in parameters if p["required"]]}}
    for parameter in parameters:
        facts = {
            key: parameter[key]
            for key in ("type", "form", "scope", "default", "min", "max")
            if key in parameter
        }
        if "options" in parameter:
            facts["choices"] = [option["value"] for option in parameter["options"]]
        surface[f"{name} parameter {parameter['name']}"] = facts
    for output, schema in tool["output_schema"]["properties"].items():
        surface[f"{name} output {output}"] = {"type": schema.get("$ref") or schema["type"]}
    return surface


def tool_surface(checkout: Path) -> Surface:
    """Describe every tool under the name that a workflow uses: author, plugin, provider, tool."""

    def read(path: str) -> Any:
        return yaml.safe_load((checkout / path).read_text(encoding="utf-8"))

    manifest = read("manifest.yaml")
    surface: Surface = {}
    for provider in map(read, manifest["plugins"]["tools"]):
        owner = f"{manifest['author']}/{manifest['name']}/{provider['identity']['name']}"
        for tool in map(read, provider["tools"]):
            surface |= describe_tool(f"{owner} {tool['identity']['name']}", tool)
    return surface
