"""The harness can fail, says why, and refuses any reference but the pinned one."""

import copy
import subprocess
import sys

import pytest

from scripts import compare_with_v2
from scripts.parity import subjects
from scripts.parity.generated import sample
from scripts.parity.goldens import BASELINE, decode, difference
from scripts.parity.mismatch import mismatch
from seamcut import ChunkerConfig

NAME = "golden_canonical/headers_deep.jsonl"
STORED = (BASELINE / NAME).read_bytes()
RECORDS = decode(STORED)


def test_any_changed_byte_is_a_difference():
    assert difference(NAME, STORED, RECORDS) is None
    for at in range(len(STORED)):
        changed = STORED[:at] + bytes([STORED[at] ^ 1]) + STORED[at + 1 :]
        assert NAME in difference(NAME, changed, RECORDS)
    assert "line ends" in difference(NAME, STORED.replace(b"\n", b"\r\n"), RECORDS)


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (lambda r: r[1].update(content="x" * 9000), "chunk 1, field content:"),
        (lambda r: r[2].update(end_line=999), "+'999'"),
        (lambda r: r[1]["metadata"].update(has_code=0), "chunk 1, field metadata.has_code:"),
        (lambda r: r[0]["metadata"].pop("strategy"), "chunk 0, field metadata.strategy:"),
        (lambda r: r[0].update(metadata=dict(sorted(r[0]["metadata"].items()))), "<key order>"),
        (lambda r: r.pop(), "field count"),
    ],
)
def test_a_mismatch_names_the_fixture_chunk_and_field_with_a_short_diff(change, expected):
    actual = copy.deepcopy(RECORDS)
    change(actual)
    report = mismatch(NAME, RECORDS, actual)
    assert report.startswith(NAME)
    assert expected in report
    assert "--- expected\n+++ actual" in report
    assert len(report) < 600


def test_the_differential_run_counts_and_shows_mismatches(capsys):
    def config(settings):
        return ChunkerConfig(engine="v2", overlap_cap_ratio=0.1, **settings)

    def run(subject):
        samples = ((f"seed {seed}", sample(seed)) for seed in range(20))
        return compare_with_v2.compare(subject, samples, with_tool=False)

    assert run(subjects.ours())["mismatches"] == 0
    assert run(subjects.Subject(subjects.PROJECT, config, subjects.ours().chunker))["mismatches"]
    assert "field metadata.next_content" in capsys.readouterr().out


@pytest.fixture
def checkout(tmp_path, monkeypatch):
    """A stand-in whose sources have the pinned digest."""
    (tmp_path / "markdown_chunker_v2").mkdir()
    (tmp_path / "markdown_chunker_v2" / "__init__.py").write_bytes(b"A = 1\n")
    monkeypatch.setattr(subjects, "SOURCES_DIGEST", subjects.sources_digest(tmp_path))
    return tmp_path


@pytest.mark.parametrize("name", ["__init__.py", "added.py"])
def test_modified_sources_are_refused(checkout, name):
    (checkout / "markdown_chunker_v2" / "__init__.py").write_bytes(b"A = 1\r\n")
    subjects.check_pin(checkout)
    (checkout / "markdown_chunker_v2" / name).write_bytes(b"A = 2\n")
    with pytest.raises(ValueError, match="differ from those of the pinned commit"):
        subjects.check_pin(checkout)


def test_another_commit_is_refused(checkout, monkeypatch):
    git = ["git", "-C", checkout, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    subprocess.run([*git, "init", "-q"], check=True)
    subprocess.run([*git, "commit", "-qm", "Start", "--allow-empty", "--no-gpg-sign"], check=True)
    with pytest.raises(ValueError, match="not the pinned commit 120d008b"):
        subjects.check_pin(checkout)
    head = subprocess.check_output([*git, "rev-parse", "HEAD"], text=True).strip()
    monkeypatch.setattr(subjects, "COMMIT", head)
    subjects.check_pin(checkout)


@pytest.mark.parametrize(
    "command", [["generate_baseline.py"], ["compare_with_v2.py", "--generated", "1"]]
)
def test_the_scripts_refuse_another_folder(command, tmp_path):
    script = subjects.PROJECT / "scripts" / command[0]
    arguments = [sys.executable, script, *command[1:], "--plugin-path", tmp_path]
    run = subprocess.run(arguments, capture_output=True, text=True, cwd=tmp_path)
    assert run.returncode == 2
    assert "is not dify-markdown-chunker 2.1.4" in run.stderr
