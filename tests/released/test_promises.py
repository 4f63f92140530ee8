"""The comparison lets additions pass, and names each removal, renaming and reordering."""

import argparse
from collections import namedtuple
from dataclasses import make_dataclass

import pytest

from scripts.releases.manual import Manual
from scripts.releases.surface import describe, describe_command, describe_tool
from tests.released.promises import broken


def released(text, size=10, *, name=None, **more): ...


@pytest.mark.parametrize(
    ("function", "expected"),
    [
        (lambda text, size=10, new=1, *, other=2, name=None, **more: 0, None),
        (lambda text="", size=10, name=None, **rest: 0, None),
        (lambda text, *, name=None, **more: 0, "the argument size is gone"),
        (lambda text, size=10, *, title=None, **more: 0, "the argument name is gone"),
        (lambda text, size=10, *, name=None: 0, "**more is gone"),
        (lambda text, size=20, *, name=None, **more: 0, "the default of size was 10, and is 20"),
        (lambda text, size, *, name=None, **more: 0, "the default of size was 10, and is gone"),
        (lambda text, size=10, *, new, name=None, **m: 0, "the new argument new has no default"),
        (
            lambda text, new=1, size=10, *, name=None, **more: 0,
            "the argument size is no longer at position 2",
        ),
        (
            lambda text, *, size=10, name=None, **more: 0,
            "the argument size is no longer at position 2",
        ),
        (
            lambda text, /, size=10, *, name=None, **more: 0,
            "the argument text can no longer be given by name",
        ),
    ],
)
def test_functions(function, expected):
    lines = broken(describe("f", released), describe("f", function))
    assert lines == ([f"f: {expected}"] if expected else [])


def config(*names, **options):
    cls = make_dataclass("Config", [(name, int, 0) for name in names], **options)
    cls.__module__ = "seamcut.example"
    return describe("Config", cls)


def test_config_fields():
    assert broken(config("a", "b"), config("a", "b", "c")) == []
    assert broken(config("a", "b"), config("a", "c")) == [
        "Config: the argument b is gone",
        "Config.b is gone",
    ]
    assert broken(config("a", "b"), config("a", "c", "b")) == [
        "Config: the argument b is no longer at position 2"
    ]
    assert broken(config("a"), config("a", frozen=True)) == [
        "Config.a: settable was True, and is False"
    ]


def test_a_tuple_may_not_grow():
    old, new = (
        describe("Pair", namedtuple("Pair", names, defaults=[0], module="seamcut.example"))
        for names in ("a", "a b")
    )
    assert "Pair: unpacks_to was ['a'], and is ['a', 'b']" in broken(old, new)


def test_an_error_keeps_its_base():
    old, new = (
        describe("Error", type("Error", (base,), {"__module__": "seamcut.example"}))
        for base in (ValueError, OSError)
    )
    assert broken(old, new) == ["Error: the base ValueError is gone"]


def command(*flags, **options):
    parser = argparse.ArgumentParser()
    parser.add_argument(*flags, **{"choices": ["a", "b"], "default": "a", **options})
    return describe_command("run", parser)


@pytest.mark.parametrize(
    ("current", "expected"),
    [
        (command("--mode", "-m", choices=["c", "b", "a"]), []),
        (command("--mode", choices=None), []),
        (command("--kind"), ["run --mode is gone"]),
        (command("--mode", choices=["a"]), ["run --mode: the choice b is gone"]),
        (command("--mode", default="b"), ["run --mode: default was 'a', and is 'b'"]),
        (command("--mode", nargs=2), ["run --mode: values was 1, and is 2"]),
        (command("--mode", required=True), ["run: --mode is now required"]),
    ],
)
def test_flags(current, expected):
    assert broken(command("--mode"), current) == expected


SIZE = {"name": "size", "type": "number", "required": False, "min": 1}


def tool(*parameters):
    return describe_tool("cut", {"parameters": parameters, "output_schema": {"properties": {}}})


@pytest.mark.parametrize(
    ("current", "expected"),
    [
        (tool(SIZE | {"name": "new"}, SIZE | {"min": 0, "default": 5}), None),
        (tool(SIZE | {"name": "length"}), "cut parameter size is gone"),
        (tool(SIZE | {"required": True}), "cut: size is now required"),
        (tool(SIZE, SIZE | {"name": "new", "required": True}), "cut: new is now required"),
        (tool(SIZE | {"min": 2}), "cut parameter size: min was 1, and is 2"),
        (tool(SIZE | {"max": 9}), "cut parameter size: max was None, and is 9"),
        (tool(SIZE | {"type": "file"}), "cut parameter size: type was 'number', and is 'file'"),
        (
            tool(SIZE | {"options": [{"value": 1}]}),
            "cut parameter size: choices was None, and is [1]",
        ),
    ],
)
def test_tool_parameters(current, expected):
    assert broken(tool(SIZE), current) == ([expected] if expected else [])


@pytest.mark.parametrize(
    ("docs", "current", "expected"),
    [
        ("Config has a and b.", "c", []),
        ("`Config(a=1)`", "c a", []),
        ("`Config(a=1)`", "b", ["the argument a is gone", "is gone"]),
        ("`Config(1)` sets `a`", "b a", ["the argument a is no longer at position 1"]),
    ],
)
def test_only_what_the_docs_show_is_promised(docs, current, expected):
    def exported(*names):
        return {f"seamcut.{path}": facts for path, facts in config(*names).items()}

    promised = Manual(f"`import seamcut` {docs}").python(exported("a", "b"))
    lines = broken(promised, exported(*current.split()))
    assert [line.partition(" ")[2] for line in lines] == expected


def test_only_the_flags_and_choices_that_the_docs_show_are_promised():
    promised = Manual("```sh\nrun --mode b\n```").flags_or_parameters(command("--mode", "-m"))
    assert [*promised] == ["run", "run --mode"]
    assert promised["run --mode"]["choices"] == ["b"]
