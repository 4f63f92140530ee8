"""Code, command lines and workflows that were written for a release still work."""

import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from scripts.releases import surface
from tests.released.promises import RELEASES, broken, each_release, recorded

ROOT = Path(__file__).parents[2]


def assert_kept(release, name, current):
    if lines := broken(recorded(release, name), current):
        pytest.fail("\n  ".join([f"this breaks users of {release.name}:", *lines]), pytrace=False)


def test_the_first_release_is_recorded():
    assert "0.1.0" in [release.name for release in RELEASES]


@each_release
def test_python_names_and_arguments(release):
    assert_kept(release, "python.json", surface.python_surface())


@each_release
def test_commands_and_flags(release):
    assert_kept(release, "commands.json", surface.command_surface())


@each_release
def test_dify_tools_and_parameters(release):
    current = surface.tool_surface(ROOT)
    # The form offers passages to a new node. tests/plugin/test_tools.py shows that a saved node
    # still gets these, whether it holds them or names none.
    saved = {"parent_mode": "paragraph", "parent_size": 4096, "child_size": 384}
    for name, default in saved.items() if release.name == "0.1.0" else ():
        current[f"seamcut/seamcut/seamcut chunk_parent_child parameter {name}"]["default"] = default
    assert_kept(release, "tools.json", current)


@each_release
def test_each_name_is_still_in_the_module_that_defined_it(release):
    """A pickle names that module. Of seamcut.read.decoding, only the exports are promised."""
    for path, facts in recorded(release, "python.json").items():
        if "module" in facts and not facts["module"].startswith("seamcut.read.decoding."):
            exporter, _, name = path.rpartition(".")
            found = getattr(import_module(facts["module"]), name, None)
            assert found is getattr(import_module(exporter), name), f"{facts['module']} lost {name}"


@pytest.mark.parametrize(
    "line",
    [
        "chunk a.md --jobs auto",
        "chunk a.md -j 2 -q -o -",
        "chunk a.md --format render_dify_style",
        "chunk a.md --format render_with_embedded_overlap",
        "chunk a.md --format render_with_prev_overlap",
        "chunk a.md --format render_inline_metadata",
        "chunk a.md --format render_json",
        "tune a.md --questions q.csv --sizes 300,500 --strategies auto,sentence --budget 1",
    ],
)
def test_values_that_no_list_of_choices_shows(line):
    command, *arguments = line.split()
    assert surface.parser_of(command).parse_args(arguments).paths == ["a.md"]


def test_the_command_is_installed_and_runs_as_a_module():
    assert 'seamcut = "seamcut.cli:main"' in (ROOT / "pyproject.toml").read_text(encoding="utf-8")
    shown = subprocess.check_output([sys.executable, "-m", "seamcut", "--version"], cwd=ROOT)
    assert shown.decode().split() == ["seamcut", import_module("seamcut").__version__]
