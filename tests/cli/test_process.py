"""What only a real process shows: terminals, signals, pipes and installs."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from seamcut.cli import COMMANDS
from tests.cli.running import GUIDE, in_terminal, records, spawn

ROOT = Path(__file__).parents[2]
ESCAPES = "\x1b]0;title\x07 \x1b[2J \x9b31m \u202e \x08"
RAW = re.compile("[\x1b\x07\x9b\u202e\x08]")


@pytest.fixture
def folder(write):
    for n in range(200):
        write(f"d/{n}.md", GUIDE * 5)
    return "d"


def test_a_terminal_gets_text_a_bar_and_a_summary(write):
    status, shown = in_terminal("chunk", write("a.md"), "absent.md")
    assert status == 1
    assert "── chunk 0 · a.md:1-" in shown
    assert "0/2 [" in shown
    assert re.search(r"\d chunks? from 1 file in [\d.]+ s; 1 failed", shown)


@pytest.mark.parametrize("args", ["chunk", "chunk --format=json", "stats --max-chunk-size=9"])
def test_control_characters_never_reach_a_terminal(write, args):
    write(f"d/{ESCAPES}.md", f"# {ESCAPES}\n\n```\n{ESCAPES}\n```\n")
    write(f"d/{ESCAPES}.txt", b"%PDF-1.4\n")
    status, shown = in_terminal(*args.split(), "d")
    assert status == 1
    assert "title" in shown
    assert not RAW.search(shown)


def test_json_in_a_terminal_is_still_the_same_json(write):
    _, shown = in_terminal("chunk", write("a.md", f"a{ESCAPES}b"), "--format=jsonl", "--quiet")
    assert json.loads(shown)["content"] == f"a{ESCAPES}b"


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_closed_pipe_ends_it_quietly(folder, jobs):
    with spawn("chunk", folder, "--jobs", jobs) as process:
        assert json.loads(process.stdout.readline())["source"] == "d/0.md"
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 141


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_a_full_disk_is_one_line(folder):
    with open("/dev/full", "wb") as full, spawn("chunk", folder, stdout=full) as process:
        assert process.stderr.read() == b"seamcut: standard output: No space left on device\n"
    assert process.returncode == 2


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_leaves_the_old_output_and_no_worker(folder, write, stop):
    output = write("out/chunks.jsonl", "old")
    args = ["chunk", "d/1.md", "-", folder, "--jobs=2", "--output", output]
    options = {"stdin": subprocess.PIPE, "start_new_session": True, "preexec_fn": _heed_ctrl_c}
    with spawn(*args, **options) as process:
        process.stdin.write(GUIDE.encode() * 100)  # Returns once the command is reading.
        process.stdin.flush()
        os.killpg(process.pid, stop)
        assert b"Traceback" not in process.communicate(timeout=60)[1]
    assert process.returncode == 128 + stop
    assert (os.listdir("out"), output.read_text()) == (["chunks.jsonl"], "old")
    with pytest.raises(ProcessLookupError):
        os.killpg(process.pid, 0)


def _heed_ctrl_c():
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # A shell's background jobs ignore it.


@pytest.mark.skipif(sys.platform != "linux", reason="finds the workers through /proc")
def test_a_killed_worker_is_an_error_not_a_hang(folder):
    with spawn("chunk", folder, "--jobs=2") as process:
        process.stdout.readline()
        workers = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
        os.kill(int(workers[-1]), signal.SIGKILL)
        _, errors = process.communicate(timeout=60)
    assert process.returncode == 2
    assert b"a worker was killed" in errors


def test_standard_input_gives_chunks_before_it_ends(write):
    output = write("out.jsonl", "")
    with output.open("wb") as file, spawn("chunk", "-", stdin=subprocess.PIPE, stdout=file) as run:
        run.stdin.write(GUIDE.encode() * 1000)
        run.stdin.flush()
        deadline = time.monotonic() + 60
        while not output.stat().st_size and time.monotonic() < deadline:
            time.sleep(0.05)
        assert output.stat().st_size
    assert run.returncode == 0


@pytest.mark.parametrize("args", [["--help"], ["--version"], *([c, "--help"] for c in COMMANDS)])
def test_help_loads_no_extra(args):
    command = [sys.executable, "-X", "importtime", "-m", "seamcut", *args]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    loaded = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert "seamcut" in result.stdout
    assert "seamcut.cli" in loaded
    assert not loaded & {"numpy", "tokenizers", "sqlalchemy", "docling_core", "rs_chardet", "yaml"}
    assert not loaded & {"tqdm", "difflib"}


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_it_installs_and_runs_outside_the_checkout(write, tmp_path, source):
    uv = pytest.importorskip("uv").find_uv_bin()

    def run(*args):
        return subprocess.run(list(map(str, args)), stdout=subprocess.PIPE, check=True).stdout

    copy = tmp_path / "checkout"
    shutil.copytree(ROOT / "seamcut", copy / "seamcut", ignore=shutil.ignore_patterns("*.pyc"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".gitignore"):
        shutil.copy(ROOT / name, copy)
    if source == "wheel":
        run(uv, "build", "--system-certs", "--wheel", "--out-dir", "dist", copy)
        (package,) = Path("dist").glob("*.whl")
    else:
        git = ["git", "-C", copy, "-c", "user.name=test", "-c", "user.email=test@localhost"]
        for step in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Test"]):
            run(*git, *step)
        package = f"git+{copy.as_uri()}"
    run(uv, "venv", "--python", sys.executable, "env")
    run(uv, "pip", "install", "--system-certs", "--python", "env", package)
    shutil.rmtree(copy)
    command = tmp_path / "env" / "bin" / "seamcut"
    (record,) = records(run(command, "chunk", write("a.md", "A café.".encode("cp1252"))).decode())
    assert record["content"] == "A café."
    assert b"<style>" in run(command, "preview", "a.md")
    result = subprocess.run([command, "chunk", "a.md", "--strategy=semantic"], capture_output=True)
    assert b"the extra seamcut[tune]" in result.stderr
