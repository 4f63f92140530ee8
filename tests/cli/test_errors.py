"""Errors are short and name their file, and no run destroys a file that it reads."""

import os
import resource
import subprocess
import sys
from pathlib import Path

import pytest

from seamcut import ChunkerConfig
from seamcut.config import config_from_settings
from tests.cli.running import GUIDE, records, spawn

LONG = "x" * 300_000


def aliases(key, first, repeat):
    """Thirty levels, each of which repeats the one above ten times."""
    levels = (f"- &a{n + 1} {repeat % ', '.join([f'*a{n}'] * 10)}\n" for n in range(30))
    return f"{key}:\n- &a0 {first}\n{''.join(levels)}"


CONFIGS = {
    "aliases.yaml": (aliases("max_chunk_size", "[x]", "[%s]"), "aliases (*name) repeat too much"),
    "rules.yaml": (aliases("custom_rules", "[x]", "[%s]"), "repeat too much"),
    "merges.yaml": (aliases("tokenizer", "{a: b}", "{<<: [%s]}"), "repeat too much"),
    "circle.yaml": ("engine: &a [*a]", "repeat too much"),
    "deep.yaml": ("engine: " + "[" * 1000, "deep.yaml: cannot be parsed"),
    "deep.json": ("[" * 100_000, "deep.json: cannot be parsed"),
    "tag.yaml": (f"engine: !{LONG} a", "tag.yaml: cannot be parsed"),
    "key.json": (f'{{"{LONG}": 1}}', "unknown setting xxx"),
    "value.json": (f'{{"engine": "{LONG}"}}', "engine must be native or v2, got xxx"),
    "path.json": (f'{{"max_tokens": 9, "tokenizer": "{LONG}"}}', "xxx...xxx"),
}


@pytest.mark.parametrize("name", CONFIGS)
def test_a_huge_bad_config_gives_a_short_line(seamcut, write, name):
    text, words = CONFIGS[name]
    result = seamcut("chunk", write("a.md"), "--config", write(name, text))
    (error,) = result.errors
    assert (result.status, words in error, len(error) < 1600) == (2, True, True)


def test_ordinary_aliases_are_read(seamcut, write):
    config = write("c.yaml", "max_chunk_size: &size 500\ntarget_chunk_size: *size\n")
    plain = write("d.yaml", "max_chunk_size: 500\ntarget_chunk_size: 500\n")
    result = seamcut("chunk", write("a.md"), "--config", config)
    assert len(result.records) > 4
    assert result == seamcut("chunk", "a.md", "--config", plain)


@pytest.mark.parametrize("key", ["max_chunk_size", "engine", "strategy_override", "tokenizer"])
def test_the_library_quotes_only_the_start_of_a_value(key):
    value = [LONG]
    for _ in range(30):
        value = [value] * 10
    with pytest.raises(ValueError, match=rf"{key} must be .*got \[\[") as caught:
        ChunkerConfig(**{key: value})
    assert len(str(caught.value)) < 400


def test_the_library_quotes_only_the_ends_of_a_key():
    with pytest.raises(ValueError, match=r"^unknown setting x{100}\.\.\.x{100}$"):
        config_from_settings({LONG: 1})


@pytest.mark.parametrize(
    "args",
    [
        "chunk a.md --config kept",
        "chunk a.md --config link",
        "stats a.md --config kept",
        "preview a.md --config kept",
        "preview a.md --compare kept",
        "tune a.md --questions q.csv --config kept",
        "tune a.md --questions kept",
        "tune a.md --questions q.csv --model m --cache kept",
    ],
)
def test_the_output_never_replaces_a_file_that_a_flag_names(seamcut, write, args):
    write("a.md"), write("q.csv"), os.symlink("kept", "link")
    kept = write("kept", "hard_limit: true\n")
    result = seamcut(*args.split(), "--output", "kept")
    assert (result.status, kept.read_text()) == (2, "hard_limit: true\n")
    assert "would replace an input" in result.errors[0]


@pytest.mark.parametrize("given", ["model", "model/tokenizer.json"])
def test_the_output_never_replaces_the_tokenizer(seamcut, write, given):
    tokenizers = pytest.importorskip("tokenizers")
    words = tokenizers.Tokenizer(tokenizers.models.WordLevel({"?": 0}, "?"))
    kept = write("model/tokenizer.json", words.to_str())
    result = seamcut("chunk", write("a.md"), "--max-tokens=9", "--tokenizer", given, "-o", kept)
    assert "would replace an input" in result.errors[0]


def test_the_output_never_replaces_the_embedding_sets(seamcut, write, monkeypatch):
    monkeypatch.setenv("SEAMCUT_EMBEDDING_SETS", "sets.yaml")
    kept = write("sets.yaml", "a: {kind: bytes, max_tokens: 99}")
    config = write("c.yaml", "embedding_set_id: a")
    result = seamcut("chunk", write("a.md"), "--config", config, "-o", kept)
    assert "would replace an input" in result.errors[0]


def test_the_output_never_replaces_standard_input(write):
    with write("a.md").open() as file, spawn("chunk", "-", "-o", "a.md", stdin=file) as process:
        assert b"would replace an input" in process.stderr.read()
    assert Path("a.md").read_text() == GUIDE


def test_a_disk_error_names_the_output(write):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    with spawn("chunk", write("a.md"), "-o", "out.jsonl", preexec_fn=limit) as process:
        assert process.stderr.read() == b"seamcut: out.jsonl: File too large\n"
    assert (process.returncode, os.listdir()) == (2, ["a.md"])


def test_a_closed_standard_error_leaves_the_output_clean(write):
    with spawn("chunk", write("a.md"), "absent.md", preexec_fn=lambda: os.close(2)) as process:
        assert {record["source"] for record in records(process.stdout.read().decode())} == {"a.md"}
    assert process.returncode == 1


LIKE_NUL = """
import io, sys
from seamcut.cli import main

class Nul(io.TextIOWrapper):
    def isatty(self):
        return True

sys.stdout, sys.stderr = Nul(open("out", "wb")), Nul(open("errors", "wb"))
sys.exit(main(sys.argv[1:]))
"""


@pytest.mark.parametrize("args", ["chunk", "preview", "tune --questions q.csv --sizes 300"])
def test_the_null_device_of_windows_is_no_terminal(write, args):
    """Simulated: like NUL, the streams say that they are terminals, but have no size."""
    if args.startswith("tune"):
        pytest.importorskip("bm25s")
    write("a.md", "The keeper writes down the level.\n\nOther text.")
    write("q.csv", "question,quotation\nWho writes?,The keeper writes down the level.\n")
    subprocess.run([sys.executable, "-c", LIKE_NUL, *args.split(), "a.md"], check=True)
    assert b"\r" not in Path("errors").read_bytes()
    assert Path("out").read_bytes()[:1] in (b"{", b"<", b"#")
