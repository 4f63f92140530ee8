"""Code, command lines and workflows that follow the user docs of a release still work."""

import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from scripts.releases import surface
from seamcut import ChunkerConfig, chunk_file, chunk_markdown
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
    # The changelog of 0.2.0 gives the new defaults of the form. A saved node holds its own.
    saved = {"parent_mode": "paragraph", "parent_size": 4096, "child_size": 384}
    for name, default in saved.items() if release.name == "0.1.0" else ():
        current[f"seamcut/seamcut/seamcut chunk_parent_child parameter {name}"]["default"] = default
    assert_kept(release, "tools.json", current)


def test_the_loggers_that_the_docs_name(tmp_path, caplog):
    path = tmp_path / "wide.md"
    path.write_text("Some text.", encoding="utf-16")
    chunk_file(path, encoding="auto")
    assert [record.name for record in caplog.records] == ["seamcut.source"]
    caplog.clear()
    chunk_markdown("### Lost\nLost too.\n## A\n## B", ChunkerConfig(engine="v2"))
    assert [record.name for record in caplog.records] == ["seamcut.v2"]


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
