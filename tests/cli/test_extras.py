"""The advice for a missing extra, which each test runs as a user would."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SEARCH = "search", "compost", "a.md"
pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs a POSIX shell")


def run(*command, **variables):
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    options = {"capture_output": True, "text": True, "env": environment | variables}
    return subprocess.run([*map(str, command)], **options)


def succeed(*command, **variables):
    done = run(*command, **variables)
    assert done.returncode == 0, done.stderr
    return done.stdout


def advice(extra, *command, **variables):
    failed = run(*command, **variables)
    assert failed.returncode == 2 and f"the extra seamcut[{extra}]" in failed.stderr
    return failed.stderr.rpartition("run: ")[2].strip()


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """A copy of the project, with a space in its path, beside the working folder's document."""
    copy = tmp_path / "a checkout"
    for folder in ("seamcut", "scripts"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("*.pyc"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, copy)
    monkeypatch.chdir(tmp_path)
    Path("a.md").write_text("Compost is turned monthly.")
    return copy


def test_the_script_searches_at_once_and_its_advice_reaches_its_environment(checkout):
    script = checkout / "scripts/seamcut"
    assert "monthly" in succeed(script, *SEARCH)
    assert advice("tune", script, *SEARCH, "--model", "any")
    index = "index", "a.md", "--db", "chunks.db"
    succeed("/bin/sh", "-c", advice("store", script, *index))
    succeed(script, *index)


@pytest.mark.parametrize("installer", ["uv", "ensurepip"])
def test_a_wheel_with_no_checkout_and_no_pip(checkout, tmp_path, installer):
    uv = Path(pytest.importorskip("uv").find_uv_bin())
    succeed(uv, "venv", "--python", sys.executable, "an env")
    succeed(uv, "pip", "install", "--system-certs", "--python", "an env", checkout)
    shutil.rmtree(checkout)
    command = tmp_path / "an env/bin/seamcut"
    variables = {"PATH": str(uv.parent) if installer == "uv" else "", "UV_SYSTEM_CERTS": "1"}
    for_a_model = advice("tune", command, *SEARCH, "--model", "any", **variables)
    assert "onnxruntime" in for_a_model and "bm25s" in for_a_model
    assert "seamcut[" not in for_a_model
    for_words = advice("search", command, *SEARCH, **variables)
    assert installer in for_words and "onnxruntime" not in for_words
    succeed("/bin/sh", "-c", for_words, **variables)
    assert "monthly" in succeed(command, *SEARCH)
    assert advice("tune", command, *SEARCH, "--model", "any")
